"""What happens in a game of KNOCK. Each event carries its outcome, so a later rule cannot rewrite it.

Recorded games store these by class and field name: add fields with defaults, and never rename one.
"""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from referee.core.events import Call
from referee.core.text import Text
from referee.games.knock.rules.cards import Card, Suit
from referee.games.knock.rules.moves import Move
from referee.games.knock.rules.setup import Setup

Status: TypeAlias = Literal["called", "doubtful", "upheld", "overturned", "added"]
AnnouncementKind: TypeAlias = Literal["card", "suit", "draw", "pass", "done", "yes", "no", "name", "knock", "knock_key"]


@dataclass(frozen=True, slots=True)
class Announcement:
    """One thing that a player says or taps, or a knock."""

    kind: AnnouncementKind
    start: int
    end: int
    cards: tuple[Card, ...] = ()  # what the card may be, the likeliest first
    suit: Suit | None = None
    seat: int | None = None  # who acts, if that is known; for a name, whose it is
    sure: bool = True
    confidence: float = 1.0
    heard: str = ""  # empty for a tap

    @property
    def is_knock(self) -> bool:
        return self.kind in ("knock", "knock_key")


@dataclass(frozen=True, slots=True)
class Started:
    setup: Setup
    seed: int


@dataclass(frozen=True, slots=True)
class KnockTested:
    """The microphone has let a knock through, so from now on hearing none means something."""

    at: int


@dataclass(frozen=True, slots=True)
class KnockedAhead:
    """The knock's key was pressed before the card. It serves the first of these players to play, until they move."""

    at: int
    seats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """Undo comes back to here."""


@dataclass(frozen=True, slots=True)
class Undone:
    at: int


@dataclass(frozen=True, slots=True)
class Entered:
    """The round's moves from number `first` on are now these: new ones at the end, or a correction."""

    round: int
    first: int
    moves: tuple[Move, ...]
    keeps_counts: bool = False  # of the other hands, if this changes who went out


@dataclass(frozen=True, slots=True)
class Held:
    """Announcements that wait for the table. `question` is about the first: was it made, or who made it (K16)?"""

    waiting: tuple[Announcement, ...]
    question: Literal["confirm", "who"] | None = None

    @property
    def moves(self) -> tuple[Announcement, ...]:
        return tuple(each for each in self.waiting if not each.is_knock)


@dataclass(frozen=True, slots=True)
class Counted:
    """What a player was left with, so far or in all. Points may be given with no cards."""

    at: int
    round: int
    seat: int
    cards: tuple[Card, ...]
    points: int
    done: bool
    said_until: int | None = None  # the end of the last card named, if the hand is done only for seeming full


@dataclass(frozen=True, slots=True)
class CounterChosen:
    seat: int


@dataclass(frozen=True, slots=True)
class Noted:
    """A moment that the table can dispute. The call's fault is `illegal`, `knock` (one was heard) or `no_knock`."""

    moment: int
    round: int
    seat: int
    call: Call
    status: Status
    rule: Text
    context_start: int
    card: Card | None = None  # the one that was refused
    rung: bool = False


@dataclass(frozen=True, slots=True)
class Reviewed:
    moment: int
    status: Status


EVENT_TYPES: tuple[type, ...] = (
    *(Started, KnockTested, KnockedAhead, Checkpoint, Undone, Entered, Held),
    *(Counted, CounterChosen, Noted, Reviewed),
)
