"""What goes on in a room while people play."""

import numpy as np

from referee.audio.files.reading import read_all
from referee.core.clock import RATE, to_floats
from tests.support.speech import ANSWERS

_TIME = np.arange(5 * RATE) / RATE


def trimmed(audio):
    loud = np.flatnonzero(np.abs(audio) > np.abs(audio).max() / 30)
    return audio[loud[0] : loud[-1]]


def music():
    pitch = 220 * 2 ** (7 * np.floor(2.5 * _TIME) % 12 / 12)
    return sum(np.sin(2 * np.pi * n * pitch * _TIME) / n for n in (1, 2, 3)) * np.exp(-2 * (2.5 * _TIME % 1))


def buzz():
    return 50 * _TIME % 1 - 0.5


def fan():
    return np.convolve(np.random.default_rng(0).normal(size=len(_TIME)), np.ones(8), "same")


def television():
    paths = sorted(ANSWERS.glob("je-ne-*.wav")) + sorted(ANSWERS.glob("un-*.wav"))
    return np.resize(np.concatenate([trimmed(to_floats(read_all(path))) for path in paths]), len(_TIME))


# Each with how far under the player's voice it is, in decibels.
BACKGROUNDS = {"music": (music, 12), "buzz": (buzz, 12), "fan": (fan, 12), "television": (television, 20)}


def over(word, background):
    """The word at 2.5 s, and where it ends."""
    make, under_db = BACKGROUNDS[background]
    word, audio, start = trimmed(word), make(), round(2.5 * RATE)
    audio = audio / audio.std() * word.std() * 10 ** (-under_db / 20)
    audio[start : start + len(word)] += word
    return audio, start + len(word)


def whispered(audio):
    """The same resonances, sounded by breath."""
    rng, taper, out = np.random.default_rng(0), np.hanning(512), np.zeros(len(audio))
    for at in range(0, len(audio) - 512, 128):
        cepstrum = np.fft.irfft(np.log(np.abs(np.fft.rfft(audio[at : at + 512] * taper)) + 1e-5))
        cepstrum[30:-29] = 0
        envelope = np.exp(np.fft.rfft(cepstrum).real) * np.minimum(1, np.arange(257) / 20) ** 2
        out[at : at + 512] += np.fft.irfft(envelope * np.exp(2j * np.pi * rng.random(257))) * taper
    return out / out.std() * audio.std() * 0.3
