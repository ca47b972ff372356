"""Finds which printed card is being read: between cards, or when the table has moved on without the referee."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from referee.core.clock import to_samples
from referee.core.events import Percept, Sound, Speech
from referee.games.yesno.decks.deck import Card
from referee.games.yesno.opening.card_start import CardStartDetector
from referee.games.yesno.opening.quick_fire import QuickFire
from referee.games.yesno.rules.events import ReadingHeard
from referee.games.yesno.rules.state import State
from referee.languages.lexicon import Lexicon

_BREAK = to_samples(2.0)  # a new card follows a silence this long, or the bell
_FIRST_QUESTION = to_samples(10.0)
_FAULTS_RING = to_samples(4.0)  # the box tells the table to ring for a fault, whatever the referee does
_SAME_RING = to_samples(1.5)  # several hands on one bell
_SPEECHES_KEPT = 40


@dataclass(frozen=True, slots=True)
class Found:
    deck: str | None
    text: Card | None  # None for one of the players' own cards
    at: int
    percepts: Sequence[Percept]


class CardFinder:
    """Between cards. The card just played is left out, since its questions are quoted in the talk that follows it."""

    def __init__(self, state: State, lexicon: Lexicon) -> None:
        card = state.board.card or next(reversed(state.board.played), None)
        last = card.opened.text if card else None
        self._cards = _cards_but(state, last) or _cards_but(state, None)
        self._detector = CardStartDetector([card.questions for _, card in self._cards], lexicon, state.setup.own_cards)
        ending = card.ending if card else None
        fault = ending.moment if ending and ending.kind == "fault" else None
        self._faults_ring_until = -1 if fault is None else state.moments[fault].call.end + _FAULTS_RING
        self._quick_fire = QuickFire(lexicon) if state.setup.own_cards else None
        self._heard: deque[Speech] = deque(maxlen=_SPEECHES_KEPT)

    def hear(self, percept: Percept) -> Found | ReadingHeard | None:
        if isinstance(percept, Sound) and percept.kind == "bell" and percept.start <= self._faults_ring_until:
            self._faults_ring_until = percept.start + _SAME_RING  # N28: this one opens no card, but the next may
            return None
        opening = self._detector.hear(percept)
        if opening is None:
            return self._without_a_bell(percept) if isinstance(percept, Speech) else None
        deck, text = (None, None) if opening.card is None else self._cards[opening.card]
        return Found(deck, text, opening.at, opening.percepts)

    def _without_a_bell(self, speech: Speech) -> Found | ReadingHeard | None:
        self._heard.append(speech)
        volley = self._quick_fire.hear(speech) if self._quick_fire else None
        if volley and volley.is_plainly_a_card:
            return Found(None, None, volley.start, [each for each in self._heard if each.end > volley.start])
        return ReadingHeard(volley.start, volley.end) if volley and volley.may_be_a_card else None


class NextCardDetector:
    """During a card. After a fault that the referee missed, the players go on to the next card without it."""

    def __init__(self, state: State, lexicon: Lexicon) -> None:
        assert state.board.card is not None
        card = state.board.card
        others = [other.questions for _, other in _cards_but(state, card.opened.text)]
        self._others = len(others)
        # The open card's own questions compete, so that one of them is not taken for a like question elsewhere.
        self._detector = CardStartDetector(
            [*others, *((question,) for question in card.questions or ())], lexicon, False
        )
        self._last_speech: int | None = None
        self._break_ended: int | None = None

    def hear(self, percept: Percept) -> int | None:
        """Where another card began, once that is plain."""
        if isinstance(percept, Sound) and percept.kind == "bell":
            self._break_ended = percept.start
        elif isinstance(percept, Speech) and percept.words:
            if self._last_speech is not None and percept.start - self._last_speech >= _BREAK:
                rung = self._break_ended is not None and self._break_ended > self._last_speech
                self._break_ended = self._break_ended if rung else percept.start
            self._last_speech = percept.end
        else:
            return None
        since = self._break_ended
        if since is None or percept.start > since + _FIRST_QUESTION:
            return None
        opening = self._detector.hear(percept)
        if opening is None or opening.card is None:
            return None
        self._break_ended = None
        return since if opening.card < self._others and opening.at >= since else None


def _cards_but(state: State, left_out: Card | None) -> list[tuple[str, Card]]:
    return [(pile.name, card) for pile in state.board.piles for card in pile.cards if card != left_out]
