"""A FLAC file that is whole and playable after every `sync`, not only once it is closed.

The encoder writes the number of samples into the header last, and decoders cannot seek without it. So it writes
into memory; its frames are appended to the file, and the count is raised once they are safe on disk.
"""

import math
import os
from contextlib import closing
from pathlib import Path

import numpy as np
import soundfile

from referee.core import disk
from referee.core.clock import RATE, Samples

# In the STREAMINFO block that opens every FLAC file. A count of 32 bits is 74 hours.
_FRAME_SAMPLES = slice(8, 10)
_COUNT = slice(22, 26)


def sample_count(path: Path) -> int:
    """0 for a file that is unreadable, or was cut before its first frame."""
    try:
        with path.open("rb") as file:
            head = file.read(_COUNT.stop)
    except OSError:
        return 0
    return int.from_bytes(head[_COUNT]) if head.startswith(b"fLaC") and len(head) == _COUNT.stop else 0


class _Sink:
    """Takes the encoder's writes. An OSError could not cross its C callbacks, so none may arise here."""

    def __init__(self) -> None:
        self.writes: list[tuple[int, bytes]] = []
        self.size = 0
        self._offset = 0

    def write(self, data: bytes) -> int:
        self.writes.append((self._offset, data))
        self._offset += len(data)
        self.size = max(self.size, self._offset)
        return len(data)

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self._offset = offset + {os.SEEK_SET: 0, os.SEEK_CUR: self._offset, os.SEEK_END: self.size}[whence]
        return self._offset

    def tell(self) -> int:
        return self._offset


class GrowingFlac:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._file = disk.open_private(path, "x")
        disk.sync_folder(path.parent)
        self._sink = _Sink()
        self._encoder = soundfile.SoundFile(self._sink, "w", RATE, 1, "PCM_16", format="FLAC", compression_level=1.0)
        self._waiting: list[Samples] = []
        self._frame_samples = 0
        self._frame_ends: list[int] = []  # in bytes
        self.length = 0
        self.saved = 0  # how many of those samples are safe on disk
        self.is_broken = False  # a write has failed: the file can be shortened, and no more

    @property
    def size_bytes(self) -> int:
        return self._sink.size

    def write(self, samples: Samples) -> None:
        self._waiting.append(samples)
        self.length += len(samples)

    def sync(self) -> None:
        """Everything is then safe but the frame in the making, a quarter of a second at most."""
        if self.is_broken:
            return
        if self._waiting:
            self._encode(np.concatenate(self._waiting))
            self._waiting.clear()
        if self._sink.writes:
            self._drain()
            self._count(len(self._frame_ends))
            self.saved = len(self._frame_ends) * self._frame_samples

    def finish(self, length: int) -> None:
        """Close the file, without the frames that lie wholly after `length` samples, even if the disk is full."""
        with closing(self):
            try:
                self.sync()
                if not self.is_broken and min(length, self.length) > self.saved:
                    self._encoder.close()
                    self._drain()
                    self.saved = self.length
            finally:
                if self.is_broken or not self._encoder.closed:
                    self._shorten(min(length, self.saved))

    def close(self) -> None:
        """Leave the file as it was last synced."""
        self._encoder.close()
        self._file.close()

    def _encode(self, samples: Samples) -> None:
        """A frame's worth at a time, to see where each frame ends."""
        if not self._frame_samples:  # the first sample brings out the header
            self._encoder.write(samples[:1])
            self._frame_samples = int.from_bytes(b"".join(data for _, data in self._sink.writes)[_FRAME_SAMPLES])
            samples = samples[1:]
        for offset in range(0, len(samples), self._frame_samples):
            size = self._sink.size
            self._encoder.write(samples[offset : offset + self._frame_samples])
            if self._sink.size > size:
                self._frame_ends.append(self._sink.size)

    def _shorten(self, length: int) -> None:
        if length <= 0:
            self.close()
            self._path.unlink()
            return
        frames = math.ceil(length / self._frame_samples)
        try:
            self._count(frames)
        finally:
            self._file.truncate(self._frame_ends[frames - 1])

    def _drain(self) -> None:
        writes, self._sink.writes = self._sink.writes, []
        self._write_at(writes)

    def _count(self, frames: int) -> None:
        self._write_at([(_COUNT.start, (frames * self._frame_samples).to_bytes(4))])

    def _write_at(self, writes: list[tuple[int, bytes]]) -> None:
        try:
            for offset, data in writes:
                self._file.seek(offset)
                disk.write_all(self._file, data)
            disk.sync(self._file)
        except OSError:
            self.is_broken = True
            raise
