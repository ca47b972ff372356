"""The referee's desk bell and its reply to an order, synthesised."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from referee.core.clock import RATE, Floats, Samples, to_pcm

# Hearing knows the referee's own bell by these. They lie above a voice's first formants and under the 8 kHz that
# hearing keeps, and their ratios are those of a metal dome, which no voice has.
PARTIALS_HZ = (2217.0, 3871.0, 5534.0, 6689.0)
BELL_S = 1.0

_LEVELS = (1.0, 0.3, 0.28, 0.1)
_DECAYS_S = (0.27, 0.16, 0.12, 0.06)
_SHIMMERS_HZ = (4.5, 6.0, 8.0, 11.0)  # a dome is never quite round, so each partial beats
_SHIMMER_DEPTH = 0.2
_ATTACK_S = 0.003  # any shorter and the strike clicks across the whole spectrum
_RELEASE_S = 0.25
_PEAK = 0.6
_PIP_S, _LONG_PIP_S, _PIP_PEAK = 0.12, 0.5, 0.15


@cache
def bell_sound(rate: int = RATE) -> Floats:
    """One ring, between -1 and 1. The array is shared, and read-only."""
    time = np.arange(round(BELL_S * rate)) / rate
    sound = np.zeros_like(time)
    for frequency, level, decay, shimmer in zip(PARTIALS_HZ, _LEVELS, _DECAYS_S, _SHIMMERS_HZ, strict=True):
        if frequency < rate / 2:
            beating = 1 + _SHIMMER_DEPTH * np.cos(2 * np.pi * shimmer * time)
            sound += level * beating * np.exp(-time / decay) * np.sin(2 * np.pi * frequency * time)
    sound *= _rise(time / _ATTACK_S) * _rise((BELL_S - time) / _RELEASE_S)
    ring: Floats = (sound * _PEAK / np.abs(sound).max()).astype(np.float32)
    ring.setflags(write=False)
    return ring


def reply_sound(obeyed: bool) -> Samples:
    """Two short pips, or a long one for a refusal. At the bell's pitch and with no attack, hearing lets them go by."""
    time = np.arange(round((_PIP_S if obeyed else _LONG_PIP_S) * RATE)) / RATE
    pip = _PIP_PEAK * np.hanning(len(time)) * np.sin(2 * np.pi * PARTIALS_HZ[0] * time)
    return to_pcm(np.tile(pip, 2 if obeyed else 1).astype(np.float32))


def _rise(progress: NDArray[np.floating]) -> NDArray[np.floating]:
    return np.asarray(np.sin(np.pi / 2 * np.minimum(progress, 1)) ** 2)
