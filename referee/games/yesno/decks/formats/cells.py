"""The cells of a table, whatever it came from, and what a header calls its columns."""

import html
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from referee.games.yesno.decks.parser import Line, tidy, without_bullet
from referee.languages.normalise import fold

MAX_CELLS = 200_000
MAX_COLUMNS = 1100  # room for a card a column

_ATTRIBUTES = r"(?:\s[^<>]{0,1000})?/?>"
_BREAK = re.compile(rf"</?(?:br|div|p|li|ul|ol|hr){_ATTRIBUTES}", re.IGNORECASE)
_MARKUP = re.compile(
    rf"</?(?:a|b|i|u|s|em|strong|span|font|sub|sup|small|mark|code|img){_ATTRIBUTES}|\[sound:[^\[\]]{{0,300}}\]",
    re.IGNORECASE,
)
_CLOZE = re.compile(r"\{\{c\d+::([^{}]{0,300}?)(?:::[^{}]{0,300})?\}\}")
ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{1,6}|#x[0-9a-fA-F]{1,5});")
_ENDED = re.compile(r"[?!.…:][ \"»”)]*$")

_QUESTIONS = re.compile(
    r"(?:(?:les|la|ma|mes|the|texte de la) )?(?:questions?|q ?\d+)(?: [\w ]{0,30}|\d+)?|recto|front"
)
_CARD_NAMES = ("titre|title", "carte|card|fiche", "theme|sujet|topic|situation", "categorie|category|lecon|nom|name")
_NUMBERING = re.compile(r"(?:(?:questions?|q|n°?|no) ?)*\d{0,4}")


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    cells: dict[int, str]  # those that are filled, by column from 0; one may hold several lines


def row_of(number: int, values: Iterable[str]) -> Row:
    return Row(number, {column: text for column, value in enumerate(values) if value and (text := _tidy_cell(value))})


def _tidy_cell(value: str) -> str:
    """Flash-card programs export their HTML."""
    text = _CLOZE.sub(r"\1", _MARKUP.sub("", _BREAK.sub("\n", value)))
    text = unicodedata.normalize("NFC", ENTITY.sub(lambda entity: html.unescape(entity[0]), text))
    return "\n".join(filter(None, map(tidy, text.splitlines())))


def columns_of(rows: Iterable[Row]) -> dict[int, list[Line]]:
    columns: dict[int, list[Line]] = defaultdict(list)
    for row in rows:
        for column, text in row.cells.items():
            columns[column].append(Line(row.number, text))
    return dict(sorted(columns.items()))


def lines_in(cell: Line) -> list[Line]:
    """A break in a cell divides two lines, unless it falls inside the cell's only question."""
    parts = cell.text.split("\n")
    if cell.text.count("?") <= 1 and not any(map(_ENDED.search, parts[:-1])):
        return [Line(cell.number, " ".join(parts))]
    lines: list[list[str]] = []
    for part in parts:
        if lines and not _ENDED.search(lines[-1][-1]) and (part[0].islower() or part[0] == "?"):
            lines[-1].append(part)
        else:
            lines.append([part])
    return [Line(cell.number, " ".join(line)) for line in lines]


def questions_in(cell: Line) -> list[Line]:
    return [Line(line.number, text) for line in lines_in(cell) if (text := without_bullet(line.text))]


def title_in(cell: Line) -> Line:
    return Line(cell.number, " ".join(cell.text.split()).strip("# "))


def names_questions(label: str) -> bool:
    return "?" not in label and bool(_QUESTIONS.fullmatch(_plain(label)))


def card_name_rank(label: str) -> int | None:
    """For a header that names the cards' column: the lower, the surer."""
    plain = _plain(label)
    return next((rank for rank, names in enumerate(_CARD_NAMES) if re.search(rf"\b(?:{names})s?\b", plain)), None)


def is_numbering(label: str) -> bool:
    """Such as "3", "Q3" or "Question 3"."""
    return bool(_NUMBERING.fullmatch(_plain(label)))


def has_words(cells: Iterable[Line]) -> bool:
    """As numbers, dates and levels such as "A1" have not."""
    return any(re.search(r"[^\W\d_]{2}", cell.text) for cell in cells)


def letter_of(column: int) -> str:
    """As a spreadsheet calls it."""
    return (letter_of(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _plain(label: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", fold(label[:60])))
