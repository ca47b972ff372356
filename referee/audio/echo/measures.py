"""Where a line's echo lies in the microphone's audio, and whether any of it is left once cleaned."""

import numpy as np
from numpy.typing import NDArray

from referee.core.clock import RATE, Samples, to_floats, to_samples

_BAND_HZ = (200, 5000)  # that a laptop's speaker gives
_PLAIN_PEAK = 6.5  # in standard deviations of the correlation
_SURROUNDINGS = to_samples(0.1)
_FRAME = to_samples(0.02)
_LOUD_DB = 12.0  # within this of the line's loudest moment
_ABOVE_THE_ROOM_DB, _REMOVED_DB = 4.0, 32.0
_QUIET_STRETCH = to_samples(0.2)


def part(samples: Samples, samples_end: int, start: int, end: int) -> Samples:
    """Between two positions, with silence where `samples` do not reach."""
    first, found = samples_end - len(samples), np.zeros(end - start, np.int16)
    low, high = max(start, first), min(end, samples_end)
    if low < high:
        found[low - start : high - start] = samples[low - first : high - first]
    return found


def fits(heard: Samples, line: Samples) -> NDArray[np.floating]:
    """How well `heard` matches the longer `line` at each offset.

    Every frequency counts alike, which leaves one sharp peak for the direct sound, whatever the room.
    """
    size = 1 << len(line).bit_length()
    cross = np.fft.rfft(to_floats(line), size) * np.fft.rfft(to_floats(heard), size).conj()
    hertz = np.fft.rfftfreq(size, 1 / RATE)
    phases = cross / (np.abs(cross) + 1e-9) * ((_BAND_HZ[0] < hertz) & (hertz < _BAND_HZ[1]))
    return np.abs(np.fft.irfft(phases)[: len(line) - len(heard)])


def has_a_peak(fits: NDArray[np.floating]) -> bool:
    """Against its surroundings, since the offsets at which the line is silent fit nothing."""
    best = int(fits.argmax())
    around = fits[max(0, best - _SURROUNDINGS) : best + _SURROUNDINGS]
    return bool(fits[best] > _PLAIN_PEAK * np.sqrt(np.mean(around**2)))


def is_left(line: Samples, heard: Samples, cleaned: Samples, room: Samples) -> bool:
    """Whether most of the line still stands out of the room's noise. All three are aligned."""
    spoken, before, after = (_levels_db(each[: len(cleaned)]) for each in (line, heard, cleaned))
    if not len(spoken):
        return False
    loud = spoken > spoken.max() - _LOUD_DB
    allowed = max(np.median(_levels_db(room)) + _ABOVE_THE_ROOM_DB, np.median(before[loud]) - _REMOVED_DB)
    return bool(np.median(after[loud]) > allowed)


def quietest(heard: Samples) -> Samples:
    """A stretch of the room's own noise."""
    stretches = np.pad(heard, (max(0, _QUIET_STRETCH - len(heard)), 0))[::-1]
    stretches = stretches[: len(stretches) // _QUIET_STRETCH * _QUIET_STRETCH].reshape(-1, _QUIET_STRETCH)
    return np.asarray(stretches[np.argmin(np.mean(to_floats(stretches) ** 2, axis=1))])


def _levels_db(samples: Samples) -> NDArray[np.floating]:
    frames = to_floats(samples[: len(samples) // _FRAME * _FRAME]).reshape(-1, _FRAME)
    return np.asarray(10 * np.log10(np.mean(frames**2, axis=1) + 1e-10))
