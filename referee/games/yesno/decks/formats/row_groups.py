"""A table with one column of questions: a card is a group of rows."""

from itertools import groupby

from referee.games.yesno.decks.formats import table_problems
from referee.games.yesno.decks.formats.cells import columns_of, has_words, questions_in
from referee.games.yesno.decks.formats.table import Table, UnclearError, asks
from referee.games.yesno.decks.parser import Draft, Line, is_spoken
from referee.languages.normalise import fold


def groups_of_rows(table: Table, asking: int) -> list[Draft]:
    if not table.header:
        _take_unnamed_header(table, asking)
    keys = _card_columns(table, asking)
    table.leave_out({asking, *keys}, asking)
    if not keys:
        return table.as_text(table.columns[asking])
    drafts: list[Draft] = []
    names: list[tuple[str, ...]] = []
    for row in table.rows:
        # An empty cell is the one above, as merged cells are.
        above = names[-1] if names else ("",) * len(keys)
        name = tuple(fold(row.cells.get(key, "")) or was for key, was in zip(keys, above, strict=True))
        opens = not names or name != above
        if opens:
            names.append(name)
            drafts.append(Draft(table.title(row, keys[0]) or (drafts[-1].title if drafts else None)))
        if has_words([cell := Line(row.number, row.cells.get(asking, ""))]) or "?" in cell.text:
            drafts[-1].questions += questions_in(cell)
        elif not opens:
            table.problems.append(table_problems.no_question(row.number))
    return table.gathered(zip(names, drafts, strict=True))


def _take_unnamed_header(table: Table, asking: int) -> None:
    """A full row just above the first question, which asks nothing and shares no cell with it."""
    first = next((index for index, row in enumerate(table.rows) if is_spoken(row.cells.get(asking, ""))), 0)
    row, below = table.rows[first - 1], table.rows[first]
    is_full = len(row.cells) > 1 and row.cells.keys() == below.cells.keys() and not asks(row.cells.values())
    if first == 1 or (first and len(table.rows[first - 2].cells) == 1):
        labels = [Line(row.number, text) for text in row.cells.values()]
        if is_full and all(has_words([each]) for each in labels) and not row.cells.items() & below.cells.items():
            table.header, table.rows = row.cells, table.rows[first:]
            table.columns = columns_of(table.rows)
            if not table.named_for_cards(table.header):
                table.problems.append(table_problems.taken_for_header(row.number))


def _card_columns(table: Table, asking: int) -> list[int]:
    """Those that tell one card from the next, the titles' first."""
    if named := [column for column in table.named_for_cards(table.header) if column != asking]:
        titles = [column for column in named if has_words(table.columns[column])][:1]
        return titles + [column for column in named if not has_words(table.columns[column])][:1]
    if len(table.header) > 1 and not any(column < asking for column in table.columns):
        return []
    others = {column: lines for column, lines in table.columns.items() if column != asking}
    questions = len(table.columns[asking])
    grouping = [column for column, lines in others.items() if _groups(lines, questions)]
    before = [column for column, lines in others.items() if column < asking and has_words(lines)]
    worded = [column for column in grouping if has_words(others[column])]
    # After the questions there may be answers, such as "oui".
    after = [column for column in worded if not all(is_spoken(line.text) for line in others[column])]
    found = [column for column in worded if column < asking] or after or before
    found = found or [column for column in grouping if column < asking and others[column][-1].text.isdigit()]
    if len({tuple(_run_starts(others[column])) for column in found}) > 1:
        raise UnclearError(table_problems.which_titles(table.rows[0].number, found[0], found[1]))
    return found[:1]


def _run_starts(column: list[Line]) -> list[int]:
    return [next(run).number for _, run in groupby(column, key=lambda line: fold(line.text))]


def _groups(column: list[Line], questions: int) -> bool:
    """Whether its values each stand once for several rows, as titles do and answers or levels seldom do."""
    runs = len(_run_starts(column))
    return 2 * (runs - 1) < questions and runs < questions and runs == len({fold(line.text) for line in column})
