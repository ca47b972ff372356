"""The entries of a round, in the order they happened. Each says who acted and with what outcome.

Recorded games store these by class and field name: add fields with defaults, and never rename one.
"""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from referee.games.knock.rules.cards import Card, Suit

DrawKind: TypeAlias = Literal["one", "debt", "penalty"]
KnockOutcome: TypeAlias = Literal["made", "forgotten", "unsure"]


@dataclass(frozen=True, slots=True)
class TurnedUp:
    """The hands and the stock are known only when the referee deals. A stock is listed from the top down."""

    at: int
    card: Card
    hands: tuple[tuple[Card, ...], ...] = ()
    stock: tuple[Card, ...] = ()


@dataclass(frozen=True, slots=True)
class Played:
    at: int
    seat: int
    card: Card


@dataclass(frozen=True, slots=True)
class Named:
    at: int
    seat: int
    suit: Suit


@dataclass(frozen=True, slots=True)
class Refilled:
    """The pile, less its top card, goes under the stock: in this order, when the referee deals."""

    at: int
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True, slots=True)
class Drew:
    at: int
    seat: int
    count: int
    kind: DrawKind


@dataclass(frozen=True, slots=True)
class Passed:
    at: int
    seat: int


@dataclass(frozen=True, slots=True)
class Knocked:
    """Whether a player who was left with one card knocked. `at` is the knock, or else when it became too late."""

    at: int
    seat: int
    verdict: KnockOutcome  # its outcome: recorded games store it under this name
    moment: int | None = None  # None if a key stood in for the knock


@dataclass(frozen=True, slots=True)
class Adjusted:
    """The table tells the referee how things really stand."""

    at: int
    turn: int
    direction: int
    debt: int
    sizes: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class WentOut:
    """The table says who ended the round, as it must when the referee does not follow the play."""

    at: int
    seat: int


Move: TypeAlias = TurnedUp | Played | Named | Refilled | Drew | Passed | Knocked | Adjusted | WentOut
