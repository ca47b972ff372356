"""The cards of an Excel or LibreOffice workbook, sheet after sheet."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from xml.parsers import expat
from zipfile import ZipFile

from referee.core.text import Text
from referee.games.yesno.decks.formats.archive import MAX_UNPACKED_BYTES, too_large
from referee.games.yesno.decks.formats.cells import MAX_CELLS, MAX_COLUMNS, Row, row_of
from referee.games.yesno.decks.formats.layout import table_cards
from referee.games.yesno.decks.parser import Draft, Line, Parsed, Problem, tidy, warning, within_limits


def workbook_cards(data: bytes, zipped: ZipFile, name: str, one_card: bool) -> Parsed:
    _check_extent(zipped, name)
    sheets = list(_sheets(data))
    # Beside a sheet of questions there may be one of instructions, or of marks.
    asking = [title for title, shown, rows in sheets if shown and _asks(rows)]
    wanted = asking or [title for title, shown, _ in sheets if shown][:1]
    drafts: list[Draft] = []
    problems: list[Problem] = []
    for title, _, rows in sheets:
        if title not in wanted:
            problems.append(warning(1, f"la feuille « {title} » est ignorée.", f'the sheet "{title}" is ignored.'))
            continue
        found, said = table_cards(rows, one_card=one_card)
        if len(wanted) > 1:
            where = Text(f"feuille « {title} » : ", f'sheet "{title}": ')
            said = [replace(problem, text=where + problem.text) for problem in said]
            if len(found) == 1 and found[0].title is None:
                found[0].title = Line(found[0].line, tidy(title))
        drafts += found
        problems += said
    return within_limits(drafts, problems)


def _sheets(data: bytes) -> Iterator[tuple[str, bool, list[Row]]]:
    """Those that are not empty: the name of each, whether it is shown, and its rows."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum  # most decks are text

    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
        for sheet in workbook.sheets_metadata:
            if sheet.typ == SheetTypeEnum.WorkSheet:
                values = workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
                rows = [row_of(number, map(_written, row)) for number, row in enumerate(values, 1)]
                if any(row.cells for row in rows):
                    yield sheet.name, sheet.visible == SheetVisibleEnum.Visible, rows


def _written(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _asks(rows: list[Row]) -> bool:
    return any("?" in text for row in rows for text in row.cells.values())


def _check_extent(zipped: ZipFile, name: str) -> None:
    """calamine lays out every cell up to the farthest, with a copy of its text, and aborts if memory runs out."""
    extent = _Extent(name)
    parts = [part for part in zipped.namelist() if part == "content.xml" or re.match(r"(?i)xl/.*\.xml$", part)]
    for part in sorted(parts, key=lambda part: "sharedstrings" not in part.lower()):
        reader = expat.ParserCreate()
        reader.buffer_text = True
        reader.StartElementHandler, reader.EndElementHandler = extent.start, extent.end
        reader.CharacterDataHandler = extent.text
        reader.Parse(zipped.read(part), True)


@dataclass(slots=True)
class _Extent:
    """Follows the XML of xlsx (`row`, `c`, `si`) or of ods (`table-row`, `table-cell`), and only counts."""

    name: str
    cells: int = 0  # of the sheets before this one
    characters: int = 0
    shared: list[int] = field(default_factory=list)  # the length of each text that cells refer to
    row: int = 0
    column: int = 0
    height: int = 0
    width: int = 0
    rows_repeated: int = 1
    copies: int = 1
    is_shared: bool = False
    length: int = 0  # of the text of this cell
    last_text: str = ""

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "sheetData" | "table":
                self.cells += self.height * self.width
                self.row = self.height = self.width = 0
            case "row" | "table-row":
                self.rows_repeated = max(1, int(attributes.get("table:number-rows-repeated", 1)))
                self.row, self.column = int(attributes.get("r", self.row + self.rows_repeated)), 0
            case "c" | "table-cell" | "covered-table-cell":
                repeated = max(1, int(attributes.get("table:number-columns-repeated", 1)))
                self.column += repeated
                if place := re.fullmatch(r"([A-Za-z]+)(\d+)", attributes.get("r", "")):
                    self.column = sum((ord(each) & 31) * 26**at for at, each in enumerate(place[1][:6][::-1]))
                    self.row = int(place[2])
                self.copies, self.is_shared = repeated * self.rows_repeated, attributes.get("t") == "s"
                self.length = len(attributes.get("office:string-value", "")) + ("office:value-type" in attributes)
            case "si":
                self.length = 0
            case "s":  # a run of spaces
                self.length += abs(int(attributes.get("text:c", 1)))

    def text(self, text: str) -> None:
        self.length += len(text)
        self.last_text = text.strip() or self.last_text

    def end(self, tag: str) -> None:
        kind = tag.rpartition(":")[2]
        if kind == "si":
            self.shared.append(self.length)
        elif kind in ("c", "table-cell", "covered-table-cell") and self.length:
            self.height, self.width = max(self.height, self.row), max(self.width, self.column)
            self.characters += self.copies * (self.shared[int(self.last_text)] if self.is_shared else self.length)
            if self.cells + self.height * self.width > MAX_CELLS or self.width > MAX_COLUMNS:
                raise too_large(
                    self.name,
                    f"{MAX_CELLS} cases et {MAX_COLUMNS} colonnes, de A1 à la dernière case remplie",
                    f"{MAX_CELLS} cells and {MAX_COLUMNS} columns, from A1 to the last cell that is filled",
                )
            if self.characters > MAX_UNPACKED_BYTES:
                raise too_large(self.name, f"{MAX_UNPACKED_BYTES} caractères", f"{MAX_UNPACKED_BYTES} characters")
