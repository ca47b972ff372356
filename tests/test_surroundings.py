"""Whole games of the real program on awkward computers. Hums stand in for speech, except where a model is at stake."""

import contextlib
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from referee.journal import store
from referee.review.review import open_review
from tests.support.hums import write_hums
from tests.support.models import Mirror, quick_whisper
from tests.support.program import REFEREE
from tests.web.sockets import Client

HUM_REFEREE = [sys.executable, "-m", "tests.support.hum_referee"]
# Until Python itself has started, Ctrl-C is not ours to handle.
ANNOUNCED_REFEREE = [sys.executable, "-uc", "from referee.cli.main import main; print('started'); main()"]
TWO_PLAYERS = ["--players", "Zoé,Œdipe", "--answers-only"]
OPEN_AND_NOD = b" h"
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions, locales or signals")
pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("no_portaudio")]


@pytest.fixture
def start(tmp_path):
    """Starts the program on a quiet recording. Its keys and its output are bytes, as a console's are."""
    quiet = write_hums(tmp_path / "salle à manger.wav", gap_s=60)
    with contextlib.ExitStack() as stack:

        def start(*arguments, program=HUM_REFEREE, recording=quiet, console=subprocess.PIPE, **variables):
            process = subprocess.Popen(
                [*program, *arguments, "--input", recording],
                env=os.environ
                | {"PYTHONIOENCODING": "utf-8"}
                | {name: str(value) for name, value in variables.items()},
                cwd=Path(__file__).parent.parent,
                stdin=subprocess.PIPE,
                stdout=console,
                stderr=subprocess.STDOUT,
                bufsize=0,
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield start


def finish(process, keys=b"", codes=(0,), encoding="utf-8"):
    shown = process.communicate(keys, timeout=120)[0].decode(encoding)
    assert process.returncode in codes and "Traceback" not in shown and "Exception" not in shown, shown
    return shown


def line_with(process, text):
    return next(line for line in map(bytes.decode, process.stdout) if text in line).strip()


def nod_on_the_page(process):
    page = Client(line_with(process, "http://"), max_queue=None)  # a full queue would hold up its closing
    page.state(lambda state: state["view"])
    page.send("act", name="open")
    page.send("act", name="nod")
    return page, page.state(lambda state: state["view"]["ruling"])


@posix
def test_a_read_only_home_is_pointed_out_and_the_game_is_played(start, home):
    as_root = os.geteuid() == 0
    if as_root and not shutil.which("setpriv"):
        pytest.skip("root can write anywhere, and setpriv is not there to stop it")
    bound_by_permissions = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] * as_root
    home.chmod(0o500)
    process = start("play", "--terminal", *TWO_PLAYERS, "--track", ".*", program=bound_by_permissions + HUM_REFEREE)
    shown = finish(process, OPEN_AND_NOD)
    assert "sans être enregistrée" in shown and "Zoé a gagné" in shown
    process = start("play", "--no-browser", "--port", "0", *TWO_PLAYERS, program=bound_by_permissions + HUM_REFEREE)
    page, state = nod_on_the_page(process)
    with page.socket:
        assert state["game_id"] is None
        page.next("status", lambda status: "sans être enregistrée" in "".join(status["notices"]))
    assert not list(home.iterdir())


def test_accents_and_spaces_in_the_home_and_the_models_folder_with_no_network(start, tmp_path, monkeypatch):
    cache = quick_whisper().folder.parent.parent
    user = tmp_path / "Hélène d'Œuf"
    shutil.copytree(cache, user / "cache", ignore=shutil.ignore_patterns("small*", "base*", "vosk*", "parakeet*"))
    monkeypatch.setenv("REFEREE_HOME", str(user / "mes données"))
    with Mirror() as network:
        offline = {"HF_ENDPOINT": network.address, "REFEREE_VOSK_MIRROR": network.address}
        game = ["play", "--terminal", *TWO_PLAYERS, "--track", ".*", "--model", quick_whisper().model]
        process = start(*game, program=REFEREE, REFEREE_CACHE=user / "cache", **offline)
        line_with(process, "L'arbitre écoute")
        assert "Zoé a gagné" in finish(process, OPEN_AND_NOD)
    assert network.requests == []
    assert open_review().as_json("fr")["view"]["winner"] == 0


@posix
def test_a_french_locale_with_decimal_commas_and_latin_letters(start, tmp_path):
    build = ["localedef", "-i", "fr_FR", "-f", "ISO-8859-15", tmp_path / "fr_FR"]
    if not shutil.which("localedef") or subprocess.run(build, capture_output=True).returncode:
        pytest.skip("needs localedef and the sources of the locales")
    french = {"LOCPATH": tmp_path, "LC_ALL": "fr_FR", "PYTHONIOENCODING": ""}
    players = ["--players", "Zoé,Œdipe".encode("iso-8859-15"), "--answers-only", "--answer-timeout", "2,5"]
    fault = write_hums(tmp_path / "oui.wav", ("oui",))
    process = start("play", "--terminal", *players, "--track", ".*", recording=fault, **french)
    assert "Œdipe a dit « oui »" in finish(process, b" ", encoding="iso-8859-15")
    assert [call["who"] for call in open_review().as_json("fr")["calls"]] == ["Œdipe"]


@posix
def test_a_console_with_no_accents_and_no_suit_signs(start):
    import pty

    ours, console = pty.openpty()
    game = ["knock", "--terminal", "--players", "Zoé,Luc♠"]
    process = start(*game, console=console, PYTHONIOENCODING="ascii", TERM="xterm", COLUMNS=120)
    os.close(console)
    process.stdin.write(b"7co\n")
    process.stdin.close()
    shown = b""
    with (
        contextlib.suppress(OSError),
        os.fdopen(ours, "rb", buffering=0) as screen,
    ):  # Linux ends a terminal with an error
        while part := screen.read(4096):
            shown += part
    assert process.wait(60) == 0
    assert all(plain in shown for plain in (b"Zoe", b"Luc(pique)", b"SEPT DE COEUR"))
    assert not re.search(rb"(?<![ \[])\?", shown)  # a character with no spelling


def test_two_copies_started_at_once_each_have_their_page_and_their_game(start):
    copies = [start("play", "--no-browser", *TWO_PLAYERS) for _ in range(2)]
    (one, first), (other, second) = map(nod_on_the_page, copies)
    with one.socket, other.socket:
        assert one.socket.remote_address != other.socket.remote_address
        assert {first["game_id"], second["game_id"]} == {folder.name for folder in store.game_folders()}
        assert len(store.game_folders()) == 2
        assert "est en cours" in finish(start("play", "--terminal", "--resume"), codes=(2,))


@posix
@pytest.mark.parametrize("where", ["--terminal", "--no-browser"])
def test_ctrl_c_in_a_game_keeps_every_ruling_and_leaves_no_process(start, where):
    process = start("play", where, *TWO_PLAYERS)
    if where == "--terminal":
        line_with(process, "L'arbitre écoute")
        process.stdin.write(OPEN_AND_NOD)
        line_with(process, "Zoé avance")
    else:
        nod_on_the_page(process)[0].socket.close()
    children = psutil.Process(process.pid).children()
    for _ in range(3):  # as impatient people do
        process.send_signal(signal.SIGINT)
        time.sleep(0.01)
    finish(process, codes=(0, 130))
    assert psutil.wait_procs(children, timeout=60)[1] == []
    assert [call["fault"] for call in open_review().as_json("fr")["calls"]] == ["nod"]


@posix
@pytest.mark.parametrize("where", ["--terminal", "--no-browser"])
@pytest.mark.parametrize("after_s", [0.02, 0.15, 0.3, 0.5, 0.8])
def test_ctrl_c_at_any_moment_of_the_start(start, where, after_s):
    process = start("play", where, *TWO_PLAYERS, "--model", quick_whisper().model, program=ANNOUNCED_REFEREE)
    line_with(process, "started")
    time.sleep(after_s)
    process.send_signal(signal.SIGINT)
    finish(process, codes=(0, 130))
    for folder in store.game_folders():
        assert open_review(folder.name).as_json("fr")["calls"] == []


@pytest.mark.parametrize(
    ("keys", "track", "code", "last"),
    [(" h", ".*", 0, "Zoé a gagné"), (" h", "..*", 0, "n'est pas finie"), ("", ".*", 1, "PortAudio")],
)
def test_with_no_microphone_a_game_lasts_as_long_as_its_piped_keys(keys, track, code, last):
    done = subprocess.run(
        [*HUM_REFEREE, "play", "--terminal", *TWO_PLAYERS, "--track", track],
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
        cwd=Path(__file__).parent.parent,
        input=keys,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        check=False,
    )
    assert done.returncode == code, done.stderr
    assert last in (done.stderr if code else done.stdout)
