"""Where audio comes from: the protocol that the microphone and a file share, and the file's side of it."""

import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol, TypeAlias

import numpy as np

from referee.audio.files.reading import check_readable, read_blocks
from referee.audio.flaws import FlawWatch
from referee.audio.meters import LevelMeter
from referee.core.clock import RATE, Samples, to_samples
from referee.core.events import LostAudio
from referee.core.text import Text

BLOCK_S = 0.02  # of live audio: the end of a word waits up to this long to be handed over
_CATCH_UP_S = 0.5  # a file in real time that was held up for longer (a pause) does not rush afterwards


@dataclass(frozen=True, slots=True, eq=False)
class Block:
    start: int
    samples: Samples

    @property
    def end(self) -> int:
        return self.start + len(self.samples)

    def __reduce__(self) -> tuple[Callable[[int, bytes], "Block"], tuple[int, bytes]]:
        """Every block is pickled for the recogniser's process, and bytes travel far more cheaply than an array."""
        return _block_from_bytes, (self.start, self.samples.tobytes())


def _block_from_bytes(start: int, pcm: bytes) -> Block:
    return Block(start, np.frombuffer(pcm, np.int16))


Chunk: TypeAlias = Block | LostAudio


@dataclass(frozen=True, slots=True)
class Trouble:
    """Something that the players should know, with its cause and its cure. `deaf`: nothing is heard while it lasts."""

    kind: Literal[
        "muted", "gated", "clipped", "unplugged", "overflow", "slept", "narrowband", "speaker", "restarted", "crashed"
    ]
    text: Text
    deaf: bool = False


class Source(Protocol):
    """One thread iterates; any thread may read the properties or close."""

    def __iter__(self) -> Iterator[Chunk]:
        """Waits for each chunk. Each starts where the last ended. Stops at the end of a file, or once closed."""

    @property
    def position(self) -> int:
        """The present moment, for stamping a key press."""

    @property
    def level_db(self) -> float:
        """The recent peak level, from `meters.SILENCE_DB` to 0."""

    @property
    def trouble(self) -> Trouble | None: ...

    def close(self) -> None: ...


class FileSource:
    """A recording, as fast as it is asked for or, with `real_time`, at the pace of a microphone."""

    def __init__(self, path: Path, real_time: bool = False, start: int = 0) -> None:
        check_readable(path)
        self.position = start
        self._path = path
        self.real_time = real_time
        self._meter = LevelMeter()
        self._flaws = FlawWatch()
        self._closed = threading.Event()

    @property
    def level_db(self) -> float:
        return self._meter.level_db

    @property
    def trouble(self) -> Trouble | None:
        return Trouble(flaw.kind, flaw.text) if (flaw := self._flaws.recent) else None

    def __iter__(self) -> Iterator[Chunk]:
        size = to_samples(BLOCK_S if self.real_time else 0.1)
        due = time.monotonic()
        for samples in read_blocks(self._path):
            for offset in range(0, len(samples), size):
                block = Block(self.position, samples[offset : offset + size])
                due = max(due, time.monotonic() - _CATCH_UP_S) + len(block.samples) / RATE
                if self._closed.wait(max(due - time.monotonic(), 0) if self.real_time else 0):
                    return
                self.position = block.end
                self._meter.feed(block.samples)
                self._flaws.feed(block.samples)
                yield block

    def close(self) -> None:
        self._closed.set()
