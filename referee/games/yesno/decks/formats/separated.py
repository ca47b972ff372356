"""Text that may be a table: a CSV file, rows pasted from a spreadsheet, or Anki's export.

`csv.Sniffer` is no help here: it takes the commas of French sentences for separators.
"""

import csv
import re
from itertools import pairwise

from referee.games.yesno.decks import parser
from referee.games.yesno.decks.formats import table_problems
from referee.games.yesno.decks.formats.cells import ENTITY, MAX_CELLS, MAX_COLUMNS, Row, names_questions, row_of
from referee.games.yesno.decks.formats.layout import table_cards
from referee.games.yesno.decks.parser import Parsed

_SEPARATORS = {"tab": "\t", "semicolon": ";", "pipe": "|", "comma": ","}  # by Anki's names
_NO_SEPARATOR = "\x1f"  # no text holds it
_SAMPLE_CHARS = 50_000

_EXCELS_HINT = re.compile(r'"?sep=([^\w\s"]|\t)"?')
_ANKIS_HINT = re.compile(r"#(separator|html|tags|columns|notetype|deck|(?:tags|notetype|deck|guid) column):(\S.*|)")
_QUOTED = re.compile(r'(?:^|(?<=[\t;,|])) *+"(?:[^"]|"")*+"', re.MULTILINE)
_QUOTED_LINE = re.compile(r'^"(?>[^"]*?(?:""|\?\n))(?:[^"]|"")*+"$', re.MULTILINE)
# Where no sentence would have it.
_BETWEEN_CELLS = {
    ";": re.compile(r";(?! +[a-zà-ÿ]|-?\))"),
    "|": re.compile(r"\|"),
    ",": re.compile(r'(?<!\d),(?! )|,(?![ \d])|\? ?,|, +"Q\??"'),
}
_PLAINLY_CELLS = re.compile(r'^[;,|]|\S[;,|]+[A-ZÀ-Ý"]|\?[;,|](?! )')


def text_cards(text: str, *, is_csv: bool = False, one_card: bool = False) -> Parsed:
    lines = text.rstrip("\n").split("\n", parser.MAX_LINES)
    hints = _hints(lines)
    separator = _declared_separator(hints) or _separator(text, lines, is_csv)
    if separator is None or len(lines) > parser.MAX_LINES:
        return parser.parse(text, one_card=one_card)
    lines[: len(hints)] = [""] * len(hints)
    records, unread = _records(lines, separator, quoted=True)
    if unread and separator in ("\t", _NO_SEPARATOR):  # what is pasted leaves the quote that opens a question as it is
        records, unread = _records(lines, separator, quoted=False)
    if unread:
        too_long = len(lines[unread - 1]) > csv.field_size_limit()
        return parser.parse(text) if too_long else ([], [table_problems.unclosed_quote(unread)])
    filled = [values for _, values in records if any(values)]
    width = max((max(at for at, value in enumerate(values, 1) if value) for values in filled), default=0)
    if width * len(filled) > MAX_CELLS or width > MAX_COLUMNS:
        return [], [table_problems.TOO_MANY_CELLS]
    rows = [row_of(number, values) for number, values in records]
    if "separator" in hints or "html" in hints:
        rows = _ankis_notes(rows, hints)
    return parser.within_limits(*table_cards(rows, one_card=one_card))


def _records(lines: list[str], separator: str, quoted: bool) -> tuple[list[tuple[int, list[str]]], int | None]:
    """Each with its row's number, as a spreadsheet shows it; then the line that could not be read, if any."""
    ended = (line.rstrip(" ") + "\n" for line in lines)
    quote = '"' if quoted else None
    reader = csv.reader(ended, delimiter=separator, quotechar=quote, skipinitialspace=True, strict=True)
    records: list[tuple[int, list[str]]] = []
    read = 0
    try:
        for number, values in enumerate(reader, 1):
            records.append((number, values))
            read = reader.line_num
    except csv.Error:
        return records, read + 1
    return records, None


def _hints(lines: list[str]) -> dict[str, str]:
    """What the first lines say of the others."""
    if hint := _EXCELS_HINT.match(lines[0]):
        return {"sep": hint[1]}
    hints: dict[str, str] = {}
    for line in lines:
        if not (hint := _ANKIS_HINT.fullmatch(line.rstrip())) or hint[1] in hints:
            break
        hints[hint[1]] = hint[2]
    return hints if hints.keys() & {"separator", "html"} else {}


def _declared_separator(hints: dict[str, str]) -> str | None:
    if not hints:
        return None
    named = hints.get("sep") or hints.get("separator", "tab").lower()
    return (_SEPARATORS | {"colon": ":"}).get(named, named if len(named) == 1 and named not in '" ' else "\t")


def _separator(text: str, lines: list[str], is_csv: bool) -> str | None:
    """None for a deck that is plain text."""
    if not is_csv and (any(map(parser.declares_format, lines[:5])) or parser.declared_language(lines)):
        return None
    unquoted = _QUOTED.sub(lambda cell: '"Q?"' if "?" in cell[0] else '"Q"', ENTITY.sub("", text[:_SAMPLE_CHARS]))
    sample = [line for line in unquoted.split("\n") if line.strip()]
    asking = [line for line in sample if "?" in line] or sample
    shares = {separator: _share(separator, sample, asking, is_csv) for separator in _SEPARATORS.values()}
    counts = {separator: len(between.findall(unquoted)) for separator, between in _BETWEEN_CELLS.items()}
    best = max(shares, key=lambda separator: (shares[separator], counts.get(separator, len(unquoted))))
    if shares[best] > 0.5:
        return best
    return _NO_SEPARATOR if is_csv or _QUOTED_LINE.search(text[:_SAMPLE_CHARS]) else None


def _share(separator: str, sample: list[str], asking: list[str], is_csv: bool) -> float:
    """Of the lines with a question, those that this separator divides into cells."""
    holding = [line for line in asking if separator in line]
    headed = any(separator in line and any(map(names_questions, line.split(separator)[:50])) for line in sample[:10])
    if not holding:
        return 0.0
    if separator == "\t":  # it also indents, and follows a bullet
        outline = all(line[0] == "\t" for line in holding) and any(re.fullmatch(r"[^\t?]+\t+", line) for line in sample)
        divided = holding if headed or outline or any(map(_has_two_cells, holding)) else []
    elif headed or _repeat_a_title(holding, separator):
        divided = holding
    else:
        divided = [line for line in holding if _BETWEEN_CELLS[separator].search(line)]
        # One line alone may be a sentence that was typed carelessly.
        if len(divided) == 1 and not is_csv and not _PLAINLY_CELLS.search(divided[0]):
            divided = []
    return len(divided) / len(asking)


def _has_two_cells(line: str) -> bool:
    first, *others = [cell for cell in line.split("\t") if any(map(str.isalnum, cell))] or [""]
    is_mark = not parser.without_bullet(parser.tidy(f"{first}\t"))
    begins_anew = [cell for cell in others if "?" in first or not cell.lstrip()[0].islower() or " " not in first]
    return len(begins_anew) > is_mark


def _repeat_a_title(lines: list[str], separator: str) -> bool:
    """As in "Plage, Tu aimes le sable ?", line after line."""
    parts = [line.partition(separator) for line in lines]
    repeats = sum(a == b and rest.lstrip()[:1].isupper() for (a, _, _), (b, _, rest) in pairwise(parts))
    return repeats > 1 and 3 * repeats > len(lines)


def _ankis_notes(rows: list[Row], hints: dict[str, str]) -> list[Row]:
    """Under a header of our own: a note's deck is its card, and its first field is the question unless another asks."""
    numbered = {
        name: int(at) - 1 for name, at in hints.items() if name.endswith(" column") and re.fullmatch("[0-9]{1,4}", at)
    }
    fields = sorted({column for row in rows for column in row.cells} - set(numbered.values()))
    if not fields:
        return []
    asking = max(fields, key=lambda column: sum("?" in row.cells.get(column, "") for row in rows))
    notes = [Row(1, {0: "Carte", 1: "Question"})]
    for row in rows:
        deck = row.cells.get(numbered.get("deck column", -1), "").rpartition("::")[2]
        notes.append(Row(row.number, {at: text for at, text in enumerate((deck, row.cells.get(asking))) if text}))
    return notes
