"""Each limit of docs/limits.md, from far past it, in a process whose memory and processor time are capped."""

import contextlib
import http.client
import itertools
import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import psutil
import pytest
import soundfile
from websockets.exceptions import ConnectionClosed

from tests.support.deck_files import OVERSIZED
from tests.web.sockets import Client

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps memory")]

SAMPLE_GAME = Path(__file__).parent / "samples" / "game-v1"
HUGE = 20 * 10**9  # of a file with holes, which takes no space

# Forked after the imports, so that each case is quick and the caps count its own work alone.
CAPPED = """
import json, os, resource, sys, traceback
import psutil
from referee.cli.main import run
from referee.cli.commands import judge, knock, play, replay, tune
for line in sys.stdin:
    home, arguments = json.loads(line)
    if (child := os.fork()) == 0:
        os.chdir(home)
        os.environ["REFEREE_HOME"] = home
        for stream in (1, 2):
            os.dup2(os.open("said", os.O_WRONLY | os.O_CREAT | os.O_APPEND), stream)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        resource.setrlimit(resource.RLIMIT_AS, (psutil.Process().memory_info().vms + 300_000_000,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (5, 5))
        try:
            os._exit(run(["--lang", "en", *arguments]))
        except Exception:
            traceback.print_exc()
            os._exit(99)
    print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
"""


@pytest.fixture(scope="module")
def capped():
    with subprocess.Popen([sys.executable, "-c", CAPPED], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        yield process


@pytest.fixture
def refusal(capped, home, monkeypatch):
    """What the program says as it refuses a command line, run in the home folder."""
    monkeypatch.chdir(home)

    def refusal(*arguments):
        capped.stdin.write(json.dumps([str(home), arguments]).encode() + b"\n")
        capped.stdin.flush()
        code, said = int(capped.stdout.readline()), Path("said").read_text(encoding="utf-8")
        assert code in (1, 2) and "Out of memory" not in said and len(said) < 20_000, (code, said[:2000])
        return said

    return refusal


def write(name, content):
    """Text, or that many zeros."""
    with Path(name).open("a", encoding="utf-8") as file:
        file.truncate(content) if isinstance(content, int) else file.write(content)


PLAY = ("play", "--terminal", "--model", "none", "--players", "Ana,Luc")
QUESTION = "Tu viens ?\n"
FILES = {
    "deck": (*PLAY, "--deck", "given.txt"),
    "card": ("judge", "given.wav", "--model", "none", "--card", "given.txt"),
    "settings": (*PLAY, "--settings", "given.txt"),
    "labels": ("tune", "given.wav", "--model", "none"),
}
TOO_MUCH = {
    "deck size": (HUGE, "1000 kB"),
    "deck lines": ("a\n" * 400_000, "60000 lines"),
    "deck cards": (f"# Titre\n{QUESTION}" * 20_000, "1000 cards"),
    "deck questions": ("# Titre\n" + QUESTION * 50_000, "50 questions"),
    "deck question": ("Tu viens " * 100_000 + "?", "300 characters"),
    "deck title": ("# " + "Titre " * 100_000 + "\n" + QUESTION, "100 characters"),
    "deck cells": ("Titre;Tu viens ?;1;2;3;4\n" * 39_000, "200000 cells"),
    "deck columns": ("Ah ?;" * 190_000, "1100 columns"),
    "card size": (HUGE, "1000 kB"),
    "settings size": (HUGE, "256 kB"),
    "settings nesting": ("a = " + "[\n" * 100_000, "too deeply nested"),
    "settings dotted key": ("a." * 120_000 + "a = 1", "too deeply nested"),
    "settings quotes": ('a = "' + '\\"' * 120_000, "cannot read"),
    "settings number": ("answer_timeout = " + "9" * 200_000, "too long"),
    "settings words": ("extra_words = [" + '"mot",\n' * 30_000 + "]", "50 words at most"),
    "labels size": (HUGE, "1000 kB"),
    "labels count": ("1\t2\toui\n" * 100_000, "10000 labels"),
    "labels line": ("1\t2\t" + "oui " * 200_000, "too long"),
    "labels time": ("1\t999999\toui\n", "24 hours"),
}


@pytest.mark.parametrize("case", TOO_MUCH)
def test_a_text_file(refusal, case):
    content, limit = TOO_MUCH[case]
    soundfile.write("given.wav", np.zeros(16000), 16000)
    write("given.txt", content)
    assert limit in refusal(*FILES[case.split()[0]])


@pytest.mark.parametrize("case", OVERSIZED)
def test_a_workbook_or_a_document(refusal, case):
    make, limit = OVERSIZED[case]
    Path("given.xlsx").write_bytes(make())
    assert limit in refusal(*PLAY, "--deck", "given.xlsx")


FLAGS = {
    "name": ((*PLAY, "--players", "Ana," + "L" * 10**6), "24 printable"),
    "players": ((*PLAY, "--players", ",".join(f"J{n}" for n in range(100_000))), "1 to 40"),
    "track": ((*PLAY, "--track", "." * 10**6 + "*"), "2 to 40"),
    "extra word": ((*PLAY, "--extra-words", "a" * 10**6), "40 letters"),
    "decks": ((*PLAY, *["--deck", "child"] * 1000), "1 to 8"),
    "KNOCK players": (("knock", "--players", ",".join(f"J{n}" for n in range(100_000))), "2 to 10"),
    "KNOCK rounds": (("knock", "--rounds", str(10**100)), "1 to 50"),
    "hand": (("knock", "score", "roi " * 10**6), "4000 characters"),
    "profile name": (("tune", "--model", "none", "--save", "a" * 10**6), "1 to 40"),
}


@pytest.mark.parametrize("case", FLAGS)
def test_a_flag(refusal, case):
    arguments, limit = FLAGS[case]
    assert limit in refusal(*arguments)


def test_decks_that_are_too_large_together(refusal):
    for name in "ab":
        write(f"{name}.txt", ("# Titre\n" + ("Tu viens " * 30 + "?\n") * 10) * 300)
    assert "1000000 characters" in refusal(*PLAY, "--deck", "a.txt", "--deck", "b.txt")


def test_a_profile(refusal):
    Path("profiles").mkdir()
    write("profiles/salon.toml", HUGE)
    assert "64 kB" in refusal("tune", "--use", "salon")


@pytest.mark.parametrize(("size", "limit"), [(HUGE, "100 MB"), (90_000_000, "8 MB")])
def test_a_journal_and_one_line_of_it(refusal, size, limit):
    shutil.copytree(SAMPLE_GAME, "game")
    write("game/journal.jsonl", size)
    assert limit in refusal("replay", "./game", "--json")


@pytest.mark.parametrize(("members", "size"), [(40_000, 0), (1, 50_000_000)])
def test_a_models_archive(refusal, members, size):
    with zipfile.ZipFile("model.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("model/am/final.mdl", b"")
        for number in range(members):
            archive.writestr(f"model/graph/{number}", bytes(size))
    soundfile.write("given.wav", np.zeros(16000), 16000)
    assert "over 2000 files, 8 GB or 20 times" in refusal("judge", "given.wav", "--model", "model.zip")


@pytest.mark.parametrize(("rate", "channels", "limit"), [(2_000_000, 1, "384"), (16000, 1000, "64")])
def test_a_recording(refusal, rate, channels, limit):
    soundfile.write("given.wav", np.zeros((1000, channels)), rate)
    assert limit in refusal("judge", "given.wav", "--model", "none")


SERVER = """
from referee.tuning.choice import choose as choice
def choose(*_):
    raise choice.NoModelError("Aucun.", "None.")
choice.choose = choose
from referee.web import Launch, serve
serve(Launch(port=0, browser=False, lan_host="127.0.0.1"))
"""


def test_what_a_phone_or_the_page_sends(no_portaudio):
    with psutil.Popen([sys.executable, "-c", SERVER], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            laptop = Client(address, max_queue=None)
            link = laptop.link()
            server.rlimit(psutil.RLIMIT_AS, (server.memory_info().vms + 300_000_000,) * 2)
            server.rlimit(psutil.RLIMIT_CPU, (round(sum(server.cpu_times()[:2])) + 5,) * 2)
            for target, query in ((address, ""), (link, f"token={link.partition('#')[2]}")):
                sender = Client(target, query, max_queue=None)
                sender.state()
                with pytest.raises(ConnectionClosed):
                    sender.socket.send(itertools.repeat("x" * 1000, HUGE // 1000))
                with contextlib.closing(http.client.HTTPConnection(target.split("/")[2], timeout=30)) as request:
                    request.request("POST", "/", headers={"Content-Length": str(HUGE)})
                    assert request.getresponse().status == 413
            with laptop.socket:
                laptop.send("language", language="en")
                assert laptop.state(lambda state: state["language"] == "en")
        finally:
            server.kill()
