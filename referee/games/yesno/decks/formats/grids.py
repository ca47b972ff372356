"""A table with several columns of questions: a card is a row, a column or a cell."""

from collections.abc import Iterable

from referee.games.yesno.decks.formats import cells, table_problems
from referee.games.yesno.decks.formats.cells import Row, columns_of, has_words, questions_in, title_in
from referee.games.yesno.decks.formats.table import Table, UnclearError
from referee.games.yesno.decks.parser import FEW_QUESTIONS, Draft, Line, could_be_title, is_spoken
from referee.languages.normalise import fold


def grid_cards(table: Table, asking: list[int]) -> list[Draft]:
    spoken = (index for index, row in enumerate(table.rows) if _are_mostly_spoken(_cells_in(row, asking)))
    first = 0 if table.header else next(spoken, 0)
    labels = table.header or (table.rows[first - 1].cells if first else {})
    above = [labels[column] for column in asking if column in labels]
    table.pass_over(table.rows[: max(0, first - 1)])
    beside = {
        column: lines
        for column, lines in columns_of(table.rows[first:]).items()
        if column not in asking and (column < asking[0] or column in table.named_for_cards(labels))
    }
    if not beside and len(above) < 2:  # the titles may come last
        beside = {column: lines for column, lines in table.columns.items() if column > asking[-1] and has_words(lines)}
    titled_rows = [column for column, lines in beside.items() if not _are_numbering(line.text for line in lines)]
    if len(above) > 1 and not _are_numbering(above) and not any(map(cells.names_questions, above)):
        if not titled_rows:
            corner = {column: text for column, text in labels.items() if column not in asking}
            table.pass_over([Row(table.rows[max(0, first - 1)].number, corner)])
            return _a_card_a_column(table, asking, labels, table.rows[first:])
        if not table.named_for_cards(labels).keys() & titled_rows:
            raise UnclearError(table_problems.rows_or_columns(table.rows[first].number))
    elif not beside and len(above) < 2 and len(table.rows) > first + 1:
        return _a_card_a_cell(table, asking, table.rows[first].number)
    table.pass_over(table.rows[:first][-1:])
    table.header, table.rows = labels if len(labels) > 1 else {}, table.rows[first:]
    table.columns = columns_of(table.rows)
    return _a_card_a_row(table, asking, titled_rows)


def _a_card_a_row(table: Table, asking: list[int], titled: list[int]) -> list[Draft]:
    named = [column for column in table.named_for_cards(table.header) if column not in asking]
    worded = [column for column in (*named, *titled) if has_words(table.columns.get(column, ()))]
    key = next(iter(worded or named or titled), None)
    labels = [fold(table.header[column]) for column in asking if column in table.header]
    if key is not None and (len(asking) < FEW_QUESTIONS or len(set(labels)) < len(labels)):
        with_questions = [row for row in table.rows if _cells_in(row, asking)]
        if len({row.cells[key] for row in with_questions if key in row.cells}) < len(with_questions):
            line = next((row.number for row in table.rows if asking[1] in row.cells), table.rows[0].number)
            raise UnclearError(table_problems.two_question_columns(line, asking[0], asking[1]))
    table.leave_out({*asking, key}, asking[-1])
    drafts = []
    for row in table.rows:
        questions = [line for text in _cells_in(row, asking) for line in questions_in(Line(row.number, text))]
        drafts.append(Draft(None if key is None else table.title(row, key), questions))
    return table.gathered(enumerate(drafts))


def _a_card_a_column(table: Table, asking: list[int], titles: dict[int, str], rows: list[Row]) -> list[Draft]:
    table.columns = columns_of(rows)
    numbering = [column for column, lines in table.columns.items() if _are_numbering(line.text for line in lines)]
    table.leave_out({*asking, *numbering}, asking[-1])
    # A row with no question in it holds the titles of further cards.
    title_rows = {
        row.number
        for row in rows
        if len(texts := _cells_in(row, asking)) > 1 and all(could_be_title(Line(0, text)) for text in texts)
    }
    drafts = []
    for column in asking:
        drafts.append(Draft(table.title(Row(max(1, rows[0].number - 1), titles), column)))
        for cell in table.columns.get(column, ()):
            if cell.number in title_rows:
                drafts.append(Draft(title_in(cell)))
            else:
                drafts[-1].questions += questions_in(cell)
    drafts.sort(key=lambda draft: draft.line if draft.title or draft.questions else 0)
    return table.gathered((draft.title.text if draft.title else id(draft), draft) for draft in drafts)


def _a_card_a_cell(table: Table, asking: list[int], line: int) -> list[Draft]:
    """As in a sheet of cards to cut out. Any other grid of questions could be read across or down."""
    filled = [Line(row.number, text) for row in table.rows for text in _cells_in(row, asking)]
    if 2 * sum(len(cells.lines_in(cell)) > 1 for cell in filled) <= len(filled):
        raise UnclearError(table_problems.rows_or_columns(line))
    table.leave_out(set(asking), asking[-1])
    return [draft for cell in filled for draft in table.as_text([cell])]


def _cells_in(row: Row, columns: list[int]) -> list[str]:
    return [row.cells[column] for column in columns if column in row.cells]


def _are_mostly_spoken(texts: list[str]) -> bool:
    """Not merely one of them: a title may ask something too."""
    return 2 * sum(map(is_spoken, texts)) > len(texts)


def _are_numbering(labels: Iterable[str]) -> bool:
    return all(map(cells.is_numbering, labels))
