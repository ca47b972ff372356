"""Writing a game as it goes, on a thread of its own so that the game never waits for the disk."""

import errno
import shutil
import tempfile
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
from referee.core.disk import reason_for
from referee.core.text import USUAL_SPEECH, Text
from referee.journal import store
from referee.journal.audio_writer import AudioWriter
from referee.journal.records import INCOMPLETE, JOURNAL, JOURNAL_LIMIT_BYTES, Entry, Header, entry_line, header_line

SYNC_EVERY_S = 0.2
BACKLOG_LIMIT = to_samples(300)
PATIENCE_S = 10
_ROOM_TO_GO_ON_BYTES = 256_000  # about ten seconds of audio


def is_full(error: OSError) -> bool:
    return error.errno in (errno.ENOSPC, errno.EDQUOT)


def disk_trouble(error: OSError) -> Text:
    if is_full(error):
        return Text("le disque est plein", "the disk is full")
    return Text("impossible d'écrire dans ", "cannot write in ") + f"{store.root()} (" + reason_for(error) + ")"


class JournalWriter:
    """Owns the game's lock until it is closed. Only making one raises OSError: afterwards there is `failure`.

    While the disk refuses, entries wait in memory and audio is dropped. Once it has room again, both go on.
    """

    def __init__(self, folder: Path, lock: BaseFileLock, sound_bytes: int) -> None:
        """Append to a journal after its first `sound_bytes`."""
        self.folder = folder
        self._refusal: Text | None = None  # the disk's, until it has room again
        self._stop: Text | None = None  # for good
        self._lock = lock
        self._journal = disk.open_private(folder / JOURNAL, "r+")
        self._journal.truncate(sound_bytes)
        self._journal.seek(sound_bytes - 1)
        if self._journal.read(1) != b"\n":  # cut just before its last line end
            disk.write_all(self._journal, b"\n")
        self._synced_bytes = self._journal.tell()
        self._unsaved = bytearray()
        self._earlier_audio_bytes = store.size_bytes(folder) - sound_bytes
        self._audio = AudioWriter(folder)
        self._is_live = False
        self._was_incomplete = (folder / INCOMPLETE).exists()
        self._backlog = 0  # in samples
        self._progress = threading.Condition()
        self._jobs: deque[Callable[[], None]] = deque()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="journal", daemon=True)
        self._thread.start()

    @classmethod
    def create(cls, game: str, entries: Iterable[Entry], source: str | None = None, speech: str = USUAL_SPEECH) -> Self:
        started = datetime.now().astimezone()
        head = header_line(Header(game, started.isoformat(timespec="seconds"), source, speech=speech))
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

    @property
    def failure(self) -> Text | None:
        return self._stop or self._refusal

    @property
    def has_unsaved_entries(self) -> bool:
        return bool(self._unsaved or self._jobs)

    def add_entries(self, entries: Iterable[Entry]) -> None:
        if lines := b"".join(map(entry_line, entries)):
            self._post(lambda: self._unsaved.extend(lines))

    def keep_audio(self, start: int, samples: Samples) -> None:
        """Waits only if the disk is minutes behind, as it can be with a file that is judged at full speed."""
        self._is_live = True
        with self._progress:
            if not self._progress.wait_for(lambda: self._backlog < BACKLOG_LIMIT or self._stop, PATIENCE_S):
                self._stop = Text("le disque ne répond plus", "the disk has stopped responding")
            self._backlog += len(samples)
        self._post(lambda: self._write_audio(start, samples))

    def end_audio(self, end: int) -> None:
        self._post(lambda: self._audio.end(end))

    def trim_audio(self) -> None:
        """Take what lies beyond those ends off the disk, once the audio given since is safe on it."""
        self._post(self._audio.trim)

    def close(self) -> None:
        self._closing.set()
        self._thread.join(3 * PATIENCE_S)

    def _post(self, job: Callable[[], None]) -> None:
        if self._stop is None:
            self._jobs.append(job)

    def _run(self) -> None:
        try:
            while self._stop is None and not self._closing.wait(SYNC_EVERY_S):
                self._work()
            self._work()
            self._attempt(self._audio.close, self._mark_gap, self._save_entries, self._mark_incomplete)
        finally:
            with self._progress:
                self._progress.notify()
            with suppress(OSError):
                self._journal.close()
            self._lock.release()

    def _work(self) -> None:
        if self._refusal:
            self._attempt(self._look_for_room)
        for _ in range(len(self._jobs)):
            self._attempt(self._jobs.popleft())
        self._attempt(self._save_entries, self._audio.sync, self._mark_incomplete)
        journal_bytes = self._synced_bytes + len(self._unsaved)
        audio_bytes = self._earlier_audio_bytes + self._audio.size_bytes
        if journal_bytes + audio_bytes > store.GAME_CAP_BYTES or journal_bytes > 0.9 * JOURNAL_LIMIT_BYTES:
            self._stop = Text("elle a atteint la taille limite d'une partie", "it has reached the size limit of a game")

    def _attempt(self, *steps: Callable[[], None]) -> None:
        for step in steps:
            try:
                step()
            except OSError as error:
                self._refusal = disk_trouble(error)

    def _look_for_room(self) -> None:
        """By writing, since the free space that a disk reports knows nothing of quotas."""
        with tempfile.TemporaryFile(buffering=0, dir=self.folder) as trial:
            disk.write_all(trial, bytes(_ROOM_TO_GO_ON_BYTES))
        self._refusal = None
        self._mark_gap()

    def _mark_gap(self) -> None:
        if gap := self._audio.take_gap():
            self._unsaved += entry_line(Entry(gap.end, gap))

    def _mark_incomplete(self) -> None:
        """At once, since the program may be killed before the disk has room."""
        if self._is_live and (self._unsaved or self._stop):
            (self.folder / INCOMPLETE).touch(0o600)
        elif not self._was_incomplete:
            (self.folder / INCOMPLETE).unlink(missing_ok=True)

    def _save_entries(self) -> None:
        """All or none: the events of one ruling belong together."""
        if not self._unsaved:
            return
        try:
            self._journal.seek(self._synced_bytes)
            disk.write_all(self._journal, bytes(self._unsaved))
            disk.sync(self._journal)
        except OSError:
            self._journal.truncate(self._synced_bytes)
            raise
        self._synced_bytes += len(self._unsaved)
        self._unsaved.clear()

    def _write_audio(self, start: int, samples: Samples) -> None:
        with self._progress:
            self._backlog -= len(samples)
            self._progress.notify()
        if self._refusal:
            self._audio.lose(start, start + len(samples))
        else:
            self._audio.write(start, samples)
