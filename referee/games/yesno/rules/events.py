"""What happens in a game of Ni oui ni non. Each event carries its outcome, so a later rule cannot rewrite it.

Recorded games store these by class and field name: add fields with defaults, and never rename one.
"""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from referee.core.events import Call
from referee.games.yesno.decks.deck import Card, Deck
from referee.games.yesno.follow.speakers.known_voices import Timbres, Voiceprint
from referee.games.yesno.judge.findings import Answered, Asking, CardFinished, Misreading, Waiting
from referee.games.yesno.rules.classroom import Classroom
from referee.games.yesno.rules.house_rules import HouseRules
from referee.games.yesno.rules.setup import Player, Setup

Status: TypeAlias = Literal["called", "doubtful", "unpunished", "upheld", "overturned", "added"]
RulingKind: TypeAlias = Literal["fault", "survived", "mistake", "passed", "placed", "resumed", "overturned"]


@dataclass(frozen=True, slots=True)
class Move:
    """Under the travel rule, a square is a number of cards held. In a team, the seat's mates move with it."""

    seat: int
    origin: int
    target: int


@dataclass(frozen=True, slots=True)
class Started:
    setup: Setup
    piles: tuple[Deck, ...]  # shuffled, each from the top down
    seed: int
    voices: tuple[Timbres, ...] = ()  # by seat, from a calibration
    voiceprints: tuple[Voiceprint, ...] = field(default=(), repr=False, compare=False, metadata={"stored": False})


@dataclass(frozen=True, slots=True)
class DeckChosen:
    deck: str


@dataclass(frozen=True, slots=True)
class AnswererChosen:
    seat: int


@dataclass(frozen=True, slots=True)
class CardDeclined:
    """The card on offer goes under its deck unread."""

    deck: str
    undoable: bool = False  # as every spoken order is


@dataclass(frozen=True, slots=True)
class ReadingHeard:
    """Questions and answers that no bell announced. The table is asked whether they are a card (N29)."""

    start: int
    end: int


@dataclass(frozen=True, slots=True)
class CardOpened:
    id: int
    at: int
    deck: str | None
    text: Card | None  # None for one of the players' own cards
    reader: int | None  # None when no player has that part
    answerer: int
    rights: tuple[int, ...]  # who may ring, from the reader's left round to the reader
    aloud: bool = False  # the referee's voice reads it
    pawns: tuple[int, ...] = ()  # by seat, in a class

    @property
    def turn(self) -> int:
        """The seat whose turn it is: to read or, in a class and where the players do not read, to answer."""
        return self.answerer if self.reader is None or self.pawns else self.reader


@dataclass(frozen=True, slots=True)
class Noted:
    """A call becomes a moment that the table can dispute."""

    moment: int
    card: int
    call: Call
    status: Status
    answerer: int
    question: int
    question_text: str
    context_start: int
    rung: bool = False
    late: bool = False  # decided too long after the word for a bell to make sense
    void: bool = False  # provoked by a misread question (N11)
    redeems: int | None = None  # the seat whose mistaken ring this nod makes right, for as long as it stands


@dataclass(frozen=True, slots=True)
class Pressed:
    seat: int | None  # None is the real bell, which names nobody
    at: int


@dataclass(frozen=True, slots=True)
class RaceOpened:
    """A fault is called and several players may ring for it."""

    moment: int
    until: int


@dataclass(frozen=True, slots=True)
class Asked:
    """The card waits for the table.

    `fault`: was `ringer` right to ring? `who`: who rang, for `moment` or, with none, by mistake? `survived`: did the
    answerer really get through?
    """

    kind: Literal["fault", "who", "survived"]
    at: int
    moment: int | None = None
    ringer: int | None = None
    deaf: bool = False  # the referee could not hear


@dataclass(frozen=True, slots=True)
class Resumed:
    """A race or a question to the table is dropped, and the reading goes on."""

    at: int


@dataclass(frozen=True, slots=True)
class Ruled:
    """A ruling on a card that has ended takes the place of the one that ended it."""

    kind: RulingKind
    rule: str
    at: int
    moves: tuple[Move, ...] = ()
    card: int | None = None
    seat: int | None = None  # who won the card, rang by mistake or was put right
    moment: int | None = None


@dataclass(frozen=True, slots=True)
class Reviewed:
    """The table's word on a moment, where no pawn has to move."""

    moment: int
    status: Status


@dataclass(frozen=True, slots=True)
class VoicesAlike:
    """The referee cannot tell these two players apart. It says so once, during this card."""

    card: int
    seats: tuple[int, int]


@dataclass(frozen=True, slots=True)
class RotaChanged:
    """In a class, a player is skipped, leaves or comes back, or the game is stopped short."""

    kind: Literal["skipped", "absent", "present", "stopped"]
    seat: int  # for a stop, whoever was to answer
    with_card: bool = False  # the open card was passed for it, and one undo takes both back


@dataclass(frozen=True, slots=True)
class Undone:
    """Takes back the last ruling or the opening of a card."""

    at: int


EVENT_TYPES: tuple[type, ...] = (
    *(Started, DeckChosen, AnswererChosen, CardDeclined, ReadingHeard, CardOpened),
    *(Noted, Pressed, RaceOpened, Asked, Resumed, Ruled, Reviewed, RotaChanged, Undone, VoicesAlike),
    *(Asking, Waiting, Answered, Misreading, CardFinished),
    *(Setup, Player, Classroom, HouseRules, Deck, Card, Move),
)
