"""Playing cards, and what they are worth."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

Rank: TypeAlias = Literal["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
Suit: TypeAlias = Literal["spades", "hearts", "diamonds", "clubs"]

RANKS: tuple[Rank, ...] = get_args(Rank)
SUITS: tuple[Suit, ...] = get_args(Suit)
PACKS = 2
HAND = 7

_POINTS = {"K": 20, "J": 20, "8": 20, "2": 20, "Q": 10, "A": 1}  # K10: the others count their face value


@dataclass(frozen=True, slots=True)
class Card:
    rank: Rank
    suit: Suit | None = None  # a card that is only being counted needs none


PACK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)
ALL_CARDS = PACK * PACKS


def points(cards: Iterable[Card]) -> int:
    return sum(_POINTS.get(card.rank) or int(card.rank) for card in cards)


MOST_POINTS = points(ALL_CARDS)
