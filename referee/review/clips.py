"""Short stretches of a game's audio: how they are drawn, slowed down and saved."""

import io
import wave
from collections.abc import Iterable
from typing import BinaryIO

import numpy as np

from referee.audio.tempo import at_speed
from referee.core.clock import RATE, Samples
from referee.core.errors import InputError
from referee.journal.audio import Piece

SLOW = 0.6
PEAKS_LIMIT = 20_000


def peaks(pieces: Iterable[Piece], start: int, end: int, count: int) -> list[float]:
    """The loudest sample, from 0 to 1, in each of `count` equal parts of a span. For one clip: `[(start, samples)]`."""
    if not (0 < count <= PEAKS_LIMIT and 0 <= start < end < 2**40):
        raise InputError(
            f"Une forme d'onde a de 1 à {PEAKS_LIMIT} points, et finit après son début.",
            f"A waveform has 1 to {PEAKS_LIMIT} points, and ends after it starts.",
        )
    edges = start + np.arange(count + 1, dtype=np.int64) * (end - start) // count
    loudest = np.zeros(count, np.int32)
    for at, samples in pieces:
        samples = samples[max(0, start - at) : max(0, end - at)]
        at = max(at, start)
        if len(samples):
            first = np.searchsorted(edges, at, "right") - 1
            stop = np.searchsorted(edges, at + len(samples))
            parts = np.maximum.reduceat(np.abs(samples.astype(np.int32)), np.maximum(edges[first:stop] - at, 0))
            loudest[first:stop] = np.maximum(loudest[first:stop], parts)
    return [round(peak / 32768, 4) for peak in loudest.tolist()]


def slow_down(samples: Samples, speed: float = SLOW) -> Samples:
    """The same voice at the same pitch, at `speed` times the pace."""
    if not 0.5 <= speed <= 1:
        raise InputError("La vitesse va de 0,5 à 1.", "The speed goes from 0.5 to 1.")
    return at_speed(samples, speed)


def write_wav(file: BinaryIO, blocks: Iterable[Samples]) -> None:
    with wave.open(file, "wb") as wav:
        wav.setparams((1, 2, RATE, 0, "NONE", ""))
        for block in blocks:
            wav.writeframesraw(block.tobytes())


def wav_bytes(samples: Samples) -> bytes:
    file = io.BytesIO()
    write_wav(file, [samples])
    return file.getvalue()
