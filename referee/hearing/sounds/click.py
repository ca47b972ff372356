"""What is measured of an onset to decide whether it is a tap on stone, which is over too soon to count as a blow."""

from dataclasses import dataclass

import numpy as np

from referee.hearing.sounds.measures import BEFORE, Signal, band, decibels, room_noise, spectra
from referee.hearing.sounds.tones import clink_height

_FINE_FRAME = 32
_FINE_HOP = 16  # 1 ms
_LEAD = 512  # samples studied closely ahead of the onset
_TOPS = slice(24, 56)  # the fine frames in which the click may peak: 8 ms before the onset to 24 ms after
_LEAST_RISE_DB = 20
_FRAME = 128
_HOP = 32  # 2 ms
_FOLLOWED = 55  # frames: 110 ms
_PAST_FRAME = 256


@dataclass(frozen=True, slots=True)
class Click:
    """In decibels, above 250 Hz unless stated."""

    level: float  # the peak, against full scale
    attack: float  # the rise in 4 ms, above 3 kHz
    brightness: float  # above 4 kHz against under 2.5 kHz, in the first 12 ms
    over_background: float  # the peak, against the room's steady noise
    over_past: float  # the same, against the loudest moment of the half second before
    over_rest: float  # the same, against the loudest 16 ms of the rest of the excerpt
    clink: float  # see clink_height


def measure_click(excerpt: Signal, background: float) -> Click | None:
    """None for an onset whose treble is too soft-edged to be worth the work, or cut off by the end of the audio."""
    if len(excerpt) < BEFORE + _LEAD + _FOLLOWED * _HOP:
        return None
    fine = spectra(excerpt[BEFORE - _LEAD : BEFORE + _LEAD], _FINE_FRAME, _FINE_HOP)
    treble = fine[:, band(3000, 8000, _FINE_FRAME)].sum(axis=1)
    top = _TOPS.start + int(treble[_TOPS].argmax())
    attack = float(decibels(treble[top]) - decibels(treble[top - 22 : top - 4].mean()))
    if attack < _LEAST_RISE_DB:
        return None

    start = BEFORE - _LEAD + top * _FINE_HOP + _FINE_FRAME // 2
    frames = spectra(excerpt[start - _FRAME // 2 :], _FRAME, _HOP)
    power, head = frames[:, band(250, 8000, _FRAME)].sum(axis=1), frames[:6].sum(axis=0)
    peak = float(decibels(power[:3].max()))
    high, low = head[band(4000, 8000, _FRAME)].sum(), head[band(250, 2500, _FRAME)].sum()
    past_frames = spectra(excerpt[: start - 160], _PAST_FRAME, _PAST_FRAME // 2)
    past = decibels(past_frames[:, band(250, 8000, _PAST_FRAME)].sum(axis=1))
    return Click(
        level=peak,
        attack=attack,
        brightness=float(decibels(high) - decibels(low)),
        over_background=peak - room_noise(background, past),
        over_past=peak - float(past.max()),
        over_rest=peak - float(decibels(np.convolve(power[8:], np.full(8, 1 / 8), "valid").max())),
        clink=clink_height(excerpt, start),
    )
