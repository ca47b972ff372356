"""What the referee calls the cards when it writes."""

from referee.core.text import Text
from referee.games.knock.rules.cards import Card, Rank, Suit

_RANKS: dict[Rank, Text] = {
    "A": Text("as", "ace"),
    "2": Text("deux", "two"),
    "3": Text("trois", "three"),
    "4": Text("quatre", "four"),
    "5": Text("cinq", "five"),
    "6": Text("six", "six"),
    "7": Text("sept", "seven"),
    "8": Text("huit", "eight"),
    "9": Text("neuf", "nine"),
    "10": Text("dix", "ten"),
    "J": Text("valet", "jack"),
    "Q": Text("dame", "queen"),
    "K": Text("roi", "king"),
}
SUIT_NAMES: dict[Suit, Text] = {
    "spades": Text("pique", "spades"),
    "hearts": Text("cœur", "hearts"),
    "diamonds": Text("carreau", "diamonds"),
    "clubs": Text("trèfle", "clubs"),
}


def card_name(card: Card) -> Text:
    rank = _RANKS[card.rank]
    return rank if card.suit is None else rank + Text(" de ", " of ") + SUIT_NAMES[card.suit]


def the_card(card: Card) -> Text:
    return Text({"A": "l'", "Q": "la "}.get(card.rank, "le "), "the ") + card_name(card)


def a_rank(rank: Rank) -> Text:
    return Text("une " if rank == "Q" else "un ", "an " if rank in ("A", "8") else "a ") + _RANKS[rank]


def a_suit(suit: Suit) -> Text:
    return Text(f"un {SUIT_NAMES[suit].fr}", f"a {SUIT_NAMES[suit].en.removesuffix('s')}")


def so_many_cards(count: int) -> Text:
    return Text(f"{count} carte{'s' * (count > 1)}", f"{count} card{'s' * (count != 1)}")
