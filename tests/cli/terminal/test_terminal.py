"""What the terminal draws, and what its keys do."""

import io

import numpy as np
import pytest
from rich.console import Console

from referee.cli.terminal.keys import split_keys
from referee.cli.terminal.status import replay_lines
from referee.cli.terminal.yesno_screen import YesNoScreen
from tests.support.scripted.yesno_game import GAME, ScriptedGame


def drawn(game):
    console = Console(file=io.StringIO(), width=100)
    console.print(YesNoScreen().render(game.view, "fr"))
    return console.file.getvalue()


def press(game, *keys):
    screen = YesNoScreen()
    for key in keys:
        name, seat, details = screen.action(key, game.view)
        if name:
            game.act(name, seat, **details or {})
        game.wait(1)


def test_typed_bytes_become_keys():
    assert split_keys("é \r\n\x1b[A\x1bOD\x1b[15~\x7f\x1b") == ["é", " ", "enter", "up", "left", "backspace", "escape"]


def test_the_picture_shows_the_tracks_the_roles_and_one_question():
    game = ScriptedGame(["[bold]Ana[/]", {"name": ":smile:", "head_start": 2}], track="..D*")
    game.open()
    first, second = game.view["card"]["questions"][:2]
    picture = drawn(game)
    assert "1 [bold]Ana[/]  [.] .  D  *   lit, peut sonner" in picture
    assert "2 :smile:        .  . [D] *   répond" in picture
    assert first in picture and second not in picture


@pytest.mark.parametrize("key", ["2", "é"])
def test_a_number_rings_for_its_seat_on_any_keyboard(key):
    game = ScriptedGame(3, [2, 2, 0])
    press(game, " ", "h")
    assert "À la sonnette : Ana (1), Luc (2)" in drawn(game)
    press(game, key)
    assert game.squares == [2, 3, 0]


def test_players_keep_their_number_when_asked_who_rang():
    game = ScriptedGame(4, [0, 2, 2, 0], mode="race")
    press(game, "enter", "h")
    assert "2 = Luc · 3 = Zoé · 4 = Reprendre la lecture" in " ".join(drawn(game).split())
    press(game, "1", "3")
    assert game.squares == [0, 2, 3, 0]


def test_keys_choose_the_deck_and_the_answerer_and_move_a_pawn():
    game = ScriptedGame(3, [0, 2, 2])
    press(game, "d", "a", "up", "1", "up", "1", "down", "1")
    assert (game.view["card"]["deck"], game.view["answerer"], game.squares) == ("child", 1, [1, 2, 2])


def test_a_replay_marks_the_word_under_the_waveform():
    game = ScriptedGame(2)
    game.card_with_fault()
    (moment,) = GAME.moments(game.state)
    length = moment.call.end - moment.call.start
    samples = np.concatenate([np.zeros(length * 2), np.full(length, 9000)]).astype(np.int16)
    _, waveform, marks, summary = replay_lines(moment, moment.call.start - 2 * length, samples, "en")
    assert (waveform, marks) == ("▁" * 40 + "█" * 20, " " * 40 + "^" * 20)
    assert summary.startswith("Luc: “oui” · confidence 95% · Neither oui nor non")
