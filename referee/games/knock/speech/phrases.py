"""The closed set of things that players announce, and how near a run of words comes to each by its sound."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from referee.games.knock.rules.cards import RANKS, SUITS, Card, Suit
from referee.games.knock.rules.events import AnnouncementKind
from referee.languages.card_words import CardWords

# Each sound is written as its family and itself, so that mistaking it for a neighbour costs half as much.
_FAMILIES = ("pb", "td", "kg", "fv", "sz", "Sj", "mn", "lr", "aAI", "eE", "oOU", "iy")
_SPELT_OUT = {ord(sound): f"{chr(0x100 + n)}{sound}" for n, family in enumerate(_FAMILIES) for sound in family}
_PLAIN_CALLS: tuple[AnnouncementKind, ...] = ("draw", "pass", "yes", "no")


@dataclass(frozen=True, slots=True)
class Meaning:
    kind: AnnouncementKind
    card: Card | None = None
    suit: Suit | None = None
    seat: int | None = None


@dataclass(frozen=True, slots=True)
class Match:
    meaning: Meaning
    distance: float  # in sounds that are wrong, missing or extra
    length: int  # of the phrase, in sounds


class Phrases:
    """While `counting`, a card needs no suit."""

    def __init__(self, card_words: CardWords, names: tuple[str, ...], counting: bool) -> None:
        self.card_words, self.counting = card_words, counting
        phrases = _phrases(card_words, names, counting)
        known = dict.fromkeys((card_words.spelling.sounds(text), meaning) for text, meaning in phrases)
        self._known = [(sound, meaning) for sound, meaning in known if sound]
        self._spelt = [sound.translate(_SPELT_OUT) for sound, _ in self._known]

    def nearest(self, sound: str, within: float) -> list[Match]:
        """One match for each meaning, the nearest first."""
        found = process.extract(
            sound.translate(_SPELT_OUT),
            self._spelt,
            scorer=Levenshtein.distance,
            score_cutoff=int(2 * within),
            limit=24,
        )
        matches: dict[Meaning, Match] = {}
        for _, distance, index in found:
            known, meaning = self._known[index]
            matches.setdefault(meaning, Match(meaning, distance / 2, len(known)))
        return list(matches.values())


@lru_cache(maxsize=8)
def phrases_for(card_words: CardWords, names: tuple[str, ...], counting: bool) -> Phrases:
    return Phrases(card_words, names, counting)


def _phrases(words: CardWords, names: tuple[str, ...], counting: bool) -> Iterator[tuple[str, Meaning]]:
    for suit in SUITS:
        for name in words.suits[suit].said:
            for rank in RANKS:
                meaning = Meaning("card", Card(rank, suit))
                spellings = product(words.ranks[rank].said, words.links)
                yield from ((f"{said} {link} {name}", meaning) for said, link in spellings)
            if not counting:
                yield from ((f"{asking} {name}", Meaning("suit", suit=suit)) for asking in words.calls["suit"])
        if not counting:
            yield words.suits[suit].said[0], Meaning("suit", suit=suit)
    for kind in (*_PLAIN_CALLS, "done") if counting else _PLAIN_CALLS:
        yield from ((text, Meaning(kind)) for text in words.calls[kind])
    yield from ((name, Meaning("name", seat=seat)) for seat, name in enumerate(names))
