"""Who says what in a generated game, and after what gap. Three players each read one card to the player before them."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from bench.games.casts import Speaker, cast

_FAULT_SHARE = 0.55
_CUT_IN_SHARE = 0.2  # of the faults
_BELL_AFTER_A_FAULT = 0.5
_TALK = ("improvised", "report", "protest", "prompt", "lone", "aside")
_LONGEST_GAPS_S = (0.25, 0.6, 1.1)  # a quick table, an easy one and a slow one
_BETWEEN_CARDS_S = (4.0, 7.0)


@dataclass(frozen=True)
class Line:
    seat: int | None  # None for the bell
    kind: str  # "question", "bell", or a list of texts.toml
    text: str
    gap_s: float  # a negative one overlaps the line before


@dataclass(frozen=True)
class Script:
    name: str
    alike: bool
    in_a_room: bool
    players: list[Speaker]
    cards: list[list[Line]]  # by the seat of the reader


def script_of(group: str, number: int) -> Script:
    """Any four numbers in a row give like and unlike voices, near and through a room."""
    name, alike = f"{group}-{number:02}", number % 2 == 1
    chance = random.Random(name)
    players = cast(group, alike, chance)
    longest_gap_s = chance.choice(_LONGEST_GAPS_S)
    cards = [list(_Card(players, reader, longest_gap_s, chance).lines()) for reader in range(len(players))]
    return Script(name, alike, number % 4 >= 2, players, cards)


def answerer_of(reader: int) -> int:
    return (reader - 1) % 3


class _Card:
    def __init__(self, players: list[Speaker], reader: int, longest_gap_s: float, chance: random.Random) -> None:
        self._players, self._chance, self._longest_gap_s = players, chance, longest_gap_s
        self._reader, self._answerer, self._onlooker = reader, answerer_of(reader), (reader + 1) % 3
        harmless = players[self._answerer].lines["harmless"]
        self._harmless = chance.sample(harmless, len(harmless))  # none twice, which would be a fault

    def lines(self) -> Iterator[Line]:
        chance, questions = self._chance, self._players[self._reader].card
        faulty = chance.randrange(len(questions)) if chance.random() < _FAULT_SHARE else None
        asked = len(questions) if faulty is None else faulty + 1
        talk = {chance.randrange(asked): kind for kind in chance.sample(_TALK, chance.choice([1, 1, 2]))}
        yield Line(None, "bell", "", chance.uniform(*_BETWEEN_CARDS_S) if self._reader else 1.0)
        for number, question in enumerate(questions[:asked]):
            yield Line(self._reader, "question", question, self._gap() + 0.1)
            yield from self._answer(talk.get(number), number == faulty)
        if faulty is not None:
            if chance.random() < _BELL_AFTER_A_FAULT:
                yield Line(None, "bell", "", chance.uniform(0.4, 1.5))
            yield self._line(chance.choice([self._reader, self._onlooker]), "teasing", 0.3)
            yield self._line(self._answerer, "regret")
        elif chance.random() < 0.5:
            yield self._line(chance.randrange(3), "between", 1.5)

    def _answer(self, talk: str | None, faulty: bool) -> Iterator[Line]:
        if talk in ("prompt", "lone"):
            yield self._line(self._onlooker, talk)
        elif talk == "aside":
            yield self._line(self._onlooker, "request")
            yield self._line(self._reader, "aside")
        elif talk == "improvised":
            yield self._harmless_answer()
            yield self._line(self._reader, talk)
        if faulty:
            cuts_in = talk is None and self._chance.random() < _CUT_IN_SHARE
            fault = self._line(self._answerer, self._chance.choice(["oui", "non"]))
            yield Line(fault.seat, fault.kind, fault.text, -self._chance.uniform(0.05, 0.3)) if cuts_in else fault
            return
        yield self._harmless_answer()
        if talk in ("report", "protest"):
            yield self._line(self._onlooker, "report")
        if talk == "protest":
            yield self._line(self._answerer, talk)

    def _harmless_answer(self) -> Line:
        return Line(self._answerer, "harmless", self._harmless.pop(), self._gap())

    def _line(self, seat: int, kind: str, later_s: float = 0.0) -> Line:
        return Line(seat, kind, self._chance.choice(self._players[seat].lines[kind]), self._gap() + later_s)

    def _gap(self) -> float:
        return self._chance.uniform(0.05, self._longest_gap_s)
