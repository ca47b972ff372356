"""What a table says besides the card (N23 to N27), on scripted words."""

from dataclasses import replace

import pytest

from referee.core.clock import to_samples
from referee.core.events import Call, Rival, Sound
from referee.games.yesno.judge.findings import Answered, CardFinished, Misreading
from referee.languages.fr import FRENCH
from referee.languages.remarks import remarks_in
from tests.support.scripted.talk import PITCHES, card_judge, findings, rulings, talk

CARD = ("Ton chat est gris ?", "Tu le brosses ?", "Il te griffe ?")
Q = [f"R: {question}" for question in CARD]
START = (Q[0], "A: tout noir")
REST = (Q[1], "A: parfois", Q[2], "A: rarement")
EITHER_CARD = pytest.mark.parametrize("known", [True, False], ids=["known", "unknown"])
ALIKE = dict.fromkeys("RAO", 10.0)  # the words alone must tell
ANY_VOICES = pytest.mark.parametrize(
    "pitches", [pytest.param(PITCHES, marks=pytest.mark.slow), ALIKE], ids=["unlike", "alike"]
)


def judge(known=True):
    return card_judge(CARD if known else None)


def rung(known, percepts):
    return [fault for fault in rulings(judge(known), percepts) if not fault.endswith("?")]


def marked(*turns, **options):
    """With the mark that ends each turn, as Parakeet writes it."""
    said = [turn for turn in turns if isinstance(turn, str) and turn != "~"]
    percepts, endings = talk(*turns, **options), iter("?" if turn.endswith("?") else "." for turn in said)
    return [
        replace(each, words=(*each.words[:-1], replace(each.words[-1], ending=next(endings))))
        if getattr(each, "words", None)
        else each
        for each in percepts
    ]


@EITHER_CARD
@pytest.mark.parametrize("written", [pytest.param(talk, marks=pytest.mark.slow), marked])
@pytest.mark.parametrize("jab", ["T'es sûre ?", "Ah non, vraiment ?", "Et tu aimes ça ?"])
def test_n23_the_answer_to_an_improvised_question_is_judged_and_the_card_goes_on(known, written, jab):
    assert rung(known, written(*START, f"R: {jab}", "A: oui")) == ["oui"]
    found = findings(judge(known), written(*START, f"R: {jab}", "A: absolument", *REST, tail=6))
    assert [type(each) for each in found if isinstance(each, Call | CardFinished)] == [CardFinished]


@EITHER_CARD
def test_n23_a_jab_is_the_readers_even_in_a_like_voice(known):
    jabs = (*START, "R: Ah non ?", "R: Vraiment ?")
    assert rung(known, marked(*jabs, "A: jamais", *REST, pitches=ALIKE)) == []
    assert rulings(judge(known), marked(*jabs, "A: non", pitches=ALIKE)) == ["non"]


def test_n23_an_improvised_question_is_a_misreading_once_it_is_answered():
    found = findings(judge(), marked(*START, "R: T'es sûre ?", "A: absolument", *REST), Misreading)
    assert [(slip.kind, slip.question, slip.text) for slip in found] == [("added", 0, "t'es sûre")]
    assert findings(judge(), marked(*START, "R: Ah bon ?", *REST), Misreading) == []


def test_n23_a_jab_after_the_last_answer_holds_the_card_open_and_chat_does_not():
    whole = (*START, *REST)
    assert rung(True, marked(*whole, "R: T'es sûre ?", 1.5, "A: oui")) == ["oui"]
    assert rung(True, marked(*whole, "R: Tu lis ?", 0.2, "A: oui")) == []
    assert len(findings(judge(), marked(*whole, "R: Ah bon ?", tail=3), CardFinished)) == 1


@EITHER_CARD
@ANY_VOICES
@pytest.mark.parametrize("remark", ["O: elle a dit oui", "R: Zoé vient de dire non", "O: allez dis oui"])
def test_n24_a_report_or_a_prompt_is_no_fault(known, pitches, remark):
    assert rulings(judge(known), marked(*START, remark, *REST, pitches=pitches)) == []


@EITHER_CARD
@ANY_VOICES
def test_n24_an_answerer_who_obeys_a_prompt_is_rung(known, pitches):
    percepts = marked(*START, Q[1], "O: dis oui", "A: non", pitches=pitches)
    assert rulings(judge(known), percepts) == ["non"]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [("je dis oui", "oui"), ("ça me dit oui", "oui"), ("je viens de dire non", "non"), ("maman a dit non", "non?")],
)
def test_n24_an_answer_with_the_same_verb_is_still_an_answer(answer, expected):
    assert rulings(judge(), marked(Q[0], f"A: {answer}")) == [expected]


@EITHER_CARD
@pytest.mark.parametrize(("chance", "expected"), [(0.1, ["oui?"]), (0.001, [])])
@pytest.mark.parametrize("accusation", ["O: elle a dit oui", "O: Zoé a perdu"])
def test_n24_an_accusation_brings_up_a_faint_doubt_on_the_last_answer(known, chance, expected, accusation):
    def faint(who, word):
        return replace(word, rivals=(Rival("oui", chance),)) if word.text == "louis" else word

    turns = (Q[0], "A: comme Louis")
    assert rulings(judge(known), marked(*turns, *REST, garble=faint)) == []
    assert rulings(judge(known), marked(*turns, accusation, *REST, garble=faint)) == expected


@EITHER_CARD
@ANY_VOICES
@pytest.mark.parametrize(
    "argument",
    [
        ("O: elle a dit oui", "A: j'ai pas dit oui"),
        ("O: elle l'a dit", "A: non"),
        ("R: tu as dit oui", "A: mais non"),
        ("O: quelque chose de mal entendu", "A: non j'ai rien dit"),
    ],
)
def test_n25_a_protest_is_a_doubt_at_most_and_the_next_answer_is_judged(known, pitches, argument):
    assert rung(known, marked(*START, *argument, Q[1], "A: oui", pitches=pitches)) == ["oui"]
    assert rung(known, marked(*START, *argument, pitches=pitches)) == []


def test_n25_a_protest_is_shown_and_is_no_answer():
    percepts = marked(*START, "O: elle a dit oui", "A: j'ai pas dit oui", *REST)
    assert rulings(judge(), percepts) == ["oui?"]
    assert len(findings(judge(), percepts, Answered)) == len(CARD)


def test_n25_a_denial_is_a_fault_unless_an_accusation_or_a_ring_came_before():
    denial = (Q[1], "A: je n'ai pas dit oui")
    assert rulings(judge(), marked(*START, *denial)) == ["oui"]
    assert rulings(judge(), marked(*START, "O: elle a dit oui", *denial)) == ["oui?"]
    resumed = judge()
    resumed.follower.rewind(1, 0)
    assert rulings(resumed, marked(*denial)) == ["oui?"]
    percepts = marked(*START, 2, *denial)
    at = next(at for at, each in enumerate(percepts) if each.decided > to_samples(3.5))
    percepts.insert(at, Sound("bell", to_samples(3.3), to_samples(3.5), 1.0))
    assert rulings(judge(), percepts) == ["oui?"]


@EITHER_CARD
@ANY_VOICES
@pytest.mark.parametrize(
    "aside", [("A: non, après la partie",), ("O: tu veux du café ?", "A: non merci, après le jeu")]
)
def test_n26_an_aside_is_not_judged_and_no_timeout_runs(known, pitches, aside):
    before = (*START, Q[1], *aside, 7)
    assert rulings(judge(known), marked(*before, "A: rarement", Q[2], "A: bientôt", pitches=pitches)) == []
    assert rung(known, marked(*before, Q[1], "A: oui", pitches=pitches)) == ["oui"]


@EITHER_CARD
def test_n26_the_time_runs_again_from_the_next_question(known):
    assert rung(known, marked(*START, Q[1], "A: non, après la partie", "A: jamais", Q[2], tail=5)) == ["timeout"]


def test_n26_once_another_has_answered_the_onlooker_the_next_word_is_the_answer():
    assert rulings(judge(), marked(Q[0], "O: tu veux du café ?", "R: non, attends un peu", 5, "A: oui")) == ["oui"]


@pytest.mark.parametrize("remark", [("O: elle a dit", "O: oui"), ("A: après la", "A: partie, non")])
def test_a_remark_is_known_across_a_breath(remark):
    def as_parakeet(who, word):
        return replace(word, calibrated=True, ending="." if word.text in ("gris", "noir") else "")

    percepts = talk(*START, 1, *remark, pitches=ALIKE, garble=as_parakeet)
    assert rung(True, percepts) == []


def test_n25_denying_an_onlookers_word_is_a_doubt_at_most():
    turns = (*START, Q[1], "O: ah oui", 1, "A: mais c'est pas moi, j'ai pas dit oui")
    assert rulings(judge(), marked(*turns, pitches={"R": 8, "A": 16, "O": -8})) == ["oui?"]


@EITHER_CARD
def test_a_oui_that_ends_a_window_after_the_answer_waits_for_what_follows(known):
    percepts, card = talk(Q[0], "A: tout noir oui vraiment"), judge(known)
    at = [at for at, each in enumerate(percepts) if getattr(each, "words", None)][1]
    whole, (first, second, oui, last) = percepts[at], percepts[at].words
    window = replace(whole, end=oui.end, words=(first, replace(second, ending="."), oui), paused=False)
    assert rulings(card, [*percepts[:at], window]) == []
    assert rulings(card, [replace(whole, start=oui.end, words=(last,))]) == ["oui"]


@pytest.mark.parametrize(("sequel", "faults"), [("partie", []), ("sieste", ["non"])])
def test_n26_an_aside_is_known_across_two_windows(sequel, faults):
    percepts = talk(Q[0], f"A: non après la {sequel}")
    at = [at for at, each in enumerate(percepts) if getattr(each, "words", None)][1]
    whole, (*begun, last) = percepts[at], percepts[at].words
    percepts[at : at + 1] = [
        replace(whole, end=last.start, words=tuple(begun), paused=False),
        replace(whole, start=last.start, words=(last,)),
    ]
    assert rulings(judge(), percepts) == faults


def test_n24_a_report_stays_one_when_a_denial_runs_on_from_it():
    words = marked("O: j'ai entendu non, j'ai jamais dit oui")
    (speech,) = [each for each in words if getattr(each, "words", None)]
    kinds = {word: remark.kind for remark in remarks_in(speech.words, FRENCH.lexicon) for word in remark.words}
    assert [kinds[word] for word in speech.words] == ["report"] * 3 + ["denial"] * 4


def test_n25_the_real_bell_on_an_answer_accuses_as_words_do():
    percepts = marked(*START, *REST[:2], 1.1, "A: enfin je crois que non")
    answer = findings(judge(known=False), percepts, Answered)[1]
    assert rulings(judge(known=False), percepts) == ["non"]
    bell = Sound("bell", answer.end + to_samples(0.5), answer.end + to_samples(0.8), 1.0)
    percepts.insert(next(at for at, each in enumerate(percepts) if each.decided > bell.end), bell)
    assert rulings(judge(known=False), percepts) == ["non?"]


def test_n24_a_report_after_the_last_answer_of_an_unknown_card_starts_no_countdown():
    assert rung(False, marked(*START, "R: t'as dit oui", tail=6)) == []
    assert rung(False, marked(*START, "R: allez à toi", tail=6)) == []


def test_words_off_the_card_in_the_readers_voice_may_have_been_the_answer():
    assert rulings(judge(), marked(*START, Q[1], tail=6)) == ["timeout"]
    assert rulings(judge(), marked(*START, Q[1], "R: chaque dimanche matin", tail=6)) == ["timeout?"]


def test_n26_a_reply_to_an_onlooker_is_heard_to_its_end():
    assert rulings(judge(), marked(Q[0], "O: tu veux du café ?", "A: non", "A: après le jeu", tail=6)) == []


def test_n26_the_reply_to_an_onlookers_question_is_a_doubt_at_most():
    assert rulings(judge(), marked(*START, "O: tu veux du café ?", "A: oui merci", *REST)) == ["oui?"]


def test_n26_putting_someone_off_is_an_aside_unless_it_is_the_answer():
    assert rulings(judge(), marked(*START, 1, "A: non, pas maintenant", *REST)) == []
    assert rulings(judge(), marked(Q[0], "A: non, pas maintenant")) == ["non"]


@pytest.mark.parametrize("question", ["Elle a dit oui, ta mère ?", "Dis oui, pour voir.", "On mange après la partie ?"])
def test_a_printed_question_is_never_table_talk(question):
    percepts = talk(*START, f"R: {question}", "A: non")
    assert rulings(card_judge((CARD[0], question, CARD[1])), percepts) == ["non"]


@EITHER_CARD
def test_n27_an_answer_that_cuts_in_is_judged(known):
    found = findings(judge(known), talk(*START, *REST[:2], "R: Il te", 0, "A: oui", 0, "R: griffe"))
    assert [(call.fault, call.doubtful) for call in found if isinstance(call, Call)] == [("oui", False)]
    assert [each.question for each in found if isinstance(each, Answered)] == [0, 1, 2]


@pytest.mark.parametrize("question", ["Tu réponds oui au facteur", "Tu aimes les films non violents"])
def test_n27_a_word_of_the_question_does_not_cut_in(question):
    assert rung(False, talk(*START, f"R: {question}", "A: jamais", pitches=ALIKE)) == []
