"""A game of KNOCK at one instant."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from referee.games.knock.rules.events import Counted, Held, KnockedAhead, Noted
from referee.games.knock.rules.moves import Move, WentOut
from referee.games.knock.rules.position import Position
from referee.games.knock.rules.setup import Setup

Phase: TypeAlias = Literal["between", "playing", "counting", "over"]


@dataclass(frozen=True, slots=True)
class Round:
    moves: tuple[Move, ...]
    position: Position
    counts: tuple[Counted | None, ...]  # by seat
    chosen_counter: int | None = None
    ended: int | None = None  # when the last hand was counted
    knocked_ahead: tuple[KnockedAhead, ...] = ()

    def score(self, seat: int) -> int | None:
        """K10. None until that hand is counted."""
        count = self.counts[seat]
        return 0 if seat == self.position.out else count.points if count and count.done else None

    @property
    def followed(self) -> bool:
        """Whether the size of each hand is known: not if the table had to say who went out."""
        return not isinstance(self.moves[-1], WentOut)

    @property
    def counter(self) -> int | None:
        """Whose hand is being counted: by default, the next one clockwise from the player who went out."""
        out, players = self.position.out, len(self.counts)
        if out is None:
            return None
        seats = (self.chosen_counter, *((out + offset) % players for offset in range(1, players)))
        return next((seat for seat in seats if seat is not None and self.score(seat) is None), None)


@dataclass(frozen=True, slots=True)
class Board:
    """All that undo takes back."""

    rounds: tuple[Round, ...] = ()
    held: Held = field(default=Held(()))
    moments: tuple[Noted, ...] = ()
    refused: Noted | None = None  # an illegal play, until the game moves on


@dataclass(frozen=True, slots=True)
class State:
    setup: Setup = field(default=Setup())
    seed: int = 0
    board: Board = field(default=Board())
    history: tuple[Board, ...] = ()
    knock_tested: bool = False
    next_moment: int = 0

    @property
    def phase(self) -> Phase:
        rounds = self.board.rounds
        if rounds and rounds[-1].ended is None:
            return "playing" if rounds[-1].position.out is None else "counting"
        return "over" if len(rounds) == self.setup.rounds else "between"

    @property
    def round(self) -> Round:
        """The one being played or counted, or else the last."""
        return self.board.rounds[-1]

    @property
    def position(self) -> Position:
        return self.round.position

    def opening(self, index: int) -> Position:
        return Position.before_round(len(self.setup.players), index)

    @property
    def totals(self) -> tuple[int, ...]:
        seats = range(len(self.setup.players))
        return tuple(sum(each.score(seat) or 0 for each in self.board.rounds) for seat in seats)

    @property
    def ranks(self) -> tuple[int, ...]:
        """K11 and K12: the lowest total is first, and equal totals share a rank."""
        totals = self.totals
        return tuple(1 + sum(other < total for other in totals) for total in totals)
