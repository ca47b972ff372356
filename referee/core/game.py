"""The protocol of a game. The table, the journal and the server know a game through this alone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, TypeAlias, TypeVar

from referee.core.clock import to_samples
from referee.core.events import Call, Expectation, Percept, Word
from referee.core.result import Result
from referee.core.text import Language, Text
from referee.core.thresholds import Thresholds

Event: TypeAlias = object  # a frozen dataclass of `events`, or one of a game's `event_types`
Json: TypeAlias = dict[str, Any]

State = TypeVar("State")
State_contra = TypeVar("State_contra", contravariant=True)

BEFORE_A_REPLAY = to_samples(0.3)
_AFTER_A_REPLAY = to_samples(0.6)
_LONGEST_CONTEXT = to_samples(20)


@dataclass(frozen=True, slots=True)
class Action:
    """A key, a tap or a buzzer.

    Every game takes `undo`, `uphold` and `overturn` (both with `moment`), and `missed` (a fault that the referee did
    not hear; `fault` and `position` are optional). Those made on a recorded game have `afterwards`, and those given
    by voice have `spoken`. The other names are the game's own.
    """

    name: str
    at: int
    seat: int | None = None
    details: Mapping[str, Any] = field(default_factory=dict)

    @property
    def settles_a_dispute(self) -> bool:
        """It is about what was recorded, and is no move in the play."""
        return self.name in ("uphold", "overturn") or (self.name == "missed" and "position" in self.details)


@dataclass(frozen=True, slots=True)
class Order:
    """What a player has told the referee by voice. It is never stored: the action that it stands for is."""

    name: str  # one of the language's orders, or `decide` with the id of a `choice`
    words: tuple[Word, ...]
    choice: str = ""

    @property
    def start(self) -> int:
        return self.words[0].start

    @property
    def end(self) -> int:
        return self.words[-1].end


@dataclass(frozen=True, slots=True)
class Ring:
    """Sound the referee's bell."""


Effect: TypeAlias = Ring  # what a game asks of whoever runs it, since its rules touch no device


@dataclass(frozen=True, slots=True)
class Moment:
    """Something that the table may dispute."""

    id: int
    call: Call
    status: Literal["called", "doubtful", "unpunished", "upheld", "overturned", "added"]
    who: str
    rule: Text
    question: str
    context_start: int  # where a replay should begin
    is_fault: bool = True  # False for something that a player had to do, and was heard doing
    fault_name: Text | None = None  # to show when no word was heard

    @property
    def replay_span(self) -> tuple[int, int]:
        """The call, with the question before it."""
        start = max(min(self.context_start, self.call.start), self.call.start - _LONGEST_CONTEXT)
        return max(0, start - BEFORE_A_REPLAY), self.call.end + _AFTER_A_REPLAY


@dataclass(frozen=True, slots=True)
class Chapter:
    """A card or a round. Audio and words outside the chapters are private, and are not kept."""

    title: str
    start: int
    end: int | None  # None while it is open
    reader: str = ""  # the players' names, in a game that tells their voices apart
    answerer: str = ""


class Umpire(Protocol[State_contra]):
    """Turns what is heard and pressed into events. It may be made afresh in the middle of a game."""

    def hear(self, state: State_contra, percept: Percept) -> Sequence[Event]: ...

    def act(self, state: State_contra, action: Action) -> Sequence[Event]:
        """Raises InputError, with the reason, for an action that is refused."""


@dataclass(frozen=True, slots=True)
class Rehearing:
    """How to judge one moment again: an umpire that hears the audio from `start`, and whose only events are calls."""

    start: int
    umpire: Callable[[Thresholds], Umpire[Any]]


class Game(Protocol[State]):
    """Rules with no audio, clock or disk. A state is immutable, and is the fold of `apply` over the events."""

    @property
    def name(self) -> str: ...

    @property
    def speech(self) -> str:
        """The code of the language that it is played in."""

    @property
    def title(self) -> Text: ...

    @property
    def event_types(self) -> tuple[type, ...]: ...

    @property
    def expectation(self) -> Expectation: ...

    @property
    def seat_actions(self) -> frozenset[str]:
        """What a phone may do, for its own seat."""

    @property
    def table_actions(self) -> frozenset[str]:
        """What a phone may do in the laptop's place, while its player leads the play. The umpire refuses the others."""

    def start(self, setup: Mapping[str, Any], seed: int) -> Event:
        """The first event, which carries the whole set-up. Raises InputError for a bad one."""

    def initial(self) -> State:
        """The state before the first event."""

    def apply(self, state: State, event: Event) -> State:
        """Events that do not concern the rules leave the state as it is."""

    def umpire(self, thresholds: Thresholds) -> Umpire[State]: ...

    def effects(self, event: Event) -> tuple[Effect, ...]:
        """What the referee does in the room as this event happens. Resuming or reviewing a game does none of it."""

    def players(self, state: State) -> tuple[str, ...]: ...

    def is_over(self, state: State) -> bool: ...

    def needs_phones(self, state: State) -> bool:
        """Whether it cannot be played without a phone at each seat."""

    def result(self, state: State) -> Result | None:
        """None if there is no score."""

    def view(self, state: State, language: Language, seat: int | None = None) -> Json:
        """What the laptop shows or, with `seat`, all that this player's phone may know.

        In a game that is played, its `actions` name those open to that screen, which offers no others.
        """

    def moments(self, state: State) -> tuple[Moment, ...]: ...

    def rehearing(self, state: State, moment: int) -> Rehearing | None:
        """For a second opinion on the moment with this id. None if it is not about words."""

    def chapters(self, state: State) -> tuple[Chapter, ...]: ...
