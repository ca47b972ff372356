"""Finds real bells and knocks in a stream of audio."""

from collections import deque
from dataclasses import replace
from typing import Protocol

import numpy as np

from referee.core.clock import Samples, to_samples
from referee.core.events import Sound
from referee.core.thresholds import Thresholds
from referee.hearing.sounds.bell import bell_confidence
from referee.hearing.sounds.knock import knock_confidence
from referee.hearing.sounds.measures import AFTER, BEFORE, Signal
from referee.hearing.sounds.onsets import BLOCK, LEAD_IN, OnsetGate

_SAME_STRIKE = to_samples(0.2)
_SAME_KNOCK = to_samples(0.8)
_RAP_LENGTH = to_samples(0.1)
_FAINT = 0.25


class SoundFinder(Protocol):
    @property
    def heard_until(self) -> int: ...

    def feed(self, samples: Samples) -> list[Sound]: ...

    def finish(self) -> list[Sound]: ...


class SoundDetector:
    """Audio is cut into fixed blocks, so the result does not depend on how it arrives."""

    def __init__(self, thresholds: Thresholds, start: int = 0) -> None:
        self._bells = _Series(thresholds.bell_confidence, _SAME_STRIKE, renewed=False)
        self._knocks = _Series(thresholds.knock_confidence, _SAME_KNOCK, renewed=True)
        self._gate = OnsetGate()
        self._waiting = np.zeros(0, np.int16)  # less than a block
        self._recent = np.zeros(BEFORE + AFTER + BLOCK, np.int16)  # ends at _scanned
        self._scanned = start
        self._onsets: deque[tuple[int, float]] = deque()  # each with the background before it
        self._end: int | None = None

    @property
    def heard_until(self) -> int:
        """Every sound that began before this position has been reported."""
        if self._end is not None:
            return self._end
        return self._onsets[0][0] if self._onsets else self._scanned

    def feed(self, samples: Samples) -> list[Sound]:
        audio = np.concatenate([self._waiting, samples])
        whole = len(audio) - len(audio) % BLOCK
        self._waiting = audio[whole:]
        return [sound for at in range(0, whole, BLOCK) for sound in self._advance(audio[at : at + BLOCK])]

    def finish(self) -> list[Sound]:
        """Judges what is left, once the audio has ended."""
        if self._end is not None:
            return []
        self._end = self._scanned + len(self._waiting)
        return self.feed(np.zeros(AFTER + BLOCK, np.int16))

    def _advance(self, block: Samples) -> list[Sound]:
        self._recent = np.concatenate([self._recent[BLOCK:], block])
        for offset in self._gate.scan(self._latest(LEAD_IN + BLOCK)):
            self._onsets.append((self._scanned + offset, self._gate.background))
        self._scanned += BLOCK
        sounds = []
        while self._onsets and self._onsets[0][0] + AFTER <= self._scanned:
            if sound := self._judge(*self._onsets.popleft()):
                sounds.append(replace(sound, decided=self._scanned))
        return sounds

    def _latest(self, count: int) -> Signal:
        return self._recent[-count:] / 32768

    def _judge(self, onset: int, background: float) -> Sound | None:
        heard = AFTER if self._end is None else min(AFTER, self._end - onset)
        excerpt = self._latest(self._scanned - onset + BEFORE)[: BEFORE + heard]
        bell = round(bell_confidence(excerpt), 3)
        if self._bells.admits(bell):
            return Sound("bell", onset, onset + heard, bell) if self._bells.opens(onset, bell) else None
        knock = round(knock_confidence(excerpt, background), 3)
        if self._knocks.opens(onset, knock):
            return Sound("knock", onset, onset + min(heard, _RAP_LENGTH), knock)
        return None


class _Series:
    """Blows that follow closely on one that was reported belong to it."""

    def __init__(self, needed: float, gap: int, renewed: bool) -> None:
        self._needed = needed
        self._gap = gap
        self._renewed = renewed  # whether the gap counts from the latest blow rather than the first
        self._until: int | None = None
        self._confidence = 0.0

    def admits(self, confidence: float) -> bool:
        return confidence > 0 and confidence >= self._needed

    def opens(self, onset: int, confidence: float) -> bool:
        """Whether this blow is to be reported."""
        running = self._until is not None and onset < self._until
        # When a tuner lets everything through, a faint sound must not hide the real one behind it.
        outdone = self._confidence < min(confidence, _FAINT)
        opens = self.admits(confidence) and (not running or outdone)
        if opens:
            self._confidence = confidence
        if opens or (running and self._renewed and confidence > 0):
            self._until = onset + self._gap
        return opens
