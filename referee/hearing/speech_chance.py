"""How much a sound is like speech, by Silero's neural detector, which knows it from music, dishes and coughs."""

from copy import copy
from functools import cache

import numpy as np

from referee.core.clock import Floats, Samples, to_floats, to_samples
from referee.hearing.onnx_runtime import SileroVoiceActivityDetector

_CHUNK = 512
_RUN_UP = to_samples(0.2)  # heard before the sound that it is asked about


class SpeechChance:
    """Costs nothing while it is not asked."""

    def __init__(self) -> None:
        self._detector = copy(_unused_detector())
        self._unheard: Floats = np.empty(0, np.float32)
        self._chance = 0.0

    def feed(self, samples: Samples) -> None:
        self._unheard = np.concatenate([self._unheard, to_floats(samples)])
        if len(self._unheard) > _RUN_UP:
            self._unheard, self._chance = self._unheard[-_RUN_UP:], 0.0
            self._detector.reset()

    def now(self, gain: float) -> float:
        while len(self._unheard) >= _CHUNK:
            chunk, self._unheard = self._unheard[:_CHUNK], self._unheard[_CHUNK:]
            self._chance = float(self._detector.process_array((chunk - chunk.mean()) * np.float32(gain)))
        return self._chance


@cache
def _unused_detector() -> SileroVoiceActivityDetector:
    """Its copies share the loaded model."""
    return SileroVoiceActivityDetector()
