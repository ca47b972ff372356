"""The figures of a player, in one game or in several. Times are in seconds."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from referee.core.game import Json
from referee.core.text import USUAL_SPEECH, Text
from referee.languages.normalise import fold

FAULT_KINDS = {
    "oui": Text("« oui »", "“oui”"),
    "non": Text("« non »", "“non”"),
    "si": Text("« si »", "“si”"),
    "yes": Text("« yes »", "“yes”"),
    "no": Text("« no »", "“no”"),
    "repeat": Text("répétition", "repeat"),
    "timeout": Text("trop lent", "too slow"),
    "refusal": Text("refus", "refusal"),
    "nod": Text("signe de tête", "nod"),
    "word": Text("mot interdit", "banned word"),
    "missed": Text("autre faute", "other fault"),
}
_FAVOURITES = 5


class Fault(NamedTuple):
    moment: int
    kind: str
    heard: str
    question: str
    start: float  # of the clip to listen to
    end: float


@dataclass(frozen=True, slots=True)
class Performance:
    """One player in one game."""

    seat: int
    name: str
    team: str
    cards: int
    survived: int
    longest_run: int  # of questions answered with no fault
    timed_answers: int
    seconds_waited: float  # before those answers, in all
    answers: dict[str, int]  # how often each was given
    faults: Sequence[Fault]
    solo_run: int | None = None  # the score of a game alone


@dataclass(frozen=True, slots=True)
class GameResults:
    id: str
    started: str
    group: str  # the name of the list that the players came from
    players: Sequence[Performance]  # those who finished a card
    speech: str = USUAL_SPEECH


@dataclass(frozen=True, slots=True)
class Totals:
    name: str
    games: int
    cards: int
    survived: int
    longest_run: int
    timed_answers: int
    seconds_to_answer: float | None  # on average
    faults: dict[str, int]  # by kind
    favourites: list[tuple[str, int]]  # the answers given most, and more than once

    def as_json(self) -> Json:
        return {
            "name": self.name,
            "games": self.games,
            "cards": self.cards,
            "survived": self.survived,
            "faults": self.faults,
            "seconds_to_answer": self.seconds_to_answer,
            "longest_run": self.longest_run,
            "favourites": [{"answer": answer, "times": times} for answer, times in self.favourites],
        }


def totals_of(played: Sequence[Performance]) -> Totals:
    """Under the name as it was last written."""
    answers: Counter[str] = Counter()
    for each in played:
        answers.update(each.answers)
    faults = Counter(fault.kind for each in played for fault in each.faults)
    timed = sum(each.timed_answers for each in played)
    return Totals(
        name=played[-1].name,
        games=len(played),
        cards=sum(each.cards for each in played),
        survived=sum(each.survived for each in played),
        longest_run=max(each.longest_run for each in played),
        timed_answers=timed,
        seconds_to_answer=round(sum(each.seconds_waited for each in played) / timed, 2) if timed else None,
        faults={kind: faults[kind] for kind in FAULT_KINDS if kind in faults},
        favourites=[(answer, times) for answer, times in answers.most_common(_FAVOURITES) if times > 1],
    )


def totals_by_name(games: Iterable[GameResults]) -> list[Totals]:
    """In alphabetical order. As at the table, capitals do not make another name."""
    played: dict[str, list[Performance]] = {}
    for game in games:
        for player in game.players:
            played.setdefault(player.name.casefold(), []).append(player)
    return [totals_of(played[name]) for name in sorted(played, key=fold)]
