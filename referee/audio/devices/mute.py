"""Tells a muted microphone from a quiet room. Both can be exact zeros: noise suppression cuts all between words."""

import numpy as np

from referee.audio.source import Block, Chunk
from referee.core.clock import to_samples
from referee.core.events import LostAudio

MUTED_AFTER = to_samples(1.5)  # well under the time allowed for an answer
GATED_MUTED_AFTER = to_samples(12)  # well over it
LOST_STEP = to_samples(0.5)  # how often a lasting loss is reported, so that the game's clock goes on

_LEAD_IN = to_samples(0.3)  # of silence, given before the first sound so that hearing finds where a word starts
_SHORTEST_GAP = to_samples(0.1)
_GAPS_OF_A_GATE = 2  # one gap may be someone muting and unmuting
_GATE_FORGOTTEN_AFTER = to_samples(60)


class MuteWatch:
    """Passes blocks on, but turns zeros that last too long into LostAudio.

    A microphone that has been seen to fall to zeros between sounds is gated, and its zeros are trusted for longer.
    """

    def __init__(self, start: int) -> None:
        self.muted = False
        self._reported = start
        self._last_sound: int | None = None
        self._zeros_since = start
        self._gaps = 0
        self._last_gap = start

    @property
    def gated(self) -> bool:
        return self._gaps >= _GAPS_OF_A_GATE

    def feed(self, chunk: Chunk) -> list[Chunk]:
        if isinstance(chunk, LostAudio):
            return self._lose(chunk.end)
        if chunk.samples.any():
            return self._hear_sound(chunk)
        limit = GATED_MUTED_AFTER if self.gated else MUTED_AFTER
        self.muted = chunk.end - self._zeros_since > limit
        if not self.muted:
            return self._pass_on(chunk)
        return self._lose(chunk.end - _LEAD_IN) if chunk.end - _LEAD_IN - self._reported >= LOST_STEP else []

    def _hear_sound(self, block: Block) -> list[Chunk]:
        if self._last_sound is not None and _SHORTEST_GAP <= block.start - self._last_sound <= GATED_MUTED_AFTER:
            self._gaps += 1
            self._last_gap = block.start
        elif block.start - self._last_gap > _GATE_FORGOTTEN_AFTER:
            self._gaps = 0
        self._last_sound = self._zeros_since = block.end
        self.muted = False
        return self._lose(block.start - _LEAD_IN) + self._pass_on(block)

    def _pass_on(self, block: Block) -> list[Chunk]:
        """The block, after any zeros that were held back."""
        if held := block.start - self._reported:
            block = Block(self._reported, np.concatenate([np.zeros(held, np.int16), block.samples]))
        self._reported = block.end
        return [block]

    def _lose(self, until: int) -> list[Chunk]:
        if until <= self._reported:
            return []
        lost, self._reported = LostAudio(self._reported, until), until
        return [lost]
