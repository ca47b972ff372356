"""What is said of a table that could be read in two ways, or of which a part is left out."""

from referee.games.yesno.decks.formats.cells import MAX_CELLS, MAX_COLUMNS, letter_of
from referee.games.yesno.decks.parser import Line, Problem, error, warning

TOO_MANY_CELLS = error(
    1,
    f"plus de {MAX_CELLS} cases ou de {MAX_COLUMNS} colonnes. Divisez le tableau.",
    f"more than {MAX_CELLS} cells or {MAX_COLUMNS} columns. Split the table.",
)


def no_question_column(line: int) -> Problem:
    return error(
        line,
        "aucune colonne ne contient de questions. Écrivez « Question » en tête de la bonne.",
        'no column holds questions. Write "Question" at the top of the right one.',
    )


def two_question_columns(line: int, one: int, other: int) -> Problem:
    a, b = letter_of(one), letter_of(other)
    return error(
        line,
        f"deux colonnes, {a} et {b}, contiennent des questions. Écrivez « Question » en tête d'une seule, "
        "ou supprimez l'autre.",
        f'two columns, {a} and {b}, hold questions. Write "Question" at the top of only one, or delete the other.',
    )


def rows_or_columns(line: int) -> Problem:
    return error(
        line,
        "une carte est-elle une ligne ou une colonne ? Pour des lignes, ajoutez l'en-tête « Carte », « Question 1 », "
        "« Question 2 »… Pour des colonnes, ne mettez de titres qu'au-dessus.",
        'is a card a row or a column? For rows, add the header "Card", "Question 1", "Question 2"… '
        "For columns, put titles above them and nowhere else.",
    )


def which_titles(line: int, one: int, other: int) -> Problem:
    a, b = letter_of(one), letter_of(other)
    return error(
        line,
        f"le titre des cartes est-il en colonne {a} ou {b} ? Ajoutez un en-tête, avec « Carte » et « Question ».",
        f'are the cards\' titles in column {a} or {b}? Add a header, with "Card" and "Question".',
    )


def shifted(line: int, column: int) -> Problem:
    return error(
        line,
        f"une question déborde en colonne {letter_of(column)}. Remettez-la dans sa case, entre guillemets si elle "
        "contient le séparateur.",
        f"a question runs over into column {letter_of(column)}. Put it back in its cell, in quotes if it holds the "
        "separator.",
    )


def unclosed_quote(line: int) -> Problem:
    return error(
        line,
        "un guillemet est mal fermé. Corrigez-le, ou enregistrez le tableau en .xlsx.",
        "a quotation mark is not closed properly. Mend it, or save the table as .xlsx.",
    )


def left_out(cell: Line, column: int) -> Problem:
    letter, shown = letter_of(column), " ".join(cell.text[:40].split())
    return warning(
        cell.number, f"la colonne {letter} (« {shown} ») est ignorée.", f'column {letter} ("{shown}") is ignored.'
    )


def above_cards(line: int) -> Problem:
    return warning(line, "cette ligne, au-dessus des cartes, est ignorée.", "this row, above the cards, is ignored.")


def taken_for_header(line: int) -> Problem:
    return warning(
        line, "cette ligne ne demande rien : elle sert d'en-tête.", "this row asks nothing: it is the header."
    )


def taken_for_title(cell: Line) -> Problem:
    shown = " ".join(cell.text[:60].split())
    return warning(
        cell.number, f"« {shown} » sert de titre, et non de question.", f'"{shown}" is a title, not a question.'
    )


def no_question(line: int) -> Problem:
    return warning(
        line, "cette ligne n'a pas de question : elle est ignorée.", "this row has no question: it is ignored."
    )


def dealt(line: int, each: int) -> Problem:
    return warning(
        line,
        f"cette longue liste est répartie en cartes de {each} questions. Pour choisir, ajoutez une colonne « Carte ».",
        f'this long list is dealt into cards of {each} questions. To choose, add a column "Card".',
    )
