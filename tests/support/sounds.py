"""Synthetic bells, knocks and their look-alikes, from simple physics. Each maker draws its object from `rng`."""

import numpy as np

from referee.core.clock import RATE, to_pcm, to_samples
from referee.core.thresholds import Thresholds
from referee.hearing.sounds.detector import SoundDetector


def detect(audio, thresholds=None):
    detector = SoundDetector(thresholds or Thresholds())
    return detector.feed(to_pcm(audio)) + detector.finish()


def scene(*placed, seconds=3.0, noise_db=-70):
    """Sounds, each given as (second, audio), over a room's hiss."""
    audio = np.random.default_rng(0).normal(size=to_samples(seconds)) * 10 ** (noise_db / 20)
    for second, sound in placed:
        stretch = audio[to_samples(second) :][: len(sound)]
        stretch += sound[: len(stretch)]
    return audio


def at_peak(audio, peak=0.3):
    return audio * peak / np.abs(audio).max()


def in_room(audio, rng, reverb_s=0.5):
    """As heard from a distance at which the echo is as loud as the direct sound."""
    time = _time(reverb_s)
    response = rng.normal(size=len(time)) * 10 ** (-3 * time / reverb_s) * (time > 0.003)
    response /= np.linalg.norm(response)
    response[0] = 1
    size = 1 << (len(audio) + len(response)).bit_length()
    wet = np.fft.irfft(np.fft.rfft(audio, size) * np.fft.rfft(response, size))
    return at_peak(wet[: len(audio) + len(response)], np.abs(audio).max())


def desk_bell(rng):
    """A metal dome. Each mode is a pair of close tones, which beat."""
    ratios = np.array([1, 2.6, 4.7, 7.2]) ** rng.uniform(0.85, 1.03)
    modes = rng.uniform(800, 2700) * ratios
    quality = rng.uniform(3000, 9000)
    ring = _modes(rng, modes, quality, 2) + rng.uniform(0, 0.6) * _modes(rng, modes + rng.uniform(1, 9), quality, 2)
    return at_peak(ring + _burst(rng, 500, 7000, 0.004, 2))


def glass(rng):
    """A tumbler or a plate: the same kind of modes as a bell, in a material that damps them sooner."""
    modes = rng.uniform(700, 2800) * np.array([1, 2.4, 4.3, 6.6]) ** rng.uniform(0.85, 1.03)
    return at_peak(_modes(rng, modes, rng.uniform(200, 900), 1) + _burst(rng, 1000, 7000, 0.002, 1))


def knock(rng):
    """A table top: many low, well-damped modes."""
    modes = np.geomspace(rng.uniform(90, 250), rng.uniform(900, 2200), 14) * rng.uniform(0.9, 1.1, 14)
    return at_peak(_modes(rng, modes, rng.uniform(10, 35), 0.4) + 0.3 * _burst(rng, 200, 3500, 0.003, 0.4))


def stone_tap(rng):
    """Something hard on a slab too heavy to move: a click that is nearly all treble."""
    click = _burst(rng, rng.uniform(3000, 4500), 7900, rng.uniform(0.002, 0.008), 0.2)
    return at_peak(click + 0.15 * _burst(rng, 200, 3000, 0.004, 0.2))


def clink(rng):
    """A spoon on a plate: as sudden as a tap, but it leaves a few high tones."""
    modes = rng.uniform(1600, 3000) * np.array([1, 1.7, 2.5]) ** rng.uniform(0.85, 1.03)
    body = _burst(rng, 300, rng.uniform(3000, 7900), 0.008, 0.4)
    return at_peak(_modes(rng, modes, rng.uniform(80, 250), 0.4) + rng.uniform(0.3, 1) * body)


def clap(rng):
    cavity = _modes(rng, [rng.uniform(900, 2200)], 6, 0.2)
    return at_peak(cavity + _burst(rng, 700, 7500, rng.uniform(0.003, 0.008), 0.2))


def card(rng):
    """A swish that ends in a light snap."""
    swish = _burst(rng, 1000, 7000, 0.03, 0.1)[::-1]
    return at_peak(np.concatenate([0.3 * swish, _burst(rng, 600, 7000, 0.005, 0.1)]))


def pop(rng):
    """A puff of breath on the microphone."""
    return at_peak(_burst(rng, 20, rng.uniform(60, 120), 0.03, 0.3) * np.minimum(_time(0.3) / 0.005, 1))


def syllable(rng, seconds=0.25):
    """A plosive, then a vowel whose pitch glides."""
    time = _time(seconds)
    pitch = rng.uniform(100, 320) * (1 + rng.uniform(-0.2, 0.2) * time / seconds)
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    formants = rng.uniform([300, 900, 2400], [800, 2200, 3200])
    vowel = sum(
        np.sin(k * phase) / k * sum(1 / (1 + ((k * pitch - formant) / 120) ** 2) for formant in formants)
        for k in range(1, int(6000 / pitch.max()))
    )
    vowel *= np.clip(np.minimum(time / 0.015, (seconds - time) / 0.05), 0, 1)
    return np.concatenate([at_peak(_burst(rng, 300, 3000, 0.004, 0.025), 0.15), at_peak(vowel)])


def talk(rng, syllables=6):
    return np.concatenate([syllable(rng, rng.uniform(0.1, 0.25)) for _ in range(syllables)])


def beep(rng):
    """An electronic note, with harmonics."""
    time, pitch = _time(0.6), rng.uniform(500, 2500)
    return at_peak(sum(np.sin(2 * np.pi * k * pitch * time) / k for k in range(1, int(7800 / pitch) + 1)))


def _time(seconds):
    return np.arange(to_samples(seconds)) / RATE


def _modes(rng, frequencies, quality, seconds):
    time = _time(seconds)
    return sum(
        rng.uniform(0.25, 1) * np.sin(2 * np.pi * hz * time) * np.exp(-np.pi * hz * time / quality)
        for hz in frequencies
        if hz < 7800
    )


def _burst(rng, low_hz, high_hz, fade_s, seconds):
    time = _time(seconds)
    hz = np.fft.rfftfreq(len(time), 1 / RATE)
    noise = np.fft.irfft(np.fft.rfft(rng.normal(size=len(time))) * ((hz > low_hz) & (hz < high_hz)), len(time))
    return noise / noise.std() * np.exp(-time / fade_s)
