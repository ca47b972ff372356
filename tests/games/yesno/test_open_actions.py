"""What the view offers to the laptop and to each phone."""

from referee.cli.terminal.yesno_screen import YesNoScreen
from tests.support.scripted.yesno_game import GAME, ScriptedGame


def buzzers(game):
    return [seat for seat in range(len(game.squares)) if "ring" in GAME.view(game.state, "fr", seat)["actions"]]


def test_the_actions_follow_a_card_from_its_opening_to_its_fault():
    game = ScriptedGame(3)
    assert (game.view["actions"], buzzers(game)) == (["open", "skip", "deck", "place"], [])
    game.open()
    assert game.view["actions"] == ["close", "ring", "skip", "question", "nod", "missed", "place", "undo"]
    assert (game.view["answerer"], buzzers(game)) == (2, [0, 1])
    game.say("oui", then=3)
    assert game.view["actions"] == ["open", "skip", "deck", "place", "uphold", "overturn", "undo"]


def test_nobody_rings_while_the_table_is_asked():
    game = ScriptedGame(3)
    game.open()
    game.close()
    assert ("decide" in game.view["actions"], buzzers(game)) == (True, [])


def test_a_nod_is_not_offered_where_it_is_no_fault():
    game = ScriptedGame(2, faults_off=["nod"])
    game.open()
    assert {"nod", "missed"}.intersection(game.view["actions"]) == {"missed"}


def test_the_terminal_names_the_keys_that_do_something():
    assert YesNoScreen().help(ScriptedGame(3).view, "en").splitlines() == [
        "space open the card · n another card · d deck",
        "up/down pawn",
    ]
    assert "a who answers" in YesNoScreen().help(ScriptedGame(3, [0, 2, 2]).view, "en")
