"""Our texts for Typer, in both languages: what flags and commands do, and what to change in a bad command line."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

import typer

from referee.cli import output
from referee.core.errors import InputError
from referee.core.text import Text

_FLAGS = ["-h", "--help"]

_IN_FRENCH = {
    "CARDS": "CARTES", "DECK": "PAQUET", "FAULTS": "FAUTES", "FILE": "FICHIER",
    "FOLDER": "DOSSIER", "GAME": "PARTIE", "NAME": "NOM", "NAMES": "NOMS", "NUMBER": "NUMÉRO", "OR": "OU",
    "SECONDS": "SECONDES", "TEXT": "TEXTE", "WORDS": "MOTS",
}  # fmt: skip
_COMMANDS = Text("\nCommandes:\n", "\nCommands:\n")  # the one heading of Typer's that is not French too
_HELP = Text("Cette aide.", "This help.")
_LANGUAGE = Text("--lang fr|en choisit la langue des messages.", "--lang fr|en chooses the language of messages.")
_SPACES = Text("Une valeur qui contient des espaces se met entre guillemets.", "Put quotes round a value with spaces.")


def purpose(fr: str, en: str) -> str:
    """For typer's `help`, which takes only a string: one language a line."""
    return f"{fr}\n{en}"


def option(usage: str, fr: str, en: str, **settings: Any) -> Any:
    """`usage` is the flag's names, then its placeholder if it takes a value: "-o --output FILE"."""
    names = [word for word in usage.split() if word.startswith("-")]
    placeholder = " ".join(usage.split()[len(names) :])
    return typer.Option(*names, metavar=placeholder or None, help=purpose(fr, en), show_default=False, **settings)


def argument(placeholder: str, fr: str, en: str) -> Any:
    return typer.Argument(metavar=placeholder, help=purpose(fr, en), hidden=True)  # see put_in_language


def put_in_language(command: Any) -> None:
    """Keep the user's language alone in the help of a command, of its flags and of its subcommands."""
    for described in (command, *command.params):
        described.help = output.said(Text(*described.help.splitlines()))
        if getattr(described, "metavar", None) and output.language() == "fr":
            described.metavar = re.sub("[A-Z]+", lambda word: _IN_FRENCH.get(word[0], word[0]), described.metavar)
    command.short_help, command.epilog = command.help, output.said(_LANGUAGE)
    # Typer's own list of arguments would show a player their Python types.
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    command.help += "".join(f"\n\n{each.metavar} — {each.help}" for each in arguments)
    command.get_help_option(command.context_class(command, help_option_names=_FLAGS)).help = output.said(_HELP)
    command.subcommand_metavar = output.said(Text("[COMMANDE]", "[COMMAND]"))
    for inner in getattr(command, "commands", {}).values():
        put_in_language(inner)


def is_asked(arguments: Sequence[str]) -> bool:
    """Even where Typer would take --help for the value of a flag."""
    return any(word in _FLAGS for word in takewhile("--".__ne__, arguments))


def show(command: Any, title: str, arguments: Sequence[str]) -> None:
    """Typer lays it out, and `output` prints it: Typer would send UTF-8 to an ASCII console."""
    if name := next((word for word in arguments if word in getattr(command, "commands", {})), None):
        command, title = command.commands[name], f"{title} {name}"
    shown = command.context_class(command, info_name=title, help_option_names=_FLAGS).get_help()
    output.say(shown.replace(_COMMANDS.en, output.said(_COMMANDS)))


def explained(error: typer.TyperException, command: str, arguments: Sequence[str]) -> InputError:
    """Typer's own reason is in English. The French is written from what the error names, never from its wording."""
    reason = error.format_message()[:300].removesuffix(".")
    flag, param, context = (getattr(error, name, None) for name in ("option_name", "param", "ctx"))
    if hasattr(error, "possibilities"):
        close = f" Essayez : {', '.join(sorted(error.possibilities))}." if error.possibilities else ""
        french = f"Option inconnue : {flag}.{close}"
    elif flag and any(word.startswith(f"{flag}=") for word in arguments):
        french = f"{flag} ne prend pas de valeur."
    elif flag:
        french = f"Il manque une valeur après {flag}."
    elif param and not error.message:
        french = f"Il manque {param.metavar} après la commande."
    elif param and param.metavar == "N":
        bounds = "" if param.max is None else f" de {param.min} à {param.max}"
        french = f"Il faut un nombre entier{bounds} après {param.opts[-1]}."
    elif param or not context or not (unused := _unused(context, arguments)):
        french = f"Une valeur ne convient pas ({reason})."
    elif hasattr(context.command, "commands"):
        french = f"Commande inconnue : {unused[0]}."
    else:
        french, reason = f"Mot en trop : {' '.join(unused)[:300]}. {_SPACES.fr}", f"{reason}. {_SPACES.en[:-1]}"
    command = context.command_path if context else command
    return InputError(f"{french} Voir « {command} --help ».", f"{reason}. See `{command} --help`.")


def _unused(context: Any, arguments: Sequence[str]) -> list[str]:
    """The words that a command, or a subcommand, has no place for."""
    own = arguments[arguments.index(context.info_name) + 1 :] if context.parent else arguments
    return list(context.command.make_parser(context).parse_args(list(own))[1])
