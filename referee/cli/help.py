"""Flags and commands described in both languages, and each command's --help. The parser's own is English only."""

import re
import shutil
import textwrap
from collections.abc import Sequence
from typing import Any

import typer

from referee.cli import output
from referee.core.text import Text

_FLAGS = ("--help", "-h")
_PLACEHOLDERS_IN_FRENCH = {
    "CARDS": "CARTES", "COMMAND": "COMMANDE", "DECK": "PAQUET", "FAULTS": "FAUTES", "FILE": "FICHIER",
    "FOLDER": "DOSSIER", "GAME": "PARTIE", "NAME": "NOM", "NAMES": "NOMS", "NUMBER": "NUMÉRO", "OR": "OU",
    "SECONDS": "SECONDES", "TEXT": "TEXTE", "WORDS": "MOTS",
}  # fmt: skip
_EVERYWHERE = {
    "--lang fr|en": Text("La langue des messages.", "The language of messages."),
    "-h, --help": Text("Cette aide.", "This help."),
}
_NARROWEST, _WIDEST, _WIDEST_NAME = 60, 110, 28  # columns


def purpose(fr: str, en: str) -> str:
    """For typer's `help`, which takes only a string: one language a line."""
    return f"{fr}\n{en}"


def option(usage: str, fr: str, en: str, **settings: Any) -> Any:
    """`usage` is the flag's names, then its placeholder if it takes a value: "-o --output FILE"."""
    names = [word for word in usage.split() if word.startswith("-")]
    placeholder = " ".join(usage.split()[len(names) :])
    return typer.Option(*names, metavar=placeholder or None, help=purpose(fr, en), **settings)


def argument(placeholder: str, fr: str, en: str) -> Any:
    return typer.Argument(metavar=placeholder, help=purpose(fr, en))


def in_french(placeholder: str) -> str:
    return re.sub("[A-Z]+", lambda word: _PLACEHOLDERS_IN_FRENCH.get(word[0], word[0]), placeholder)


def is_asked(arguments: Sequence[str]) -> bool:
    return any(word in _FLAGS for word in (arguments[: arguments.index("--")] if "--" in arguments else arguments))


def show(command: Any, title: str, arguments: Sequence[str]) -> None:
    """The help of the command, or of its subcommand if the arguments name one."""
    inner = getattr(command, "commands", {})
    if name := next((word for word in arguments if word in inner), None):
        command, title, inner = inner[name], f"{title} {name}", {}
    values = {each.metavar: _purpose(each) for each in command.params if each.param_type_name == "argument"}
    flags = {_usage(each): _purpose(each) for each in command.params if each.param_type_name == "option"}
    usage = " ".join([title, "[OPTIONS]", *values, *(["[COMMAND]"] if inner else [])])
    width = min(max(shutil.get_terminal_size().columns - 1, _NARROWEST), _WIDEST)
    output.say(textwrap.fill(output.said(_purpose(command)), width))
    output.say(Text(f"\nUsage : {in_french(usage)}", f"\nUsage: {usage}"))
    _show_list(Text("Commandes :", "Commands:"), {name: _purpose(each) for name, each in inner.items()}, width)
    _show_list(Text("Arguments :", "Arguments:"), values, width)
    _show_list(Text("Options :", "Options:"), flags | _EVERYWHERE, width)


def _purpose(described: Any) -> Text:
    return Text(*described.help.splitlines())


def _usage(flag: Any) -> str:
    names = " / ".join(filter(None, (", ".join(flag.opts), *flag.secondary_opts)))
    return f"{names} {flag.metavar}" if flag.metavar else names


def _show_list(heading: Text, entries: dict[str, Text], width: int) -> None:
    if not entries:
        return
    rows = {output.said(Text(in_french(name), name)): output.said(text) for name, text in entries.items()}
    margin = " " * (min(max(map(len, rows)), _WIDEST_NAME) + 4)
    output.say("\n" + output.said(heading))
    for name, text in rows.items():
        start = f"  {name}  ".ljust(len(margin))
        if len(start) > len(margin):
            output.say(start.rstrip())
            start = margin
        output.say(textwrap.fill(text, width, initial_indent=start, subsequent_indent=margin, break_on_hyphens=False))
