"""How loud the audio is, whether the room is quiet, and whether it comes through a telephone-quality headset."""

import math

import numpy as np

from referee.core.clock import RATE, Samples, to_floats

SILENCE_DB = -90.0

_FALL_DB_PER_S = 30.0

_LULL_S = 1.2  # longer than any pause that ends an utterance
_ABOVE_NOISE = 4.0  # in power
_NOISE_RISE_PER_S = 4.0
_NOISE_FALL_PER_S = 1e-3  # not at once, or every dropout would pass for the room's level
_RUMBLE_LAG = 8  # samples. Differences this far apart keep a voice, and leave out the unsteady rumble of a real room

_FRAME = 512
_FREQUENCIES = np.fft.rfftfreq(_FRAME, 1 / RATE)
_LOW_BAND = (_FREQUENCIES > 300) & (_FREQUENCIES < 3400)
_HIGH_BAND = (_FREQUENCIES > 4500) & (_FREQUENCIES < 7000)
_LOUD_PEAK = 1000  # of 32768: under this, rounding noise could pass for treble
_ENOUGH_FRAMES = 5 * RATE // _FRAME
_NO_TREBLE = 1e-5  # the power of the high band over the low; even muffled speech has more


class LevelMeter:
    """A peak meter that falls slowly, so that a glance ten times a second misses no word."""

    def __init__(self) -> None:
        self.level_db = SILENCE_DB

    def feed(self, samples: Samples) -> None:
        if len(samples):
            peak_db = 20 * math.log10(max(_peak(samples), 1) / 32768)
            self.level_db = max(peak_db, self.level_db - _FALL_DB_PER_S * len(samples) / RATE, SILENCE_DB)


class LullMeter:
    """Whether nothing has risen above the room's noise for a while. It errs toward "something has"."""

    def __init__(self) -> None:
        self._noise_power: float | None = None
        self._quiet_s = 0.0

    @property
    def quiet(self) -> bool:
        return self._quiet_s > _LULL_S

    def feed(self, samples: Samples) -> None:
        if len(samples) <= _RUMBLE_LAG:
            return
        changes = np.subtract(samples[_RUMBLE_LAG:], samples[:-_RUMBLE_LAG], dtype=np.float32)
        seconds, power = len(samples) / RATE, max(float(changes @ changes) / len(changes), 1)
        noise = self._noise_power or power
        self._noise_power = min(max(power, noise * _NOISE_FALL_PER_S**seconds), noise * _NOISE_RISE_PER_S**seconds)
        self._quiet_s = self._quiet_s + seconds if power < self._noise_power * _ABOVE_NOISE else 0


class BandwidthMeter:
    """Tells from the first seconds of speech whether all that lies above 4 kHz is cut, and with it the s of "si"."""

    def __init__(self) -> None:
        self.narrowband: bool | None = None  # None until enough has been heard
        self._held = np.zeros(0, np.int16)
        self._power = np.zeros(len(_FREQUENCIES))
        self._frames = 0

    def feed(self, samples: Samples) -> None:
        if self.narrowband is not None or not len(samples) or _peak(samples) <= _LOUD_PEAK:
            self._held = self._held[:0]
            return
        self._held = np.concatenate([self._held, samples])
        while len(self._held) >= _FRAME:
            frame, self._held = self._held[:_FRAME], self._held[_FRAME:]
            if _LOUD_PEAK < _peak(frame) < 32767:  # clipping makes treble of its own
                self._power += np.abs(np.fft.rfft(to_floats(frame) * np.hanning(_FRAME))) ** 2
                self._frames += 1
        if self._frames >= _ENOUGH_FRAMES:
            self.narrowband = bool(self._power[_HIGH_BAND].sum() < self._power[_LOW_BAND].sum() * _NO_TREBLE)


def _peak(samples: Samples) -> int:
    return max(int(samples.max()), -int(samples.min()))
