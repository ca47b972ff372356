"""Cards as people write them: "roi, 8, dame de cœur", "R 10♠ 7p", "deux rois"."""

import re
from dataclasses import dataclass
from functools import cache
from typing import NoReturn

from referee.core import values
from referee.core.errors import InputError
from referee.games.knock.rules.cards import ALL_CARDS, RANKS, SUITS, Card, Rank, Suit
from referee.languages.card_words import CardWords
from referee.languages.normalise import fold

LONGEST_TEXT = 4000

_PIECES = re.compile(r"[,;+/\n\r]|\.(?!\d)")
_SPACING = re.compile(r"[\s'\"«»“”\ufeff\ufe0e\ufe0f]+|(?<=[^\W_])-(?=[^\W\d_])")
_SYMBOL_FIRST = re.compile(r"(?<!\S)([♠-♧❤])\ufe0f?(\w+)")
_SYMBOL = re.compile(r"([♠-♧❤])")


@dataclass(frozen=True, slots=True)
class _Spellings:
    ranks: dict[str, Rank]
    plurals: dict[str, Rank]
    suits: dict[str, Suit]
    short: dict[str, Card]


def read_cards(given: object, card_words: CardWords) -> tuple[Card, ...]:
    """A card may lack its suit. Raises InputError, naming what is no card."""
    text = values.text("cards", given)
    pieces = [] if len(text) > LONGEST_TEXT else _PIECES.split(text)
    cards = [card for piece in pieces for card in _read_piece(piece, card_words)]
    if len(text) > LONGEST_TEXT or len(cards) > len(ALL_CARDS):
        raise InputError(
            f"C'est trop long pour une main : {len(ALL_CARDS)} cartes et {LONGEST_TEXT} caractères au plus.",
            f"That is too long for a hand: {len(ALL_CARDS)} cards and {LONGEST_TEXT} characters at most.",
        )
    return tuple(cards)


def read_card(given: object, card_words: CardWords) -> Card:
    cards = read_cards(values.text("card", given), card_words)
    if len(cards) != 1 or cards[0].suit is None:
        values.refuse("card", given, "une carte avec sa couleur, comme 7 de pique", "one card with its suit, as in 7♠")
    return cards[0]


def read_suit(given: object, card_words: CardWords) -> Suit:
    spellings, name = _spellings(card_words), fold(values.text("suit", given)[:20]).strip()
    suit = spellings.suits.get(name) or spellings.short.get(f"7{name}", Card("7")).suit
    if suit is None:
        values.refuse("suit", given, "pique, cœur, carreau ou trèfle", "spades, hearts, diamonds or clubs")
    return suit


def _read_piece(piece: str, card_words: CardWords) -> list[Card]:
    spellings, typed = _spellings(card_words), card_words.typed
    words = _SPACING.sub(" ", _SYMBOL.sub(r" \1 ", _SYMBOL_FIRST.sub(r"\2\1", fold(piece)))).split()
    if len(words) == 2 and words[0] in spellings.suits:  # "pique 10"
        words.reverse()
    cards: list[Card] = []
    while words:
        word, following = words.pop(0), words[0] if words else ""
        rank = spellings.ranks.get(word)
        if word in typed["ignored"] and (rank is None or following in spellings.ranks or following in spellings.short):
            continue
        copies = 1
        if rank and rank.isdigit() and following in spellings.plurals:
            copies, rank = int(rank), spellings.plurals[words.pop(0)]
        if rank is None:
            cards.append(spellings.short.get(word) or _refuse(word, piece))
            continue
        if len(words) > 1 and words[0] in typed["links"]:
            words.pop(0)
            if words[0] not in spellings.suits:
                _refuse(words[0], piece)
        cards += [Card(rank, spellings.suits[words.pop(0)] if words and words[0] in spellings.suits else None)] * copies
    return cards


def _refuse(word: str, piece: str) -> NoReturn:
    written = " ".join(piece.split())
    if len(written) > 40:
        written = next((each for each in piece.split() if word in fold(each)), word)[:40]
    shown = "".join(char if char.isprintable() else "?" for char in written)
    raise InputError(
        f"Carte inconnue : « {shown} ». Écrivez par exemple : roi, 8, dame de cœur, V, 10♠.",
        f"Unknown card: “{shown}”. Write for example: king, 8, queen of hearts, J, 10♠.",
    )


@cache
def _spellings(words: CardWords) -> _Spellings:
    ranks: dict[str, Rank] = {}
    for rank in RANKS:
        naming = words.ranks[rank]
        ranks |= dict.fromkeys(map(fold, (rank, naming.said[0], *naming.typed)), rank)
    suits: dict[str, Suit] = {}
    letters: dict[str, Suit | None] = dict.fromkeys(words.typed["vague_letters"])
    for suit in SUITS:
        naming = words.suits[suit]
        names = [fold(name) for name in (naming.said[0], *naming.typed)]
        suits |= {name + ending: suit for name in names for ending in ("", "s", "x")}
        letters |= dict.fromkeys((*naming.letters, *names), suit)
    short = {
        spelling + letter: Card(rank, suit)
        for spelling, rank in ranks.items()
        for letter, suit in letters.items()
        if len(spelling) == 1 or spelling.isdigit()
    }
    plurals = {fold(words.ranks[rank].plural): rank for rank in RANKS if words.ranks[rank].plural}
    return _Spellings(ranks, plurals, suits, short)
