"""The icon, starting twice, and stopping from the page."""

import configparser
import importlib
import os
import shlex
import subprocess
import sys
import threading
from dataclasses import replace
from pathlib import Path

import httpx
import pytest

from referee.core.errors import RefereeError
from referee.web import Launch
from referee.web.desktop.icon import make_icon
from referee.web.desktop.running import Running

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the icon would go on the real desktop")

# The real program, on a free port and with no model.
PROGRAM = """
from referee.tuning.choice import choose as choice
def choose(*_):
    raise choice.NoModelError("Aucun.", "None.")
choice.choose = choose
from referee.web import run
run.USUAL_PORT = 0
from referee.cli.main import main
main()
"""


@pytest.fixture
def user(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("SUDO_USER", raising=False)
    return tmp_path


@on_linux
def test_the_icon_starts_this_installation_from_the_desktop_and_the_menu(user, monkeypatch):
    (user / "mes jeux").symlink_to(sys.prefix)
    monkeypatch.setattr(sys, "executable", str(user / "mes jeux" / Path(sys.executable).relative_to(sys.prefix)))
    (user / "referee.py").write_text("raise SystemExit('not the program')", encoding="utf-8")
    made = make_icon()
    assert made == user / "Desktop" / "referee.desktop"
    assert os.access(made, os.X_OK)
    assert made.read_bytes() == (user / ".local/share/applications/referee.desktop").read_bytes()
    file = configparser.ConfigParser()
    file.read(made)
    entry = file["Desktop Entry"]
    assert (entry["Terminal"], Path(entry["Icon"]).name) == ("false", "bell.png")
    started = subprocess.run(
        [*shlex.split(entry["Exec"]), "--version"], cwd=entry["Path"], capture_output=True, check=True
    )
    assert started.stdout.startswith(b"referee ")


@on_linux
def test_the_icon_for_macos_hands_terminal_a_command_that_a_shell_can_run(user, monkeypatch):
    monkeypatch.setattr("pyshortcuts.make_shortcut", importlib.import_module("pyshortcuts.darwin").make_shortcut)
    monkeypatch.setattr(sys, "executable", "/Users/a/Application Support/python")
    monkeypatch.setattr(sys, "platform", "darwin")
    script = (make_icon() / "Contents" / "MacOS" / "referee").read_text(encoding="utf-8")
    assert shlex.split(script.partition('do script "')[2].partition('"')[0]) == [sys.executable, "-P", "-m", "referee"]


@on_linux
def test_a_desktop_that_cannot_be_written_is_explained(user):
    (user / "Desktop").touch()
    with pytest.raises(RefereeError, match="Cannot make the icon: a file stands"):
        make_icon()


def second_start(launch):
    with Running(launch) as second:
        return second.other_page()


def test_only_the_same_flags_or_none_share_a_page():
    first = Launch(record=False)
    with Running(first) as running:
        assert running.other_page() is None
        running.announce(1234)
        for launch in (first, Launch(), Launch(language="en", browser=False)):
            assert second_start(launch) == "http://127.0.0.1:1234/"
        for launch in (Launch(lan=True), Launch(port=0), replace(first, input=Path("a.wav")), Launch(path="/tune")):
            assert second_start(launch) is None
        assert second_start(first) == "http://127.0.0.1:1234/"
    assert second_start(first) is None


def test_a_double_click_waits_for_the_first_start_and_not_for_a_dead_one(home):
    (home / "running.json").write_text('{"port": 1, "request": ""}', encoding="utf-8")
    with Running(Launch()) as running:
        assert running.other_page() is None
        threading.Timer(0.2, running.announce, [1234]).start()
        assert second_start(Launch()) == "http://127.0.0.1:1234/"


def test_a_home_that_cannot_be_written_stops_no_start(home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("REFEREE_HOME", str(home / "file" / "home"))
    with Running(Launch()) as running:
        assert running.other_page() is None
        running.announce(1234)


@pytest.mark.slow
def test_a_second_start_shows_the_first_page_which_can_stop_the_program(no_portaudio, run_referee, home, tmp_path):
    program = [sys.executable, "-c", PROGRAM]
    (browser := tmp_path / "browser.py").write_text("import sys; print('opened', sys.argv[1])", encoding="utf-8")
    with subprocess.Popen(
        [*program, "--no-browser"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as first:
        try:
            address = first.stdout.readline().strip()
            second = run_referee(program=program, env={"BROWSER": shlex.join([sys.executable, str(browser), "%s"])})
            assert (second.returncode, second.stdout) == (0, f"{address}\nopened {address}\n")
            assert "déjà lancé" in second.stderr
            assert httpx.get(f"{address}program/stop", trust_env=False).status_code == 405
            assert httpx.post(f"{address}program/stop", trust_env=False).status_code == 200
            assert (first.wait(30), "Traceback" in first.stderr.read()) == (0, False)
        finally:
            first.kill()
    assert not (home / "running.json").exists()
