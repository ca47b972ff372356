"""A thread that runs what is posted to it, one task at a time."""

import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from referee.core.errors import RefereeError

Result = TypeVar("Result")


class Mailbox:
    """`after` runs after each task, and `on_bug` is given any error that was not meant for people."""

    def __init__(self, after: Callable[[], None], on_bug: Callable[[Exception], None]) -> None:
        self._after = after
        self._on_bug = on_bug
        self._tasks: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = queue.SimpleQueue()
        self._lock = threading.Lock()
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="table", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def post(self, task: Callable[[], Result]) -> Future[Result]:
        future: Future[Result] = Future()
        with self._lock:
            if self._closed:
                future.set_exception(RefereeError("L'arbitre s'est arrêté.", "The referee has stopped."))
            else:
                self._tasks.put((task, future))
        return future

    def close(self, last_task: Callable[[], object]) -> None:
        """Returns once all that was posted has run."""
        with self._lock:
            if self._closed:
                return
            self._closed = True
            self._tasks.put((last_task, Future()))
            self._tasks.put(None)
        self._thread.join()

    def _run(self) -> None:
        while posted := self._tasks.get():
            task, future = posted
            awaited = future.set_running_or_notify_cancel()  # a press counts even if its page has gone
            try:
                result = task()
                self._after()
            except Exception as error:
                if not isinstance(error, RefereeError):
                    self._on_bug(error)
                if awaited:
                    future.set_exception(error)
            else:
                if awaited:
                    future.set_result(result)
