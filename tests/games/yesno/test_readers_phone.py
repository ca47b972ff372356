"""What the reader may do from a phone, and nobody else."""

import pytest

from referee.core.errors import InputError
from tests.support.scripted.yesno_game import ANA, GAME, LUC, ZOE, ScriptedGame


def offered(game):
    return [GAME.view(game.state, "fr", seat)["actions"] for seat in range(len(game.squares))]


def test_the_reader_is_offered_the_card_from_its_opening_to_its_end():
    game = ScriptedGame(3)
    assert offered(game) == [["open", "skip", "deck"], [], []]
    game.act("open", ANA)
    assert offered(game) == [["close", "ring", "skip", "question", "nod"], ["ring"], []]
    game.act("question", ANA, step=1)
    assert game.view["card"]["question"] == 1
    game.act("close", ANA)
    game.wait(4)
    assert offered(game) == [["skip", "nod", "decide"], [], []]
    game.act("decide", ANA, choice="yes")
    assert (game.squares, offered(game)) == ([0, 0, 1], [["nod"], ["open", "skip", "deck"], []])


def test_the_reader_names_the_answerer_when_all_are_on_dring():
    game = ScriptedGame(3, [0, 2, 2])
    game.act("answerer", ANA, seat=LUC)
    assert game.view["answerer"] == LUC


@pytest.mark.parametrize("name", sorted(GAME.table_actions))
@pytest.mark.parametrize("seat", [LUC, ZOE])
def test_no_other_player_may(name, seat):
    game = ScriptedGame(3)
    game.open()
    with pytest.raises(InputError, match="not your turn"):
        game.act(name, seat)


def test_a_second_tap_does_not_throw_away_the_next_readers_card():
    game = ScriptedGame(3)
    game.open()
    game.act("skip", ANA)
    with pytest.raises(InputError, match="not your turn"):
        game.act("skip", ANA)


def test_a_nod_on_the_last_answer_can_be_called_until_the_next_card_opens():
    game = ScriptedGame(3)
    game.card_survived()
    game.act("nod", ANA)
    assert game.squares == [1, 0, 0]
    game.open()
    with pytest.raises(InputError, match="not your turn"):
        game.act("nod", ANA)


def test_a_nod_is_the_readers_ring_only_if_the_reader_may_ring():
    travelling, on_dring = ScriptedGame(3, travel=True), ScriptedGame(3, [0, 2, 0])
    for game in (travelling, on_dring):
        game.open()
        game.act("nod", ANA)
    assert (travelling.squares, on_dring.squares) == ([1, 0, 0], [0, 3, 0])


@pytest.mark.parametrize("details", [{"position": 0}, {"afterwards": True}])
def test_a_phone_cannot_add_a_nod_to_an_earlier_card(details):
    game = ScriptedGame(3)
    game.card_survived()
    game.open()
    with pytest.raises(InputError):
        game.act("nod", LUC, **details)
    assert game.squares == [0, 0, 1]


def test_no_phone_is_offered_anything_once_the_game_is_won():
    game = ScriptedGame(2, track=".*")
    game.card_survived()
    assert offered(game) == [[], []]
