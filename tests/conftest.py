"""Fixtures that every folder of tests shares."""

import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from referee.hearing.threads import tame_threads
from tests.support.browser import chromium
from tests.support.program import REFEREE

tame_threads()
if "PYTEST_XDIST_WORKER" in os.environ:  # the other cores run other tests
    os.environ.setdefault("OMP_NUM_THREADS", "1")
# Many tests start the program, which takes twice as long if it must be compiled again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# A run in the background ignores Ctrl-C, and so would every program that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

SLOW_FIXTURES = {"engine_spec", "default_whisper", "browser", "corpus"}


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the tests marked slow")


@pytest.hookimpl(tryfirst=True)  # before -m reads the marks
def pytest_collection_modifyitems(config, items):
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker("slow")
    if not config.option.slow:
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


def pytest_report_header(config):
    return [] if config.option.slow else ["quick tests only: --slow adds the others"]


@pytest.fixture(scope="session", autouse=True)
def no_vosk_download():
    """Tests never fetch a Vosk model: its address becomes a local port that is held and never answers."""
    with socket.socket() as held, pytest.MonkeyPatch.context() as patch:
        held.bind(("127.0.0.1", 0))
        patch.setenv("REFEREE_VOSK_MIRROR", f"http://127.0.0.1:{held.getsockname()[1]}")
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty REFEREE_HOME for each test, and the default language. Models stay in the real cache."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("REFEREE_HOME", str(folder))
    monkeypatch.setenv("REFEREE_LANG", "fr")  # first set, so that what --lang writes there is undone too
    monkeypatch.delenv("REFEREE_LANG")
    return folder


@pytest.fixture(scope="session")
def engine_spec(no_vosk_download):
    """Parakeet, fetched and converted if need be."""
    from tests.support.models import best_model

    return best_model()


@pytest.fixture(scope="session")
def engine(engine_spec):
    from tests.support.models import best_engine

    return best_engine()


@pytest.fixture(scope="session")
def default_whisper(no_vosk_download):
    """What `--engine whisper` gives a fast computer, downloaded if need be."""
    from referee.models.catalogue import catalogue
    from referee.models.progress import silent
    from referee.tuning.choice.choose import choose

    return choose("whisper", catalogue().default("whisper").name, silent)


@pytest.fixture(scope="module")  # Playwright keeps an event loop running, which other tests must not find
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def corpus():
    """The folder of real recordings. `tests.support.corpus.clips` lists them."""
    folder = os.environ.get("REFEREE_CORPUS")
    if not folder or not Path(folder, "manifest.tsv").is_file():
        pytest.skip("REFEREE_CORPUS does not name a folder of real recordings")
    return Path(folder).resolve()


@pytest.fixture
def run_referee():
    """Runs the real program to its end. Whatever happens, it must not show a traceback."""

    def run(*arguments, program=REFEREE, env=None, stdin="", cwd=None, timeout=300):
        done = subprocess.run(
            [*program, *map(str, arguments)],
            env=os.environ | {"PYTHONIOENCODING": "utf-8"} | (env or {}),
            input=stdin,
            cwd=cwd,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=timeout,
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run


@pytest.fixture
def no_portaudio(tmp_path_factory, monkeypatch):
    """This process and its children find no PortAudio, as on a bare Linux. It also keeps a test off real speakers."""
    folder = tmp_path_factory.mktemp("no-portaudio")
    (folder / "sounddevice.py").write_text("raise OSError('PortAudio library not found')", encoding="utf-8")
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep if os.environ.get("PYTHONPATH") else None)
    monkeypatch.delitem(sys.modules, "sounddevice", raising=False)


@pytest.fixture
def virtual_mic(corpus):
    """Runs a command whose real PortAudio microphone hears a file: `virtual_mic(wav, command, ECHO="1")`."""
    from tests.support.virtual_mic import VirtualMic

    return VirtualMic(corpus.parent / "tools" / "virtual-mic")
