"""Writing a game as it goes, on a thread of its own so that the game never waits for the disk."""

import errno
import shutil
import threading
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path
from typing import Self

from filelock import BaseFileLock

from referee.core import disk
from referee.core.clock import Samples, to_samples
from referee.core.text import Text
from referee.journal import store
from referee.journal.audio import audio_path
from referee.journal.flac import GrowingFlac
from referee.journal.records import JOURNAL, JOURNAL_LIMIT_BYTES, Entry, Header, entry_line, header_line

SYNC_EVERY_S = 0.2
BACKLOG_LIMIT = to_samples(300)
PATIENCE_S = 10


def disk_trouble(error: OSError) -> Text:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return Text("le disque est plein", "the disk is full")
    reason = error.strerror or str(error)
    return Text(f"impossible d'écrire dans {store.root()} ({reason})", f"cannot write in {store.root()} ({reason})")


class JournalWriter:
    """Owns the game's lock until it is closed. Only making one raises OSError: afterwards it sets `failure`."""

    def __init__(self, folder: Path, lock: BaseFileLock, sound_bytes: int) -> None:
        """Append to a journal after its first `sound_bytes`."""
        self.folder = folder
        self.failure: Text | None = None
        self._lock = lock
        self._journal = disk.open_private(folder / JOURNAL, "r+")
        self._journal.truncate(sound_bytes)
        self._journal.seek(sound_bytes - 1)
        if self._journal.read(1) != b"\n":  # cut just before its last line end
            disk.write_all(self._journal, b"\n")
        self._synced_bytes = self._journal.tell()
        self._other_audio_bytes = store.size_bytes(folder) - sound_bytes
        self._flac: GrowingFlac | None = None
        self._flac_start = 0
        self._backlog = 0  # in samples
        self._progress = threading.Condition()
        self._jobs: deque[Callable[[], None]] = deque()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="journal", daemon=True)
        self._thread.start()

    @classmethod
    def create(cls, game: str, entries: Iterable[Entry], source: str | None = None) -> Self:
        started = datetime.now().astimezone()
        head = header_line(Header(game, started.isoformat(timespec="seconds"), source))
        head += b"".join(map(entry_line, entries))
        folder = store.new_folder(started)
        draft = folder / f"{JOURNAL}.new"  # a game is listed only once its opening is whole
        with ExitStack() as undo:
            undo.callback(shutil.rmtree, folder, ignore_errors=True)
            lock = store.lock(folder)
            undo.callback(lock.release)
            with disk.open_private(draft, "x") as file:
                disk.write_all(file, head)
                disk.sync(file)
            draft.rename(folder / JOURNAL)
            disk.sync_folder(folder)
            disk.sync_folder(folder.parent)
            writer = cls(folder, lock, len(head))
            undo.pop_all()
        return writer

    def add_entries(self, entries: Iterable[Entry]) -> None:
        if lines := b"".join(map(entry_line, entries)):
            self._post(lambda: self._write_lines(lines))

    def keep_audio(self, start: int, samples: Samples) -> None:
        """Waits only if the disk is minutes behind, as it can be with a file that is judged at full speed."""
        with self._progress:
            if not self._progress.wait_for(lambda: self._backlog < BACKLOG_LIMIT or self.failure, PATIENCE_S):
                self.failure = Text("le disque ne répond plus", "the disk has stopped responding")
            self._backlog += len(samples)
        self._post(lambda: self._write_audio(start, samples))

    def end_audio(self, end: int) -> None:
        self._post(lambda: self._finish_audio(end))

    def close(self) -> None:
        self._closing.set()
        self._thread.join(3 * PATIENCE_S)

    def _post(self, job: Callable[[], None]) -> None:
        if self.failure is None:
            self._jobs.append(job)

    def _run(self) -> None:
        try:
            while self.failure is None and not self._closing.wait(SYNC_EVERY_S):
                self._work()
            self._work()
            self._finish_audio()
        except OSError as error:
            self.failure = disk_trouble(error)
        finally:
            self._jobs.clear()
            with self._progress:
                self._progress.notify()
            with suppress(OSError):
                if self._flac:
                    self._flac.close()
                self._journal.close()
            self._lock.release()

    def _work(self) -> None:
        for _ in range(len(self._jobs)):
            self._jobs.popleft()()
        journal_bytes = self._journal.tell()
        if journal_bytes > self._synced_bytes:
            disk.sync(self._journal)
            self._synced_bytes = journal_bytes
        if self._flac:
            self._flac.sync()
        audio_bytes = self._other_audio_bytes + (self._flac.size_bytes if self._flac else 0)
        if journal_bytes + audio_bytes > store.GAME_CAP_BYTES or journal_bytes > 0.9 * JOURNAL_LIMIT_BYTES:
            self.failure = Text(
                "elle a atteint la taille limite d'une partie", "it has reached the size limit of a game"
            )

    def _write_lines(self, lines: bytes) -> None:
        """All or none: the events of one ruling belong together."""
        size = self._journal.tell()
        try:
            disk.write_all(self._journal, lines)
        except OSError:
            self._journal.truncate(size)
            raise

    def _write_audio(self, start: int, samples: Samples) -> None:
        if self._flac and start != self._flac_start + self._flac.length:
            self._finish_audio()
        if self._flac is None:
            self._flac, self._flac_start = GrowingFlac(audio_path(self.folder, start)), start
        self._flac.write(samples)
        with self._progress:
            self._backlog -= len(samples)
            self._progress.notify()

    def _finish_audio(self, end: int | None = None) -> None:
        if self._flac:
            self._flac.finish(self._flac.length if end is None else end - self._flac_start)
            self._other_audio_bytes += self._flac.size_bytes
            self._flac = None
