"""Short-time spectra on the mel scale, as the recognisers were trained on them."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from referee.core.clock import RATE, Floats

WINDOW = 400
HOP = 160
_HANN = np.hanning(WINDOW + 1)[:-1].astype(np.float32)


def mel_power(audio: Floats, bands: int, taper: Floats = _HANN, size: int = WINDOW) -> Floats:
    """One row every HOP samples, each centred on its position. `size` is that of the Fourier transform."""
    frames = sliding_window_view(np.pad(audio, WINDOW // 2), WINDOW)[::HOP][: len(audio) // HOP]
    power = np.abs(np.fft.rfft(frames * taper, size)).astype(np.float32) ** 2
    # einsum stays off BLAS, whose spinning threads would fight the recogniser's for the cores.
    return np.asarray(np.einsum("tf,bf->tb", power, _filters(bands, size)), dtype=np.float32)


@cache
def _filters(bands: int, size: int) -> Floats:
    """Triangles of equal area on Slaney's scale: linear up to 1 kHz (mel 15), logarithmic above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / step, bands + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))
    low, peak, high = edges[:-2, None], edges[1:-1, None], edges[2:, None]
    hertz = np.fft.rfftfreq(size, 1 / RATE)
    triangles = np.maximum(0, np.minimum((hertz - low) / (peak - low), (high - hertz) / (high - peak)))
    return np.asarray(triangles * 2 / (high - low), dtype=np.float32)
