"""The `referee` program: picks the command, imports that one alone, and turns errors into plain messages."""

import contextlib
import importlib
import os
import sys
from collections.abc import Sequence

from referee.cli import output
from referee.cli.interrupts import Interrupts
from referee.core.disk import reason_for
from referee.core.errors import InputError, RefereeError
from referee.core.text import Text
from referee.hearing.threads import tame_threads

INTERRUPTED = 130  # what a shell reports after Ctrl-C

COMMANDS = {
    "play": Text(
        "jouer à Ni oui ni non (la commande par défaut)", "play the Yes/No game, Ni oui ni non (the default command)"
    ),
    "listen": Text("sonner à chaque faute, sans plateau", "ring for each fault, with no board"),
    "judge": Text("juger des enregistrements", "rule on recordings"),
    "replay": Text("revoir une partie enregistrée", "review a recorded game"),
    "games": Text("lister ou effacer les parties enregistrées", "list or delete recorded games"),
    "tune": Text("régler les seuils, ou calibrer pour cette pièce", "tune the thresholds, or calibrate to this room"),
    "knock": Text("arbitrer une partie de KNOCK", "referee a game of KNOCK"),
    "cards": Text("lister, vérifier et imprimer les paquets", "list, check and print decks"),
    "models": Text("télécharger et lister les modèles", "fetch and list models"),
    "doctor": Text("vérifier le micro, le haut-parleur et les moteurs", "check the microphone, speaker and engines"),
}
_FLAGS = {
    "--lang fr|en": Text("la langue des messages (ou REFEREE_LANG)", "the language of messages (or REFEREE_LANG)"),
    "--speech fr|en": Text("la langue dans laquelle on joue", "the language that the players speak"),
    "--version": Text("afficher la version", "print the version"),
    "--help": Text("cette aide ; après une commande, ses options", "this help; after a command, its options"),
}


def main() -> None:
    interrupts = Interrupts()
    try:
        code = run(sys.argv[1:])
    except (Exception, KeyboardInterrupt):
        if not interrupts.happened:  # if it did, this is its doing: a native library turns it into an ImportError
            raise
        code = INTERRUPTED
    interrupts.ignore()
    sys.exit(code)


def run(arguments: Sequence[str]) -> int:
    """Run one command line, and return its exit code."""
    try:
        tame_threads()
        output.prepare_streams()
        code = _dispatch(_take_language(arguments))
        sys.stdout.flush()
    except RefereeError as error:
        output.complain(error.text)
        return error.exit_code
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        with contextlib.suppress(OSError):  # or Python would complain again as it flushes on the way out
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        cause = reason_for(error) + (f", {error.filename}" if error.filename else "")
        output.complain(
            Text(
                f"Le système a refusé ({cause.fr}). Vérifiez les droits et la place sur le disque.",
                f"The system refused ({cause.en}). Check the permissions and the space on the disk.",
            )
        )
        return 1
    except MemoryError:
        output.complain(
            Text(
                "La mémoire manque. Fermez d'autres programmes, ou prenez un modèle plus petit avec --model.",
                "Out of memory. Close other programs, or choose a smaller model with --model.",
            )
        )
        return 1
    return code


def _take_language(arguments: Sequence[str]) -> list[str]:
    """Apply --lang, wherever it stands, and return the other arguments."""
    others: list[str] = []
    remaining = iter(arguments)
    for argument in remaining:
        if argument == "--":
            others += [argument, *remaining]
        elif argument == "--lang":
            output.set_language(next(remaining, ""))
        elif argument.startswith("--lang="):
            output.set_language(argument.removeprefix("--lang="))
        else:
            others.append(argument)
    return others


def _dispatch(arguments: list[str]) -> int:
    first = arguments[0] if arguments else "play"
    if first in ("--help", "-h", "help", "aide"):
        _print_help()
        return 0
    if first == "--version":
        from importlib.metadata import version

        output.say(f"referee {version('referee')}")
        return 0
    if first.startswith("-"):
        return _run_command("play", arguments)
    if first not in COMMANDS:
        raise _unknown_command(first)
    return _run_command(first, arguments[1:])


def _run_command(name: str, arguments: list[str]) -> int:
    from typer import Abort, TyperException
    from typer.main import get_command

    from referee.cli import help

    command, title = get_command(importlib.import_module(f"referee.cli.commands.{name}").app), f"referee {name}"
    help.put_in_language(command)
    if help.is_asked(arguments):
        help.show(command, title, arguments)
        return 0
    try:
        return int(command.main(arguments, title, standalone_mode=False) or 0)
    except TyperException as error:
        raise help.explained(error, title, arguments) from None
    except Abort:
        return INTERRUPTED
    except SystemExit as end:  # after a closed pipe
        return int(end.code or 0)


def _print_help() -> None:
    output.say(Text("Un arbitre qui écoute vos jeux de table.", "A referee that listens to your table games."))
    output.say(Text("\nUsage : referee [COMMANDE] [OPTIONS]", "\nUsage: referee [COMMAND] [OPTIONS]"))
    for entries in (COMMANDS, _FLAGS):
        output.say("")
        for name, purpose in entries.items():
            output.say(f"  {name:16}{output.said(purpose)}")


def _unknown_command(name: str) -> InputError:
    from difflib import get_close_matches

    is_file = os.path.isfile(name)  # noqa: PTH113 - never raises
    choices = f"referee judge {name}" if is_file else ", ".join(get_close_matches(name, COMMANDS, n=1) or COMMANDS)
    return InputError(f"Commande inconnue : {name}. Essayez : {choices}.", f"Unknown command: {name}. Try: {choices}.")
