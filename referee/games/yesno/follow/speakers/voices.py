"""Learns how the reader and the answerer sound while a card is read, and weighs each word against them."""

import math
import statistics
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate

from referee.core.events import Word
from referee.games.yesno.follow.speakers.table_voices import TableVoices
from referee.games.yesno.follow.weights import WEIGHTS

_W = WEIGHTS["timbre"]

_WORDS_KEPT = 60


class _Voice:
    def __init__(self) -> None:
        self.words: list[Sequence[float]] = []
        self.pitch = 0.0
        self.most_evidence = _W.most_evidence
        self.colour: list[float] = []

    def learn(self, timbre: Sequence[float]) -> None:
        self.words = [*self.words, timbre][-_WORDS_KEPT:]
        frames = sum(word[0] for word in self.words)
        by_pitch = sorted(self.words, key=lambda word: word[1])
        self.pitch = by_pitch[bisect_left(list(accumulate(word[0] for word in by_pitch)), frames / 2)][1]
        self.most_evidence = _W.most_evidence * min(1.0, frames / _W.known_frames)
        self.colour = [sum(word[0] * word[at] for word in self.words) / frames for at in range(2, len(timbre))]

    def bounded(self, evidence: float) -> float:
        return max(-self.most_evidence, min(self.most_evidence, evidence))

    def pitch_evidence(self, pitch: float, ends_phrase: bool, raised_share: float = 0.0) -> float:
        """How much likelier this pitch is from this speaker than from anyone."""
        spread = (_W.phrase_end_spread if ends_phrase else _W.pitch_spread) * math.sqrt(1 + 2 / len(self.words))
        anyone = _log_density(pitch - _W.anyone_pitch, _W.anyone_pitch_spread)
        usual, raised = (math.exp(_log_density(pitch - self.pitch - rise, spread)) for rise in (0, _W.raised))
        return _W.pitch_weight * (math.log(usual + raised_share * raised) - anyone)


class Voices:
    def __init__(self, table: TableVoices | None = None) -> None:
        self._table = table or TableVoices()
        self._voices = {"reader": _Voice(), "answerer": _Voice()}
        self._variances: list[float] = []

    def hear(self, who: str, word: Word) -> None:
        self._table.learn(who, word)
        self.learn(who, word.timbre)

    def weigh(self, word: Word, ends_phrase: bool, pressed: bool) -> tuple[float, float]:
        """As `evidence`, with the word's voiceprint where the engine gives one."""
        for_reader, for_answerer = self.evidence(word.timbre, ends_phrase, pressed)
        if (learnt := self._table.evidence(word)) is None:
            return for_reader, for_answerer
        share = WEIGHTS["voiceprint"].timbre_share
        return learnt[0] + share * for_reader, learnt[1] + share * for_answerer

    def learn(self, who: str, timbre: Sequence[float]) -> None:
        if self._is_comparable(timbre) and who in self._voices:
            self._voices[who].learn(timbre)
            self._variances = self._pooled_variances()

    def evidence(self, timbre: Sequence[float], ends_phrase: bool, pressed: bool = False) -> tuple[float, float]:
        """Log-odds for the reader and for the answerer, each against a stranger.

        At the end of a phrase the voice falls or rises far from its usual self, so that word counts for less.
        An answerer who is `pressed` for an answer may raise their voice.
        """
        reader, answerer = self._voices["reader"], self._voices["answerer"]
        if not self._is_comparable(timbre) or not reader.words:
            return 0.0, 0.0
        for_reader = reader.pitch_evidence(timbre[1], ends_phrase)
        for_answerer = (
            answerer.pitch_evidence(timbre[1], ends_phrase, _W.raised_share * pressed) if answerer.words else 0.0
        )
        lean = self._colour_lean(timbre[2:]) if len(answerer.words) > 1 else 0.0
        weight = min(1.0, timbre[0] / _W.full_frames)
        lean *= _W.phrase_end_weight if ends_phrase else 1.0
        # Not sounding like one of them is no proof of being the other rather than an onlooker.
        for_reader, for_answerer = for_reader - max(0.0, lean), for_answerer + min(0.0, lean)
        if pressed:
            for_answerer = max(for_answerer, math.log(_W.mismeasured))
        return reader.bounded(for_reader) * weight, answerer.bounded(for_answerer) * weight

    def _is_comparable(self, timbre: Sequence[float]) -> bool:
        """A stored game may hold timbres that another version measured."""
        return bool(timbre) and all(
            len(voice.words[0]) == len(timbre) for voice in self._voices.values() if voice.words
        )

    def _colour_lean(self, colour: Sequence[float]) -> float:
        """Positive toward the answerer."""
        reader, answerer = self._voices["reader"], self._voices["answerer"]
        luck = 1 / len(reader.words) + 1 / len(answerer.words)
        lean = 0.0
        for value, first, second, variance in zip(colour, reader.colour, answerer.colour, self._variances, strict=True):
            # A difference that so few words could show by chance is no difference.
            squared = (second - first) ** 2
            trust = squared / (squared + luck * variance)
            lean += trust * (second - first) * (value - (first + second) / 2) / variance
        return max(-_W.most_lean, min(_W.most_lean, _W.colour_weight * lean))

    def _pooled_variances(self) -> list[float]:
        deviations = [
            [(value - mean) ** 2 for value, mean in zip(word[2:], voice.colour, strict=True)]
            for voice in self._voices.values()
            for word in voice.words
        ]
        variances = [sum(column) / max(1, len(column) - 2) for column in zip(*deviations, strict=True)]
        typical = statistics.median(variances or [0.0])  # steadies what so few words say of each
        return [0.7 * variance + 0.3 * typical + 0.01 for variance in variances]


def _log_density(distance: float, spread: float) -> float:
    """Student's, less its constant."""
    return -math.log(spread) - (_W.pitch_tails + 1) / 2 * math.log1p((distance / spread) ** 2 / _W.pitch_tails)
