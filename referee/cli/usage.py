"""A command line that does not parse, explained in both languages. The parser itself speaks only English."""

import re
from typing import Any

import typer

from referee.cli.help import in_french
from referee.core.errors import InputError
from referee.core.text import Text

# Typer does not export the class of its usage errors, and its module changes from one version to the next.
UsageError: type[Exception] = typer.BadParameter.__mro__[1]

_IN_FRENCH = {
    r"No such option:? '?([^\s']+)'?.*Possible options: (.*)\)": r"Option inconnue : \1. Essayez : \2.",
    r"No such option:? '?([^\s']+)'?.*": r"Option inconnue : \1.",
    r"No such command '(.*?)'.*": r"Commande inconnue : \1.",
    r"Missing argument '(.*?)\.*'\.": r"Il manque \1 après la commande.",
    r"Option '(.*)' requires an argument\.": r"Il manque une valeur après \1.",
    r"Option '(.*)' does not take a value\.": r"\1 ne prend pas de valeur.",
    r"Invalid value for '(.*?)': .*valid int.*": r"Il faut un nombre entier après \1.",
    r"Invalid value for '(.*?)': (.*)": r"La valeur de \1 ne convient pas (\2).",
    r"Got unexpected extra argument\S* \((.*)\)": r"Mot en trop : \1.",
}
_SPACES = Text(
    " Une valeur qui contient des espaces se met entre guillemets.", " Put quotes round a value that holds spaces."
)


def explained(error: Any, command: str) -> InputError:
    english = error.format_message()[:300]
    found = (match.expand(french) for shape, french in _IN_FRENCH.items() if (match := re.fullmatch(shape, english)))
    text = Text(next(found, f"Commande incorrecte ({english})."), english.removesuffix(".") + ".")
    if english.startswith("Missing argument"):
        text = Text(in_french(text.fr), text.en)
    if "extra argument" in english:
        text += _SPACES
    command = error.ctx.command_path if error.ctx else command
    text += Text(f" Voir « {command} --help ».", f" See `{command} --help`.")
    return InputError(text.fr, text.en)
