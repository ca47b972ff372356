"""Results on standard output; progress and errors on standard error; in the user's language, on any console."""

import codecs
import io
import json
import os
import re
import sys
import unicodedata
from typing import TextIO

from referee.core.errors import InputError
from referee.core.text import Language, Text

_LANGUAGE_VARIABLE = "REFEREE_LANG"
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # in a name, they could redraw the terminal
_PLAIN_SPELLINGS = {
    "♠": "(pique)", "♥": "(coeur)", "♦": "(carreau)", "♣": "(trefle)",
    "œ": "oe", "Œ": "OE", "æ": "ae", "Æ": "AE",
    "«": '"', "»": '"', "“": '"', "”": '"', "‘": "'", "’": "'",
    "–": "-", "—": "-", "─": "-", "━": "-", "│": "|", "·": ".", "•": "*", "●": "o", "★": "*",
    "→": "->", "←": "<-", "×": "x", "✓": "ok", "✗": "x", "°": "o",
    "▁": "_", "▂": ".", "▃": ":", "▄": "-", "▅": "=", "▆": "+", "▇": "*", "█": "#",
}  # fmt: skip


def language() -> Language:
    return "en" if os.environ.get(_LANGUAGE_VARIABLE, "").lower().startswith("en") else "fr"


def chosen_language() -> Language | None:
    """None if the user named no language, so that the page can keep its own."""
    return language() if _LANGUAGE_VARIABLE in os.environ else None


def set_language(name: str) -> None:
    if name.lower() not in ("fr", "en"):
        raise InputError(f"--lang accepte fr ou en, pas « {name} ».", f'--lang takes fr or en, not "{name}".')
    os.environ[_LANGUAGE_VARIABLE] = name.lower()


def suggest_language(name: Language) -> None:
    """Unless the user has named one."""
    os.environ.setdefault(_LANGUAGE_VARIABLE, name)


def said(message: Text | str) -> str:
    """The message in the user's language, safe to print."""
    return _CONTROL_CHARACTERS.sub("?", message if isinstance(message, str) else message.said_in(language()))


def say(message: Text | str) -> None:
    """A result."""
    _write_line(sys.stdout, said(message))


def say_json(result: object) -> None:
    """A result for programs, on one line. It is ASCII, so that no console's encoding can alter it."""
    _write_line(sys.stdout, json.dumps(result))


def note(message: Text | str) -> None:
    """Progress, or a warning."""
    _write_line(sys.stderr, said(message))


def complain(message: Text | str) -> None:
    note(Text("Erreur : ", "Error: ") + message)


def prepare_streams() -> None:
    """Have a console that lacks a character get its plain spelling, whoever prints it."""
    codecs.register_error("plain_spelling", _spell_plainly)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plain_spelling")


def _write_line(stream: TextIO, line: str) -> None:
    stream.write(line + "\n")
    stream.flush()


def _spell_plainly(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(map(_plain_spelling, error.object[error.start : error.end])), error.end


def _plain_spelling(character: str) -> str:
    if unicodedata.combining(character):
        return ""
    unaccented = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return _PLAIN_SPELLINGS.get(character) or unaccented or "?"
