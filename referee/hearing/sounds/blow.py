"""What is measured of an onset to decide whether it is a knock."""

from dataclasses import dataclass

import numpy as np

from referee.core.clock import RATE
from referee.hearing.sounds.measures import BEFORE, Signal, band, decibels, room_noise, spectra
from referee.hearing.sounds.tones import clink_height

_FRAME = 128
_HOP = 32  # 2 ms
_LEAD = 1024  # samples studied closely ahead of the onset
_FEET = np.arange(26, 42)  # the frames from which the strike may rise: 8 ms before the onset to 24 ms after
_SMOOTHING = 12  # frames: 24 ms, more than a pitch period
_FOLLOWED = 55  # frames: 110 ms, less than the gap between two raps
_LEAST_RISE_DB = 12
_PAST_FRAME = 256
_RECENT = 20  # frames of the past: the 0.2 s before the onset, longer than the hush before a "p" or a "k"

_WOOD = band(250, 4000, _FRAME)
_BODY = band(375, 2500, _FRAME)


@dataclass(frozen=True, slots=True)
class Blow:
    """All but `pitch` are in decibels, between 250 and 4000 Hz unless stated. The head is the first 24 ms."""

    level: float  # the peak, against full scale
    attack: float  # the rise in 10 ms, counting more if it is at every frequency
    sharpness: float  # the first 6 ms, against the loudest 24 ms
    ring: float  # 8 to 24 ms, against the peak
    decay: float  # the drop from the head to 60-110 ms
    fade: float  # the drop from the loudest 24 ms to the quietest that follow
    collapse: float  # how much faster than at first the level later falls
    over_background: float  # the mean of the first 110 ms, against the room's steady noise
    over_past: float  # the peak, against the loudest moment of the half second before
    over_quiet: float  # the same, against its quietest moment
    over_recent: float  # the same, against the loudest moment of its last 0.2 s
    past_snap: float  # how far its loudest moment stood out from both of its neighbours
    past_treble: float  # the treble of that moment
    over_next: float  # the head, against the loudest 24 ms up to 110 ms
    over_rest: float  # the same, up to the end of the excerpt
    treble: float  # above 5 kHz, against the middle of the spectrum
    bass: float  # under 250 Hz, against 400 to 4000 Hz
    clink: float  # see clink_height
    pitch: float  # from 0 (noise) towards 1 (a comb of harmonics)


def measure_blow(excerpt: Signal, background: float) -> Blow | None:
    """None for an onset that is too soft-edged to be worth the work, or cut off by the end of the audio."""
    audio = excerpt[BEFORE - _LEAD :]
    if len(audio) < _LEAD + _FOLLOWED * _HOP:
        return None
    strike, rise = _find_strike(audio)
    if rise < _LEAST_RISE_DB:
        return None

    frames = spectra(audio, _FRAME, _HOP)
    power = frames[strike:, _WOOD].sum(axis=1)
    smooth = decibels(np.convolve(power, np.full(_SMOOTHING, 1 / _SMOOTHING), "valid"))
    peak, head, top = decibels(power[:8].max()), smooth[0], smooth[:_FOLLOWED].argmax()
    body_before, body_after = frames[strike - 13 : strike - 2, _BODY], frames[strike : strike + 4, _BODY]
    wide_rise = np.mean(decibels(body_after.mean(axis=0)) - decibels(body_before.mean(axis=0)))
    # Knuckles do not all land together, so a great rise counts even if it took two steps.
    stepped_rise = peak - decibels(frames[: strike - 15, _WOOD].sum(axis=1).max()) - 24
    past_frames = spectra(excerpt[: BEFORE - 512], _PAST_FRAME, _PAST_FRAME // 2)
    past = decibels(past_frames[:, band(250, 4000, _PAST_FRAME)].sum(axis=1))
    start = strike * _HOP + _FRAME // 2

    return Blow(
        level=float(peak),
        attack=max(float(rise + wide_rise) / 2, float(stepped_rise)),
        sharpness=float(decibels(power[:3].max()) - smooth[top]),
        ring=float(decibels(power[4:_SMOOTHING].mean()) - peak),
        decay=float(head - decibels(power[30:_FOLLOWED].mean())),
        fade=float(smooth[top] - smooth[top:].min()),
        collapse=_collapse(smooth),
        over_background=float(decibels(power[:_FOLLOWED].mean())) - room_noise(background, past),
        over_past=float(peak - past.max()),
        over_quiet=float(peak - past.min()),
        over_recent=float(peak - past[-_RECENT:].max()),
        past_snap=_snap(past),
        past_treble=_treble(past_frames[past.argmax()], _PAST_FRAME),
        over_next=float(head - smooth[_SMOOTHING:_FOLLOWED].max()),
        over_rest=float(head - smooth[_SMOOTHING:].max()),
        treble=_treble(_added(frames, strike), _FRAME),
        bass=_bass(audio[start - 320 : start + 704]),
        clink=clink_height(excerpt, BEFORE - _LEAD + start),
        pitch=_pitch_strength(audio[start + 100 : start + 2600]),
    )


def _find_strike(audio: Signal) -> tuple[int, float]:
    """The frame near the onset at which the level takes off, and by how many decibels."""
    power = spectra(audio[: _LEAD + 576], _FRAME, _HOP)[:, _WOOD].sum(axis=1)
    reached = decibels(np.maximum(power[_FEET + 4], power[_FEET + 5]))
    rises = reached - decibels(np.convolve(power, np.full(11, 1 / 11))[_FEET])
    # Hiss that starts with a file rises more steeply than the knock just behind it.
    steepest = np.where(reached > reached.max() - 9, rises, -np.inf).argmax()
    return int(_FEET[steepest]) + 3, float(rises[steepest])


def _collapse(levels: Signal) -> float:
    """The faint tail is left out, since noise suppression cuts that off."""
    loud = np.maximum(levels, levels[:_FOLLOWED].max() - 22)
    drops = loud - np.concatenate([loud[16:], np.full(16, loud[-1])])  # over 32 ms
    return float(drops[_SMOOTHING:].max() - drops[0])


def _snap(levels: Signal) -> float:
    """How far the loudest frame stands above what lies 32 ms to either side."""
    at = int(levels.argmax())
    return float(levels[at] - max(levels[max(at - 4, 0)], levels[min(at + 4, len(levels) - 1)]))


def _added(frames: Signal, strike: int) -> Signal:
    """The spectrum of what the strike added to the room's own noise."""
    background = frames[: strike - 3].mean(axis=0)
    return np.asarray(np.maximum(frames[strike - 1 : strike + 8].mean(axis=0) - background, 0.15 * background))


def _treble(power: Signal, size: int) -> float:
    middle = (decibels(power[band(1250, 3250, size)].sum()) + decibels(power[band(250, 4000, size)].sum())) / 2
    return float(decibels(power[band(5000, 7500, size)].sum()) - middle)


def _bass(audio: Signal) -> float:
    size = len(audio)
    power = spectra(audio, size, size)[0]
    return float(decibels(power[band(40, 250, size)].sum()) - decibels(power[band(400, 4000, size)].sum()))


def _pitch_strength(audio: Signal) -> float:
    """Autocorrelation with the spectrum's outline taken away, so that one ringing mode is not a voice."""
    amplitude = np.sqrt(spectra(audio, 512, 256)[:, :129].mean(axis=0))
    amplitude[:3] = 0
    outline = np.convolve(amplitude, np.hanning(25) / 12, "same") + 1e-12
    ripple = (amplitude / outline - 1) * np.sqrt(outline)
    ripple[:3] = 0
    periods = np.fft.irfft(ripple, 512)[RATE // 500 : RATE // 80]
    return float(periods.max() * 256 / np.sqrt(outline).sum())
