"""Tells, frame by frame, whether someone may be speaking."""

import math
from collections import deque

import numpy as np
import webrtcvad

from referee.core.clock import RATE, Samples, to_floats, to_pcm
from referee.core.thresholds import Thresholds
from referee.hearing.speech_chance import SpeechChance

FRAME = 320

_NOISE_FRAMES = 150
_QUIETEST_DB = -85.0  # under a noise gate the floor would sink without end
_ECHO_DB = 27.0  # this far under the last peak, a sound is that peak's echo or a breath
_PEAK_FALL_DB = 0.4  # a frame: a quiet child is heard soon after a loud reader
_SLOW_PEAK_FALL_DB = 0.04
_GATE_PEAK_DB = -20.0
_DETECTOR_PEAK_DB, _DETECTOR_NOISE_DB = -10.0, -45.0
_HISS_EXTRA_DB = 1.0
_FAINT_DB, _LOUD_DB, _CLEAR_DB = 24.0, 21.0, 45.0

_NEARER_DB = 9.0
_FARTHER_FRAMES, _ATTACK_FRAMES = (40, 100), 8

_GATE_OPEN_FRAMES = 10
_DETECTOR_LAG_FRAMES, _RESUMING_FRAMES = 7, 2
_OPENS, _OPENS_IF_LOUD, _PLAINLY_SPEECH = 0.2, 0.1, 0.85
_STAYS_OPEN = 0.5  # of the utterance's best

_TAPER = np.hanning(FRAME).astype(np.float32)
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
        # The recent levels that may yet be the lowest, each with its frame. They rise from left to right.
        self._lows: deque[tuple[float, int]] = deque()

    def learn(self, power: float) -> None:
        self._recent.append(power)
        self._learnt += 1
        level_db = _decibels(sum(self._recent) / len(self._recent))
        while self._lows and self._lows[-1][0] >= level_db:
            self._lows.pop()
        self._lows.append((level_db, self._learnt))
        if self._lows[0][1] <= self._learnt - _NOISE_FRAMES:
            self._lows.popleft()

    @property
    def noise_db(self) -> float:
        return max(self._lows[0][0], _QUIETEST_DB)

    def stands_out(self, level_db: float) -> bool:
        return level_db > self.noise_db + self._margin_db


class _FartherTalk:
    """When a much nearer voice speaks over a television, the utterance ends with that voice."""

    def __init__(self) -> None:
        self._levels: deque[float] = deque(maxlen=_FARTHER_FRAMES[1])  # of the open utterance
        self._top_db = -math.inf

    def hides(self, level_db: float, speaking: bool) -> bool:
        if not speaking:
            self._levels.clear()
            self._top_db = -math.inf
        elif len(self._levels) >= _FARTHER_FRAMES[0] and self._top_db == -math.inf:
            before_db = max(list(self._levels)[:-_ATTACK_FRAMES])
            self._top_db = before_db if level_db > before_db + _NEARER_DB else -math.inf
        self._levels.append(level_db)
        return level_db < self._top_db


class VoiceActivity:
    """webrtcvad and the level find a sound, and Silero's detector says whether it is speech.

    webrtcvad is cheap, but deaf to quiet speech, and takes noise and bells for speech. Both detectors linger after a
    word, which would delay every ring. So they hear audio brought to a usual level, and the level times the speech.
    """

    def __init__(self, thresholds: Thresholds) -> None:
        self._gate = webrtcvad.Vad(thresholds.vad_mode)
        self._speech = SpeechChance()
        self._vowels = _Band(thresholds.speech_margin_db)
        self._hiss = _Band(thresholds.speech_margin_db + _HISS_EXTRA_DB)
        self._peak_db = self._slow_peak_db = _QUIETEST_DB
        self._farther_talk = _FartherTalk()
        self._since_gate = _GATE_OPEN_FRAMES
        self._sounding: deque[bool] = deque(maxlen=_DETECTOR_LAG_FRAMES)
        self._sound_frames = 0
        self._loudest_db = 0.0  # of the utterance, above the noise
        self.likeness = 0.0  # how much the utterance has been like speech, at best

    def learn_room(self, frames: list[Samples]) -> None:
        """Looks ahead at the first frames, since a recording may start in the middle of a word."""
        for frame in frames:
            self._measure(frame)

    def is_active(self, frame: Samples, speaking: bool) -> bool:
        vowel_db, hiss_db = self._measure(frame)
        self._speech.feed(frame)
        self._peak_db = max(vowel_db, self._peak_db - _PEAK_FALL_DB)
        self._slow_peak_db = max(vowel_db, self._slow_peak_db - _SLOW_PEAK_FALL_DB)
        echo_db = self._peak_db - _ECHO_DB
        vowel = vowel_db > echo_db and self._vowels.stands_out(vowel_db)
        gain = 10 ** (max(0.0, _GATE_PEAK_DB - self._peak_db) / 20)
        levelled = to_pcm(to_floats(frame) * gain) if vowel else frame
        passes = self._gate.is_speech(levelled.tobytes(), RATE) and vowel  # of every frame, since it learns from each
        self._since_gate = 0 if passes else self._since_gate + 1
        self._sounding.append(vowel and not speaking)
        behind = self._farther_talk.hides(vowel_db, speaking)
        if not speaking and self._since_gate >= _GATE_OPEN_FRAMES:
            return False
        # This gain is steady: one that followed the voice would flatten each word's attack.
        headroom_db = min(_DETECTOR_NOISE_DB - self._vowels.noise_db, _DETECTOR_PEAK_DB - self._slow_peak_db)
        chance = self._speech.now(10 ** (max(0.0, headroom_db) / 20))
        if not speaking:
            self.likeness, self._loudest_db = chance, self.peak_above_noise_db()
            return chance >= (_OPENS if self._loudest_db < _LOUD_DB else _OPENS_IF_LOUD)
        self.likeness, self._loudest_db = max(self.likeness, chance), max(self._loudest_db, self.peak_above_noise_db())
        if behind:
            return False
        if chance >= _PLAINLY_SPEECH and self._loudest_db < _FAINT_DB:
            return True  # its weaker syllables are under the noise
        # The "t" of "huit" and the "s" of "six" are what tells them from a fault.
        sounds = vowel or (hiss_db > echo_db - 6 and self._hiss.stands_out(hiss_db))
        self._sound_frames = self._sound_frames + 1 if sounds else 0
        # In a quiet room, talk that resumes just before the pause is confirmed cannot wait for the detector.
        resumes = self._sound_frames <= _RESUMING_FRAMES and self._loudest_db >= _CLEAR_DB
        return sounds and (resumes or chance >= _STAYS_OPEN * self.likeness)

    def unconfirmed_frames(self) -> int:
        """How many of the last frames would belong to an utterance that opened now: the detector is slow to agree."""
        return len(self._sounding) - self._sounding.index(True) if True in self._sounding else 0

    def peak_above_noise_db(self) -> float:
        return self._peak_db - self._vowels.noise_db

    def _measure(self, frame: Samples) -> tuple[float, float]:
        audio = to_floats(frame)
        power = np.abs(np.fft.rfft((audio - audio.sum() / FRAME) * _TAPER)) ** 2 * _SCALE
        vowels, high = float(power[_VOWELS].sum()), np.sort(power[_HISS])
        hiss = float(high[len(high) // 2]) * len(high)  # the median ignores a bell's few partials
        self._vowels.learn(vowels)
        self._hiss.learn(hiss)
        return _decibels(vowels), _decibels(hiss)


def _decibels(power: float) -> float:
    return 10 * math.log10(power + 1e-12)
