"""Puts names to voiceprints. Each player is learnt as they read and answer, for as long as the game is in memory.

A voiceprint is taken to scatter evenly round its speaker's, and the speakers' round the table's.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from referee.core.clock import to_seconds
from referee.core.events import Word
from referee.games.yesno.follow.weights import WEIGHTS

_W = WEIGHTS["voiceprint"]
_KNOWN_FROM = 2.5  # words' worth of a voice, to weigh a word against it
_COMPARABLE_FROM = 6.0  # and to say that it is, or is not, another voice
_SURE = 0.8
_CALIBRATED = 3.0  # what a calibration is worth: it was another day, and the game soon outweighs it
_USUAL_SCATTER_WORDS = 6.0  # until more are heard, the scatter is mostly that which hearing scales its voiceprints to


@dataclass(frozen=True, slots=True)
class _Voice:
    """Running sums over a speaker's words, each counted for what it is worth."""

    words: int = 0
    worth: float = 0.0
    total: NDArray[np.float64] | float = 0.0
    squares: float = 0.0

    @classmethod
    def of(cls, word: Word) -> "_Voice":
        worth, point = (
            1 / (1 + _W.short_word_s / max(0.05, to_seconds(word.end - word.start))),
            np.array(word.voiceprint),
        )
        return cls(1, worth, worth * point, worth * float(np.mean(point**2)))

    def __add__(self, other: "_Voice") -> "_Voice":
        return _Voice(
            self.words + other.words, self.worth + other.worth, self.total + other.total, self.squares + other.squares
        )

    @property
    def centre(self) -> NDArray[np.float64]:
        return np.asarray(self.total / self.worth)

    @property
    def scatter(self) -> float:
        return self.squares - self.worth * float(np.mean(self.centre**2)) if self.words else 0.0


class TableVoices:
    def __init__(self) -> None:
        self._earlier: list[_Voice] = []  # by seat, from the cards before this one
        self._primed: dict[int, _Voice] = {}
        self._now: dict[int, _Voice] = {}
        self._reader: int | None = 0
        self._answerer = 1
        self._known: list[_Voice] = []
        self._alike: list[int] = []
        self._scatter = 1.0
        self.begin_card(0, 1, seats=2)

    def prime(self, voiceprints: Sequence[Sequence[float]], like: Word) -> None:
        """By seat, from a calibration. They count only if they are measured as this word of the game is."""
        for seat, known in enumerate(voiceprints):
            if len(known) == len(like.voiceprint):
                point = np.array(known)
                self._primed[seat] = _Voice(1, _CALIBRATED, _CALIBRATED * point, _CALIBRATED * float(np.mean(point**2)))
        self._update()

    def begin_card(self, reader: int | None, answerer: int, seats: int) -> None:
        """With no `reader`, no player reads it."""
        same_table = len(self._earlier) == seats
        self._earlier = self._learnt_in_play() if same_table else [_Voice()] * seats
        self._now = {seat: _Voice() for seat in (reader, answerer) if seat is not None}
        self._reader, self._answerer = reader, answerer
        self._update()

    def learn(self, who: str, word: Word) -> None:
        if word.voiceprint and (seat := {"reader": self._reader, "answerer": self._answerer}.get(who)) is not None:
            self._now[seat] += _Voice.of(word)
            self._update()

    def evidence(self, word: Word) -> tuple[float, float] | None:
        """Log-odds for the reader and for the answerer, each against an onlooker. None until the reader is heard."""
        if not word.voiceprint or self._reader is None or self._now[self._reader].worth < _KNOWN_FROM:
            return None
        *fits, guest = self._fits(word, self._known)
        if self._answerer in self._alike:
            fits[self._answerer] = max(fits[self._answerer], fits[self._reader])
        elif self._known[self._answerer].worth < _KNOWN_FROM:  # they may yet turn out to sound as the reader does
            fits[self._answerer] = max(fits[self._answerer], fits[self._reader] - _W.unheard_answerer)
        others = [fit for seat, fit in enumerate(fits) if seat not in self._now]
        onlooker = math.log(sum(math.exp(fit) for fit in (*others, guest)) / (len(others) + 1))
        return fits[self._reader] - onlooker, fits[self._answerer] - onlooker

    def chances(self, words: Sequence[Word]) -> tuple[float, ...]:
        """By seat, the probability that each player said these words: even, if the voices cannot tell."""
        voices, sums = self._whole_game(), np.zeros(len(self._earlier))
        if any(voice.worth >= _KNOWN_FROM for voice in voices):
            sums += sum(np.array(self._fits(word, voices)[:-1]) for word in words if word.voiceprint)
        odds = np.exp(sums - sums.max())
        return tuple(map(float, odds / odds.sum()))

    def is_surely(self, seat: int, words: Sequence[Word]) -> bool:
        chances = self.chances(words)
        return seat < len(chances) and chances[seat] >= _SURE

    def answerers_odds(self, words: Sequence[Word]) -> float:
        """How much better these words fit the answerer than the other players."""
        chances = self.chances(words)
        return chances[self._answerer] * (len(chances) - 1) / max(1 - chances[self._answerer], 1e-9)

    def alike(self) -> list[tuple[int, int]]:
        """The reader's seat with each one that cannot be told from it, the lower first."""
        reader = self._reader
        return [] if reader is None else [(min(reader, seat), max(reader, seat)) for seat in self._alike]

    def _whole_game(self) -> list[_Voice]:
        return [voice + self._primed.get(seat, _Voice()) for seat, voice in enumerate(self._learnt_in_play())]

    def _learnt_in_play(self) -> list[_Voice]:
        earlier = [_Voice()] * len(self._earlier) if self._seats_have_changed() else self._earlier
        return [voice + self._now.get(seat, _Voice()) for seat, voice in enumerate(earlier)]

    def _seats_have_changed(self) -> bool:
        """The reader is plainly another seat's voice: the table does not take the turns that the game shows."""
        if self._reader is None:
            return False
        reading, own = self._now[self._reader], self._earlier[self._reader]
        if min(reading.worth, own.worth) < _KNOWN_FROM:
            return False
        nearest = min(self._apart(reading, voice) for voice in self._earlier if voice.worth >= _KNOWN_FROM)
        return self._apart(reading, own) > nearest + _W.alike

    def _update(self) -> None:
        voices = self._known = self._whole_game()
        freedom = sum(max(0, voice.words - 1) for voice in voices) + _USUAL_SCATTER_WORDS
        self._scatter = (sum(voice.scatter for voice in voices) + _USUAL_SCATTER_WORDS) / freedom
        self._alike = self._like_the_reader(voices)
        for seat in self._alike:  # it may be the very same person, reading out of turn
            voices[seat] = self._now.get(seat, _Voice())

    def _like_the_reader(self, voices: Sequence[_Voice]) -> list[int]:
        if self._reader is None:
            return []
        reader = voices[self._reader]
        return [
            seat
            for seat, voice in enumerate(voices)
            if seat != self._reader
            and min(voice.worth, reader.worth) >= _COMPARABLE_FROM
            and self._apart(voice, reader) < _W.alike
        ]

    def _apart(self, one: _Voice, other: _Voice) -> float:
        """The squared distance between two voices, in scatters, less what so few words would show by chance."""
        return float(np.mean((one.centre - other.centre) ** 2)) / self._scatter - 1 / one.worth - 1 / other.worth

    def _fits(self, word: Word, voices: Sequence[_Voice]) -> list[float]:
        """The word's bounded log-likelihood for each seat, then for a stranger, whom a seat not yet heard is like."""
        heard, known = _Voice.of(word), [voice for voice in voices if voice.worth >= _KNOWN_FROM]
        table = np.mean([voice.centre for voice in known], axis=0)
        unsure = 1 / sum(voice.worth for voice in known)
        stranger = max(self._fit(heard, table, between + unsure) for between in (_W.like_stranger, _W.unlike_stranger))
        fits = [
            self._fit(heard, voice.centre, _W.drift + 1 / voice.worth) if voice.worth >= _KNOWN_FROM else stranger
            for voice in voices
        ]
        best = max(*fits, stranger)
        return [max(-_W.most_evidence, _W.weight * (fit - best)) for fit in (*fits, stranger)]

    def _fit(self, heard: _Voice, centre: NDArray[np.float64], uncertainty: float) -> float:
        """Student's log-density for one dimension, less its constant."""
        variance = self._scatter * (1 / heard.worth + uncertainty)
        squared = float(np.mean((heard.centre - centre) ** 2))
        return -(math.log(variance) + (1 + _W.tails) * math.log1p(squared / variance / _W.tails)) / 2
