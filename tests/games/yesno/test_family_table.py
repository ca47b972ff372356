"""What happens around a card at a real table, on scripted words."""

from dataclasses import replace

import pytest

from referee.core.clock import to_samples
from referee.core.events import Call, LostAudio, Mark, Speech
from referee.games.yesno.judge.findings import CardFinished, Misreading
from tests.games.yesno.judge.test_card_judge import CARD, END, START, Q, judge, rung
from tests.support.scripted.talk import answers_judge, card_judge, findings, rulings, talk
from tests.support.scripted.yesno_game import ANA, ScriptedGame

WHOLE = (*START, Q[2], "A: pas du tout", *END)
EITHER_CARD = pytest.mark.parametrize("known", [True, False], ids=["known", "unknown"])


def answers_at_the_end(card_judge, percepts):
    return [end.answers for end in findings(card_judge, percepts, CardFinished)]


@EITHER_CARD
@pytest.mark.parametrize(
    "after",
    [
        (0.7, "A: ouais j'ai gagné"),
        (2, "A: ah non c'était trop facile"),
        ("R: bravo", "A: oui j'ai gagné"),
        ("R: bravo tu as gagné", "A: ouais"),
        ("R: bravo tu as gagné",),
        ("R: voilà c'est à toi de lire",),
    ],
)
def test_cheers_and_chat_after_the_last_answer_are_not_rung(known, after):
    assert rung(known, talk(*WHOLE, *after, tail=8)) == []


@EITHER_CARD
def test_a_fault_that_trails_the_last_answer_is_rung(known):
    assert rung(known, talk(*WHOLE, 0.7, "A: enfin oui")) == ["oui"]


def test_a_printed_question_about_winning_is_a_trap_like_any_other():
    trap = card_judge((CARD[0], "Tu as gagné ?"))
    assert rulings(trap, talk(*START[:2], "R: tu as gagné", "A: oui j'ai gagné")) == ["oui"]


@EITHER_CARD
def test_a_title_read_aloud_starts_no_countdown_that_rings_and_does_not_end_the_card(known):
    percepts = talk("R: La montagne", 6, *WHOLE, tail=6)
    assert (rung(known, percepts), answers_at_the_end(judge(known), percepts)) == ([], [5])


@EITHER_CARD
def test_a_child_stuck_in_the_last_question_is_waited_for(known):
    percepts = talk(*WHOLE[:-2], "R: Tu", 7, "R: reviendras l'hiver prochain", "A: oui")
    assert rung(known, percepts) == ["oui"]
    assert answers_at_the_end(judge(known), percepts) in ([], [5])


@pytest.mark.parametrize(
    "reading",
    [("R: Tu viens de", 6, "R: dire oui"), ("R: Tu", 2, "R: viens", 2, "R: de", 2, "R: dire", 2, "R: ça")],
    ids=["stuck", "word by word"],
)
def test_a_slow_reader_of_an_unknown_card_is_not_charged_to_the_answerer(reading):
    percepts = talk(*START, *reading, "A: jamais", *END)
    assert (rung(False, percepts), answers_at_the_end(judge(known=False), percepts)) == ([], [])


def test_words_of_an_uncertain_voice_are_no_silence():
    assert rung(False, talk("R: Tu", 2, "R: pars", 2, "R: souvent", 2, "R: à", 2, "R: la", 2, "R: montagne")) == []


def test_an_unknown_card_may_begin_long_after_it_was_opened():
    assert answers_at_the_end(judge(known=False), talk(20, "R: La montagne", 1, *WHOLE, tail=6)) == [5]


def test_a_short_time_to_answer_does_not_hurry_the_reader():
    percepts = talk(*START, 3, *WHOLE[4:], tail=6)
    assert answers_at_the_end(judge(known=False, answer_timeout_s=1), percepts) == [5]


@pytest.mark.parametrize(("child", "phase"), [(False, "between"), (True, "reading")])
def test_a_child_has_longer_to_find_the_next_question_of_an_unknown_card(child, phase):
    game = ScriptedGame([{"name": "Ana", "child": child}, "Luc"], setup={"answers_only": False, "own_cards": True})
    game.bell()
    game.say(CARD[0])
    game.say("jamais", then=6)
    assert game.phase == phase


def test_answering_a_resumed_question_again_is_no_repeat():
    resumed = judge()
    assert rulings(resumed, talk(Q[0], "A: peut-être", Q[1], "A: peut-être")) == []
    resumed.follower.rewind(1, to_samples(10))
    again = talk(10, Q[1], "A: peut-être", Q[2], "A: peut-être")
    assert [call.start > to_samples(13) for call in findings(resumed, again, Call)] == [True]


def test_a_first_question_is_checked_however_soon_it_starts():
    found = findings(judge(), talk("R: Tu pars à la", "A: jamais", *WHOLE[2:]), Misreading)
    assert [(slip.kind, slip.question) for slip in found] == [("dropped", 0)]


def test_a_question_that_was_not_made_out_keeps_an_unknown_card_open():
    assert answers_at_the_end(judge(known=False), talk(*START, 3, "~", 3, *END, tail=6)) == [4]


def test_a_last_line_with_no_word_in_it_does_not_hold_the_card_open():
    assert answers_at_the_end(card_judge((*CARD, "?")), talk(*WHOLE)) == [5]


def test_the_answer_one_is_not_taken_for_hein():
    assert rulings(judge(), talk(Q[0], "A: un", tail=6)) == []


def test_an_answer_and_its_opposite_are_no_repeat():
    percepts = talk("c'est possible", "c'est impossible", "c'est possible", gap=1)
    assert rulings(answers_judge(), percepts) == []


@pytest.mark.parametrize("last", [False, True])
def test_an_answer_cut_off_by_lost_audio_is_still_judged(last):
    said = next(percept for percept in talk("je passe") if isinstance(percept, Speech))
    end = said.end + to_samples(0.1 if last else 3)
    percepts = [replace(said, paused=False), LostAudio(said.end, end), Mark(end, end, last)]
    assert rulings(answers_judge(), percepts) == ["refusal"]


def test_race_a_ring_on_the_last_syllable_of_a_refusal_is_right():
    game = ScriptedGame(2, [1, 0], mode="race")
    game.open()
    game.say("je passe", then=0)
    game.ring(ANA, ago=0.1)
    assert (game.view["ruling"]["kind"], game.squares) == ("fault", [2, 0])


def test_race_a_ring_for_a_doubtful_word_waits_for_the_end_of_its_answer():
    game = ScriptedGame(2, [1, 0], mode="race")
    game.open()
    speech = game.speak("oui je crois bien", confidence=0.4)
    game.hear(speech)
    game.ring(ANA, ago=0.5)
    assert (game.phase, game.squares) == ("asking", [1, 0])


def test_closing_the_card_on_a_refusal_does_not_hide_it():
    game = ScriptedGame(2)
    game.open()
    game.say("je passe", then=0)
    game.close()
    assert game.squares == [1, 0]
