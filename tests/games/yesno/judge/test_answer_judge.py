"""What counts as a fault by ear, row by row, on scripted words."""

import pytest

from referee.core.events import Call, Mark, Rival, Speech, Word
from referee.games.yesno.judge.findings import Bans
from tests.support.scripted.talk import answers_judge, findings, rulings, talk


def ruled(*answers, gap=1.0, forget_after_s=None, **bans):
    return rulings(answers_judge(Bans(**bans), forget_after_s), talk(*answers, gap=gap))


def each(text):
    return text.split(" · ")


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        *((a, "oui") for a in each("oui · ben oui · ah oui · oui oui · je crois que oui · mais oui bien sûr")),
        *((a, "non") for a in each("non · ah non · bien sûr que non · moi non plus · non merci · non-fumeur")),
        *((a, "si") for a in each("si · mais si · ah si · bah si · moi si · si si · oh que si · bien sûr que si")),
        *((a, "si") for a in each("si, j'adore ça · si bien sûr · scie · ci · messie · as-ci · euh si")),
        *((a, "non") for a in each("nom · ah nom · n'ont · no · nan · nope · anon")),
        *((a, "oui") for a in each("ouïe · wi · aoui · ouais · mouais · voui · ouaip · ouep · yes")),
        *((a, "refusal") for a in each("je passe · joker · je ne réponds pas · je refuse de répondre")),
        *((a, "refusal") for a in each("euh je passe · je réponds pas · j'occaire")),
    ],
)
def test_one_utterance_gives_one_call(answer, fault):
    assert ruled(answer) == [fault]


@pytest.mark.parametrize(
    "answer",
    [
        *each("si tu veux · s'il pleut · c'est si bon · même si · comme si · je ne sais pas si · six · six pattes"),
        *each("une scie · ici · aussi · celui-ci · mon nom · un prénom · ils n'ont rien · sinon · un canon"),
        *each("nonante · une nonne · un oncle · ils en ont · Louis · huit · lui · la nuit · depuis · un kiwi"),
        *each("oublie · inouï · l'ouïe · wifi · wi-fi · ouistiti · je passe l'aspirateur · je ne sais pas"),
        *each("OK · mec · bac · bassin · assez"),
        *each("wits · mon non · ils non rien · si non · un nan · assis · merci · un anneau · 6 · 8 · nom de famille"),
    ],
)
def test_harmless_answers(answer):
    assert ruled(answer) == []


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        ("tu ne viens pas", "si, je veux", ["si"]),
        ("tu ne viens pas", "si je veux", ["si?"]),
        ("tu viens", "si je veux", []),
    ],
)
def test_si_before_a_clause(question, answer, expected):
    assert ruled(question, answer) == expected


def test_slang_can_be_allowed():
    assert ruled("ouais", "nan", "oui", slang=False) == ["oui"]


def test_every_fault_but_oui_and_non_can_be_switched_off():
    assert ruled("si", "je passe", "bleu", "bleu", "bleu", "non", faults=frozenset()) == ["non"]


def test_the_tables_own_words():
    assert ruled("un éléphant", "peut-être bien", "l'elephant", extra_words=("Peut-être", "éléphants")) == ["word"] * 3


@pytest.mark.parametrize(
    ("banned", "ring", "quiet"),
    [
        ("répété", ("répéter", "vous répétez", "je l'ai répétée"), ("répétition", "respecté")),
        ("cheveu", ("les cheveux",), ("les chevaux",)),
        ("pas du tout", ("pas du tout", "ah pas du tous"), ("pas souvent", "du pain", "pas du")),
        ("eau", ("de l'eau",), ("au lit", "en haut")),
        ("jeu", ("un jeu",), ("je crois",)),
    ],
)
def test_a_tables_word_rings_by_its_sound_unless_it_is_very_short(banned, ring, quiet):
    assert ruled(*ring, extra_words=(banned,)) == ["word"] * len(ring)
    assert ruled(*quiet, extra_words=(banned,)) == []


@pytest.mark.parametrize(
    "answers",
    [
        ("bien sûr", "bien sûr", "bien sûr"),
        ("bien sûr", "jamais", "bien sûr", "un chat", "bien sûr"),
        ("je ne sais pas", "j'sais pas", "chais pas"),
        ("je sais pas", "euh, je ne sais pas", "je ne sait pas"),
        ("peut-être", "p't-être", "ben peut être"),
        ("deux", "2", "deux"),
    ],
)
def test_the_third_time_is_a_repeat_and_the_second_is_not(answers):
    assert ruled(*answers) == ["repeat"]
    assert ruled(*answers[:-1]) == []


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("bien sûr", "bien entendu"),
        ("c'est vrai", "c'est faux"),
        ("j'aime", "je n'aime pas"),
        ("j'aime beaucoup le chocolat", "j'aime pas beaucoup le chocolat"),
        ("un chat", "un chien"),
        ("deux", "douze"),
        ("il a bientôt six ans", "il a bientôt dix ans"),
    ],
)
def test_close_spelling_is_not_the_same_answer(first, second):
    assert ruled(first, second, first) == []


@pytest.mark.parametrize("request_", each("hein · quoi · pardon · tu peux répéter · euh"))
def test_what_is_no_answer_is_never_a_repeat(request_):
    assert ruled(*[request_] * 4) == []


def test_listening_counts_afresh_after_a_call_or_a_silence():
    assert ruled(*["bleu"] * 5, forget_after_s=10) == ["repeat"]
    assert ruled("bleu", "bleu", "oui", "bleu", forget_after_s=10) == ["oui"]
    assert ruled("bleu", "bleu", 11, "bleu", forget_after_s=10) == []


def test_with_no_question_a_pause_after_si_decides_only_at_the_start_of_an_answer():
    assert ruled("mais si, j'adore ça") == ["si"]
    assert ruled("il pleut et si, par malheur, il neige") == ["si?"]


def test_a_breath_does_not_end_an_answer():
    assert ruled("je passe", 0.3, "l'aspirateur") == []
    assert ruled("non", 0.3, "non") == ["non"]


def test_an_answer_at_the_very_end_is_judged():
    assert rulings(answers_judge(), talk("mais si", tail=0)) == ["si"]


def scored(*words, **thresholds):
    percepts = [Speech(0, 8000, 11200, words), Mark(32000, 32000)]
    return findings(answers_judge(**thresholds), percepts, Call)


def lone(probability, above_noise_db=40):
    return Word("ville", 0, 8000, 0.3, (Rival("oui", probability),), above_noise_db=above_noise_db)


def test_a_rival_reading_rings_whatever_was_written_and_a_threshold_trades_it_for_a_doubt():
    assert [(call.fault, call.doubtful) for call in scored(lone(0.3))] == [("oui", False)]
    assert [call.doubtful for call in scored(lone(0.3), oui_confidence=0.95)] == [True]
    assert scored(lone(0.01)) == []


def test_a_weak_score_among_laughter_does_not_ring_and_a_plain_word_does():
    laugh = Word("hahaha", 8000, 12000, 0.5)
    assert [call.doubtful for call in scored(Word("oui", 0, 8000, 0.4, (Rival("oui", 0.4),)), laugh)] == [True]
    assert [call.doubtful for call in scored(Word("oui", 0, 8000, 0.9, (Rival("oui", 0.9),)), laugh)] == [False]


@pytest.mark.parametrize(("times", "doubtful"), [(1, False), (3, True)])
def test_an_interjection_said_again_and_again_is_laughter(times, doubtful):
    before = [Word("hé", at * 1000, at * 1000 + 1000, 0.5) for at in range(times)]
    calls = scored(*before, Word("oui", 4000, 8000, 0.5, (Rival("oui", 0.5),)))
    assert [call.doubtful for call in calls] == [doubtful]


def test_the_same_score_counts_for_less_in_noise():
    assert scored(lone(0.3, above_noise_db=15))[0].confidence < scored(lone(0.3))[0].confidence


@pytest.mark.parametrize(
    ("written", "rival", "probability", "rung"),
    [
        ("merci", "mais si", 0.05, ["si"]),
        ("merci", "mais si", 0.0001, []),
        ("rannon", "ah non", 0.3, ["non"]),
        ("canon", "ah non", 0.02, []),
        ("sissa", "si si", 0.05, []),
        ("aussi", "oh si", 0.4, []),
    ],
)
def test_a_short_answer_that_was_scored_whole(written, rival, probability, rung):
    calls = scored(Word(written, 0, 8000, 0.8, (Rival(rival, probability),)))
    assert [call.fault for call in calls if not call.doubtful] == rung


def calibrated(text, rivals, at=0, ending=""):
    return Word(
        text, at, at + 4000, 0.8, tuple(Rival(*each) for each in rivals.items()), ending=ending, calibrated=True
    )


@pytest.mark.parametrize(
    ("words", "rung"),
    [
        ([calibrated("puis", {"oui": 0.2})], []),
        ([calibrated("puis", {"oui": 0.3, "ouais": 0.15})], ["oui"]),
        ([calibrated("ok", {"oh si": 0.004})], []),
        ([calibrated("moi", {}), calibrated("si", {"si": 0.4}, 4000)], ["si"]),
        ([calibrated("lui", {}), calibrated("ci", {"ci": 0.9}, 4000)], ["si"]),
        ([calibrated("celui", {}), calibrated("ci", {"ci": 0.9}, 4000)], []),
        ([calibrated("si", {"si": 1.0}), calibrated("toujours", {}, 4000)], ["si"]),
        ([calibrated("oui", {"oui": 0.9}, ending=","), calibrated("stiti", {}, 4000)], []),
    ],
)
def test_calibrated_scores_are_taken_nearly_as_they_are(words, rung):
    assert [call.fault for call in scored(*words) if not call.doubtful] == rung
