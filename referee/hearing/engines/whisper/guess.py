"""Scores the short answer that a sentence may really have been: Whisper writes "Merci." for "Mais si."."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein

from referee.core.events import Rival
from referee.hearing.engines.whisper.model import Decoding, Heard, WhisperModel

_MOST_SOUNDS_APART = 3
_SOUND_APART = 0.2  # how much less promising an answer is for each sound that differs
_WORTH_SCORING = 0.0005
_LEAST_WRITTEN = 0.15  # gibberish is improbable, which does not make its rival probable


@dataclass(frozen=True, slots=True)
class _Answer:
    text: str
    sounds: str
    tokens: list[int]


class Guesser:
    """Scoring an answer costs a pass of the decoder, so only the most promising one is tried."""

    def __init__(self, network: WhisperModel, answers: Sequence[str], sounds: Callable[[str], str]) -> None:
        self._network, self._sounds = network, sounds
        self._answers = [_Answer(text, sounds(text), network.tokens(f" {text.capitalize()}")) for text in answers]

    def rival(self, heard: Heard, hint: Sequence[int], decoding: Decoding, sentence: slice) -> Rival | None:
        """`sentence` holds the places of its tokens, less the last punctuation."""
        sound = self._sounds(self._network.text(decoding.tokens[sentence]))
        first = decoding.chances[sentence.start]

        def promise(answer: _Answer) -> float:
            apart = Levenshtein.distance(answer.sounds, sound)
            return float(first[answer.tokens[0]]) * _SOUND_APART**apart if apart <= _MOST_SOUNDS_APART else 0.0

        best = max(self._answers, key=promise, default=None)
        if best is None or promise(best) < _WORTH_SCORING:
            return None
        _, fits = self._network.align(heard, hint, [*decoding.tokens[: sentence.start], *best.tokens])
        guessed = math.prod(fits[sentence.start :])
        as_written = math.prod(decoding.token_chances()[sentence])
        return Rival(best.text, round(guessed / (guessed + max(as_written, _LEAST_WRITTEN)), 4))
