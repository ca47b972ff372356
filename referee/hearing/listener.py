"""Hears a source's chunks, lost audio included. `worker.listener` does the same in another process."""

import threading
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Protocol

from referee.audio.source import Chunk, Trouble
from referee.core.events import Expectation, LostAudio, Mark, Percept
from referee.core.thresholds import Thresholds
from referee.hearing.engines.engine import Engine

if TYPE_CHECKING:
    from referee.hearing.segmenter import Segmenter
    from referee.hearing.sounds.detector import SoundFinder


class Listener(Protocol):
    """One thread feeds and finishes; the same or another polls."""

    def feed(self, chunk: Chunk) -> None:
        """Chunks follow one another with no gap. LostAudio (a pause too) comes back as a percept, then a Mark."""

    def poll(self, wait_s: float = 0) -> list[Percept]:
        """The percepts since the last poll, in order, but a Sound may come early. Waits up to `wait_s` for one."""

    def finish(self) -> None:
        """Hear to the end of what was fed, and return once it can all be polled. Feeding may then go on."""

    @property
    def lag_s(self) -> float:
        """How much audio has been fed and not yet heard."""

    @property
    def trouble(self) -> Trouble | None: ...

    def close(self) -> None: ...


class Inbox:
    """Percepts on their way to another thread."""

    def __init__(self, on_ready: Callable[[], object] | None) -> None:
        self._on_ready = on_ready
        self._percepts: list[Percept] = []
        self._arrived = threading.Condition()

    def put(self, percepts: Iterable[Percept]) -> None:
        if not (percepts := list(percepts)):
            return
        with self._arrived:
            self._percepts += percepts
            self._arrived.notify_all()
        if self._on_ready:
            self._on_ready()

    def take(self, wait_s: float) -> list[Percept]:
        with self._arrived:
            self._arrived.wait_for(lambda: self._percepts, wait_s)
            percepts, self._percepts = self._percepts, []
        return percepts


def deafness(start: int, end: int) -> list[Percept]:
    """A stretch that was not heard. The mark lets presses be ruled on all the same."""
    return [LostAudio(start, end), Mark(end, end)]


class LocalListener:
    """Hears in the caller's thread, so `feed` takes as long as recognition does: right for files.

    With no engine, all audio is lost and the game is played with keys. `on_ready` is called when there are percepts.
    """

    lag_s = 0.0
    trouble: Trouble | None = None

    def __init__(
        self,
        engine: Engine | None,
        thresholds: Thresholds,
        expectation: Expectation,
        on_ready: Callable[[], object] | None = None,
        sounds: "SoundFinder | None" = None,
    ) -> None:
        self._sounds = sounds
        self._engine = engine
        self._thresholds = thresholds
        self._expectation = expectation
        self._inbox = Inbox(on_ready)
        self._segmenter: Segmenter | None = None

    def feed(self, chunk: Chunk) -> None:
        if isinstance(chunk, LostAudio) or self._engine is None:
            self.finish()  # the two sides of a gap must not be joined into one word
            self._inbox.put(deafness(chunk.start, chunk.end))
            return
        if self._segmenter is None:
            from referee.hearing.segmenter import Segmenter  # a process that only talks to a worker never needs it

            self._segmenter = Segmenter(self._engine, self._thresholds, self._expectation, chunk.start, self._sounds)
        self._inbox.put(self._segmenter.feed(chunk.samples))

    def poll(self, wait_s: float = 0) -> list[Percept]:
        return self._inbox.take(wait_s)

    def finish(self) -> None:
        segmenter, self._segmenter = self._segmenter, None
        if segmenter is not None:
            self._inbox.put(segmenter.finish())

    def close(self) -> None:
        self._segmenter = None
