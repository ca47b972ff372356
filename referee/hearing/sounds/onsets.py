"""The cheap gate: the moments at which some part of the spectrum jumps. Nothing else runs in a quiet room."""

from collections import deque

import numpy as np

from referee.core.clock import to_samples
from referee.hearing.sounds.measures import Signal, band, decibels, spectra

BLOCK = to_samples(0.064)

_FRAME = 256
_HOP = 64
_BANDS = np.arange(2, 122, 8)  # 500 Hz wide, from 125 Hz up: narrow enough for one partial of a bell to stand out
_GAP = 3  # frames left out between the past and the present, since they overlap
_PAST = 8
_PASTS = np.arange(_PAST)[:, None] + np.arange(BLOCK // _HOP)  # a column for each frame of a block
_JUMP = 10 ** (9 / 10)
_FLOOR = 10 ** (-80 / 10)
_SPACING = to_samples(0.024)
_MIDDLE = band(250, 4000, _FRAME)
_REMEMBERED = to_samples(4) // BLOCK  # long enough to hold a pause in any talk

LEAD_IN = _FRAME - _HOP


class OnsetGate:
    def __init__(self) -> None:
        self._since_last = _SPACING
        self._earlier = np.zeros((_GAP + _PAST, len(_BANDS)))  # the frames just before the block
        self._powers: deque[float] = deque(maxlen=_REMEMBERED)  # of each block

    @property
    def background(self) -> float:
        """The room's steady noise from 250 to 4000 Hz, in dBFS: silence if only the latest block has been heard."""
        earlier = sorted(list(self._powers)[:-1]) or [0.0]
        return float(decibels(earlier[len(earlier) // 10]))

    def scan(self, signal: Signal) -> list[int]:
        """The onsets in one BLOCK, as offsets into it. `signal` is the block with LEAD_IN samples in front."""
        frames = spectra(signal, _FRAME, _HOP)
        self._powers.append(float(frames[:, _MIDDLE].sum()) / len(frames))
        now = np.add.reduceat(frames, _BANDS, axis=1)
        power = np.concatenate([self._earlier, now])
        self._earlier = power[len(now) :]
        past = power[_PASTS].mean(axis=0)
        onsets = []
        for frame, jumping in enumerate((now > past * _JUMP + _FLOOR).any(axis=1).tolist()):
            self._since_last += _HOP
            if jumping and self._since_last >= _SPACING:
                onsets.append(frame * _HOP)
                self._since_last = 0
        return onsets
