"""Results over several games: how they are kept, erased and exported."""

import csv
import io
import json
import shutil
from pathlib import Path

import pytest

from referee.cli.main import run
from referee.journal import store
from referee.review.results import recorded, spreadsheet
from referee.review.results.figures import GameResults, Performance
from tests.support.scripted.stored_games import knock_round, two_cards

SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.fixture
def referee(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: (run(["games", *arguments]), *capsys.readouterr())


@pytest.fixture
def standing(referee):
    """Each name's games, cards survived and faults."""

    def read(*arguments):
        lines = map(json.loads, referee("results", "--json", *arguments)[1].splitlines())
        return {each["name"]: (each["games"], each["survived"], each["faults"]) for each in lines}

    return read


def rows(content):
    assert content.startswith(b"\xef\xbb\xbf") and content.endswith(b"\r\n")
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig")), delimiter=";"))


def test_a_name_adds_up_over_its_games_until_one_is_deleted(referee, standing):
    first = two_cards()
    two_cards(players=("LUC", "Zoé"))
    knock_round()
    assert standing() == {"Ana": (1, 1, {}), "LUC": (2, 1, {"oui": 1}), "Zoé": (1, 0, {"oui": 1})}
    assert standing(first.id, "--player", " luc") == {"Luc": (1, 0, {"oui": 1})}
    assert "LUC : 1 carte(s) tenue(s) sur 2 en 2 partie(s), série de 11\n  fautes : « oui » ×1" in referee("results")[1]
    referee("delete", first.id)
    assert standing() == {"LUC": (1, 1, {}), "Zoé": (1, 0, {"oui": 1})}


def test_erasing_a_player_leaves_the_others_the_games_and_what_they_play_later(referee, standing):
    two_cards()
    assert referee("erase", "luc")[0] == 0
    kept = store.find_game() / recorded.FILE_NAME
    assert "Luc" not in kept.read_text()
    kept.unlink()
    assert standing() == {"Ana": (1, 1, {})}
    code, _, error = referee("erase", "Luc")
    assert (code, "aucun résultat au nom de 'Luc'" in error) == (2, True)
    two_cards()
    assert standing() == {"Ana": (2, 2, {}), "Luc": (1, 0, {"oui": 1})}


def test_results_outlast_the_audio(standing, monkeypatch):
    two_cards()
    monkeypatch.setattr(store, "CAP_BYTES", 0)
    assert len(store.delete_oldest_audio_over_cap()) == 1
    assert list(store.root().glob("*/*.flac")) == []
    assert standing() == {"Ana": (1, 1, {}), "Luc": (1, 0, {"oui": 1})}


def test_a_game_is_counted_once_and_again_if_what_was_kept_is_spoilt(standing, monkeypatch):
    two_cards()
    expected, loads, load_game = standing(), [], recorded.load_game
    monkeypatch.setattr(recorded, "load_game", lambda folder, words: loads.append(folder) or load_game(folder, words))
    assert (standing(), len(loads)) == (expected, 0)
    for count, spoilt in enumerate(["", "[]", '{"stamp": [0]}'], start=1):
        (store.find_game() / recorded.FILE_NAME).write_text(spoilt)
        assert (standing(), len(loads)) == (expected, count)


def test_games_of_earlier_versions_count_and_a_damaged_one_hides_no_other(referee, standing):
    shutil.copytree(SAMPLES / "game-v1", store.root() / "old")
    (store.root() / "spoilt").mkdir()
    (store.root() / "spoilt" / "journal.jsonl").write_text("?")
    assert standing() == {"Ana": (1, 0, {"non": 1}), "Luc": (1, 1, {})}
    assert "spoilt" in referee("results")[2]
    assert referee("results", "spoilt")[0] == 2


def test_the_export_has_a_row_for_each_player_of_each_game_or_for_each_name(referee):
    games = [two_cards(players=("Zoé", "=1+1")) for _ in range(2)]
    assert referee("results", "--export", "a.csv")[:2] == (0, "a.csv\n")
    shown = ("Nom", "Partie", "Cartes tenues", "Dont « oui »")
    assert [[row[column] for column in shown] for row in rows(Path("a.csv").read_bytes())] == [
        row for game in games for row in (["Zoé", game.id, "1", "0"], ["'=1+1", game.id, "0", "1"])
    ]
    referee("results", "--export", "b.csv", "--totals")
    assert [(row["Nom"], row["Fautes"]) for row in rows(Path("b.csv").read_bytes())] == [("'=1+1", "2"), ("Zoé", "0")]


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["--export", "kept.csv"], "existe déjà"),
        (["--export", "nowhere/a.csv"], "n'existe pas"),
        (["--export", "a.xlsx"], "Finissez son nom par .csv"),
        (["--totals"], "qu'avec --export"),
        (["yesterday"], "Aucune partie ne s'appelle"),
    ],
)
def test_a_bad_request_is_explained_and_spoils_no_file(referee, arguments, told):
    Path("kept.csv").write_text("marks")
    code, _, error = referee("results", *arguments)
    assert (code, told in error) == (2, True)
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("kept.csv", "marks")]


WORKED_OUT = ["=1+1", "+33", "-Léa", "@Tom", "#N/A", "007", "5e2", "1/2", "12:30", "Avril 2", "3 déc.", "VRAI", "50 %"]
PLAIN = ["Zoé", "Avril", "Léa 2", "5e B", 'Jo; "le chef"', "Jean-Marc", "李明"]


@pytest.mark.parametrize("text", WORKED_OUT + PLAIN)
def test_text_stays_text_in_every_column_and_numbers_are_french(text):
    player = Performance(0, text, text, 1, 1, 4, 4, 5.0, {"-un": 2}, [])
    (row,) = rows(spreadsheet.by_game([GameResults("=id", "2026-12-24T20:30:12+01:00", text, [player])], "fr"))
    assert {row["Nom"], row["Classe"], row["Équipe"]} == {f"'{text}" if text in WORKED_OUT else text}
    assert (row["Partie"], row["Réponses favorites"]) == ("'=id", "'-un (×2)")
    assert (row["Date"], row["Temps de réponse (s)"]) == ("2026-12-24 20:30", "1,25")


def test_a_stored_class_keeps_its_teams_its_erased_player_and_its_lost_audio(referee, standing):
    shutil.copytree(SAMPLES / "game-v1-class", store.root() / "class")
    two_cards()
    assert standing("--class", "5e b") == {"Ana": (1, 1, {}), "Max": (1, 0, {"oui": 1})}
    assert "Lions a gagné. Cases : Lions 2, Ours 0." in referee()[1]
    referee("results", "class", "--export", "a.csv")
    teams = [(row["Classe"], row["Équipe"]) for row in rows(Path("a.csv").read_bytes())]
    assert teams == [("5e B", "Lions"), ("5e B", "Ours")]
    referee("erase", "Ana", "--class", "5e B")
    assert standing("--player", "Ana") == {"Ana": (1, 1, {})}
