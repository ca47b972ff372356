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
