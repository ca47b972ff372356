"""Tables in every layout and every kind of file: each reads as the text does, or says why it cannot."""

import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.games.yesno.decks.check import check_deck
from referee.games.yesno.decks.deck import Card, card_of
from referee.games.yesno.decks.formats.cells import row_of
from referee.games.yesno.decks.formats.layout import table_cards
from referee.games.yesno.decks.formats.reader import read_bytes
from referee.languages.fr import FRENCH
from tests.support.deck_files import (
    CARDS,
    CAT,
    HEADER,
    ROWS,
    STATION,
    as_csv,
    as_docx_table,
    as_ods,
    as_pasted,
    as_xlsx,
)

QUESTIONS = [question for _, question in ROWS]
UNTITLED = tuple(Card("", card.questions) for card in CARDS)
ACROSS = [[card.title, *card.questions] for card in CARDS]
DOWN = [list(row) for row in zip(*ACROSS, strict=True)]
LAYOUTS = {
    "header": [HEADER, *ROWS],
    "no header": ROWS,
    "a header in other words": [["Histoire", "Ce qu'on lit"], *ROWS],
    "title and empty rows": [["Mes questions", ""], ["", ""], ["CARTE", "QUESTION "], *ROWS[:2], ["", ""], *ROWS[2:]],
    "title and no header": [["Mes cartes", ""], *ROWS],
    "header repeated": [HEADER, *ROWS[:3], HEADER, *ROWS[3:]],
    "other columns": [
        ["N°", "Niveau", "Thème", "Question", "Note"],
        *([n, "A1", *row, "vu"] for n, row in enumerate(ROWS)),
    ],
    "numbered questions": [["Carte", "Question n°", "Question"], *([a, n, b] for n, (a, b) in enumerate(ROWS))],
    "other columns and no header": [[n, *row, "A1"] for n, row in enumerate(ROWS)],
    "titles last": [row[::-1] for row in ROWS],
    "titles last, with a header": [row[::-1] for row in (HEADER, *ROWS)],
    "away from the corner": [["", "", ""], *(["", *row] for row in (HEADER, *ROWS))],
    "merged titles": [[title * (n % 3 == 0), question] for n, (title, question) in enumerate(ROWS)],
    "an outline": [row for card in CARDS for row in ([card.title, ""], *(["", each] for each in card.questions))],
    "cards mixed up": [HEADER, *(ROWS[n] for n in (0, 3, 1, 4, 2, 5))],
    "a card a row": ACROSS,
    "a card a row, with a header": [["Titre", "Question 1", "Question 2", "Question 3"], *ACROSS],
    "a card a row, with one name": [["Carte", "Question", "Question", "Question"], *ACROSS],
    "a card a row, in other words": [["Thème", "Début", "Milieu", "Fin"], *ACROSS],
    "a card a row, with a level": [["Mes cartes"], *([*row, "B2"] for row in ACROSS)],
    "a card a row, titles last": [[*row[1:], row[0]] for row in ACROSS],
    "a card a column": DOWN,
    "a card a column, with a title": [["Mes cartes", ""], ["", ""], *DOWN],
    "a card a column, numbered": [[f"Question {n}" if n else "Carte", *row] for n, row in enumerate(DOWN)],
    "on its side": [list(row) for row in zip(HEADER, *ROWS, strict=True)],
    "one column": [[text, ""] for row in (["Question"], ACROSS[0], [""], ACROSS[1]) for text in row],
}
IN_ONE_CELL = {
    "questions in one cell": [HEADER, *([card.title, "\n".join(card.questions)] for card in CARDS)],
    "a question broken in its cell": [[title, question.replace(" ", "\n", 1)] for title, question in ROWS],
}
WRITERS = {
    "french.csv": lambda rows: as_csv(rows, ";", "cp1252"),
    "commas.csv": lambda rows: as_csv(rows, ",", "utf-8-sig"),
    "quoted.txt": lambda rows: as_csv(rows, ",", quoting=csv.QUOTE_ALL),
    "unicode.txt": lambda rows: as_csv(rows, "\t", "utf-16"),
    "bars.txt": lambda rows: as_csv(rows, "|"),
    "hinted.csv": lambda rows: b"sep=;\r\n" + as_csv(rows),
    "excel.xlsx": as_xlsx,
    "libre.ods": as_ods,
}


def read(data, name="deck.txt"):
    drafts, problems = read_bytes(data, name)
    return tuple(map(card_of, drafts)), [(each.line, each.is_error, each.text.en) for each in problems]


@pytest.mark.parametrize("layout", LAYOUTS | IN_ONE_CELL)
def test_every_layout_reads_the_same_from_every_file(layout):
    rows = (LAYOUTS | IN_ONE_CELL)[layout]
    for name, write in (WRITERS | ({"pasted": as_pasted} if layout in LAYOUTS else {})).items():
        cards, problems = read(write(rows), name)
        assert (cards, [each for each in problems if each[1]]) == (CARDS, []), name


@pytest.mark.parametrize("layout", ["header", "merged titles", "a card a column", "questions in one cell"])
def test_a_table_in_word_is_read_as_a_spreadsheet_is(layout):
    assert read(as_docx_table((LAYOUTS | IN_ONE_CELL)[layout])) == (CARDS, [])


def test_a_title_above_a_column_may_ask_something_and_gets_a_warning():
    cards, [(line, is_error, text)] = read(as_csv([["Qui miaule ?", STATION.title], *DOWN[1:]]))
    assert cards == (Card("Qui miaule ?", CAT.questions), STATION)
    assert (line, is_error, "is a title" in text) == (1, False, True)


def test_a_sheet_of_cards_to_cut_out_has_one_in_each_cell():
    cells = ["\n".join(row) for row in ACROSS]
    assert read(as_docx_table([cells, cells[::-1]]))[0] == (CAT, STATION, STATION, CAT)


def test_one_column_loses_the_quotes_that_excel_adds_and_keeps_its_commas():
    rows = [[text] for text in (*CAT.questions, "", *STATION.questions)]
    for name in ("deck.csv", "deck.txt"):
        assert read(as_csv(rows).replace(b'\n""\r', b"\n\r"), name) == (UNTITLED, [])


def test_spaces_after_the_commas():
    text = "Chat, Tu dors ?\nChat, Tu manges ?\nChat, Tu joues ?"
    assert read(text.encode()) == ((Card("Chat", ("Tu dors ?", "Tu manges ?", "Tu joues ?")),), [])


def test_one_row_is_enough():
    for row in (b"Tu aimes le sable ?,,", b";Tu aimes le sable ?"):
        assert read(row) == ((Card("", ("Tu aimes le sable ?",)),), [])
    assert read(b"Plage;Tu aimes le sable ?") == ((Card("Plage", ("Tu aimes le sable ?",)),), [])


def test_numbers_divide_cards_too():
    rows = [HEADER, *([1 + n // 3, question] for n, question in enumerate(QUESTIONS))]
    assert read(as_xlsx(rows))[0] == (Card("Carte 1", CAT.questions), Card("Carte 2", STATION.questions))


def test_answers_are_not_taken_for_titles():
    cards, [(_, is_error, text)] = read(
        as_pasted([each, "oui" if n < 3 else "non"] for n, each in enumerate(QUESTIONS))
    )
    assert (cards, is_error, "column B" in text) == ((Card("", tuple(QUESTIONS)),), False, True)


def test_two_whole_cards_may_bear_one_title():
    assert read(as_csv([*ROWS, *ROWS[:3]]))[0] == (CAT, STATION, CAT)


def test_a_header_finds_questions_that_have_no_mark():
    assert read(as_csv([HEADER, ["Chat", "Il dort"], ["Chat", "Il mange"]]))[0] == (
        Card("Chat", ("Il dort", "Il mange")),
    )


def test_a_long_list_is_dealt_into_cards_and_says_so():
    cards, problems = read(as_xlsx([["Question", "Réponse"], *([f"Tu as {n} ans ?", "oui"] for n in range(55))]))
    assert [len(card.questions) for card in cards] == [10] * 5 + [5]
    assert [(line, "cards of 10" in text) for line, _, text in problems] == [(2, True)]


@pytest.mark.parametrize(
    "text",
    [
        "Alors, tu viens ?\nBon, tu restes ?\nDis, tu dors ?",
        "Maman, tu viens ?\nMaman, tu restes ?\nMaman, tu dors ?",
        "Tu préfères Paris, Lyon ou Nice ?",
        "Alors,tu viens ?",
        "Tu bois 1,5 litre ?\nOu 2,5 ?",
        "Il pleut ; tu sors ?\nIl neige ; tu restes ?",
        "Tu triches ? ;)\nTu mens ? ;-)",
        '"Oui" ou "non" ?\n"Peut-être ?"',
        "Tu aimes <b> et &amp; ?",
    ],
)
def test_sentences_are_not_taken_for_a_table(text):
    assert read(text.encode())[0] == (Card("", tuple(text.split("\n"))),)


def test_a_deck_that_declares_its_format_is_never_a_table():
    assert read(b"format: 1\nA;B ?\nA;C ?")[0] == (Card("", ("A;B ?", "A;C ?")),)


@pytest.mark.parametrize("bullet", ["o\t", "o ", "§\t", "Ø\t", "➢ ", "►", "✓ ", "\uf0d8\t", "a.\t", "iv.\t", "1.2.\t"])
def test_words_bullets_are_tidied(bullet):
    text = "\n".join(card.title + "".join(f"\n{bullet}{each}" for each in card.questions) + "\n" for card in CARDS)
    assert read(text.replace(f'{bullet}"', '- "').encode()) == (CARDS, [])


def test_markdowns_emphasis_is_tidied():
    cards, _ = read(b"- **Tu viens ?**\n* Tu *dors* ?\n2*3*4 ?")
    assert cards[0].questions == ("Tu viens ?", "Tu dors ?", "2*3*4 ?")


def test_ankis_export_is_tidied():
    text = (
        "#separator:tab\n#html:true\n#guid column:1\n#deck column:2\n#tags column:5\n"
        "x?1\tFLE::Chat\tTon <b>chat</b> dort&nbsp;?[sound:a.mp3]\tOui\tanimaux\n"
        'x?2\tFLE::Chat\t"<div>Il aime<br>l&#x27;eau ?</div><img src=""a.png"">"\tNon ?\t\n'
        "x?3\tFLE::Chat\tIl {{c1::miaule::verbe}} ?\t\t\n"
    )
    assert read(text.encode()) == ((Card("Chat", ("Ton chat dort ?", "Il aime l'eau ?", "Il miaule ?")),), [])


UNCLEAR = {
    "two columns, B and C": (2, as_csv([[*HEADER, "Question"], *([*row, row[1]] for row in ROWS)])),
    "a row or a column": (1, as_csv([CAT.questions, STATION.questions])),
    "column A or B": (1, as_csv([["Facile" if n < 2 else "Dur", *row] for n, row in enumerate(ROWS)])),
    "runs over into column C": (3, b"Carte,Question\nChat,Tu dors ?\nChat,Et la nuit, tu miaules ?"),
    "quotation mark": (3, b'Carte;Question\nChat;Tu dors ?\nChat;"Tu manges ?\nChat;Tu joues ?'),
    "at the top of the right one": (2, b"Carte;Question\nChat;\nGare;"),
    "no column holds questions": (1, b"Nom;Ville\nChat;Paris\nChien;Lyon"),
}


@pytest.mark.parametrize("cause", UNCLEAR)
def test_a_table_that_could_be_read_in_two_ways_is_refused_with_its_cause(cause):
    line, data = UNCLEAR[cause]
    cards, [(at, is_error, text)] = read(data)
    assert (cards, at, is_error, cause in text) == ((), line, True, True)


@pytest.mark.parametrize(
    ("rows", "line", "said"),
    [
        ([[*HEADER, "Anglais"], *([*row, "Really?"] for row in ROWS)], 2, 'column C ("Really?") is ignored'),
        ([[*row, f"réponse {n}"] for n, row in enumerate(ROWS)], 1, "column C"),
        ([["Qui perdra ?"], HEADER, *ROWS], 1, "above the cards"),
        ([HEADER, ROWS[0], [CAT.title, ""], *ROWS[1:]], 3, "no question"),
        ([HEADER, *ROWS, ["Total", 6]], 8, "no question"),
    ],
)
def test_what_is_left_out_is_named(rows, line, said):
    cards, [(at, is_error, text)] = read(as_csv(rows))
    assert (cards, at, is_error, said in text) == (CARDS, line, False, True)


def test_a_few_rows_among_sentences_get_a_warning(tmp_path):
    (path := tmp_path / "deck.txt").write_text("\n".join([*CAT.questions, "Gare;Tu pars ?"]), encoding="utf-8")
    [problem] = check_deck(path, FRENCH.spelling).problems
    assert (problem.line, "several cells" in problem.text.en) == (4, True)


SEEDED = settings(derandomize=True, deadline=None, database=None)
CELLS = st.sampled_from(
    ["", "", "Carte", "Question", "Question 2", "Thème", "Chat", "Gare", "1", "A1", "Tu viens ?", "Et, lui ?", "?", "#",
    "- ", "---", "a\nb ?", "Un ?\nDeux ?", "<br>", "&#0;", '"', "format: 1", "#html:true", "#deck column:1", "sep=,"]
)  # fmt: skip


@settings(SEEDED, max_examples=400)
@given(st.lists(st.lists(CELLS, max_size=5), max_size=7), st.sampled_from(";,\t|"), st.booleans(), st.booleans())
def test_any_table_gives_cards_or_an_error(rows, separator, quoted, one_card):
    data = as_csv(rows, separator) if quoted else "\n".join(map(separator.join, rows)).encode()
    drafts, problems = read_bytes(data, "deck.csv", one_card=one_card)
    assert drafts or any(problem.is_error for problem in problems)
    assert all(draft.questions for draft in drafts)
    texts = [line.text for draft in drafts for line in draft.questions]
    assert all(text and text == " ".join(text.split()) for text in texts)
    assert all(problem.line >= 1 for problem in problems)


GRIDS = st.lists(
    st.lists(st.sampled_from(["", "Carte", "Question", "Chat", "Gare", "1", "Raconte.", "?", "?", "?"]), max_size=4),
    max_size=5,
)


@settings(SEEDED, max_examples=300)
@given(GRIDS)
def test_no_question_of_any_grid_is_lost_without_a_word(grid):
    rows = [[text.replace("?", f"Tu as {y}{x} ans ?") for x, text in enumerate(row)] for y, row in enumerate(grid)]
    drafts, problems = table_cards([row_of(number, row) for number, row in enumerate(rows, 1)])
    kept = {line.text for draft in drafts for line in draft.questions}
    if any("Carte" in row for row in rows):  # under that header, a title may ask what it likes
        kept |= {draft.title.text for draft in drafts if draft.title}
    assert problems or {text for row in rows for text in row if "?" in text} <= kept


WORDS = st.text("abé' ,;|\"", max_size=10).map(lambda text: " ".join(f"Zz{text}z".split()))
DECKS = st.dictionaries(WORDS, st.lists(WORDS.map("{} ?".format), min_size=3, max_size=5), min_size=2, max_size=4)


@settings(SEEDED, max_examples=100)
@given(DECKS, st.sampled_from(["french.csv", "commas.csv", "unicode.txt", "libre.ods"]), st.integers(0, 3))
def test_a_well_formed_table_loses_nothing(deck, name, layout):
    grouped = [[title, question] for title, questions in deck.items() for question in questions]
    across = [[title, *questions, *[""] * (5 - len(questions))] for title, questions in deck.items()]
    rows = [[HEADER, *grouped], grouped, across, list(zip(*across, strict=True))][layout]
    assert read(WRITERS[name](rows), name) == (tuple(Card(title, tuple(each)) for title, each in deck.items()), [])
