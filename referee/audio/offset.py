"""Takes out the constant that a cheap or faulty sound card adds to every sample."""

import numpy as np

from referee.core.clock import Samples, to_samples

_SHORT_WINDOW = to_samples(0.02)  # while there is an offset, which may be a pop that is soon over
_WINDOW = to_samples(0.2)  # whole cycles of mains hum, at 50 Hz and at 60


class OffsetRemover:
    """Acts only on an offset that outweighs the sound, so that healthy audio passes bit for bit, as no filter would.

    A microphone stuck at one value comes out as exact zeros. The result does not depend on the lengths of the blocks,
    and only the first 20 ms of a stream are ever held back.
    """

    def __init__(self) -> None:
        self._window: Samples = np.zeros(0, np.int16)  # what has come of the current one
        self._length = _WINDOW
        self._started = False
        self._from = self._to = 0  # the offset slides between these over the window, since a step would click

    def feed(self, samples: Samples) -> Samples:
        if not self._started:
            samples = self._window = np.concatenate([self._window, samples])
            if len(samples) < _SHORT_WINDOW:
                return samples[:0]
            self._from = self._to = self._offset_of(samples[:_SHORT_WINDOW])
            self._window, self._started = samples[:0], True
            self._length = _SHORT_WINDOW if self._to else _WINDOW
        parts = [samples[:0]]
        while len(samples):
            room = self._length - len(self._window)
            parts.append(self._centre(samples[:room]))
            samples = samples[room:]
        return np.concatenate(parts)

    def finish(self) -> Samples:
        """A stream too short to have been looked at."""
        return self._window[:0] if self._started else self._window

    def _centre(self, part: Samples) -> Samples:
        at, self._window = len(self._window), np.concatenate([self._window, part])
        if self._from or self._to:
            offset = self._from + (self._to - self._from) * np.arange(at, at + len(part)) // self._length
            part = np.clip(part - offset, -32768, 32767).astype(np.int16)
        if len(self._window) == self._length:
            self._from, self._to, self._window = self._to, self._offset_of(self._window), self._window[:0]
            self._length = _WINDOW if self._from == self._to == 0 else _SHORT_WINDOW
        return part

    def _offset_of(self, window: Samples) -> int:
        values = window.astype(np.float64)
        mean = values.sum() / len(values)
        variance = values @ values / len(values) - mean**2
        return round(float(mean)) if (mean - self._to) ** 2 > variance else self._to
