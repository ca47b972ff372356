"""Cards as the editor holds them, written as a deck's text. The text is read back, so nothing changes unannounced."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from referee.core.text import USUAL_SPEECH, Text
from referee.games.yesno.decks import parser
from referee.games.yesno.decks.check import warnings_for
from referee.games.yesno.decks.deck import Card
from referee.games.yesno.decks.levels import level_line
from referee.games.yesno.decks.parser import Problem, error, warning
from referee.languages.spelling import Spelling


@dataclass(frozen=True, slots=True)
class Remark:
    """A problem, by where the editor shows it: both count from 0."""

    card: int | None  # None for the whole deck
    question: int | None  # None for the title, or the whole card
    text: Text
    is_error: bool


class DeckText:
    """Empty questions and empty cards are left out, but still count in a remark's place."""

    def __init__(self, cards: Sequence[Card], level: str | None = None, speech: str = USUAL_SPEECH) -> None:
        language = [] if speech == USUAL_SPEECH else [f"language: {speech}"]
        self._lines = [f"format: {parser.FORMAT}", *language, *([level_line(level, speech)] if level else [])]
        self._places: dict[int, tuple[int, int | None]] = {}
        for index, card in enumerate(cards):
            title, questions = _tidy(card.title), [_tidy(question) for question in card.questions]
            if title or any(questions):
                self._lines.append("")
                self._add(f"# {title}".strip(), index, None)
                for number, question in enumerate(questions):
                    if question:
                        self._add(question, index, number)
        text = "\n".join(self._lines) + "\n"
        self.data = text.encode()
        self._drafts, self._problems = parser.parse(text)

    def errors(self) -> list[Remark]:
        """What stops it from being saved."""
        return [remark for remark in self._misreadings() if remark.is_error]

    def remarks(self, spelling: Spelling) -> list[Remark]:
        """The errors and the checker's warnings."""
        drafts = self._drafts[: parser.MAX_CARDS] if len(self.data) <= parser.MAX_BYTES else []
        return self._misreadings() + [self._placed(each) for each in warnings_for(drafts, spelling, self._card_at)]

    def _add(self, line: str, card: int, question: int | None) -> None:
        self._lines.append(line)
        self._places[len(self._lines)] = card, question

    def _misreadings(self) -> list[Remark]:
        problems = [problem for problem in self._problems if problem.is_error]
        if len(self.data) > parser.MAX_BYTES:
            limit = parser.MAX_BYTES // 1000
            problems.append(
                error(1, f"ce paquet dépasse {limit} ko. Divisez-le.", f"this deck is over {limit} kB. Split it.")
            )
        if self._drafts:
            problems += self._changed_lines()
        return [self._placed(problem) for problem in problems]

    def _changed_lines(self) -> Iterator[Problem]:
        read = {line.number: line.text for draft in self._drafts for line in draft.questions}
        titles = {draft.title.number: draft.title.text for draft in self._drafts if draft.title}
        for number, (_, question) in self._places.items():
            typed = self._lines[number - 1]
            if question is not None:
                kept = read.get(number)
            elif number + 1 in self._places:
                typed, kept = typed[2:], titles.get(number, typed[2:])  # if it is lost, its questions say why
            else:
                yield error(
                    number,
                    "cette carte n'a pas de question. Écrivez-en une, ou supprimez-la.",
                    "this card has no question. Write one, or delete it.",
                )
                continue
            if kept is None:
                yield error(
                    number,
                    "cette ligne ne serait pas lue comme une question. Commencez-la par un mot, et finissez par « ? ».",
                    'this line would not be read as a question. Begin it with a word, and end it with "?".',
                )
            elif kept != typed:
                yield warning(number, f"cette ligne deviendra « {kept} ».", f'this line will become "{kept}".')

    def _placed(self, problem: Problem) -> Remark:
        card, question = self._places.get(problem.line, (None, None))
        return Remark(card, question, problem.text, problem.is_error)

    def _card_at(self, line: int) -> Text:
        number = self._places[line][0] + 1
        return Text(f"de la carte {number}", f"on card {number}")


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", parser.tidy(text))
