"""The pure, steady tones that follow an onset."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from referee.core.clock import RATE
from referee.hearing.sounds.measures import AFTER, BEFORE, Signal, band, decibels, spectra

_FRAME = 2048  # 128 ms: two of them, early and late, end the excerpt
_BIN_HZ = RATE / _FRAME
_STRETCH = 32  # bins over which the noise is taken to be level
_LEAST_HEIGHT_DB = 13
_MOST_DRIFT_HZ = 6  # what beating can do to a peak; a voice wanders much further
_MOST_TONES = 16
_SHORT_FRAME = 512


@dataclass(frozen=True, slots=True)
class Tone:
    """Levels are in decibels."""

    hz: float
    level: float
    height: float  # above the noise around it, in whichever frame it stands out less
    drop: float  # from the early frame to the late one
    rise: float  # just after the onset, against its loudest in the 130 ms before
    head: float  # its first 32 ms, against the early frame


def find_tones(excerpt: Signal) -> list[Tone]:
    """The clearest first."""
    if len(excerpt) < BEFORE + AFTER:
        return []
    levels = decibels(spectra(excerpt[-2 * _FRAME :], _FRAME, _FRAME))[:, :-1]
    noise = np.sort(levels.reshape(2, -1, _STRETCH))[:, :, _STRETCH // 2]
    heights = (levels - np.repeat(noise, _STRETCH, axis=1)).min(axis=0)
    both = levels.sum(axis=0)
    bins = np.flatnonzero(heights[_STRETCH:-_STRETCH] > _LEAST_HEIGHT_DB) + _STRETCH
    peaks = [k for k in bins.tolist() if both[k] == both[k - 4 : k + 5].max()]
    if not peaks:
        return []

    close_up = excerpt[BEFORE - 4 * _SHORT_FRAME : BEFORE + 3 * _SHORT_FRAME]
    short = decibels(spectra(close_up, _SHORT_FRAME, _SHORT_FRAME))
    rises, heads = short[5:].min(axis=0) - short[:4].max(axis=0), short[4]
    tones = []
    for k in sorted(peaks, key=lambda k: -heights[k])[:_MOST_TONES]:
        (early_hz, early), (late_hz, late) = _summit(levels[0], k), _summit(levels[1], k)
        if abs(early_hz - late_hz) <= _MOST_DRIFT_HZ:
            hz = (early_hz + late_hz) / 2
            at = round(hz * _SHORT_FRAME / RATE)
            tones.append(Tone(hz, early, float(heights[k]), early - late, float(rises[at]), float(heads[at]) - early))
    return tones


def _summit(levels: Signal, near: int) -> tuple[float, float]:
    """The frequency and level of the peak by this bin, from a parabola through its top."""
    k = near - 2 + int(levels[near - 2 : near + 3].argmax())
    left, top, right = levels[k - 1 : k + 2].tolist()
    shift = min(0.5, max(-0.5, (right - left) / (2 * max(2 * top - left - right, 1e-6))))
    return (k + shift) * _BIN_HZ, top + (right - left) * shift / 4


def clink_height(excerpt: Signal, start: int) -> float:
    """How far the clearest high tone stands above its neighbours, in decibels, 10 to 140 ms after a strike.

    A dish or a spoon is free to ring at a few pitches. A table has too many for one to stand out, and damps them.
    """
    after = spectra(excerpt[start + 160 : start + 2208], _SHORT_FRAME, _SHORT_FRAME // 4).mean(axis=0)
    before = spectra(excerpt[start - 2208 : start - 160], _SHORT_FRAME, _SHORT_FRAME // 4).mean(axis=0)
    around = np.median(sliding_window_view(np.pad(after, 15, "reflect"), 31), axis=1)
    # A tone that was already sounding is not this object's, and a faint one is the room's or the microphone's.
    masked = np.maximum(np.maximum(around, before), after[band(250, 8000, _SHORT_FRAME)].max() / 1000)
    return float((decibels(after) - decibels(masked))[band(1500, 7600, _SHORT_FRAME)].max())
