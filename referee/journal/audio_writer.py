"""Writing a game's audio files, and knowing what the disk did not take."""

from contextlib import ExitStack
from pathlib import Path

from referee.core.clock import Samples
from referee.journal.audio import audio_path
from referee.journal.flac import GrowingFlac
from referee.journal.records import Unrecorded


class AudioWriter:
    """A method that raises OSError leaves it fit to go on: the next samples start a new file."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._stretch: list[tuple[int, GrowingFlac]] = []  # by start: several if the disk failed in the middle
        self._ended: list[tuple[int, GrowingFlac, int]] = []  # each with the end that it is yet to be cut at
        self._closed_bytes = 0
        self._gap: Unrecorded | None = None

    @property
    def size_bytes(self) -> int:
        return self._closed_bytes + sum(flac.size_bytes for _, flac in self._stretch)

    def write(self, start: int, samples: Samples) -> None:
        if not any(at + flac.length == start and not flac.is_broken for at, flac in self._stretch[-1:]):
            try:
                self._stretch.append((start, GrowingFlac(audio_path(self._folder, start))))
            except OSError:
                self.lose(start, start + len(samples))
                raise
        self._stretch[-1][1].write(samples)

    def lose(self, start: int, end: int) -> None:
        if start < end:
            gap = self._gap or Unrecorded(start, end)
            self._gap = Unrecorded(min(gap.start, start), max(gap.end, end))

    def take_gap(self) -> Unrecorded | None:
        """From the first to the last sample lost since the last call."""
        gap, self._gap = self._gap, None
        return gap

    def end(self, end: int) -> None:
        self._ended += [(start, flac, end) for start, flac in self._stretch]
        self._stretch.clear()

    def sync(self) -> None:
        for start, flac in self._stretch:
            try:
                flac.sync()
            except OSError:
                self.lose(start + flac.saved, start + flac.length)
                raise

    def trim(self) -> None:
        """What is cut from one file may be the beginning of the next, so the later files are made safe first."""
        ended, self._ended = self._ended, []
        with ExitStack() as last_first:
            for each in ended:
                last_first.callback(self._finish, *each)
            self.sync()

    def close(self) -> None:
        self.end(max((start + flac.length for start, flac in self._stretch), default=0))
        self.trim()

    def _finish(self, start: int, flac: GrowingFlac, end: int) -> None:
        was_broken = flac.is_broken
        try:
            flac.finish(end - start)
        finally:
            self._closed_bytes += flac.size_bytes
            if not was_broken:
                self.lose(start + flac.saved, min(end, start + flac.length))
