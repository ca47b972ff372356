"""The events that one percept or one action leads to, with the state that they leave. Undo takes them back together."""

from collections.abc import Sequence
from functools import reduce

from referee.core.events import Call
from referee.core.game import Event
from referee.core.text import Text
from referee.games.knock.rules.cards import Card
from referee.games.knock.rules.events import Checkpoint, Entered, Noted, Status
from referee.games.knock.rules.fold import apply
from referee.games.knock.rules.moves import Move
from referee.games.knock.rules.position import Position, step
from referee.games.knock.rules.state import State


class Rulings:
    def __init__(self, state: State, now: int) -> None:
        self.state = state
        self.now = now
        self.events: list[Event] = []

    @property
    def round_index(self) -> int:
        return len(self.state.board.rounds) - 1

    @property
    def seed(self) -> str:
        """For a shuffle at this point of the game."""
        state = self.state
        moves = len(state.round.moves) if state.phase == "playing" else 0
        return f"{state.seed}/{len(state.board.rounds)}/{moves}"

    def add(self, event: Event) -> None:
        for each in (event,) if self.events else (Checkpoint(), event):
            self.events.append(each)
            self.state = apply(self.state, each)

    def open_round(self, move: Move) -> None:
        self.add(Entered(self.round_index + 1, 0, (move,)))

    def enter(self, *moves: Move) -> None:
        self.rewrite(len(self.state.round.moves), moves)

    def rewrite(self, first: int, moves: Sequence[Move], keeps_counts: bool = False) -> None:
        self.add(Entered(self.round_index, first, tuple(moves), keeps_counts))

    def position_before(self, entry: int) -> Position:
        return reduce(step, self.state.round.moves[:entry], self.state.opening(self.round_index))

    def note(
        self,
        seat: int,
        call: Call,
        status: Status,
        rule: Text,
        context_start: int,
        card: Card | None = None,
        round_index: int | None = None,
    ) -> int:
        """Returns the moment's id. A card that is refused for sure rings the bell."""
        moment, index = self.state.next_moment, self.round_index if round_index is None else round_index
        rung = card is not None and status == "called"
        self.add(Noted(moment, index, seat, call, status, rule, max(0, context_start), card, rung))
        return moment
