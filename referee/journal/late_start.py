"""A game that begins on a full disk, and is recorded from the moment there is room."""

import threading
from collections.abc import Callable, Iterable
from contextlib import suppress

from referee.journal.records import Entry, Unrecorded
from referee.journal.writer import PATIENCE_S, JournalWriter

RETRY_EVERY_S = 1.0


class LateStart:
    """Tries `create` on a thread of its own. Meanwhile entries wait in memory, and audio is dropped."""

    def __init__(self, create: Callable[[], JournalWriter]) -> None:
        self._create = create
        self._writer: JournalWriter | None = None
        self._entries: list[Entry] = []
        self._gap: Unrecorded | None = None
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="journal", daemon=True)
        self._thread.start()

    def add_entries(self, entries: Iterable[Entry]) -> None:
        self._entries += entries

    def lose_audio(self, start: int, end: int) -> None:
        self._gap = Unrecorded(self._gap.start if self._gap else start, end)

    def hand_over(self) -> JournalWriter | None:
        """The writer, once there is one, with all that waited for it. Nothing is to be added here afterwards."""
        if writer := self._writer:
            writer.add_entries([*self._entries, *([Entry(self._gap.end, self._gap)] if self._gap else [])])
        return writer

    def try_a_last_time(self) -> None:
        self._closing.set()
        self._thread.join(PATIENCE_S)

    def _run(self) -> None:
        is_last = False
        while self._writer is None and not is_last:
            is_last = self._closing.wait(RETRY_EVERY_S)
            with suppress(OSError):
                self._writer = self._create()
