"""The spectra that the encoder was trained on."""

import numpy as np

from referee.core.clock import Floats
from referee.hearing.spectrum import WINDOW, mel_power

_BANDS, _FFT = 128, 512
_PRE_EMPHASIS = 0.97
_TAPER = np.hanning(WINDOW).astype(np.float32)


def log_mel(audio: Floats) -> Floats:
    emphasised = np.append(audio[:1], audio[1:] - _PRE_EMPHASIS * audio[:-1])
    return np.log(mel_power(emphasised, _BANDS, _TAPER, _FFT) + 2**-24)


def normalised(frames: Floats) -> Floats:
    return np.asarray((frames - frames.mean(axis=0)) / (frames.std(axis=0, ddof=1) + 1e-5), np.float32)
