"""Finds announcements in what the recogniser wrote, and tells them from table talk.

A clause is cut into the phrases that it sounds most like. If words are left over, it was talk.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from referee.core.clock import to_samples
from referee.core.events import Word
from referee.games.knock.rules.cards import RANKS, SUITS, Card
from referee.games.knock.rules.events import Announcement
from referee.games.knock.speech.phrases import Match, Meaning, Phrases
from referee.languages.card_words import CardWords

# Distances are counted in sounds that are wrong, missing or extra. A sound mistaken for a neighbour counts half.
_SURE_SHARE = 0.08  # of the phrase's length
_FARTHEST = 0.34  # likewise
_MARGIN = 1.0  # over any other meaning, unless the phrase was heard exactly
_SHORT = 5  # a phrase with no more sounds than this must be heard exactly
_SURE_CONFIDENCE = 0.25
_LEAST_CONFIDENCE = 0.15
_PLAIN_SUIT = 0.6  # the confidence under which a suit may be a shorter one, stretched
_RIVAL_SHARE = 0.3  # of the chosen rank's probability, from which another rank is asked about
_SCORED_RANK = 0.15
_QUICKEST_SOUND = to_samples(0.025)  # a recogniser that repeats its hints over noise crams them in

_LONGEST_PHRASE = 6  # words
_STRAY_COST = 0.8  # for each sound of a word that is left over
_PHRASE_COST = 0.1  # so that "je demande trèfle" is one phrase rather than several
_CLAUSE_GAP = to_samples(0.3)
_MOST_CHOICES = 3


@dataclass(frozen=True, slots=True)
class _Part:
    """A run of words: a phrase, or else a filler or a stray word."""

    words: Sequence[Word]
    matches: Sequence[Match] = ()
    stray: bool = False
    copies: int = 1


def read_speech(words: Sequence[Word], phrases: Phrases, as_one: bool = False) -> list[Announcement]:
    """With `as_one`, pauses do not end a clause."""
    plain = [replace(word, text=text) for word in words for text in phrases.card_words.spelling.words(word.text)]
    return [found for clause in ([plain] if as_one else _clauses(plain)) for found in _read(clause, phrases)]


def _clauses(words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    start = 0
    for end in range(1, len(words) + 1):
        if end == len(words) or words[end].start - words[end - 1].end >= _CLAUSE_GAP:
            yield words[start:end]
            start = end


def _regrouped(clause: Sequence[Word], fillers: Sequence[str]) -> list[Word]:
    """A recogniser may or may not cut at an apostrophe. Here "t'as" is one word, and a filler such as "l'" its own."""
    words: list[Word] = []
    for word in clause:
        if words and words[-1].text.endswith("'") and words[-1].text not in fillers:
            before = words.pop()
            word = replace(word, text=before.text + word.text, start=before.start)
        head, apostrophe, rest = word.text.partition("'")
        is_two = rest and head + apostrophe in fillers
        words += [replace(word, text=head + apostrophe), replace(word, text=rest)] if is_two else [word]
    return words


def _read(clause: Sequence[Word], phrases: Phrases) -> list[Announcement]:
    parts = _cut(_regrouped(clause, phrases.card_words.around["any_call"]), phrases)
    strays = [part.words[0].text for part in parts if part.stray]
    if len(strays) > 1 or _holds_talk(strays, phrases.card_words):
        return []
    found = [each for part in parts if part.matches for each in _announced(part, phrases.card_words, alone=not strays)]
    calls = [each for each in found if each.kind not in ("yes", "no", "name")]
    # Beside a call, "oui" answers nothing, and a name is someone being spoken to, except in the count.
    return [each for each in found if not calls or each in calls or (phrases.counting and each.kind == "name")]


def _cut(clause: Sequence[Word], phrases: Phrases) -> list[_Part]:
    """The cheapest way to account for every word."""
    best: list[tuple[float, list[_Part]]] = [(0.0, [])]
    for end in range(1, len(clause) + 1):
        ways = (
            (best[start][0] + cost, [*best[start][1], part])
            for start in range(max(0, end - _LONGEST_PHRASE), end)
            for cost, part in _readings(clause[start:end], phrases)
        )
        best.append(min(ways, key=lambda way: way[0]))
    return best[-1][1]


def _readings(words: Sequence[Word], phrases: Phrases) -> Iterator[tuple[float, _Part]]:
    texts, card_words = tuple(word.text for word in words), phrases.card_words
    sound = "".join(map(card_words.spelling.word_sounds, texts))
    if texts in _fillers(card_words, phrases.counting):
        yield _PHRASE_COST / 2, _Part(words)
    elif len(words) == 1:
        yield _STRAY_COST * max(len(sound), 2), _Part(words, stray=True)
    if phrases.counting and texts in _bare_ranks(card_words):
        card, copies = _bare_ranks(card_words)[texts]
        yield _PHRASE_COST, _Part(words, [Match(Meaning("card", card), 0, len(sound))], copies=copies)
    if matches := phrases.nearest(sound, within=_FARTHEST * len(sound) + 1):
        # "pas de cœur" is one sound away from "as de cœur".
        exact_only = matches[0].length <= _SHORT or _holds_talk(texts, card_words)
        if matches[0].distance <= (0 if exact_only else _FARTHEST * matches[0].length):
            yield _PHRASE_COST + matches[0].distance, _Part(words, matches)


def _holds_talk(words: Sequence[str], card_words: CardWords) -> bool:
    return any(word in card_words.around["talk"] for word in words)


def _announced(part: _Part, card_words: CardWords, alone: bool) -> list[Announcement]:
    best, start, end = part.matches[0], part.words[0].start, part.words[-1].end
    confidence = _confidence(part.words, best.meaning.card, card_words)
    if confidence < _LEAST_CONFIDENCE or end - start < _QUICKEST_SOUND * best.length:
        return []
    margin = _MARGIN if best.distance else _MARGIN / 2
    close = [match.meaning for match in part.matches if match.distance - best.distance < margin]
    cards = [meaning.card for meaning in close if meaning.card] if best.meaning.card else []
    cards = list(dict.fromkeys([*cards, *(_rivals(part.words, cards[0], card_words) if cards else ())]))
    well_heard = len(close) == 1 and best.distance <= _SURE_SHARE * best.length
    if not well_heard and (scored := _scored_card(part.words, cards, card_words)):
        cards, well_heard = [scored, *_rivals(part.words, scored, card_words)], True
    clear = well_heard and len(set(cards)) <= 1
    announcement = Announcement(
        best.meaning.kind,
        start,
        end,
        tuple(dict.fromkeys(cards))[:_MOST_CHOICES],
        best.meaning.suit,
        best.meaning.seat,
        sure=alone and clear and confidence >= _SURE_CONFIDENCE,
        confidence=round(confidence, 3),
        heard=" ".join(word.text for word in part.words),
    )
    return [announcement] * part.copies


def _confidence(words: Sequence[Word], card: Card | None, card_words: CardWords) -> float:
    """The geometric mean. A recogniser that hesitates between "sept" and "7" is not unsure of the rank."""
    chances = [
        max(word.confidence, _rank_chances(word, card_words).get(card.rank, 0) if card else 0, 1e-6) for word in words
    ]
    return min(1.0, math.prod(chances) ** (1 / len(chances)))


def _scored_card(words: Sequence[Word], near: Sequence[Card], card_words: CardWords) -> Card | None:
    """The near card whose rank the engine scored under its own spelling ("seine de pique"), if its suit is plain."""
    chances, suits, spelling = _rank_chances(words[0], card_words), card_words.suits, card_words.spelling
    for card in near:
        is_plain = card.suit and spelling.word_sounds(words[-1].text) == spelling.sounds(suits[card.suit].said[0])
        if is_plain and chances.get(card.rank, 0) >= _SCORED_RANK:
            return card
    return None


def _rivals(words: Sequence[Word], card: Card, card_words: CardWords) -> list[Card]:
    chances = _rank_chances(words[0], card_words)
    own = chances.get(card.rank, 0)
    # A word's confidence is a mean over its pieces, which flatters it: it stands in only for a score that is missing.
    if not own or words[0].text not in card_words.rank_spellings:
        own = max(own, words[0].confidence)
    stretched = card_words.suits[card.suit].may_be if card.suit and words[-1].confidence < _PLAIN_SUIT else ""
    likely = [rank for rank in RANKS if chances.get(rank, 0) > _RIVAL_SHARE * own]
    ranks = [Card(rank, card.suit) for rank in sorted(likely, key=lambda rank: -chances[rank])]
    return [*ranks, *(Card(card.rank, suit) for suit in SUITS if suit == stretched)]


def _rank_chances(word: Word, card_words: CardWords) -> dict[str, float]:
    spellings, chances = card_words.rank_spellings, dict[str, float]()
    for rival in word.rivals:
        if rank := spellings.get(rival.text):
            chances[rank] = chances.get(rank, 0) + rival.probability
    return chances


@cache
def _fillers(card_words: CardWords, counting: bool) -> frozenset[tuple[str, ...]]:
    around = card_words.around
    texts = (*around["any_call"], *(around["count"] if counting else ()))
    return frozenset(tuple(card_words.spelling.words(text)) for text in texts)


@cache
def _bare_ranks(card_words: CardWords) -> dict[tuple[str, ...], tuple[Card, int]]:
    """With no suit, a rank is too short to go by its sound: it must be spelt as one. "deux rois" is two cards."""
    namings = card_words.ranks
    bare: dict[tuple[str, ...], tuple[Card, int]] = {(namings[rank].said[0],): (Card(rank), 1) for rank in RANKS}
    for rank in RANKS:
        if plural := namings[rank].plural:
            bare[(plural,)] = Card(rank), 1
            bare |= {(namings[number].said[0], plural): (Card(rank), int(number)) for number in ("2", "3", "4")}
    return bare
