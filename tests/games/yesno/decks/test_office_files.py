"""What is particular to workbooks and Word documents: sheets, styles, damage and size."""

import io
import random

import docx
import openpyxl
import pytest
from docx.oxml import OxmlElement

from referee.core.errors import InputError
from referee.games.yesno.decks.deck import available_decks, card_of, load_deck, read_card
from referee.games.yesno.decks.formats.reader import read_bytes
from tests.support import deck_files
from tests.support.deck_files import (
    CARDS,
    CAT,
    HEADER,
    OVERSIZED,
    ROWS,
    as_ods,
    as_xlsx,
    parts_of,
    saved,
    zipped,
)


def read(data):
    drafts, problems = read_bytes(data, "deck")
    return tuple(map(card_of, drafts)), [problem.text.en for problem in problems]


def test_a_spreadsheet_is_a_deck_or_a_card_wherever_one_is_named(home):
    (folder := home / "decks").mkdir()
    (folder / "classe.xlsx").write_bytes(as_xlsx([HEADER, *ROWS]))
    (folder / "chat.ods").write_bytes(as_ods(ROWS[:3]))
    (folder / "chat.txt").write_text("Tu dors ?", encoding="utf-8")
    assert set(available_decks()) == {"child", "adult", "beginner", "classe", "chat", "chat.ods"}
    assert load_deck("classe").cards == CARDS
    assert load_deck("chat").cards[0].questions == ("Tu dors ?",)
    assert read_card(folder / "chat.ods") == CAT.questions


def test_each_sheet_is_read_and_one_that_is_hidden_or_asks_nothing_is_named():
    sheets = {card.title: [[question] for question in card.questions] for card in CARDS}
    workbook = openpyxl.load_workbook(io.BytesIO(as_xlsx(Notes=[["À relire"]], **sheets, Vide=[], Brouillon=ROWS)))
    workbook["Brouillon"].sheet_state = "hidden"
    assert read(saved(workbook)) == (CARDS, ['the sheet "Notes" is ignored.', 'the sheet "Brouillon" is ignored.'])


def test_a_problem_names_its_sheet():
    _, [problem] = read(as_xlsx(Lundi=ROWS, Mardi=[CAT.questions, CAT.questions]))
    assert problem.startswith('sheet "Mardi": is a card a row')


@pytest.mark.parametrize("title", ["heading", "bold", "above a list"])
def test_words_titles_need_no_blank_line(title):
    document = docx.Document()
    for card in CARDS:
        document.add_paragraph(style="Heading 2" if title == "heading" else None).add_run(card.title).bold = (
            title == "bold"
        )
        for question in card.questions:
            document.add_paragraph(question, "List Bullet" if title == "above a list" else None)
    assert read(saved(document)) == (CARDS, [])


def test_tracked_changes_are_read_as_accepted_and_a_text_box_once():
    def wrap(element, *tags):
        for tag in tags:
            element.addprevious(wrapper := element.makeelement(tag) if "{" in tag else OxmlElement(tag))
            wrapper.append(element)
            element = wrapper
        return element

    document = docx.Document()
    paragraph = document.add_paragraph("Tu aimes ")
    wrap(paragraph.add_run("le thé")._r, "w:moveFrom")
    wrap(paragraph.add_run("le café")._r, "w:ins")
    paragraph.add_run(" ?")
    for tags in ([], ["{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"]):
        paragraph.runs[0]._r.append(wrap(document.add_paragraph("Sans sucre ?")._p, "w:txbxContent", *tags))
    assert read(saved(document))[0][0].questions == ("Tu aimes le café ?", "Sans sucre ?")


REFUSED = {
    **{case: OVERSIZED[case] for case in ("far cell", "repeated cell", "shared text")},
    "cut short": (lambda: as_xlsx(ROWS)[:-100], "damaged"),
    "other zip": (lambda: zipped({"mimetype": "application/vnd.oasis.opendocument.text"}), "neither a spreadsheet"),
    "xls": (lambda: b"\xd0\xcf\x11\xe0" + bytes(500), "Save it as .xlsx"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_file_that_cannot_be_opened_is_refused_with_its_cause(case):
    make, cause = REFUSED[case]
    with pytest.raises(InputError, match=cause):
        read(make())


@pytest.mark.parametrize("write", [as_xlsx, as_ods, deck_files.as_docx_table])
def test_any_damage_gives_cards_or_an_error(write):
    chance, outcomes = random.Random(0), set()
    parts = parts_of(write([HEADER, *ROWS]))
    parts |= {name: b"<styles/>" for name in parts if name.startswith("word/stylesWith")}  # large, and never read
    for _ in range(25):
        name = chance.choice([name for name in parts if name.endswith(("sheet1.xml", "content.xml", "document.xml"))])
        pieces = parts[name].split(b'"' if (quotes := chance.random() < 0.5) else b">")
        pieces[chance.randrange(len(pieces))] = chance.choice([b"", b"-1", b"99999999999", b"ZZZZ9", b"\xff"])
        try:
            cards, problems = read(zipped(parts | {name: (b'"' if quotes else b">").join(pieces)}))
        except InputError:
            outcomes.add("refused")
        else:
            outcomes.add("read")
            assert cards or problems
    assert outcomes == {"read", "refused"}
