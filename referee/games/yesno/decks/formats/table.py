"""Finds the cards in a table: each may be a group of rows, a row, a column or a cell. It never guesses in silence."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby

from referee.games.yesno.decks.formats import cells, table_problems
from referee.games.yesno.decks.formats.cells import Row, columns_of, has_words, questions_in, title_in
from referee.games.yesno.decks.parser import (
    FEW_QUESTIONS,
    MAX_QUESTIONS,
    Draft,
    Line,
    Parsed,
    Problem,
    could_be_title,
    find_cards,
    is_spoken,
    lone_title,
)
from referee.languages.normalise import fold

USUAL_QUESTIONS = 10

_HEADER_WITHIN = 30  # rows


class _UnclearError(Exception):
    def __init__(self, problem: Problem) -> None:
        self.problem = problem


def table_cards(rows: list[Row], *, one_card: bool = False) -> Parsed:
    rows = [row for row in rows if row.cells]
    if not rows:
        return [], []
    table = _Table.of(rows, one_card)
    try:
        return table.cards(), table.problems
    except _UnclearError as unclear:
        return [], [unclear.problem]


@dataclass(slots=True)
class _Table:
    header: dict[int, str]  # empty if there is none
    rows: list[Row]
    columns: dict[int, list[Line]]
    one_card: bool
    problems: list[Problem] = field(default_factory=list)

    @classmethod
    def of(cls, rows: list[Row], one_card: bool) -> "_Table":
        at = _header_index(rows)
        header, above, below = ({}, [], rows) if at is None else (rows[at].cells, rows[:at], rows[at + 1 :])
        body = [row for row in below if row.cells != header]  # a long table may repeat it
        lost = [table_problems.above_header(row.number) for row in above if _asks(row.cells.values())]
        return cls(header, body, columns_of(body), one_card, lost)

    def cards(self) -> list[Draft]:
        if not self.rows:
            return []
        asking = self._question_columns()
        if len(asking) == 1:
            return self._groups_of_rows(asking[0])
        spoken = (index for index, row in enumerate(self.rows) if any(map(is_spoken, _cells_in(row, asking))))
        first = 0 if self.header else next(spoken)
        labels = self.header or (self.rows[first - 1].cells if first else {})
        above = [labels[column] for column in asking if column in labels]
        beside = {
            column: lines
            for column, lines in columns_of(self.rows[first:]).items()
            if column not in asking and (column < asking[0] or column in self._named_for_cards(labels))
        }
        if not beside and len(above) < 2:  # the titles may come last
            beside = {
                column: lines for column, lines in self.columns.items() if column > asking[-1] and has_words(lines)
            }
        titled_rows = [column for column, lines in beside.items() if not _are_numbering(line.text for line in lines)]
        if len(above) > 1 and not _are_numbering(above) and not any(map(cells.names_questions, above)):
            if not titled_rows:
                return self._a_card_a_column(asking, labels, self.rows[first:])
            if not self._named_for_cards(labels).keys() & titled_rows:
                raise _UnclearError(table_problems.rows_or_columns(self.rows[first].number))
        elif not beside and len(above) < 2 and len(self.rows) > first + 1:
            return self._a_card_a_cell(asking, self.rows[first].number)
        self.header, self.rows = labels if len(labels) > 1 else {}, self.rows[first:]
        self.columns = columns_of(self.rows)
        return self._a_card_a_row(asking, titled_rows)

    def _question_columns(self) -> list[int]:
        worded = {column: lines for column, lines in self.columns.items() if has_words(lines)}
        if named := [column for column in worded if cells.names_questions(self.header.get(column, ""))]:
            return named
        if len(worded) == 1 and not self.header:
            return list(worded)
        # Titles and headers stand among the questions, so a third is enough.
        marked = [
            column for column, lines in worded.items() if 3 * sum("?" in line.text for line in lines) > len(lines)
        ]
        spoken = [
            column for column, lines in worded.items() if 2 * sum(is_spoken(line.text) for line in lines) > len(lines)
        ]
        found = marked or spoken
        if not any(is_spoken(line.text) for column in found for line in worded[column]):
            raise _UnclearError(table_problems.no_question_column(self.rows[0].number))
        # Among several questions a card, one may well be "Raconte."
        return sorted({*found, *(column for column in spoken if column > found[0])}) if len(found) > 1 else found

    def _named_for_cards(self, labels: dict[int, str]) -> dict[int, int]:
        """The rank of each such column's name, the surest first."""
        ranks = {column: cells.card_name_rank(label) for column, label in labels.items() if column in self.columns}
        named = {column: rank for column, rank in ranks.items() if rank is not None}
        return dict(sorted(named.items(), key=lambda item: item[1]))

    def _groups_of_rows(self, asking: int) -> list[Draft]:
        if not self.header:
            self._take_unnamed_header(asking)
        keys = self._card_columns(asking)
        self._leave_out({asking, *keys}, asking)
        if not keys:
            return self._as_text(self.columns[asking])
        drafts: list[Draft] = []
        names: list[tuple[str, ...]] = []
        for row in self.rows:
            # An empty cell is the one above, as merged cells are.
            above = names[-1] if names else ("",) * len(keys)
            name = tuple(fold(row.cells.get(key, "")) or was for key, was in zip(keys, above, strict=True))
            opens = not names or name != above
            if opens:
                names.append(name)
                drafts.append(Draft(self._title(row, keys[0]) or (drafts[-1].title if drafts else None)))
            if has_words([cell := Line(row.number, row.cells.get(asking, ""))]) or "?" in cell.text:
                drafts[-1].questions += questions_in(cell)
            elif not opens:
                self.problems.append(table_problems.no_question(row.number))
        return self._gathered(zip(names, drafts, strict=True))

    def _take_unnamed_header(self, asking: int) -> None:
        """A full row just above the first question, which asks nothing and shares no cell with it."""
        first = next((index for index, row in enumerate(self.rows) if is_spoken(row.cells.get(asking, ""))), 0)
        row, below = self.rows[first - 1], self.rows[first]
        is_full = len(row.cells) > 1 and row.cells.keys() == below.cells.keys()
        if first == 1 or (first and len(self.rows[first - 2].cells) == 1):
            labels = [Line(row.number, text) for text in row.cells.values()]
            if is_full and all(has_words([each]) for each in labels) and not row.cells.items() & below.cells.items():
                self.header, self.rows = row.cells, self.rows[first:]
                self.columns = columns_of(self.rows)
                if not self._named_for_cards(self.header):
                    self.problems.append(table_problems.taken_for_header(row.number))

    def _title(self, row: Row, column: int) -> Line | None:
        text = row.cells.get(column)
        return title_in(Line(row.number, f"Carte {text}" if text.isdigit() else text)) if text else None

    def _card_columns(self, asking: int) -> list[int]:
        """Those that tell one card from the next, the titles' first."""
        if named := [column for column in self._named_for_cards(self.header) if column != asking]:
            titles = [column for column in named if has_words(self.columns[column])][:1]
            return titles + [column for column in named if not has_words(self.columns[column])][:1]
        if len(self.header) > 1 and not any(column < asking for column in self.columns):
            return []
        others = {column: lines for column, lines in self.columns.items() if column != asking}
        questions = len(self.columns[asking])
        grouping = [column for column, lines in others.items() if _groups(lines, questions)]
        before = [column for column, lines in others.items() if column < asking and has_words(lines)]
        worded = [column for column in grouping if has_words(others[column])]
        found = [column for column in worded if column < asking] or worded or before
        found = found or [column for column in grouping if column < asking and others[column][-1].text.isdigit()]
        if len({tuple(_run_starts(others[column])) for column in found}) > 1:
            raise _UnclearError(table_problems.which_titles(self.rows[0].number, found[0], found[1]))
        return found[:1]

    def _gathered(self, named: Iterable[tuple[object, Draft]]) -> list[Draft]:
        """Rows that bear one title make one card wherever they are, unless each group is a card by itself."""
        drafts: list[Draft] = []
        latest: dict[object, tuple[Draft, int]] = {}
        for name, draft in named:
            earlier, longest = latest.get(name, (None, 0))
            if not draft.questions:
                self.problems += [lone_title(draft.line)] if draft.title else []
            elif earlier and min(longest, len(draft.questions)) < FEW_QUESTIONS:
                earlier.questions += draft.questions
            else:
                drafts.append(draft)
                latest[name] = draft, len(draft.questions)
        return drafts

    def _as_text(self, column: list[Line]) -> list[Draft]:
        lines = [line for cell in column for line in cells.lines_in(cell)]
        found, problems = find_cards(lines, one_card=self.one_card)
        self.problems += problems
        drafts = []
        for draft in found:
            if len(draft.questions) <= MAX_QUESTIONS or self.one_card:
                drafts.append(draft)
                continue
            self.problems.append(table_problems.dealt(draft.line, USUAL_QUESTIONS))
            for start in range(0, len(draft.questions), USUAL_QUESTIONS):
                drafts.append(Draft(draft.title, draft.questions[start : start + USUAL_QUESTIONS]))
        return drafts

    def _a_card_a_row(self, asking: list[int], titled: list[int]) -> list[Draft]:
        named = [column for column in self._named_for_cards(self.header) if column not in asking]
        worded = [column for column in (*named, *titled) if has_words(self.columns[column])]
        key = next(iter(worded or named or titled), None)
        labels = [fold(self.header[column]) for column in asking if column in self.header]
        if key is not None and (len(asking) < FEW_QUESTIONS or len(set(labels)) < len(labels)):
            with_questions = [row for row in self.rows if _cells_in(row, asking)]
            if len({row.cells[key] for row in with_questions if key in row.cells}) < len(with_questions):
                line = next((row.number for row in self.rows if asking[1] in row.cells), self.rows[0].number)
                raise _UnclearError(table_problems.two_question_columns(line, asking[0], asking[1]))
        self._leave_out({*asking, key}, asking[-1])
        drafts = []
        for row in self.rows:
            questions = [line for text in _cells_in(row, asking) for line in questions_in(Line(row.number, text))]
            drafts.append(Draft(None if key is None else self._title(row, key), questions))
        return self._gathered(enumerate(drafts))

    def _a_card_a_column(self, asking: list[int], titles: dict[int, str], rows: list[Row]) -> list[Draft]:
        self.columns = columns_of(rows)
        numbering = [column for column, lines in self.columns.items() if _are_numbering(line.text for line in lines)]
        self._leave_out({*asking, *numbering}, asking[-1])
        # A row with no question in it holds the titles of further cards.
        title_rows = {
            row.number
            for row in rows
            if len(texts := _cells_in(row, asking)) > 1 and all(could_be_title(Line(0, text)) for text in texts)
        }
        drafts = []
        for column in asking:
            drafts.append(Draft(self._title(Row(max(1, rows[0].number - 1), titles), column)))
            for cell in self.columns.get(column, ()):
                if cell.number in title_rows:
                    drafts.append(Draft(title_in(cell)))
                else:
                    drafts[-1].questions += questions_in(cell)
        drafts.sort(key=lambda draft: draft.line if draft.title or draft.questions else 0)
        return self._gathered((draft.title.text if draft.title else id(draft), draft) for draft in drafts)

    def _a_card_a_cell(self, asking: list[int], line: int) -> list[Draft]:
        """As in a sheet of cards to cut out. Any other grid of questions could be read across or down."""
        filled = [Line(row.number, text) for row in self.rows for text in _cells_in(row, asking)]
        if 2 * sum(len(cells.lines_in(cell)) > 1 for cell in filled) <= len(filled):
            raise _UnclearError(table_problems.rows_or_columns(line))
        self._leave_out(set(asking), asking[-1])
        return [draft for cell in filled for draft in self._as_text([cell])]

    def _leave_out(self, used: set[int] | set[int | None], last_asking: int) -> None:
        """Says so, unless the column's header shows that it holds something else."""
        for column, lines in self.columns.items():
            if column in used:
                continue
            stray = next((line for line in lines if "?" in line.text), None)
            if stray and column > last_asking and self._is_cut(column, last_asking):
                raise _UnclearError(table_problems.shifted(stray.number, column))
            if stray or (column not in self.header and has_words(lines)):
                self.problems.append(table_problems.left_out(stray or lines[0], column))

    def _is_cut(self, column: int, asking: int) -> bool:
        """Whether a question ends in this column, as when its comma was taken for a separator."""
        unended = {line.number for line in self.columns[asking] if "?" not in line.text}
        return any("?" in line.text and line.number in unended for line in self.columns[column])


def _header_index(rows: list[Row]) -> int | None:
    """The row that names a column of questions. A title above it may do so too, so the last before a question wins."""
    found = None
    for index, row in enumerate(rows[:_HEADER_WITHIN]):
        if _asks(row.cells.values()):
            if found is not None or len(row.cells) > 1:
                break
        elif any(map(cells.names_questions, row.cells.values())) and (
            found is None or len(row.cells) >= len(rows[found].cells)
        ):
            is_title = len(row.cells) == 1 and not re.fullmatch(r"(?i)questions?\W*", "".join(row.cells.values()))
            found = found if is_title else index
    return found


def _asks(texts: Iterable[str]) -> bool:
    return any("?" in text for text in texts)


def _cells_in(row: Row, columns: list[int]) -> list[str]:
    return [row.cells[column] for column in columns if column in row.cells]


def _are_numbering(labels: Iterable[str]) -> bool:
    return all(map(cells.is_numbering, labels))


def _run_starts(column: list[Line]) -> list[int]:
    return [next(run).number for _, run in groupby(column, key=lambda line: fold(line.text))]


def _groups(column: list[Line], questions: int) -> bool:
    """Whether its values each stand once for several rows, as titles do and answers or levels seldom do."""
    runs = len(_run_starts(column))
    return 2 * (runs - 1) < questions and runs < questions and runs == len({fold(line.text) for line in column})
