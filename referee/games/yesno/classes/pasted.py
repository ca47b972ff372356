"""The names in a list that was typed, or copied from a spreadsheet or a register."""

import csv
import re
import unicodedata
from collections.abc import Sequence

from referee.core.errors import InputError
from referee.core.values import MAX_NAME_LENGTH
from referee.games.yesno.rules.classroom import MAX_PLAYERS
from referee.languages.normalise import fold

MAX_CHARACTERS = 20_000

_BULLET = re.compile(r"^(?:\d{1,2}\s*[.)°:–-]\s*|\d{1,2}\s+|[•·*–—-]\s+|[•·])(?=[^\W\d])")
_NO_NAME = re.compile(r"[\d\s/.:)•·*–—-]*|\S+@\S+\.\S+")  # a cell with a bullet, a number, a date or an address
_SURNAMES = ("nom", "noms", "nom de famille", "surname", "last name")
_FIRST_NAMES = ("prenom", "prenoms", "first name")
_WHOLE_NAMES = ("eleve", "eleves", "joueur", "joueurs", "nom prenom", "prenom nom", "name", "names", "pupil", "student")
_TABLE_FROM_ROWS = 3
_TITLE_ROWS = 5  # that a register may have above its headings


def pasted_names(text: str) -> list[str]:
    """Each fits the limit on names and differs from the others, so that a register needs no editing."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"Cette liste dépasse {MAX_CHARACTERS} caractères : ne collez que les noms.",
            f"This list is over {MAX_CHARACTERS} characters: paste only the names.",
        )
    lines = [line for line in map(_printable, unicodedata.normalize("NFC", text).splitlines()) if line.strip()]
    written = [name for cell in _one_for_each_player(lines) if (name := _BULLET.sub("", " ".join(cell.split())))]
    if len(written) > MAX_PLAYERS:
        raise InputError(
            f"Cette liste a {len(written)} noms : gardez-en {MAX_PLAYERS} au plus.",
            f"This list has {len(written)} names: keep {MAX_PLAYERS} at most.",
        )
    names: list[str] = []
    for name in map(_shortened, written):
        numbered = (f"{name[: MAX_NAME_LENGTH - 3].rstrip()} {number}" for number in range(2, MAX_PLAYERS + 2))
        taken = {each.casefold() for each in names}
        names.append(next(each for each in (name, *numbered) if each.casefold() not in taken))
    return names


def _printable(line: str) -> str:
    return "".join(each for each in line if each in "\t\u200d" or unicodedata.category(each) not in ("Cc", "Cf", "Cs"))


def _one_for_each_player(lines: Sequence[str]) -> list[str]:
    """Lines with the same columns are a table, with a player a row. Otherwise every separator divides two players."""
    separator = next((each for each in "\t;," if any(each in line for line in lines)), "\t")
    rows = [[cell.strip() for cell in next(csv.reader([line], delimiter=separator))] for line in lines]
    for index in reversed(range(min(len(rows), _TITLE_ROWS + 1))):  # a title may itself be "Élèves"
        if columns := _name_columns(rows[index]):
            return [" ".join(row[column] for column in columns if column < len(row)) for row in rows[index + 1 :]]
    has_columns = separator == "\t" or (len(rows) >= _TABLE_FROM_ROWS and len(set(map(len, rows))) == 1)
    is_a_list = separator == "," and all(len(row) > 2 and not any(map(_NO_NAME.fullmatch, row)) for row in rows)
    if len(rows) > 1 and has_columns and not is_a_list:
        named = ([cell for cell in row if len(row) == 1 or not _NO_NAME.fullmatch(cell)] for row in rows)
        return [" ".join(cells[:2]) for cells in named]
    return [name for row in rows for cell in row for name in re.split("[,;]", cell)]


def _name_columns(headings: Sequence[str]) -> list[int]:
    """The first name's, then the surname's. None of either if this row is no heading."""
    folded = [" ".join(re.findall(r"\w+", fold(heading))) for heading in headings]
    first, last, whole = (
        [column for column, heading in enumerate(folded) if heading in known][:1]
        for known in (_FIRST_NAMES, _SURNAMES, _WHOLE_NAMES)
    )
    return first + last or whole


def _shortened(name: str) -> str:
    """Words become initials until it fits: a surname in capitals first, then from the end."""
    words = name.split()
    for index in sorted(range(len(words)), key=lambda index: (not words[index].isupper(), -index))[:-1]:
        if len(" ".join(words)) > MAX_NAME_LENGTH:
            words[index] = f"{words[index][0]}."
    return " ".join(words)[:MAX_NAME_LENGTH].rstrip()
