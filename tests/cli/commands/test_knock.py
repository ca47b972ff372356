import csv
from pathlib import Path

import pytest
from rich.console import Console

from referee.audio.files.reading import read_all
from referee.cli.main import run
from referee.cli.terminal.keys import split_keys
from referee.cli.terminal.knock_screen import KnockScreen
from referee.core.clock import to_floats, to_samples
from referee.core.errors import InputError
from referee.review.review import open_review
from tests.support.audio import write_sound
from tests.support.scripted.knock_game import ANA, GAME, LUC, KnockGame

ROUND = Path(__file__).parents[3] / "fixtures" / "audio" / "knock" / "round-two-players.opus"


@pytest.mark.parametrize("arguments", [["roi, 8, dame de cœur, as"], ["R", "8", "dame", "de", "coeur", "A♠"]])
def test_score_prints_the_points_alone(arguments, capsys):
    assert run(["knock", "score", *arguments]) == 0
    assert capsys.readouterr().out == "51\n"


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["score", "roi, cavalier"], "cavalier"),
        (["score", "-3"], "-3"),
        (["--players", "Ana"], "de 2 à 10 joueurs"),
        (["--rounds", "0"], "de 1 à 50"),
        (["--mode", "tarot"], "cards, sheet, phones"),
        (["--terminal", "--mode", "phones"], "--terminal"),
        (["--terminal", "--resume"], "aucune partie"),
    ],
)
def test_bad_input_is_named(arguments, named, capsys):
    assert run(["knock", *arguments]) == 2
    printed = capsys.readouterr()
    assert (printed.out, named in printed.err) == ("", True)


def turns(name):
    with ROUND.with_name("turns.tsv").open(encoding="utf-8") as table:
        return [row for row in csv.DictReader(table, delimiter="\t") if row["file"] == name]


def test_the_recorded_rounds_script_leads_to_its_score():
    game = KnockGame(2, rounds=1)
    for turn in turns(ROUND.name):
        if turn["role"] == "knock":
            game.knock()
        else:
            game.say(turn["text"], after=1.5)
    assert (game.state.phase, game.state.totals, game.rings) == ("over", (0, 51), 0)
    assert game.moments == [("no_knock", "Ana", "called"), ("knock", "Ana", "called")]


def test_the_terminal_hears_a_card_and_records_the_game(run_referee, engine_spec, tmp_path):
    start, end = (float(turns(ROUND.name)[at]["start"]) - 0.5 for at in (7, 9))
    sound = write_sound(tmp_path / "a.wav", to_floats(read_all(ROUND))[to_samples(start) : to_samples(end)])
    done = run_referee("knock", "--terminal", "--players", "Ana,Luc", "--input", sound, "--model", engine_spec.model)
    assert done.returncode == 0
    assert "valet de cœur" in done.stdout
    assert open_review().as_json("fr")["game"] == "knock"


class Terminal:
    def __init__(self, game):
        self.game, self.screen = game, KnockScreen()
        self.lines = self.screen.lines(None, game.view, "fr")

    def type(self, keys):
        for key in split_keys(keys):
            before = self.game.view
            name, seat, details = self.screen.action(key, before)
            if name:
                self.game.act(name, seat, **details or {})
                self.lines += self.screen.lines(before, self.game.view, "fr")
            for language in ("en", "fr"):
                view, console = GAME.view(self.game.state, language), Console(width=80)
                with console.capture() as self.picture:
                    console.print(self.screen.render(view, language), self.screen.help(view, language))


def test_a_round_is_played_and_corrected_with_keys():
    terminal = Terminal(KnockGame(2, rounds=1))
    terminal.type("7p\n9co\n")
    assert "il faut un pique ou un sept" in terminal.picture.get()
    terminal.type("\nroi de piquz\x7fe\nc2 2p\ndVp\n24")
    assert terminal.game.log[1:] == [
        *("Ana joue le deux de pique", "Luc pioche 2 cartes", "Ana joue le valet de pique", "Ana demande trèfle")
    ]
    terminal.type("hana 2\n\x1b[D3t\nt")
    assert (terminal.game.position.turn, terminal.game.log[-1]) == (LUC, "Ana a toqué")
    terminal.type("4t\n5t\nR 8\n\x7f\ndame, as\n ")
    assert terminal.lines[-4:] == ["Luc marque 11 (dame, as)", "  #1 Ana    0", "  #2 Luc   11", "Ana a gagné !"]


@pytest.mark.parametrize("typed", ["R\n8\nA\n ", "R\n8 A\n ", "R 8 A\n"])
def test_a_typed_hand_may_hold_a_card_more_than_the_referee_thinks(typed):
    terminal = Terminal(KnockGame(3, rounds=1))
    terminal.type(f"7p\nhluc 2\noana\n{typed}5\n ")
    assert terminal.game.state.totals == (0, 41, 5)


def test_the_sheet_is_kept_with_keys_and_names_stay_text():
    game = KnockGame(mode="sheet")
    game.commit([GAME.start({"players": ["[red]Ana", "Luc"], "mode": "sheet"}, 0)])
    terminal = Terminal(game)
    terminal.type("o1\nR D\noluc\n=7\ne1 Luc 51\n")
    assert (game.state.totals, game.state.board.rounds[0].position.out) == ((7, 51), ANA)
    assert "[red]Ana" in terminal.picture.get()
    with pytest.raises(InputError, match="not at the table"):
        terminal.type("oBob\n")
