"""Pitch and colour of a voice: whether a sound is voiced at all, and what tells two speakers apart."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from referee.core.clock import RATE, Floats
from referee.core.events import TIMBRE_LENGTH
from referee.hearing.spectrum import HOP, mel_power

_WINDOW = 640
_FFT = 1024
_SHORTEST_PERIOD, _LONGEST_PERIOD = RATE // 550, RATE // 65
_PERIODIC = 0.38
_OCTAVE_COST = 0.04  # a period's multiples fit as well as the period does
_AUDIBLE_DB = 25
_BANDS = 64
_CEPSTRA = TIMBRE_LENGTH - 2
_ONSET_FRAMES = 7  # the end of a phrase rises or falls a long way from the speaker's usual pitch
_FEWEST_FRAMES = 3


@dataclass(frozen=True, slots=True)
class VoiceTrack:
    """One value every HOP samples."""

    voiced: np.ndarray
    semitones: Floats  # above 100 Hz
    cepstra: Floats

    def longest_voicing(self) -> int:
        """In samples. A pitch that jumps about is no voice."""
        steady = self.voiced[1:] & self.voiced[:-1] & (np.abs(np.diff(self.semitones)) < 2)
        breaks = np.flatnonzero(~np.concatenate([[False], steady, [False]]))
        return int(np.diff(breaks).max() - 1) * HOP

    def timbre(self, start: int, end: int) -> tuple[float, ...]:
        """The voiced frames' count, the pitch at which they start, then their mean cepstrum."""
        span = slice(max(0, start) // HOP, end // HOP)
        voiced = self.voiced[span]
        if voiced.sum() < _FEWEST_FRAMES:
            return ()
        pitch = np.median(self.semitones[span][voiced][:_ONSET_FRAMES])
        values = [voiced.sum(), pitch, *self.cepstra[span][voiced].mean(axis=0)]
        return tuple(round(float(value), 2) for value in values)


def track_voice(audio: Floats) -> VoiceTrack:
    frames = sliding_window_view(np.pad(audio, _WINDOW // 2), _WINDOW)[::HOP][: len(audio) // HOP]
    taper, band, taper_correlation = _analysis()
    spectra = np.abs(np.fft.rfft((frames - frames.mean(axis=1, keepdims=True)) * taper, _FFT)) * band
    # An exponent under 2 flattens the formants, which would otherwise pass for the pitch.
    correlation = np.fft.irfft(spectra**1.4)[:, : _LONGEST_PERIOD + 2]
    correlation = correlation / (correlation[:, :1] + 1e-12) / taper_correlation
    periods = np.arange(_SHORTEST_PERIOD, _LONGEST_PERIOD + 1)
    fits = correlation[:, periods]
    peaks = (fits > correlation[:, periods - 1]) & (fits >= correlation[:, periods + 1])
    best = np.argmax(np.where(peaks, np.minimum(fits, 1) - _OCTAVE_COST * np.log2(periods), -9), axis=1)
    rows = np.arange(len(best))
    power = (spectra**2).sum(axis=1)
    voiced = peaks[rows, best] & (fits[rows, best] > _PERIODIC) & (power > power.max() / 10 ** (_AUDIBLE_DB / 10))

    mel = mel_power(audio, _BANDS)
    levels = np.log(mel + mel.max(axis=1, keepdims=True) * 1e-5 + 1e-12)
    basis = np.cos(np.pi / _BANDS * np.outer(np.arange(1, _CEPSTRA + 1), np.arange(_BANDS) + 0.5))
    cepstra = np.einsum("tb,cb->tc", levels, basis * np.sqrt(2 / _BANDS))
    return VoiceTrack(voiced, 12 * np.log2(RATE / periods[best] / 100), cepstra)


@cache
def _analysis() -> tuple[Floats, Floats, Floats]:
    taper = np.hanning(_WINDOW).astype(np.float32)
    hertz = np.fft.rfftfreq(_FFT, 1 / RATE)
    band = ((hertz > 60) & (hertz < 1700)).astype(np.float32)
    correlation = np.fft.irfft(np.abs(np.fft.rfft(taper, _FFT)) ** 2)[: _LONGEST_PERIOD + 2]
    return taper, band, (correlation / correlation[0]).astype(np.float32)
