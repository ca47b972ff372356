"""`referee play`: its flags, and whole games in the terminal through the real engine."""

import os
import re
import subprocess
import sys

import pytest

import referee.web
from referee.audio.files.reading import read_all
from referee.cli.main import run
from referee.core.paths import bundled
from referee.languages.fr import FRENCH
from referee.models.progress import silent
from referee.tuning.choice.trial import result_of
from tests.support.audio import hiss, write_sound
from tests.support.models import quick_whisper
from tests.support.program import REFEREE, advances
from tests.support.scoring import assert_rejudged_the_same

GAMES = bundled("fixtures/audio/games")


@pytest.fixture
def terminal():
    return ["play", "--terminal", "--engine", "whisper", "--model", quick_whisper().model]


@pytest.fixture
def launched(monkeypatch):
    """What the page would be opened with."""
    launches = []
    monkeypatch.setattr(referee.web, "serve", launches.append)

    def launch(*arguments):
        assert run(["play", *map(str, arguments)]) == 0
        return launches.pop()

    return launch


def test_a_game_through_a_microphone_that_hears_the_bell_is_rejudged_the_same(
    virtual_mic, engine, engine_spec, tmp_path
):
    room = write_sound(tmp_path / "room.wav", read_all(GAMES / "own-cards.opus"))
    catching_up_s = max(15, round(25 * result_of(engine_spec, silent).answer_cpu_s))  # a slow computer rules late
    game = ["--model", engine_spec.model, "--players", "Ana,Luc,Zoé", "--track", "..*", "--reader"]
    done = virtual_mic(room, [*REFEREE, "play", "--terminal", *game], ECHO=1, TAIL_S=catching_up_s)
    assert (done.returncode, advances(done.stdout)) == (0, ["Zoé", "Luc", "Zoé"]), done.stdout
    assert done.stdout.endswith("Zoé a gagné !\n")
    assert_rejudged_the_same(engine)


def test_a_recording_that_ends_first_leaves_a_game_to_resume_with_piped_keys(run_referee, terminal):
    quiet = ["--input", FRENCH.trial / "noise-hiss.wav"]
    first = run_referee(*terminal, "--players", "[red]A,B", "--track", "..*", *quiet, "--answers-only", stdin=" hq")
    assert "[red]A avance" in first.stdout and "--resume" in first.stdout
    second = run_referee("--lang", "en", *terminal, "--resume", *quiet, "--answers-only", stdin=" h hq")
    assert (second.returncode, second.stdout.splitlines()[-1]) == (0, "[red]A wins!")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX terminal")
def test_single_keys_in_a_real_terminal_which_is_left_as_it_was(terminal, tmp_path):
    import pty
    import termios

    quiet = write_sound(tmp_path / "quiet.wav", hiss(80))
    ours, theirs = pty.openpty()
    modes = termios.tcgetattr(theirs)
    game = ["--players", "Ana,[b]Luc", "--answers-only", "--input", quiet]
    seen = b""

    def expect(text):
        nonlocal seen
        while text.encode() not in seen:
            seen += os.read(ours, 4096)

    environment = os.environ | {"TERM": "xterm", "COLUMNS": "120", "PYTHONIOENCODING": "utf-8"}
    command = [*REFEREE, *terminal, *map(str, game)]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment) as process:
        try:
            for shown, keys in [
                ("espace ouvrir", b" h"),
                ("[b]Luc a répondu de la tête", b"x"),
                ("Faute annulée", b"q"),
            ]:
                expect(shown)
                os.write(ours, keys)
            expect("pas finie")
            assert process.wait(60) == 0
        finally:
            process.kill()
    assert termios.tcgetattr(theirs) == modes


def test_flags_override_the_settings_file_and_reach_the_page(launched, tmp_path):
    (tmp_path / "rules.toml").write_text('mode = "race"\nslang = true\n', encoding="utf-8")
    launch = launched(
        *("--players", "Ana, Zoé", "--child", "zoe", "--first-reader", "Zoé", "--head-start", "Ana=2"),
        *("--faults-off", "Zoé=si,repeat", "--faults-off", "timeout", "--answer-timeout", "2,5", "--no-slang"),
        *("--settings", tmp_path / "rules.toml", "--race-window", "0", "--lan", "--no-record", "--seed", "0"),
    )
    assert launch.setup == {
        "players": [{"name": "Ana", "head_start": 2}, {"name": "Zoé", "child": True, "faults_off": ["si", "repeat"]}],
        "first_reader": 1,
        "rules": {"mode": "race", "slang": False, "answer_timeout": 2.5, "faults_off": ["timeout"], "race_window": 0},
    }
    assert (launch.game, launch.lan, launch.record, launch.seed) == ("yesno", True, False, 0)


@pytest.mark.slow
def test_a_class_is_remembered_and_played_in_the_terminal(run_referee, launched, terminal):
    pupils = [f"J{number}" for number in range(12)]
    assert launched("--class", "5e B", "--players", ",".join(pupils)).setup["classroom"] == {"name": "5e B"}
    flags = ("--class", "5E b", "--teams", "3", "--teacher", "--absent", "J1", "--mode", "race", "--answers-only")
    quiet = ("--input", FRENCH.trial / "noise-hiss.wav")
    done = run_referee(*terminal, *flags, *quiet, stdin="se htq")
    turns = dict.fromkeys(re.findall(r"le professeur lit, (\w+) répond", done.stdout))
    assert (done.returncode, list(turns)) == (0, ["J0", "J3", "J6", "J2"]), done.stdout
    assert "Ex æquo : Équipe rouge, Équipe bleue, Équipe verte !" in done.stdout
    assert '"name": "J6"' in run_referee("games", "results", "--class", "5e b", "--json").stdout
    assert run_referee("games", "results", "--class", "4e A", "--json").stdout == ""


def test_with_no_flags_the_page_offers_every_game(launched):
    assert (launched().game, launched().setup) == (None, {})


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--players", ",".join(f"J{n}" for n in range(41))], "1 to 40 players"),
        (["--players", "Ana,Luc", "--child", "Zoé"], "not among --players (Ana, Luc)"),
        (["--players", "Ana,Luc", "--head-start", "2"], "--head-start Zoé=2"),
        (["--players", "Ana,Luc", "--deck", "nowhere"], "No deck is called"),
        (["--class", "5e B"], "No list is called “5e B”"),
        (["--teacher", "--read-aloud"], "Choose one of"),
        (["--players", "A,B,C,D,E,F,G", "--mode", "race"], "add --teams N"),
        (["--track", "..D"], "must end with the centre"),
        (["--answer-timeout", "soon"], "--answer-timeout: Give 1 to 60 seconds"),
        (["--settings", "nowhere.toml"], "nowhere.toml"),
        (["--input", "nowhere.wav"], "nowhere.wav"),
        (["--profile", "nowhere"], "No profile is called"),
        (["--resume"], "no unfinished game"),
        (["--lan"], "drop --terminal or --lan"),
    ],
)
def test_bad_flags_are_refused_before_any_model_is_chosen(arguments, message, capsys):
    assert run(["--lang", "en", "play", "--terminal", "--model", "no-such-model", *arguments]) == 2
    assert message in capsys.readouterr().err
