"""Starting, stopping, and what is remembered."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
from pathlib import Path

import httpx
import pytest

from referee.core.errors import InputError
from referee.core.text import Text
from referee.models.progress import Progress
from referee.tuning.choice.choose import NoModelError
from referee.web import run
from referee.web.backend import preferences, preparation
from tests.support.models import quick_whisper
from tests.support.program import REFEREE

TABLE = {"players": ["Ana", "Luc"], "rules": {"mode": "race", "track": "..*"}}
SAMPLE = Path(__file__).parents[2] / "samples" / "page-1.json"


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as held:
        yield held.getsockname()[1]


def test_another_port_is_used_when_the_usual_one_is_taken(serve, taken_port, monkeypatch):
    monkeypatch.setattr(run, "USUAL_PORT", taken_port)
    address = serve(port=None)
    assert f":{taken_port}/" not in address
    assert httpx.get(address, trust_env=False).status_code == 200


def test_a_port_that_was_asked_for_is_never_swapped(serve, taken_port):
    for port in (taken_port, 70_000):
        with pytest.raises(InputError, match=f"port {port}.*--port"):
            serve(port=port)


def test_bad_flags_are_refused_before_a_page_opens(serve, tmp_path):
    with pytest.raises(InputError, match="1 to 40 players"):
        serve(game="yesno", setup={"players": [f"J{n}" for n in range(41)]})
    with pytest.raises(InputError, match=r"absent\.wav"):
        serve(input=tmp_path / "absent.wav")


def test_bad_messages_are_explained_and_lose_nothing(serve, client):
    laptop = client(serve())
    assert "inconnu" in laptop.refusal("start", game="chess", setup={})
    assert "setup" in laptop.refusal("start", game="yesno", setup=[])
    assert "Deux joueurs" in laptop.refusal("start", game="yesno", setup={"players": ["Ana", "ana"]})
    assert "Aucune partie" in laptop.refusal("act", name="open")
    assert "rien à réécouter" in laptop.refusal("listen", moment=1)
    laptop.send("start", game="yesno", setup=TABLE)
    assert laptop.state(lambda state: state["view"])["view"]["track"] == "..*"


def test_a_second_start_does_not_sweep_away_the_game(serve, client):
    laptop = client(serve())
    laptop.send("start", game="yesno", setup=TABLE)
    laptop.send("start", game="yesno", setup={"players": ["Eva", "Tom"]})
    laptop.send("act", name="open")
    view = laptop.state(lambda state: state["view"] and state["view"]["phase"] == "reading")["view"]
    assert view["players"][0]["name"] == "Ana"


def test_a_game_is_resumed_where_it_stopped(serve, client):
    laptop = client(serve(game="yesno", setup=TABLE))
    laptop.state(lambda state: state["view"])
    laptop.send("act", name="place", details={"seat": 1, "square": 1})
    laptop.state(lambda state: state["view"]["ruling"])
    serve.stop()
    view = client(serve(resume=True)).state(lambda state: state["view"])["view"]
    assert [player["square"] for player in view["players"]] == [0, 1]


def test_the_last_table_is_remembered_under_the_flags(serve, client):
    laptop = client(serve())
    laptop.send("language", language="en")
    laptop.send("start", game="yesno", setup=TABLE)
    laptop.state(lambda state: state["view"])
    serve.stop()
    state = client(serve(game="yesno", setup={"rules": {"mode": "auto"}})).state()
    assert state["language"] == "en"
    assert state["setup"] == {"players": ["Ana", "Luc"], "rules": {"mode": "auto", "track": "..*"}}


@pytest.mark.parametrize(("others", "left"), [([], {}), (["child"], {"decks": ["child"]})])
def test_a_deck_that_was_renamed_is_all_that_is_forgotten(serve, client, home, others, left):
    (home / "decks").mkdir()
    deck = shutil.copy(SAMPLE.with_name("deck-v1.txt"), home / "decks" / "maison.txt")
    laptop = client(serve())
    laptop.send("start", game="yesno", setup=TABLE | {"decks": ["maison", *others]})
    laptop.state(lambda state: state["view"])
    serve.stop()
    deck.rename(deck.with_stem("famille"))
    assert client(serve(game="yesno")).state()["setup"] == TABLE | left


def test_the_first_format_of_the_preferences_is_read(serve, client, home):
    shutil.copy(SAMPLE, home / preferences.FILE_NAME)
    state = client(serve(game="yesno")).state()
    assert [player["name"] for player in state["setup"]["players"]] == ["Ana", "Zoé"]
    assert state["devices"]["microphone"] is None  # the sample's is not plugged in


@pytest.mark.parametrize("stored", ["", "[1]", "{", '{"format": 1, "tables": {"yesno": {"players": 3}}}'])
def test_damaged_preferences_are_done_without(serve, client, home, stored):
    (home / preferences.FILE_NAME).write_text(stored, encoding="utf-8")
    assert client(serve(game="yesno")).state()["setup"] == {}


def test_a_later_versions_preferences_are_left_alone(home):
    (home / preferences.FILE_NAME).write_text('{"format": 2}', encoding="utf-8")
    preferences.Preferences().keep("language", "en")
    assert (home / preferences.FILE_NAME).read_text(encoding="utf-8") == '{"format": 2}'


def test_a_download_is_shown_and_its_failure_leaves_the_keys(serve, client, monkeypatch):
    seen = threading.Event()

    def choose(engine, model, report, consent, speech):
        report(Progress(Text("Téléchargement", "Download"), 1, 4))
        seen.wait(30)
        raise NoModelError("Pas de réseau.", "No network.")

    monkeypatch.setattr(preparation, "choose", choose)
    laptop = client(serve())
    engine = laptop.state(lambda state: state["engine"]["text"])["engine"]
    assert (engine["loading"], engine["text"], engine["fraction"]) == (True, "Téléchargement", 0.25)
    seen.set()
    assert "Pas de réseau" in laptop.state(lambda state: not state["engine"]["loading"])["engine"]["trouble"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="a test cannot send Ctrl-C to one process there")
def test_the_program_prints_its_address_and_stops_on_ctrl_c(client, quiet_room):
    model = quick_whisper().model
    flags = ["--players", "Ana,Luc", "--input", quiet_room, "--port", "0", "--no-browser", "--model", model]
    command = [*REFEREE, "play", *map(str, flags)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8") as program:
        try:
            client(program.stdout.readline().strip()).next("status", lambda status: status["listening"])
            os.kill(program.pid, signal.SIGINT)
            assert "Traceback" not in program.communicate(timeout=60)[1]
        finally:
            program.kill()
    assert program.returncode == 130


def test_an_unknown_engine_ends_the_program(run_referee, quiet_room):
    done = run_referee("play", "--engine", "nonesuch", "--input", quiet_room, "--port", "0", "--no-browser")
    assert (done.returncode, "nonesuch" in done.stderr) == (2, True)
