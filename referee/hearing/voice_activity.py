"""Tells, frame by frame, whether someone may be speaking."""

import math
from collections import deque

import numpy as np
import webrtcvad

from referee.core.clock import RATE, Samples, to_floats, to_pcm
from referee.core.thresholds import Thresholds

FRAME = 320

_NOISE_MEMORY_FRAMES = 150
_QUIETEST_DB = -85.0  # under a noise gate the floor would sink without end
_ECHO_DB = 27.0  # this far under the last peak, a sound is that peak's echo or a breath
_PEAK_FALL_DB = 0.4  # a frame: a quiet child is heard soon after a loud reader
_DETECTOR_PEAK_DB = -20.0
_HISS_EXTRA_DB = 1.0

_TAPER = np.hanning(FRAME).astype(np.float32)
_TAPER_FROM_PCM = _TAPER / 32768
_BIN_HZ = RATE // FRAME
_VOWELS = slice(150 // _BIN_HZ, 1600 // _BIN_HZ + 1)  # under the partials of any desk bell
_HISS = slice(2000 // _BIN_HZ, 7500 // _BIN_HZ + 1)
_SCALE = 2 / (FRAME * float(np.sum(_TAPER**2)))


class _Band:
    """Follows the room's noise and the last peak in one band."""

    def __init__(self, margin_db: float) -> None:
        self._margin_db = margin_db
        self._recent: deque[float] = deque(maxlen=3)
        self._learnt = 0
        # The remembered levels that may yet be the lowest, each with its frame. They rise from left to right.
        self._lows: deque[tuple[float, int]] = deque()

    def learn(self, power: float) -> None:
        self._recent.append(power)
        self._learnt += 1
        level_db = _decibels(sum(self._recent) / len(self._recent))
        while self._lows and self._lows[-1][0] >= level_db:
            self._lows.pop()
        self._lows.append((level_db, self._learnt))
        if self._lows[0][1] <= self._learnt - _NOISE_MEMORY_FRAMES:
            self._lows.popleft()

    @property
    def noise_db(self) -> float:
        return max(self._lows[0][0], _QUIETEST_DB)

    def stands_out(self, level_db: float) -> bool:
        return level_db > self.noise_db + self._margin_db


class VoiceActivity:
    """webrtcvad opens an utterance, and the level keeps it open.

    webrtcvad alone is deaf to quiet speech, takes noise and bells for speech, and lingers after a word, which would
    delay every ring. So it hears audio brought to a usual level, and a frame must also rise above the room's noise.
    """

    def __init__(self, thresholds: Thresholds) -> None:
        self._detector = webrtcvad.Vad(thresholds.vad_mode)
        self._vowels = _Band(thresholds.speech_margin_db)
        self._hiss = _Band(thresholds.speech_margin_db + _HISS_EXTRA_DB)
        self._peak_db = _QUIETEST_DB

    def learn_room(self, frames: list[Samples]) -> None:
        """Looks ahead at the first frames, since a recording may start in the middle of a word."""
        for frame in frames:
            self._measure(frame)

    def is_active(self, frame: Samples, speaking: bool) -> bool:
        vowel_db, hiss_db = self._measure(frame)
        self._peak_db = max(vowel_db, self._peak_db - _PEAK_FALL_DB)
        echo_db = self._peak_db - _ECHO_DB
        vowel = vowel_db > echo_db and self._vowels.stands_out(vowel_db)
        if vowel and self._peak_db < _DETECTOR_PEAK_DB:
            frame = to_pcm(to_floats(frame) * 10 ** ((_DETECTOR_PEAK_DB - self._peak_db) / 20))
        voice = bool(self._detector.is_speech(frame.tobytes(), RATE))  # of every frame, since it learns from each
        if not speaking:
            return vowel and voice
        # The "t" of "huit" and the "s" of "six" are what tells them from a fault.
        return vowel or (hiss_db > echo_db - 6 and self._hiss.stands_out(hiss_db))

    def peak_above_noise_db(self) -> float:
        return self._peak_db - self._vowels.noise_db

    def _measure(self, frame: Samples) -> tuple[float, float]:
        """Works in place, since numpy's overhead on arrays this small is most of the cost of a quiet room."""
        audio = frame.astype(np.float32)
        audio -= float(np.add.reduce(audio)) / FRAME
        audio *= _TAPER_FROM_PCM
        power = np.abs(np.fft.rfft(audio))
        power *= power
        power *= _SCALE
        vowels = float(np.add.reduce(power[_VOWELS]))
        high = power[_HISS]
        high.sort()
        hiss = float(high[len(high) // 2]) * len(high)  # the median ignores a bell's few partials
        self._vowels.learn(vowels)
        self._hiss.learn(hiss)
        return _decibels(vowels), _decibels(hiss)


def _decibels(power: float) -> float:
    return 10 * math.log10(power + 1e-12)
