import importlib
import os
import subprocess
import sys
import types
from importlib.metadata import version

import pytest
from typer.main import get_command

from referee.cli import main, options, output
from referee.cli.help import purpose
from referee.core.errors import InputError, RefereeError
from tests.support.program import REFEREE


@pytest.fixture
def play(monkeypatch):
    """Puts a function in the place of `referee play`."""

    def install(function):
        module = types.SimpleNamespace(app=options.new_app())
        module.app.command(help=purpose("Jouer.", "Play."))(function)
        monkeypatch.setitem(sys.modules, "referee.cli.commands.play", module)

    return install


def test_version(capsys):
    assert main.run(["--version"]) == 0
    assert capsys.readouterr().out == f"referee {version('referee')}\n"


@pytest.mark.parametrize("word", ["-h", "help", "aide"])
def test_help_is_given_however_it_is_asked_for(word, capsys):
    assert main.run([word]) == 0
    assert "juger des enregistrements" in capsys.readouterr().out


def test_wildcards_are_expanded_where_the_shell_has_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.wav", "a.wav", "[a].wav"):
        (tmp_path / name).touch()
    assert options.with_wildcards(["?.wav", "[a].wav", "*.mp3"]) == ["a.wav", "b.wav", "[a].wav", "*.mp3"]


def test_help_loads_no_command_and_no_heavy_library():
    script = "import sys; from referee.cli.main import run; run(['--help']); print(*sys.modules)"
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.split()
    assert {command.encode() for command in main.COMMANDS} <= set(printed)
    assert not {b"numpy", b"typer", b"rich", b"referee.cli.commands.play"} & set(printed)


@pytest.mark.parametrize("name", main.COMMANDS)
def test_every_command_and_flag_has_help_in_both_languages(name, capsys):
    outer = get_command(importlib.import_module(f"referee.cli.commands.{name}").app)
    inner = {f"{name} {word}": command for word, command in getattr(outer, "commands", {}).items()}
    for words, command in ({name: outer} | inner).items():
        shown = {}
        for language in ("fr", "en"):
            assert main.run([*words.split(), "--help", "--lang", language]) == 0
            shown[language] = " ".join(capsys.readouterr().out.split())
            assert f"referee {words} [OPTIONS]" in shown[language]
        assert "Commands" not in shown["fr"]
        for described in (command, *command.params):
            french, english = described.help.splitlines()
            assert french in shown["fr"] and french not in shown["en"]
            assert english in shown["en"] and english not in shown["fr"]


@pytest.mark.parametrize(
    ("arguments", "variable", "expected"),
    [
        (["judge", "-h"], "", "Usage: referee judge [OPTIONS] {FICHIER}..."),
        (["judge", "a.wav", "--help"], "en_GB", "Usage: referee judge [OPTIONS] {FILE}..."),
        (["--terminal", "--help"], "", "--deck NOM_OU_FICHIER"),
        (["--terminal", "--help"], "", "--slang / --no-slang"),
        (["cards", "--help"], "", "list   Lister les paquets"),
        (["cards", "--help"], "", "referee cards [OPTIONS] [COMMANDE]\n"),
        (["judge", "--card", "--help"], "", "--card FICHIER"),
        (["cards", "print", "adult", "-o", "-h"], "", "--output FICHIER.html"),
        (["cards", "print", "--help"], "en", "-o, --output FILE.html"),
    ],
)
def test_help_follows_the_language_down_to_its_placeholders(arguments, variable, expected, monkeypatch, capsys):
    monkeypatch.setenv("REFEREE_LANG", variable)
    assert main.run(arguments) == 0
    assert expected in capsys.readouterr().out


def test_help_is_spelt_plainly_on_an_ascii_console():
    shown = subprocess.check_output([*REFEREE, "cards", "print", "-h"], env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert "Preparer des planches A4 a decouper" in shown.decode("ascii")


def test_after_two_dashes_help_is_a_name_like_any_other(capsys):
    assert main.run(["cards", "check", "--", "--help"]) == 2
    assert not capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "terminal"), [([], False), (["--terminal"], True), (["play", "--terminal"], True)]
)
def test_play_is_the_default_command(play, arguments, terminal):
    given = []

    def command(terminal: options.TerminalOption = False):
        given.append(terminal)

    play(command)
    assert (main.run(arguments), given) == (0, [terminal])


@pytest.mark.parametrize(
    ("arguments", "variable", "message"),
    [
        (["juge"], "", "Commande inconnue : juge. Essayez : judge."),
        (["juge"], "en_GB", "Unknown command: juge. Try: judge."),
        (["--lang", "en", "juge"], "fr", "Unknown command"),
        (["juge", "--lang=fr"], "en", "Commande inconnue"),
        (["--lang", "de"], "", "fr ou en"),
        (["--lang"], "", "fr ou en"),
        (["judge", "--nonsense"], "", "Option inconnue : --nonsense."),
        (["judge", "--jsn"], "", "Essayez : --json"),
        (["judge", "--nonsense"], "en", "See `referee judge --help`."),
        (["judge"], "", "Il manque FICHIER après"),
        (["judge", "a.wav", "--card"], "", "Il manque une valeur après --card."),
        (["judge", "a.wav", "--json=1"], "", "--json ne prend pas de valeur."),
        (["cards", "lst"], "", "Commande inconnue : lst. Voir « referee cards --help »."),
        (["cards", "print", "adult", "x"], "", "Mot en trop : x. Une valeur qui contient des espaces"),
        (["--players", "Ana,", "Luc"], "", "Mot en trop : Luc. Une valeur qui contient des espaces"),
        (["--port", "abc"], "", "Il faut un nombre entier de 0 à 65535 après --port."),
        (["--seed", "abc"], "", "Il faut un nombre entier après --seed."),
        (["--port", "99999"], "", "Il faut un nombre entier de 0 à 65535 après --port."),
        ([__file__], "", f"Essayez : referee judge {__file__}"),
    ],
)
def test_bad_usage_exits_2_in_the_users_language(arguments, variable, message, monkeypatch, capsys):
    monkeypatch.setenv("REFEREE_LANG", variable)
    assert main.run(arguments) == 2
    printed = capsys.readouterr()
    assert message in printed.err
    assert not printed.out


@pytest.mark.parametrize(
    ("error", "code", "message"),
    [
        (InputError("Mauvais fichier.", "Bad file."), 2, "Erreur : Mauvais fichier.\n"),
        (RefereeError("Plus de micro.", "No microphone."), 1, "Erreur : Plus de micro.\n"),
        (PermissionError(13, "Permission denied", "maison"), 1, "(l'accès est refusé, maison)"),
        (MemoryError(), 1, "--model"),
        (KeyboardInterrupt(), 130, ""),
    ],
)
def test_failures_have_an_exit_code_and_no_traceback(play, error, code, message, capsys):
    def command():
        raise error

    play(command)
    assert main.run([]) == code
    assert message in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="a closed pipe is another error there")
@pytest.mark.parametrize("arguments", [["--help"], ["judge", "--help"]])
def test_a_closed_pipe_ends_quietly(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*REFEREE, *arguments], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.parametrize(
    ("encoding", "shown"),
    [("ascii", "Zoe-coeur-10(pique)-?"), ("cp1252", "Zoé-cœur-10(pique)-?"), ("cp850", "Zoé-coeur-10(pique)-?")],
)
def test_a_console_that_lacks_a_character_gets_a_plain_spelling(encoding, shown):
    done = subprocess.run(
        [*REFEREE, "Zoé-cœur-10♠-🔔"], env=os.environ | {"PYTHONIOENCODING": encoding}, capture_output=True
    )
    assert done.returncode == 2
    assert shown in done.stderr.decode(encoding)


def test_a_name_cannot_send_escape_codes_to_the_terminal(capsys):
    output.say("[red]Ana\x1b[2J")
    assert capsys.readouterr().out == "[red]Ana?[2J\n"
