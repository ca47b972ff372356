"""Several channels to one, leaving out those that carry nothing or only noise."""

import numpy as np
from numpy.typing import NDArray

from referee.core.clock import Floats

_PIECE_S = 0.1  # at most: a caller's block may be a whole recording
_LIKENESS_FADES_S = 5.0  # how long the likeness of two channels is remembered
_DEAD_CHANNEL = 1e-3  # power, against the loudest channel, under which a channel carries nothing
_OPPOSED = -0.5  # correlation under which a channel is taken to be wired the wrong way round

_CONNECTED = 1e-6  # power that an input with nothing plugged in never reaches
_DISTURBING = 1e-5  # power under which a noise drowns no voice
_ALONE = 10.0  # power, against the quietest channel, of a sound that only this channel has
_BRIGHT_HZ = 1500.0  # the mean frequency of a vowel is under this, and that of a crackle or a hiss over it
_STEADY = 1.4  # a hum's power changes by less than this factor from one piece to the next
_HUM_WEIGHT = 0.07  # a vowel can be steady too, so a hum must last longer than a crackle
_NOISY_AFTER_S = 0.2
_NOISE_FADES_S = 30.0
_TRUST_PER_S = 100.0  # seconds for which one second of a voice of its own keeps a channel in
_LONGEST_TRUST_S = 120.0


class Downmix:
    """Averages the channels that carry sound, turning over those in opposite phase.

    A plain average would halve speech that is on one channel only, cancel speech that is out of phase, and let a
    faulty microphone drown a good one.
    """

    def __init__(self, rate: int, channels: int) -> None:
        self._rate = rate
        self._covariance = np.zeros((channels, channels))
        self._peak_power = np.zeros(channels)
        self._noise = _OwnNoise(channels)
        self._weights: Floats | None = None

    def mix(self, frames: Floats) -> Floats:
        if self._weights is None and (frames == frames[:, :1]).all():
            return frames[:, 0]  # most microphones: one channel, copied
        pieces = np.array_split(frames, -(-len(frames) // round(_PIECE_S * self._rate)))
        return np.concatenate([self._mix_piece(piece) for piece in pieces])

    def _mix_piece(self, frames: Floats) -> Floats:
        self._learn(np.ascontiguousarray(frames.T))
        before, self._weights = self._weights, self._choose_weights()
        mono: Floats = frames @ self._weights
        if before is None or (before == self._weights).all():
            return mono
        fading = np.linspace(1, 0, len(frames), dtype=np.float32)  # a sudden change would click like a knock
        return mono + fading * (frames @ before - mono)

    def _learn(self, channels: Floats) -> None:
        length = channels.shape[1]
        centred = channels - channels.mean(axis=1, keepdims=True)
        covariance = centred @ centred.T
        self._covariance = self._covariance * np.exp(-length / self._rate / _LIKENESS_FADES_S) + covariance
        power, slope = covariance.diagonal() / length, np.square(np.diff(channels)).sum(axis=1) / length
        bright = slope > power * (2 * np.pi * _BRIGHT_HZ / self._rate) ** 2
        self._peak_power = np.maximum(self._peak_power, power)
        self._noise.learn(power, bright, self._peak_power > _CONNECTED, length / self._rate)

    def _choose_weights(self) -> Floats:
        usable = ~self._noise.noisy
        if not (usable & (self._peak_power > _CONNECTED)).any():  # a noisy channel is better than none
            usable = np.ones_like(usable)
        live = usable & (self._peak_power >= self._peak_power[usable].max() * _DEAD_CHANNEL)
        first = live.argmax()
        power = self._covariance.diagonal()
        opposed = self._covariance[first] < _OPPOSED * np.sqrt(power * power[first])
        return np.asarray(np.where(opposed, -1, 1) * live / live.sum(), np.float32)


class _OwnNoise:
    """Finds the channels that add a crackle, a hiss or a hum to what the others hear, and no voice."""

    def __init__(self, channels: int) -> None:
        self._last_power: NDArray[np.floating] | None = None
        self._noise_s = np.zeros(channels)
        self._trust_s = np.zeros(channels)

    @property
    def noisy(self) -> NDArray[np.bool_]:
        return (self._noise_s > _NOISY_AFTER_S) & (self._trust_s <= 0)

    def learn(
        self, power: NDArray[np.floating], bright: NDArray[np.bool_], connected: NDArray[np.bool_], seconds: float
    ) -> None:
        last, self._last_power = power if self._last_power is None else self._last_power, power
        quietest = power[connected].min() if connected.sum() > 1 else power.min()
        alone = power > max(quietest * _ALONE, _DISTURBING)
        rising = power > last * _STEADY  # a fall proves nothing: a word that all channels heard may have ended
        steady = ~rising & (last < power * _STEADY)
        noise, voice = alone * np.where(bright, 1, steady * _HUM_WEIGHT), alone & ~bright & rising
        self._noise_s = self._noise_s * np.exp(-seconds / _NOISE_FADES_S) + noise * seconds
        self._trust_s = np.clip(self._trust_s + (voice * _TRUST_PER_S - 1) * seconds, 0, _LONGEST_TRUST_S)
