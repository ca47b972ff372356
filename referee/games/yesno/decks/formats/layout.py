"""Finds the cards in a table, whichever way they are laid out. It never guesses in silence."""

from referee.games.yesno.decks.formats import cells, table_problems
from referee.games.yesno.decks.formats.cells import Row, has_words
from referee.games.yesno.decks.formats.grids import grid_cards
from referee.games.yesno.decks.formats.row_groups import groups_of_rows
from referee.games.yesno.decks.formats.table import Table, UnclearError
from referee.games.yesno.decks.parser import Parsed, is_spoken


def table_cards(rows: list[Row], *, one_card: bool = False) -> Parsed:
    table = Table.of([row for row in rows if row.cells], one_card)
    if not table.rows:
        return [], table.problems
    try:
        asking = _question_columns(table)
        return groups_of_rows(table, asking[0]) if len(asking) == 1 else grid_cards(table, asking), table.problems
    except UnclearError as unclear:
        return [], [unclear.problem]


def _question_columns(table: Table) -> list[int]:
    worded = {column: lines for column, lines in table.columns.items() if has_words(lines)}
    if named := [column for column in worded if cells.names_questions(table.header.get(column, ""))]:
        return named
    if len(worded) == 1 and not table.header:
        return list(worded)
    # Titles and headers stand among the questions, so a third is enough.
    marked = [column for column, lines in worded.items() if 3 * sum("?" in line.text for line in lines) > len(lines)]
    spoken = [
        column for column, lines in worded.items() if 2 * sum(is_spoken(line.text) for line in lines) > len(lines)
    ]
    found = marked or spoken
    if not any(is_spoken(line.text) for column in found for line in worded[column]):
        raise UnclearError(table_problems.no_question_column(table.rows[0].number))
    # Among several questions a card, one may well be "Raconte."
    return sorted({*found, *(column for column in spoken if column > found[0])}) if len(found) > 1 else found
