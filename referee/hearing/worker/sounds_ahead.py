"""Finds bells and knocks as the audio comes in, however long the recogniser takes over the words before them."""

from collections import deque

import numpy as np

from referee.audio.source import Block
from referee.core.clock import Samples
from referee.core.events import Sound
from referee.core.thresholds import Thresholds
from referee.hearing.sounds.detector import SoundDetector
from referee.hearing.voice_activity import FRAME


class SoundsAhead:
    """One thread calls `scan` and `end`. On another, the segmenter then follows it over the same frames.

    To the segmenter it is a detector whose sounds are already reported, so marks fall exactly as they do in a file.
    """

    def __init__(self, thresholds: Thresholds) -> None:
        self.heard_until = 0
        self._thresholds = thresholds
        self._detector: SoundDetector | None = None
        self._waiting: Samples = np.empty(0, np.int16)  # less than a frame
        self._reached: deque[int] = deque()  # `heard_until` after each frame that the segmenter has yet to hear

    def scan(self, block: Block) -> list[Sound]:
        self._detector = self._detector or SoundDetector(self._thresholds, block.start)
        audio = np.concatenate([self._waiting, block.samples])
        whole = len(audio) // FRAME * FRAME
        self._waiting, sounds = audio[whole:], []
        for frame in audio[:whole].reshape(-1, FRAME):
            sounds += self._detector.feed(frame)
            self._reached.append(self._detector.heard_until)
        return sounds

    def end(self) -> list[Sound]:
        """The audio stops here, or has a gap."""
        detector, self._detector, self._waiting = self._detector, None, self._waiting[:0]
        return detector.finish() if detector else []

    def feed(self, samples: Samples) -> list[Sound]:
        self.heard_until = self._reached.popleft()
        return []

    def finish(self) -> list[Sound]:
        return []
