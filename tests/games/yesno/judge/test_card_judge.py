"""Following the reader, on scripted words as Vosk writes them: no punctuation and no rivals."""

from dataclasses import replace

import pytest

from referee.core.clock import to_samples, to_seconds
from referee.core.events import Call, LostAudio, Speech, Spoken
from referee.games.yesno.follow.speakers.voices import Voices
from referee.games.yesno.judge.findings import Asking, Bans, CardFinished, Misreading
from referee.languages.fr import FRENCH
from tests.support.scripted.talk import card_judge, findings, rulings, talk, vosk_slips

CARD = (
    "Tu pars souvent à la montagne ?",
    "La neige est glacée, non ?",
    "Tu viens de dire oui ?",
    "Tu ne tombes jamais du télésiège ?",
    "Tu reviendras l'hiver prochain ?",
)
Q = [f"R: {question}" for question in CARD]
START = (Q[0], "A: chaque hiver", Q[1], "A: très froide")
END = (Q[3], "A: rarement", Q[4], "A: avec plaisir")

CASES = {
    "clean": ((*START, Q[2], "A: pas du tout", *END), []),
    "oui after the reader's oui": ((*START, Q[2], "A: oui"), ["oui"]),
    "non after the reader's non": ((Q[0], "A: chaque hiver", Q[1], "A: non"), ["non"]),
    "si after a negative question": ((*START, Q[2], "A: jamais", Q[3], "A: si, tout le temps"), ["si"]),
    "cuts in": ((Q[0], "A: chaque hiver", "R: La neige est", 0, "A: oui", 0, "R: glacée, non"), ["oui"]),
    "echo": ((Q[0], "A: je pars souvent à la montagne", Q[1], "A: la neige est glacée", Q[2], "A: jamais", *END), []),
    "echo of the trap": ((*START, Q[2], "A: je ne viens pas de dire oui"), ["oui"]),
    "stumble": ((*START, "R: Tu viens de de dire, dire oui", "A: jamais", *END), []),
    "restart": ((*START, Q[2], Q[2], "A: jamais", *END), []),
    "reader's own words": ((*START, Q[2], "A: jamais", "R: ah non attends", *END), []),
    "onlooker": ((*START, Q[2], "A: jamais", 0.25, "O: oh non", *END), []),
    "refusal": ((*START, Q[2], "A: je passe"), ["refusal"]),
    "no refusal": ((*START, Q[2], "A: je passe l'aspirateur", *END), []),
    "repeat": ((Q[0], "A: peut-être", Q[1], "A: peut-être", Q[2], "A: jamais", Q[3], "A: euh peut-être"), ["repeat"]),
    "timeout": ((*START, Q[2], 5, "A: jamais"), ["timeout"]),
    "only euh": ((*START, Q[2], 2, "A: euh", 2.5, "A: jamais"), ["timeout"]),
    "pardon": ((*START, Q[2], 3, "A: pardon", 3, "A: jamais", *END), []),
    "pardon twice": ((*START, Q[2], 1, "A: pardon", 2.5, "A: hein", 2.5, "A: jamais"), ["timeout"]),
    "quiet answer": ((*START, Q[2], 1, "~", 4, *END), []),
    "slow between questions": ((*START, 4.5, Q[2], "A: jamais", *END), []),
}


FAULT_WORDS = {"oui", "non", "si", "je", "passe", "peut", "être", "euh", "pardon", "hein"}


def judge(known=True, **bans):
    return card_judge(CARD if known else None, Bans(**bans))


def rung(known, percepts):
    return [fault for fault in rulings(judge(known), percepts) if not fault.endswith("?")]


@pytest.mark.parametrize("gap", [0.8, 0.2, 0.0])
@pytest.mark.parametrize("case", CASES)
def test_a_known_card(case, gap):
    turns, expected = CASES[case]
    assert rung(True, talk(*turns, gap=gap)) == expected


@pytest.mark.parametrize("gap", [0.8, 0.2, 0.0])
@pytest.mark.parametrize("case", CASES)
def test_an_unknown_card(case, gap):
    turns, expected = CASES[case]
    assert rung(False, talk(*turns, gap=gap)) == expected


@pytest.mark.slow
@pytest.mark.parametrize(("known", "floor"), [(True, 0.9), (False, 0.75)], ids=["known", "unknown"])
def test_the_same_cases_with_a_quarter_of_the_readers_words_wrong(known, floor):
    results = [
        (case, rung(known, talk(*turns, gap=0.2 * (seed % 2), garble=vosk_slips(seed))), expected)
        for case, (turns, expected) in CASES.items()
        for seed in range(1, 5)
    ]
    assert [(case, result) for case, result, expected in results if result not in (expected, [])] == []
    assert sum(result == expected for _, result, expected in results) >= floor * len(results)


def test_a_voice_learnt_from_a_moment_counts_for_little_and_a_slip_of_pitch_for_nothing():
    voices, colour = Voices(), (0.0,) * 12
    voices.learn("reader", (4, 27.0, *colour))
    assert -1 < voices.evidence((14, 3.0, *colour), ends_phrase=False)[0] < 0
    voices.learn("reader", (40, 3.0, *colour))
    assert voices.evidence((14, 3.0, *colour), ends_phrase=False)[0] > 0
    assert voices.evidence((14, 27.0, *colour), ends_phrase=False)[0] < -1


def test_the_tag_of_a_garbled_question_is_the_readers_even_in_a_doubtful_voice():
    def falling_voice(who, word):
        if word.text == "glacée":
            return replace(word, text="glacèrent")
        return replace(word, timbre=(14, 9.0, *word.timbre[2:])) if word.text == "non" else word

    assert rung(True, talk(*START, Q[2], "A: jamais", *END, garble=falling_voice)) == []


@pytest.mark.slow
@pytest.mark.parametrize(("known", "floor"), [(True, 0.85), (False, 0.7)], ids=["known", "unknown"])
def test_the_same_cases_with_a_quarter_of_everyones_other_words_wrong(known, floor):
    """The words that make a fault are spared: no judge of words could find one that was written as another."""
    results = []
    for case, (turns, expected) in CASES.items():
        for seed in range(5, 7):
            slips = vosk_slips(seed, spared=FAULT_WORDS)
            results.append((case, rung(known, talk(*turns, gap=0.2 * (seed % 2), garble=slips)), expected))
    assert [(case, result) for case, result, expected in results if result not in (expected, [])] == []
    assert sum(result == expected for _, result, expected in results) >= floor * len(results)


def test_the_text_alone_tells_twins_apart():
    twins = dict.fromkeys("RA", 10.0)
    assert rung(True, talk(*CASES["clean"][0], gap=0.1, pitches=twins)) == []
    assert rung(True, talk(*START, Q[2], "A: oui", pitches=twins)) == ["oui"]


def test_when_it_cannot_tell_who_spoke_it_doubts():
    twins = dict.fromkeys("RA", 10.0)
    assert rulings(judge(known=False), talk(*START, "R: C'est bien vrai tout ça, non", pitches=twins)) == ["non?"]


def test_si_before_a_clause_needs_both_clues():
    assert rulings(judge(), talk(Q[0], "A: si, je peux")) == ["si?"]
    assert rulings(judge(), talk(Q[0], "A: si je peux")) == []
    assert rulings(judge(), talk(*START, Q[2], "A: jamais", Q[3], "A: si je peux")) == ["si?"]


def test_a_slow_reader_is_not_charged_to_the_answerer():
    assert rulings(judge(), talk("R: Tu pars souvent", 6, "R: à la montagne", 3, "A: chaque hiver")) == []


def test_the_timeout_encloses_the_silence():
    percepts = talk(Q[0], tail=7)
    (call,) = findings(judge(answer_timeout_s=6), percepts, Call)
    assert to_seconds(call.end - call.start) == 6
    assert 0 <= call.decided - call.end <= to_samples(0.1)


def test_a_gap_that_held_sound_or_deafness_is_doubtful():
    assert rulings(judge(), talk(Q[0], 1, "~", tail=5)) == ["timeout?"]
    assert rulings(judge(), [LostAudio(to_samples(3), to_samples(4)), *talk(Q[0], tail=5)]) == ["timeout?"]


def test_the_readers_last_word_on_an_unknown_card_is_no_question():
    assert rung(False, talk(*START, "R: bravo c'est gagné", tail=6)) == []


def test_each_question_and_each_voice_is_reported():
    found = findings(judge(), talk(*CASES["clean"][0], gap=0))
    assert [finding.question for finding in found if isinstance(finding, Asking)][-1] == 4
    said = [word.text for f in found if isinstance(f, Spoken) and f.voice == "answerer" for word in f.words]
    assert " ".join(said) == "chaque hiver très froide pas du tout rarement avec plaisir"


@pytest.mark.parametrize(("known", "tail"), [(True, 1.5), (False, 5.5)])
def test_the_card_ends_after_its_last_answer(known, tail):
    assert [end.answers for end in findings(judge(known), talk(*CASES["clean"][0], tail=tail), CardFinished)] == [5]
    assert findings(judge(known), talk(*CASES["clean"][0], tail=tail - 1), CardFinished) == []


def test_a_card_read_to_nobody_has_no_answers():
    ends = findings(judge(faults=frozenset()), talk(*Q, gap=1, tail=9), CardFinished)
    assert [end.answers for end in ends] == [0]


@pytest.mark.parametrize(
    ("reading", "expected"),
    [
        (("R: Tu viens de dire oui devant toute la famille", "A: jamais"), [("added", 2)]),
        (("R: Tu viens", "A: jamais"), [("dropped", 2)]),
        ((), [("skipped", 2)]),
        (("R: Tu viens de", Q[2], "A: jamais"), []),
    ],
)
def test_misreadings(reading, expected):
    found = findings(judge(), talk(*START, *reading, *END), Misreading)
    assert [(slip.kind, slip.question) for slip in found] == expected


def test_a_slip_of_the_recogniser_does_not_accuse_the_reader():
    for seed in range(20):
        assert findings(judge(), talk(*CASES["clean"][0], garble=vosk_slips(seed)), Misreading) == []


def test_a_question_that_the_recogniser_dropped_was_not_skipped():
    lost = set(FRENCH.spelling.words(CARD[2]))
    percepts = talk(*START, Q[2], "A: jamais", *END, gap=0)
    for at, percept in enumerate(percepts):
        if isinstance(percept, Speech):
            first = next(index for index, word in enumerate(percept.words) if word.text == "viens") - 1
            percepts[at] = replace(percept, words=percept.words[:first] + percept.words[first + len(lost) :])
    assert findings(judge(), percepts, Misreading) == []


def test_the_reading_resumes_at_a_question():
    resumed = judge()
    resumed.follower.rewind(3, 0)
    found = findings(resumed, talk(Q[3], "A: si"))
    assert [finding.question for finding in found if isinstance(finding, Asking)] == [3]
    assert [finding.fault for finding in found if isinstance(finding, Call)] == ["si"]


def test_an_answer_in_a_raised_voice_rings():
    def raised(who, word):
        shouted = who == "A" and word.text == "oui"
        return replace(word, timbre=(14, word.timbre[1] + 9, *word.timbre[2:])) if shouted else word

    assert rung(True, talk(*START, Q[2], "A: oui", garble=raised)) == ["oui"]
