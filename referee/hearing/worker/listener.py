"""Live hearing. The recogniser runs in another process, so that its slowness loses no audio and its crash no game."""

import threading
from collections.abc import Callable

from referee.audio.source import Chunk, Trouble
from referee.core.clock import RATE, to_samples
from referee.core.errors import RefereeError
from referee.core.events import Expectation, Mark, Percept, Sound
from referee.core.text import Text
from referee.core.thresholds import Thresholds
from referee.hearing.engines.engine import Engine
from referee.hearing.listener import Inbox, deafness
from referee.hearing.worker.child import Briefing, Report
from referee.hearing.worker.process import WorkerProcess

MAX_RESTARTS = 3  # within the span below, so that rare crashes never add up over an evening
_RESTART_SPAN = to_samples(300)
_SHOWN_FOR = to_samples(10)
_DEAF_STEP = to_samples(0.5)
_HUNG_AFTER_S = 60.0

_RESTARTED = Trouble(
    "restarted",
    Text(
        "Le moteur de reconnaissance s'est arrêté et a été relancé. Un instant lui a échappé.",
        "The recogniser stopped and was restarted. It missed a moment.",
    ),
)
_GIVEN_UP = Text(
    "L'arbitre n'entend plus, après plusieurs essais. Relancez-le avec un autre --engine ou --model. ",
    "The referee can no longer hear, after several tries. Start it again with another --engine or --model. ",
)


class WorkerListener:
    """Returns once the engine is loaded, or raises RefereeError. `load_engine` must be picklable.

    `on_ready` is called, from another thread, when there are percepts to poll. It must not wait.
    """

    def __init__(
        self,
        load_engine: Callable[[], Engine],
        thresholds: Thresholds,
        expectation: Expectation,
        on_ready: Callable[[], object] | None = None,
        hung_after_s: float = _HUNG_AFTER_S,
    ) -> None:
        self._briefing = Briefing(load_engine, thresholds, expectation)
        self._inbox = Inbox(on_ready)
        self._hung_after_s = hung_after_s
        self._changed = threading.Condition()
        self._fed: int | None = None  # the end of the last chunk
        self._heard = 0  # how far the process has taken the audio in
        self._settled = 0  # percepts account for everything before this
        self._reports = 0  # of the recogniser: sounds do not show that it is alive
        self._finishing = False
        self._crashes: list[int] = []
        self._failure: Trouble | None = None
        self._closed = threading.Event()
        self._process = WorkerProcess(self._briefing)
        try:
            self._process.receive()
        except BaseException:
            self._process.kill()
            raise
        threading.Thread(target=self._collect, name="from the recogniser", daemon=True).start()
        threading.Thread(target=self._watch, name="recogniser watchdog", daemon=True).start()

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def lag_s(self) -> float:
        return 0.0 if self._fed is None else (self._fed - self._heard) / RATE

    @property
    def trouble(self) -> Trouble | None:
        with self._changed:
            restarted = bool(self._crashes) and self._heard < self._crashes[-1] + _SHOWN_FOR
            return self._failure or (_RESTARTED if restarted else None)

    def feed(self, chunk: Chunk) -> None:
        with self._changed:
            if self._fed is None:
                self._heard = self._settled = chunk.start
            self._fed = chunk.end
            if not self._failure:
                self._process.send(chunk)
            elif chunk.end - self._settled >= _DEAF_STEP:
                self._lose_backlog()

    def poll(self, wait_s: float = 0) -> list[Percept]:
        return self._inbox.take(wait_s)

    def finish(self) -> None:
        with self._changed:
            if self._failure:
                self._lose_backlog()
                return
            self._finishing = True
            self._process.send("finish")
            self._changed.wait_for(lambda: not self._finishing or self._closed.is_set())

    def close(self) -> None:
        with self._changed:
            self._closed.set()
            self._changed.notify_all()
        self._process.kill()

    def _collect(self) -> None:
        while True:
            try:
                self._accept(self._process.receive())
            except RefereeError as error:
                if not self._restart(error):
                    return

    def _accept(self, report: Report) -> None:
        with self._changed:
            if report.heard is not None:
                self._reports += 1
                self._heard = report.heard
            for percept in report.percepts:
                if not isinstance(percept, Sound):
                    self._settled = max(self._settled, percept.until if isinstance(percept, Mark) else percept.end)
            self._inbox.put(report.percepts)
            if report.finished:
                self._finishing = False
                self._changed.notify_all()

    def _restart(self, error: RefereeError) -> bool:
        """The audio that the dead process held is given up, since it may be what killed it. What follows is kept."""
        with self._changed:
            if self._closed.is_set():
                return False
            now = self._fed or 0
            self._crashes = [at for at in self._crashes if now - at < _RESTART_SPAN] + [now]
            try:
                if len(self._crashes) > MAX_RESTARTS:
                    raise error
                self._process = WorkerProcess(self._briefing)
            except (RefereeError, OSError):
                self._failure = Trouble("crashed", _GIVEN_UP + error.text, deaf=True)
            self._lose_backlog()
            self._finishing = False
            self._changed.notify_all()
            return not self._failure

    def _lose_backlog(self) -> None:
        if self._fed is not None and self._fed > self._settled:
            self._inbox.put(deafness(self._settled, self._fed))
            self._heard = self._settled = self._fed

    def _watch(self) -> None:
        """Kill a process that has had work for a whole period and reported nothing: `_collect` then replaces it."""
        waiting_since = None
        while not self._closed.wait(self._hung_after_s):
            if waiting_since == self._reports:
                self._process.kill()
                waiting_since = None
            else:
                waiting_since = self._reports if self._finishing or self.lag_s > 1 else None
