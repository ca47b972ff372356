"""The thresholds, applied to scored candidates."""

import pytest

from referee.core.thresholds import Thresholds
from referee.games.yesno.judge.candidates import Candidate
from referee.games.yesno.judge.decision import decide
from tests.support.scripted.talk import card_judge, rulings, talk

THRESHOLDS = Thresholds(
    oui_confidence=0.4,
    non_confidence=0.6,
    si_confidence=0.8,
    doubt_confidence=0.2,
    repeat_similarity=0.9,
    voice_confidence=0.7,
)


def decided(fault, score, **more):
    return decide(Candidate(fault, score, 0, 1, 0, **more), THRESHOLDS)


@pytest.mark.parametrize(("fault", "needed"), [("oui", 0.4), ("non", 0.6), ("si", 0.8), ("word", 0.4)])
def test_a_word_rings_from_its_own_threshold_and_is_doubted_below(fault, needed):
    scores = (needed, needed - 0.01, 0.2, 0.19)
    assert [decided(fault, score) for score in scores] == ["fault", "doubt", "doubt", None]


def test_a_repeat_is_not_doubted_for_its_likeness_and_a_refusal_needs_no_score():
    assert (decided("repeat", 0.9), decided("repeat", 0.89), decided("refusal", 0.0)) == ("fault", None, "fault")


@pytest.mark.parametrize("fault", ["oui", "repeat", "refusal"])
def test_no_score_rings_in_an_unsure_voice_or_for_what_may_be_no_answer(fault):
    assert decided(fault, 1.0, voice=0.7) == "fault"
    assert decided(fault, 1.0, voice=0.69) == "doubt"
    assert decided(fault, 1.0, ambiguous=True) != "fault"


def test_tuning_is_not_shown_a_cheer_after_the_card_which_no_threshold_would_ring():
    card = ("Tu pars à la montagne ?", "Tu aimes le chocolat noir ?")
    percepts = talk(f"R: {card[0]}", "A: non", f"R: {card[1]}", "A: beaucoup", 0.6, "A: ouais j'ai gagné")
    assert rulings(card_judge(card), percepts) == ["non", "oui?"]
    assert {each.fault for each in card_judge(card).possible_rings(percepts)} == {"non"}
