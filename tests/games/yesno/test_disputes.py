"""Undo, upholding and overturning (N22), and faults that the referee missed."""

import pytest

from referee.core.errors import InputError
from referee.core.thresholds import Thresholds
from tests.support.scripted.yesno_game import ANA, GAME, LUC, ZOE, ScriptedGame


def test_n22_overturned_before_the_next_card_the_reading_resumes_at_that_question():
    game = ScriptedGame(3)
    game.open()
    game.act("question", step=1)
    game.act("question", step=1)
    card = game.view["card"]
    game.say("oui", then=2)
    game.say("mais non", then=2)
    game.act("overturn")
    assert (game.squares, game.view["reader"], game.view["card"]) == ([0, 0, 0], ANA, card)
    game.say("jamais")
    game.close()
    assert (game.squares, game.statuses) == ([0, 0, 1], ["overturned"])


def test_n22_overturned_later_the_answerer_advances_and_later_cards_stand():
    game = ScriptedGame(3, track="......*")
    game.card_with_fault()
    game.card_with_fault()
    game.open()
    assert game.squares == [1, 1, 0]
    game.act("overturn", moment=0)
    assert (game.squares, game.phase, game.view["reader"]) == ([0, 1, 1], "reading", ZOE)
    game.act("overturn", moment=0)
    assert game.squares == [0, 1, 1]
    game.act("uphold", moment=0)
    assert (game.squares, game.statuses) == ([1, 1, 0], ["upheld", "called"])


def test_n22_overturning_the_winning_call_takes_the_win_back():
    game = ScriptedGame(2, track=".*")
    game.card_with_fault()
    game.act("overturn")
    assert (game.view["winner"], game.phase) == (None, "reading")


def test_n22_a_late_overturn_can_make_the_answerer_win():
    game = ScriptedGame(2, track="..*")
    game.card_with_fault()
    game.card_with_fault()
    game.open()
    game.act("overturn", moment=0)
    assert (game.squares, game.view["winner"]) == ([0, 2], LUC)
    assert all(chapter.end is not None for chapter in GAME.chapters(game.state))


def test_upholding_a_call_moves_nobody():
    game = ScriptedGame(2)
    game.card_with_fault()
    game.act("uphold")
    assert (game.squares, game.statuses) == ([1, 0], ["upheld"])


def test_overturning_during_the_race_calls_it_off():
    game = ScriptedGame(3, [2, 2, 0])
    game.open()
    game.say("oui")
    game.act("overturn")
    game.wait(5)
    assert (game.squares, game.phase) == ([2, 2, 0], "reading")


@pytest.mark.parametrize("card_is_over", [False, True])
def test_a_doubtful_word_is_shown_unrung_and_counts_once_upheld(card_is_over):
    game = ScriptedGame(2)
    game.open()
    game.say_doubtfully("oui")
    if card_is_over:
        game.close()
    assert (game.rings, [note["kind"] for note in game.view["notes"]]) == (0, ["doubtful"])
    game.act("uphold", moment=0)
    assert (game.squares, game.statuses, game.view["reader"]) == ([1, 0], ["upheld"], LUC)


def test_a_fault_missed_on_the_last_answer_takes_the_square_from_the_answerer():
    game = ScriptedGame(2)
    game.card_survived()
    game.act("missed", fault="non")
    game.act("missed")
    assert (game.squares, game.statuses, game.view["reader"]) == ([1, 0], ["added"], LUC)


def test_a_finished_game_can_be_disputed_through_a_fresh_umpire():
    game = ScriptedGame(2, track="..*")
    game.card_survived()
    inside_first_card = game.now // 4
    game.card_with_fault()
    assert game.view["winner"] == LUC
    game.umpire = GAME.umpire(Thresholds())
    game.act("missed", fault="oui", position=inside_first_card)
    assert (game.squares, game.view["winner"]) == ([1, 1], None)
    assert GAME.moments(game.state)[-1].call.start == inside_first_card


def test_undo_takes_back_every_kind_of_ruling_in_turn():
    game = ScriptedGame(2, [1, 1])
    steps = [
        game.open,
        lambda: game.ring(ANA),
        lambda: game.act("place", seat=LUC, square=5),
        lambda: (game.say("jamais"), game.close()),
        game.open,
        lambda: game.say("oui"),
        lambda: game.act("overturn"),
        lambda: game.act("skip"),
    ]
    seen = []
    for step in steps:
        seen.append((game.squares, game.phase, game.view["reader"], game.may_ring, game.view["card"]["title"]))
        step()
    for before in reversed(seen):
        game.act("undo")
        assert (game.squares, game.phase, game.view["reader"], game.may_ring, game.view["card"]["title"]) == before
    assert (game.view["can_undo"], game.statuses) == (False, ["overturned"])
    with pytest.raises(InputError, match="nothing to undo"):
        game.act("undo")


def test_an_undone_race_is_not_run_again():
    game = ScriptedGame(3, [2, 2, 0])
    game.card_with_fault()
    game.act("undo")
    game.wait(5)
    assert (game.squares, game.phase) == ([2, 2, 0], "reading")


def test_the_talk_before_a_card_is_taken_up_again_is_in_no_chapter():
    game = ScriptedGame(2)
    game.card_with_fault()
    talk = game.now
    game.wait(10)
    game.act("overturn")
    first, second = GAME.chapters(game.state)
    assert first.end < talk < second.start
    assert second.end is None
