"""What the view offers to the laptop and to each phone."""

from referee.cli.terminal.knock_screen import KnockScreen
from referee.games.knock.play.open_actions import SEAT_ACTIONS
from tests.support.scripted.knock_game import ANA, GAME, KnockGame


def on_phones(game):
    return [set(GAME.view(game.state, "fr", seat)["actions"]) for seat in range(len(GAME.players(game.state)))]


def moves_on_laptop(game):
    return SEAT_ACTIONS.intersection(game.view["actions"])


def test_each_way_of_playing_begins_with_its_own_action():
    cards, sheet, dealt = (KnockGame(2, mode=mode) for mode in ("cards", "sheet", "phones"))
    assert [game.view["actions"] for game in (cards, sheet, dealt)] == [["play", "out"], ["out"], ["deal"]]
    assert [on_phones(game)[ANA] for game in (cards, sheet, dealt)] == [set(), set(), {"deal"}]


def test_with_real_cards_the_next_player_need_not_wait_for_a_pass():
    game = KnockGame(top="7♠")
    assert (on_phones(game), moves_on_laptop(game)) == ([{"play", "draw"}, set(), set()], {"play", "draw"})
    game.act("draw")
    assert on_phones(game) == [{"play", "pass"}, {"play", "draw"}, set()]
    assert moves_on_laptop(game) == {"play", "draw", "pass"}


def test_after_a_jack_a_phone_may_only_name_the_suit():
    game = KnockGame(top="7♠")
    game.play("V♠")
    assert (on_phones(game), moves_on_laptop(game)) == ([{"suit"}, set(), set()], {"suit", "play", "draw"})


def test_a_knock_is_open_from_just_before_the_last_card_but_one_until_it_is_made():
    game = KnockGame(top="7♠", sizes=[2, 5, 5])
    assert on_phones(game)[ANA] == {"play", "draw", "knock"}
    game.play("9♠")
    assert on_phones(game) == [{"knock"}, {"play", "draw"}, set()]
    game.act("knock", ANA)
    assert (on_phones(game)[ANA], moves_on_laptop(game)) == (set(), {"play", "draw"})


def test_a_dealt_hand_draws_only_when_it_cannot_play_and_the_laptop_never_moves():
    game = KnockGame.dealt("7♠", "9♠ 4♥ 5♥", "3♥ 4♦ 5♦", stock="6♦ 6♥")
    assert (on_phones(game), moves_on_laptop(game)) == ([{"play"}, set()], set())
    game.act("play", ANA, card="9♠")
    assert on_phones(game) == [set(), {"play", "draw"}]


def test_only_those_with_cards_left_count_them():
    game = KnockGame(mode="sheet")
    game.act("out", seat=ANA)
    game.act("count", 1, cards="roi", done=True)
    assert on_phones(game) == [set(), set(), {"count"}]
    assert {"count", "counter", "score"} <= set(game.view["actions"])


def test_the_terminal_names_the_keys_that_do_something():
    assert KnockScreen().help(KnockGame(mode="sheet").view, "en") == "o who went out"
    game = KnockGame(top="7♠")
    assert "space pass" not in KnockScreen().help(game.view, "en")
    game.act("draw")
    assert "space pass" in KnockScreen().help(game.view, "en")
