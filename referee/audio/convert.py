"""Any rate and any number of channels to 16 kHz mono, block by block."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, TypeAlias

import numpy as np

from referee.audio.downmix import Downmix
from referee.audio.offset import OffsetRemover
from referee.core.clock import RATE, Floats, Samples, to_pcm
from referee.core.errors import InputError

Decoded: TypeAlias = tuple[int, Floats]  # a rate, and frames with one column a channel

MIN_RATE = 4_000
MAX_RATE = 384_000
MAX_CHANNELS = 64

_NOTHING = np.zeros(0, np.float32)


class Resampler:
    """FFmpeg's, which holds back 1 ms of audio. soxr holds back 20 to 60 ms, and the bell would be that much later."""

    def __init__(self, rate: int) -> None:
        import av

        self._rate = rate
        self._new_frame = av.AudioFrame
        self._resampler = av.AudioResampler("flt", "mono", RATE)

    def feed(self, mono: Floats | None) -> Floats:
        """None marks the end, and gives what was held back."""
        frame = None
        if mono is not None:
            # Straight through the planes: PyAV's conversions to and from arrays cost more than the resampling.
            frame = self._new_frame("flt", "mono", len(mono))
            frame.planes[0].update(mono.astype(np.float32, copy=False).tobytes())
            frame.sample_rate = self._rate
        done: list[Any] = self._resampler.resample(frame)  # PyAV's types do not say that a plane is a buffer
        return np.concatenate([_NOTHING, *(np.frombuffer(part.planes[0], np.float32, part.samples) for part in done)])


class Converter:
    """One stream's conversion. Healthy audio that is already 16-bit, 16 kHz and mono comes out bit for bit."""

    def __init__(self, rate: int, channels: int) -> None:
        self._downmix = Downmix(rate, channels) if channels > 1 else None
        self._resampler = Resampler(rate) if rate != RATE else None
        self._offset = OffsetRemover()

    def feed(self, frames: Floats) -> Samples:
        """`frames` has one row an instant and one column a channel, with full scale at 1."""
        if not len(frames):
            return to_pcm(_NOTHING)
        if not np.abs(frames).max() <= 1:  # written this way to catch NaN, which would spread through the resampler
            frames = np.clip(np.nan_to_num(frames, nan=0, posinf=0, neginf=0), -1, 1)
        mono = self._downmix.mix(frames) if self._downmix else frames[:, 0]
        return self._offset.feed(to_pcm(self._resampler.feed(mono) if self._resampler else mono))

    def finish(self) -> Samples:
        """What was still held back."""
        last = self._offset.feed(to_pcm(self._resampler.feed(None) if self._resampler else _NOTHING))
        return np.concatenate([last, self._offset.finish()])


def convert_stream(decoded: Iterable[Decoded]) -> Iterator[Samples]:
    """Blocks that are never empty. The format may change on the way, as in recordings joined end to end."""
    for (rate, channels), blocks in groupby(decoded, key=lambda block: (block[0], block[1].shape[1])):
        if not (MIN_RATE <= rate <= MAX_RATE and 1 <= channels <= MAX_CHANNELS):
            raise InputError(
                f"Le son annonce {rate} Hz et {channels} voie(s) ; les limites sont {MIN_RATE} à {MAX_RATE} Hz et "
                f"{MAX_CHANNELS} voies. Exportez-le de nouveau à 16 ou 48 kHz.",
                f"The audio declares {rate} Hz and {channels} channel(s); the limits are {MIN_RATE} to {MAX_RATE} Hz "
                f"and {MAX_CHANNELS} channels. Export it again at 16 or 48 kHz.",
            )
        converter = Converter(rate, channels)
        yield from filter(len, (converter.feed(frames) for _, frames in blocks))
        yield from filter(len, [converter.finish()])
