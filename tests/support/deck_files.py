"""One small deck, and the means to save rows as spreadsheets and word processors do."""

import csv
import io
import zipfile
from xml.sax.saxutils import escape

import docx
import openpyxl

from referee.games.yesno.decks.deck import Card

CAT = Card("Le chat", ("Ton chat dort sur l'évier ?", "Et la nuit, il miaule ?", '"Minou", c\'est son nom ?'))
STATION = Card("À la gare", ("Vous avez votre billet ?", "Il pleut ; vous sortez ?", "Où va ce train, déjà ?"))
CARDS = (CAT, STATION)
HEADER = ["Carte", "Question"]
ROWS = [[card.title, question] for card in CARDS for question in card.questions]


def as_csv(rows, separator=";", encoding="utf-8", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue().encode(encoding)


def as_pasted(rows):
    return "\n".join("\t".join(map(str, row)) for row in rows).encode()


def as_xlsx(rows=None, **sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, lines in (sheets or {"Feuil1": rows}).items():
        sheet = workbook.create_sheet(name)
        for line in lines:
            sheet.append(line)
    return saved(workbook)


def as_ods(rows):
    """Each row and the sheet end in empty cells that are repeated to the edge, as LibreOffice writes them."""
    rest = '<table:table-cell table:number-columns-repeated="1000"/>'
    lines = "".join(f"<table:table-row>{''.join(map(ods_cell, row))}{rest}</table:table-row>" for row in rows)
    return ods_of(f'{lines}<table:table-row table:number-rows-repeated="1048000">{rest}</table:table-row>')


def ods_cell(value, repeated=1):
    if value == "":
        return "<table:table-cell/>"
    lines = "".join(f"<text:p>{escape(line)}</text:p>" for line in str(value).split("\n"))
    kind = f'office:value-type="string" table:number-columns-repeated="{repeated}"'
    return f"<table:table-cell {kind}>{lines}</table:table-cell>"


def ods_of(rows_xml):
    spaces = " ".join(f'xmlns:{x}="urn:oasis:names:tc:opendocument:xmlns:{x}:1.0"' for x in ("office", "table", "text"))
    sheet = f'<office:spreadsheet><table:table table:name="Feuille1">{rows_xml}</table:table></office:spreadsheet>'
    body = f"<office:body>{sheet}</office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )


def as_docx_table(rows):
    document = docx.Document()
    table = document.add_table(len(rows), max(map(len, rows)))
    for line, values in zip(table.rows, rows, strict=True):
        for cell, value in zip(line.cells, values, strict=False):
            cell.text = str(value)
    return saved(document)


def saved(workbook_or_document):
    file = io.BytesIO()
    workbook_or_document.save(file)
    return file.getvalue()


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def far_cell():
    workbook = openpyxl.Workbook()
    workbook.active["A1"] = workbook.active["XFD1048576"] = "Tu viens ?"
    return saved(workbook)


def repeated(rows, columns, text="Tu viens ?"):
    return ods_of(f'<table:table-row table:number-rows-repeated="{rows}">{ods_cell(text, columns)}</table:table-row>')


def one_text_in_many_cells():
    parts = parts_of(as_xlsx([["x"]]))
    sheet = parts["xl/worksheets/sheet1.xml"].decode()
    row = sheet[sheet.index("<row") : sheet.index("</sheetData>")]
    parts["xl/worksheets/sheet1.xml"] = sheet.replace(row, '<row><c t="s"><v>0</v></c></row>' * 100)
    return zipped(parts | {"xl/sharedStrings.xml": f"<sst><si><t>{'x' * 10**6}</t></si></sst>"})


def document_of(body_xml):
    parts = parts_of(saved(docx.Document()))
    return zipped(
        parts | {"word/document.xml": parts["word/document.xml"].replace(b"<w:body>", f"<w:body>{body_xml}".encode())}
    )


# Small files past a limit: how each is made, and what its refusal says.
OVERSIZED = {
    "far cell": (far_cell, "200000 cells"),
    "repeated cell": (lambda: repeated(10**6, 1000), "200000 cells"),
    "repeated text": (lambda: repeated(1000, 100, "x" * 1000), "20000000 characters"),
    "shared text": (one_text_in_many_cells, "20000000 characters"),
    "packed": (lambda: zipped({"xl/workbook.xml": bytes(21_000_000)}), "20 MB"),
    "parts": (lambda: zipped({f"xl/{n}": "" for n in range(2001)}), "2000 parts"),
    "paragraphs": (lambda: zipped({"word/document.xml": "<w:p/>" * 400_000}), "300000 elements"),
    "large": (lambda: b"PK\x03\x04" + bytes(5_000_000), "5000 kB"),
    "lines": (lambda: document_of("<w:p/>" * 200_000), "60000 lines"),
    "text": (
        lambda: document_of(f"<w:p><w:r><w:t>{'Tu viens ? ' * 100}</w:t></w:r></w:p>" * 10_000),
        "1000000 characters",
    ),
}
