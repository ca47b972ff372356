"""Undo, upholding and overturning (N22), and faults that the referee missed."""

import pytest

from referee.core.errors import InputError
from referee.core.thresholds import Thresholds
from tests.support.scripted.yesno_game import ANA, GAME, HARMLESS, LUC, ZOE, ScriptedGame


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


@pytest.mark.parametrize(("key", "answers_later"), [("nod", 1), ("nod", 3), ("missed", 0), ("missed", 3)])
def test_n16_nothing_but_a_nod_on_the_same_answer_redeems_a_ring(key, answers_later):
    game = ScriptedGame(2, [1, 1])
    game.open()
    game.say("jamais")
    game.ring(ANA)
    for answer in HARMLESS[2 : 2 + answers_later]:
        game.say(answer, then=1)
    game.act(key)
    assert (game.squares, game.view["ruling"]["rule"]) == ([0, 1], "N16")


def test_a_nod_redeems_a_ring_on_the_last_answer_though_the_card_has_ended():
    game = ScriptedGame(2, [1, 1])
    game.open()
    game.say("jamais")
    game.ring(ANA)
    game.close()
    assert game.squares == [0, 2]
    game.act("nod")
    assert game.squares == [2, 1]


def ring_redeemed_by_a_nod():
    game = ScriptedGame(2, [1, 1])
    game.open()
    game.say("jamais")
    game.ring(ANA)
    game.act("nod")
    assert game.squares == [2, 1]
    return game


@pytest.mark.parametrize("withdrawal", ["overturn", "undo"])
def test_a_ring_is_a_mistake_again_once_its_nod_is_withdrawn(withdrawal):
    game = ring_redeemed_by_a_nod()
    game.act(withdrawal)
    assert (game.squares, game.phase, game.view["players"][ANA]["out"]) == ([0, 1], "reading", True)
    game.act("uphold")
    assert (game.squares, game.phase) == ([2, 1], "between")


def test_a_nod_overturned_after_the_next_card_opened_restores_the_penalty():
    game = ring_redeemed_by_a_nod()
    game.open()
    game.act("overturn")
    assert game.squares == [0, 2]


def test_another_fault_on_the_card_does_not_redeem_the_ring_in_the_nods_place():
    game = ring_redeemed_by_a_nod()
    game.act("missed", fault="oui", position=1)
    game.open()
    game.act("overturn", moment=0)
    assert game.squares == [0, 1]
    game.act("undo")  # the opening of the second card
    assert game.squares == [0, 1]
    game.act("uphold", moment=0)
    assert game.squares == [2, 1]


@pytest.mark.parametrize("next_card_opened", [False, True])
def test_a_call_overturned_then_upheld_goes_back_to_whoever_had_won_the_race(next_card_opened):
    game = ScriptedGame(3, [1, 1, 0], track=".D.*")
    game.open()
    game.say("oui")
    game.ring(ANA)  # Luc would have it, had nobody pressed
    if next_card_opened:
        game.open()
    game.act("overturn")
    game.act("uphold")
    assert (game.squares, game.state.board.played[0].ending.seat) == ([2, 1, 0], ANA)


def test_a_fault_added_afterwards_to_the_open_card_starts_no_race():
    game = ScriptedGame(3, [2, 2, 0])
    game.open()
    game.act("missed", position=game.now, afterwards=True)
    assert (game.squares, game.phase) == ([2, 3, 0], "between")


def test_n1_a_fault_added_to_an_earlier_card_gives_the_game_to_whoever_then_got_there_first():
    game = ScriptedGame(3, [0, 1, 0], track="..*")
    game.card_survived()  # read by Ana to Zoé
    game.card_survived()  # read by Luc to Ana
    game.card_survived()
    assert (game.squares, game.view["winner"]) == ([1, 2, 1], LUC)
    game.act("missed", fault="oui", position=1)
    assert (game.squares, game.view["winner"]) == ([2, 1, 0], ANA)
    game.act("overturn")
    assert (game.squares, game.view["winner"]) == ([1, 2, 1], LUC)


@pytest.mark.parametrize("first_overturned", [0, 1])
def test_a_card_stays_lost_until_each_of_its_faults_is_overturned(first_overturned):
    game = ScriptedGame(2)
    game.card_survived()
    game.act("missed", fault="oui", position=1)
    game.act("missed", fault="non", position=2)
    game.act("overturn", moment=first_overturned)
    assert game.squares == [1, 0]
    game.act("overturn", moment=1 - first_overturned)
    assert (game.squares, game.phase) == ([0, 1], "between")


def test_overturning_a_fault_added_to_a_passed_card_gives_nobody_a_square():
    game = ScriptedGame(2)
    game.open()
    game.act("skip")
    game.act("missed")
    game.open()
    game.act("overturn")
    assert game.squares == [0, 0]


def test_a_square_that_was_already_lost_is_not_gained_by_disputing_its_card():
    game = ScriptedGame(2)
    game.card_survived()
    game.open()
    game.ring(LUC)
    game.act("missed", position=1)
    game.act("overturn")
    assert game.squares == [0, 0]


def test_a_fault_whose_question_is_dropped_no_longer_stands():
    game = ScriptedGame(3, [2, 2, 0], mode="race")
    game.open()
    game.act("nod")
    game.act("decide", choice="resume")
    assert (game.phase, game.statuses) == ("reading", ["overturned"])


def test_no_second_pawn_can_be_put_in_the_centre():
    game = ScriptedGame(2, track=".*")
    game.card_with_fault()
    with pytest.raises(InputError, match="game is over"):
        game.act("place", seat=LUC, square=1)
    game.act("place", seat=ANA, square=0)
    assert game.phase == "between"
