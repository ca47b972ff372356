"""The cards of a Word document: headings are titles, and a table is read as a spreadsheet is."""

import io
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from zipfile import ZipFile

from referee.games.yesno.decks.formats.archive import too_large
from referee.games.yesno.decks.formats.cells import MAX_COLUMNS, Row, row_of
from referee.games.yesno.decks.formats.layout import table_cards
from referee.games.yesno.decks.formats.separated import text_cards
from referee.games.yesno.decks.parser import (
    MAX_BYTES,
    MAX_LINES,
    TOO_MANY_LINES,
    Line,
    Parsed,
    Problem,
    could_be_title,
    parse,
    tidy,
    without_bullet,
)

MAX_ELEMENTS = 300_000  # of XML: each takes memory, and a paragraph has about ten

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# A text box is stored twice, and tracked changes keep what was moved or struck out.
_UNSEEN = {"{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback", f"{_W}del", f"{_W}moveFrom"}


def document_cards(data: bytes, zipped: ZipFile, name: str, one_card: bool) -> Parsed:
    """A problem's line counts the paragraphs, and the questions of tables."""
    import docx  # slow to load, and most decks are text

    parts = (zipped.read(part) for part in zipped.namelist() if part.endswith((".xml", ".rels")))
    if sum(part.count(b"<") - part.count(b"</") for part in parts) > MAX_ELEMENTS:
        raise too_large(
            name, f"{MAX_ELEMENTS} éléments de texte et de mise en forme", f"{MAX_ELEMENTS} elements of text and layout"
        )
    document = docx.Document(io.BytesIO(data))
    styles = {style.style_id: (style.name or "").lower() for style in document.styles}
    blocks = list(_within(document.element.body, "p", "tbl"))
    if len(blocks) > MAX_LINES:
        return [], [TOO_MANY_LINES]
    lines: list[str] = []
    problems: list[Problem] = []
    for block, following in zip(blocks, [*blocks[1:], None], strict=True):
        if block.tag == f"{_W}p":
            text = _text(block)
            lines += (f"# {text}" if _is_title(block, text, following, styles) else text).split("\n")
            continue
        drafts, said = table_cards(list(_rows(block)), one_card=one_card)
        problems += [replace(problem, line=len(lines) + 1) for problem in said]
        for draft in drafts:
            lines += [f"# {draft.title.text}"] if draft.title else []
            lines += [*(question.text for question in draft.questions), "", "---"]
    whole = unicodedata.normalize("NFC", "\n".join(lines))
    if len(whole) > MAX_BYTES:
        raise too_large(name, f"{MAX_BYTES} caractères", f"{MAX_BYTES} characters")
    has_tables = any(block.tag == f"{_W}tbl" for block in blocks)
    drafts, said = parse(whole, one_card=one_card) if has_tables else text_cards(whole, one_card=one_card)
    if not drafts and any(problem.is_error for problem in problems):
        said = []  # "no question" would hide the cause
    return drafts, sorted(problems + said, key=lambda problem: problem.line)


def _within(element: Any, *kinds: str) -> Iterator[Any]:
    """In reading order, and through any wrapping. python-docx's own lists skip text boxes and tracked insertions."""
    for child in element:
        kind = str(child.tag).removeprefix(_W)
        if kind in kinds:
            yield child
        if kind == "p":
            yield from _within(child, *kinds) if "r" not in kinds else ()
        elif kind not in kinds and child.tag not in _UNSEEN:
            yield from _within(child, *kinds)


def _text(paragraph: Any) -> str:
    return "".join(run.text for run in _within(paragraph, "r"))


def _is_title(paragraph: Any, text: str, following: Any, styles: dict[str, str]) -> bool:
    """A heading; or a line that asks nothing, and is bold or leads a list."""
    if not text.strip() or text.lstrip().startswith("#"):
        return False
    if styles.get(paragraph.style, "").startswith(("heading", "title", "subtitle")):
        return True
    if not could_be_title(Line(0, tidy(text))) or "\n" in text or "\t" in text.strip():
        return False
    runs = [run for run in _within(paragraph, "r") if run.text.strip()]
    is_bold = all(run.rPr is not None and run.rPr.b is not None and run.rPr.b.val for run in runs)
    leads = (
        following is not None and following.tag == f"{_W}p" and _depth(following, styles) > _depth(paragraph, styles)
    )
    return is_bold or leads


def _depth(paragraph: Any, styles: dict[str, str]) -> int:
    """In a list, from 1; outside any, 0."""
    if (level := paragraph.find(f"{_W}pPr/{_W}numPr/{_W}ilvl")) is not None:
        return int(level.val) + 1
    text = tidy(_text(paragraph))
    return styles.get(paragraph.style, "").startswith("list") or without_bullet(text) != text


def _rows(table: Any) -> Iterator[Row]:
    for number, row in enumerate(_within(table, "tr"), 1):
        values = [""] * min(row.grid_before, MAX_COLUMNS)
        for cell in _within(row, "tc"):
            if len(values) < MAX_COLUMNS:
                values += ["\n".join(map(_text, _within(cell, "p"))), *[""] * min(cell.grid_span - 1, MAX_COLUMNS)]
        yield row_of(number, values)
