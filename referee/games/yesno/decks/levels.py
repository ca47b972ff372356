"""How much of its language a deck asks for. A text deck says so in one of its first lines: "niveau: débutant"."""

import re
from contextlib import suppress
from itertools import islice

from referee.core.errors import InputError
from referee.core.text import USUAL_SPEECH, Text
from referee.core.textfile import as_text
from referee.languages.normalise import fold

LEVELS = {
    "beginner": Text("débutant", "beginner"),
    "intermediate": Text("intermédiaire", "intermediate"),
    "advanced": Text("avancé", "advanced"),
}

_BY_WORD = {fold(word): level for level, name in LEVELS.items() for word in (name.fr, name.en)}
_LINE = re.compile(r"\s*(?:niveau|level)\s*[:=]\s*(\w+)[\s.]*")
_FIRST_LINES = 3  # that are not blank: a heading and the format may come before it
_LIMIT_BYTES = 1_000_000


def level_line(level: str, speech: str) -> str:
    return f"niveau: {LEVELS[level].fr}" if speech == USUAL_SPEECH else f"level: {LEVELS[level].en}"


def find_level(rows: list[str]) -> tuple[int, str] | None:
    """The index of the row that gives the level, and that level."""
    for index, row in islice(((index, row) for index, row in enumerate(rows) if row.strip()), _FIRST_LINES):
        if (found := _LINE.fullmatch(fold(row[:100]))) and found[1] in _BY_WORD:
            return index, _BY_WORD[found[1]]
    return None


def level_of(data: bytes) -> str | None:
    """None for a deck that gives none, or is no text file."""
    with suppress(InputError):
        if found := find_level(as_text(data, "", _LIMIT_BYTES).split("\n")):
            return found[1]
    return None
