"""The stretch of audio on which a sound is judged, and the arithmetic that the judgements share."""

from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from referee.core.clock import RATE, to_samples

Signal: TypeAlias = NDArray[np.float64]

# An excerpt runs from BEFORE samples ahead of an onset to AFTER samples past it, at full scale 1.
BEFORE = to_samples(0.512)
AFTER = to_samples(0.288)

SILENCE = 1e-10  # the power of 16-bit rounding: nothing quieter means anything
_FLUTTER_DB = 6  # how far a steady noise dips in a short frame


def decibels(power: Signal | np.floating | float) -> Signal:
    return np.asarray(10 * np.log10(power + SILENCE))


def grade(value: Signal | np.floating | float, no: float, yes: float) -> float:
    """0 at `no`, 1 at `yes` and a straight line between, so that the default threshold falls half way."""
    return min(1.0, max(0.0, (float(value) - no) / (yes - no)))


def room_noise(background: float, past: Signal) -> float:
    """Unbroken talk passes for a background, but the room cannot be much louder than the last levels of the `past`."""
    return min(background, float(past[-3:].min()) + _FLUTTER_DB)


def band(low_hz: int, high_hz: int, size: int) -> slice:
    """The bins between two frequencies, for frames of `size` samples."""
    return slice(low_hz * size // RATE, high_hz * size // RATE)


def spectra(signal: Signal, size: int, hop: int) -> Signal:
    """The power spectrum of each whole frame. A row adds up to its frame's mean power."""
    frames = sliding_window_view(signal, size)[::hop]
    return np.asarray(np.abs(np.fft.rfft(frames * _window(size))) ** 2)


@cache
def _window(size: int) -> Signal:
    window = np.hanning(size + 1)[:-1]
    return np.asarray(window / np.sqrt(np.sum(window**2) * size / 2))
