"""A table under its header, and the steps that every layout takes from its cells to cards."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from referee.games.yesno.decks.formats import cells, table_problems
from referee.games.yesno.decks.formats.cells import Row, columns_of, has_words, title_in
from referee.games.yesno.decks.parser import FEW_QUESTIONS, MAX_QUESTIONS, Draft, Line, Problem, find_cards, lone_title

USUAL_QUESTIONS = 10

_HEADER_WITHIN = 30  # rows


class UnclearError(Exception):
    def __init__(self, problem: Problem) -> None:
        self.problem = problem


@dataclass(slots=True)
class Table:
    header: dict[int, str]  # empty if there is none
    rows: list[Row]
    columns: dict[int, list[Line]]
    one_card: bool
    problems: list[Problem] = field(default_factory=list)

    @classmethod
    def of(cls, rows: list[Row], one_card: bool) -> "Table":
        at = _header_index(rows)
        header, above, below = ({}, [], rows) if at is None else (rows[at].cells, rows[:at], rows[at + 1 :])
        body = [row for row in below if row.cells != header]  # a long table may repeat it
        table = cls(header, body, columns_of(body), one_card)
        table.pass_over(above)
        return table

    def pass_over(self, rows: list[Row]) -> None:
        self.problems += [table_problems.above_cards(row.number) for row in rows if asks(row.cells.values())]

    def named_for_cards(self, labels: dict[int, str]) -> dict[int, int]:
        """The rank of each such column's name, the surest first."""
        ranks = {column: cells.card_name_rank(label) for column, label in labels.items() if column in self.columns}
        named = {column: rank for column, rank in ranks.items() if rank is not None}
        return dict(sorted(named.items(), key=lambda item: item[1]))

    def title(self, row: Row, column: int) -> Line | None:
        text = row.cells.get(column)
        if text and "?" in text and column not in self.named_for_cards(self.header):
            self.problems.append(table_problems.taken_for_title(Line(row.number, text)))
        return title_in(Line(row.number, f"Carte {text}" if text.isdigit() else text)) if text else None

    def gathered(self, named: Iterable[tuple[object, Draft]]) -> list[Draft]:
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

    def as_text(self, column: list[Line]) -> list[Draft]:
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

    def leave_out(self, used: set[int] | set[int | None], last_asking: int) -> None:
        """Says so, unless the column's header shows that it holds something else."""
        for column, lines in self.columns.items():
            if column in used:
                continue
            stray = next((line for line in lines if "?" in line.text), None)
            if stray and column > last_asking and self._is_cut(column, last_asking):
                raise UnclearError(table_problems.shifted(stray.number, column))
            if stray or (column not in self.header and has_words(lines)):
                self.problems.append(table_problems.left_out(stray or lines[0], column))

    def _is_cut(self, column: int, asking: int) -> bool:
        """Whether a question ends in this column, as when its comma was taken for a separator."""
        unended = {line.number for line in self.columns.get(asking, ()) if "?" not in line.text}
        return any("?" in line.text and line.number in unended for line in self.columns[column])


def _header_index(rows: list[Row]) -> int | None:
    """The row that names a column of questions. A title above it may do so too, so the last before a question wins."""
    found = None
    for index, row in enumerate(rows[:_HEADER_WITHIN]):
        if asks(row.cells.values()):
            if found is not None or len(row.cells) > 1:
                break
        elif any(map(cells.names_questions, row.cells.values())) and (
            found is None or len(row.cells) >= len(rows[found].cells)
        ):
            is_title = len(row.cells) == 1 and not re.fullmatch(r"(?i)questions?\W*", "".join(row.cells.values()))
            found = found if is_title else index
    return found


def asks(texts: Iterable[str]) -> bool:
    return any("?" in text for text in texts)
