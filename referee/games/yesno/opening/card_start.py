"""Listens between cards for the start of the next one, and lets the chatter go by."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from rapidfuzz import fuzz

from referee.core.clock import to_samples
from referee.core.events import Percept, Sound, Speech, Word
from referee.games.yesno.follow.answer import single_words
from referee.languages.lexicon import Lexicon

_SPEECH_KEPT = to_samples(12)  # long enough for a child's first question
_BELL_TO_QUESTION = to_samples(4)
_FEWEST_WORDS = 3

# A short question is easily said by chance, so it must be heard better than a long one.
_SHORT_SOUNDS, _SHORT_MATCH = 8, 95.0
_LONG_SOUNDS, _LONG_MATCH = 20, 74.0
_LEAD = 5.0  # over the next likeliest card
_BELL_ALLOWANCE = 6.0
_SECOND_QUESTION_EXTRA = 10.0
_TWO_QUESTIONS_ALLOWANCE = 11.0


@dataclass(frozen=True, slots=True)
class Opening:
    card: int | None  # among the detector's cards; None for a card whose text is unknown
    at: int
    percepts: tuple[Percept, ...]  # what has been heard of the card already


class CardStartDetector:
    """With `unknown_cards`, the bell followed by any question opens a card too (N9)."""

    def __init__(self, cards: Sequence[Sequence[str]], lexicon: Lexicon, unknown_cards: bool) -> None:
        self._lexicon, self._unknown_cards = lexicon, unknown_cards
        self._openers = [[lexicon.spelling.sounds(question) for question in card[:2]] for card in cards]
        self._heard: list[Speech] = []
        self._bell: int | None = None

    def hear(self, percept: Percept) -> Opening | None:
        if isinstance(percept, Sound) and percept.kind == "bell":
            self._bell = percept.start
        if not isinstance(percept, Speech):
            return None
        self._heard = [speech for speech in (*self._heard, percept) if speech.end > percept.end - _SPEECH_KEPT]
        words = [word for speech in self._heard for word in single_words(speech.words, self._lexicon.spelling)]
        after_bell = [word for word in words if self._bell is not None and word.end > self._bell]
        if self._bell is not None and after_bell and after_bell[0].start - self._bell > _BELL_TO_QUESTION:
            self._bell, after_bell = None, []
        if known := self._known_card(after_bell or words, _BELL_ALLOWANCE if after_bell else 0.0):
            return self._open(*known)
        if self._unknown_cards and percept.words and _holds_a_question(after_bell, self._lexicon):
            return self._open(None, after_bell[0].start)
        return None

    def _open(self, card: int | None, at: int) -> Opening:
        heard = tuple(speech for speech in self._heard if speech.end > at)
        self._heard, self._bell = [], None
        return Opening(card, at, heard)

    def _known_card(self, words: list[Word], allowance: float) -> tuple[int, int] | None:
        parts = [self._lexicon.spelling.word_sounds(word.text) for word in words]
        heard = "".join(parts)
        ranked = sorted(enumerate(_fit(openers, heard) for openers in self._openers), key=lambda item: -item[1][0])
        if not words or not ranked or ranked[0][1][0] + allowance < 0:
            return None
        card, (margin, offset) = ranked[0]
        if len(ranked) > 1 and margin - ranked[1][1][0] < _LEAD:
            return None
        first = min(bisect_right(list(accumulate(map(len, parts))), max(0, offset)), len(words) - 1)
        return card, words[first].start


def _fit(openers: list[str], heard: str) -> tuple[float, int]:
    """By how much a card's first questions match better than they need to, and where in `heard` the match starts."""
    fits = []
    for opener in filter(None, openers):
        # Padding makes a question that is only partly read score as no more than that part.
        padding = "#" * len(opener)
        if match := fuzz.partial_ratio_alignment(opener, f"{padding}{heard}{padding}"):
            fits.append((match.score - _match_needed(len(opener)), match.dest_start - len(opener)))
    if len(fits) < 2:
        return fits[0] if fits else (-100.0, 0)
    # When the first question was garbled, the second lets the card in, by itself or by bearing the first out.
    (first, first_at), (second, second_at) = fits
    both = (first + second) / 2 + _TWO_QUESTIONS_ALLOWANCE if first_at < second_at else -100.0
    alone = second - _SECOND_QUESTION_EXTRA if len(openers[1]) >= _LONG_SOUNDS * 3 // 4 else -100.0
    return max((first, first_at), (both, first_at), (alone, second_at))


def _match_needed(length: int) -> float:
    share = min(1.0, max(0.0, (length - _SHORT_SOUNDS) / (_LONG_SOUNDS - _SHORT_SOUNDS)))
    return _SHORT_MATCH + share * (_LONG_MATCH - _SHORT_MATCH)


def _holds_a_question(words: list[Word], lexicon: Lexicon) -> bool:
    return len(words) >= _FEWEST_WORDS and any(word.ending == "?" or lexicon.asks(word.text) for word in words)
