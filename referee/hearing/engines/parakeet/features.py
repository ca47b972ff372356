"""The spectra that the encoder was trained on."""

import numpy as np

from referee.core.clock import Floats
from referee.hearing.spectrum import WINDOW, mel_power

_BANDS, _FFT = 128, 512
_PRE_EMPHASIS = 0.97
_TAPER = np.hanning(WINDOW).astype(np.float32)
_LEVEL, _LEVEL_FRAME = 0.1, 320
_NOISE_FRAMES = 14
_OPENING_FRAMES, _LOUD_SHARE = 10, 0.02
_PAUSE_FRAMES = 16  # two whole rows


def log_mel(audio: Floats) -> Floats:
    emphasised = np.append(audio[:1], audio[1:] - _PRE_EMPHASIS * audio[:-1])
    return np.asarray(np.log(mel_power(emphasised, _BANDS, _TAPER, _FFT) + 2**-24), np.float32)


def normalised(frames: Floats) -> Floats:
    return np.asarray((frames - frames.mean(axis=0)) / (frames.std(axis=0, ddof=1) + 1e-5), np.float32)


def levelled(audio: Floats) -> Floats:
    """With no offset, and with its loud part at one level, so that it can be heard beside another recording."""
    audio = audio - audio.mean()
    power = np.mean(audio[: len(audio) // _LEVEL_FRAME * _LEVEL_FRAME].reshape(-1, _LEVEL_FRAME) ** 2, axis=1)
    return np.asarray(audio * _LEVEL / np.sqrt(power[power >= power.max() / 100].mean() + 1e-12), np.float32)


def with_noise_of(frames: Floats, clean: Floats) -> Floats:
    """`clean`, as if recorded over the noise heard in the quietest of `frames`."""
    quietest = frames[np.argsort(frames.mean(axis=1))[:_NOISE_FRAMES]]
    return np.asarray(np.logaddexp(clean, np.resize(quietest, clean.shape)), np.float32)


def missing_pause(frames: Floats) -> Floats:
    """Quiet to put before frames that start loud, or none: the model passes over a word with no pause before it."""
    power = np.exp(frames).sum(axis=1)
    if power[:_OPENING_FRAMES].max() < power.max() * _LOUD_SHARE:
        return frames[:0]
    return np.asarray(np.resize(frames[np.argsort(frames.mean(axis=1))[:6]] - 1, (_PAUSE_FRAMES, _BANDS)), np.float32)
