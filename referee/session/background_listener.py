"""One game's listener. Its model loads in the background, and the audio of that wait is kept for it."""

import threading
from collections.abc import Callable

from referee.audio.source import Chunk, Trouble
from referee.core.clock import RATE
from referee.core.errors import RefereeError
from referee.core.events import Expectation, Percept
from referee.core.text import Text
from referee.hearing.listener import Listener, LocalListener
from referee.hearing.worker.listener import WorkerListener
from referee.session.audio_setup import AudioSetup


class BackgroundListener:
    """A `Listener`. `on_ready` is called, from any thread, once the model is loaded and whenever there are percepts."""

    def __init__(self, audio_setup: AudioSetup, expectation: Expectation, on_ready: Callable[[], object]) -> None:
        self.failure: RefereeError | None = None
        self._audio_setup = audio_setup
        self._expectation = expectation
        self._on_ready = on_ready
        self._lock = threading.Lock()
        self._backlog: list[Chunk] = []
        self._closed = False
        self._listener: Listener | None = None
        if audio_setup.engine is None:
            self._listener = self._deaf_listener()
        else:
            threading.Thread(target=self._load, name="loading the recogniser", daemon=True).start()

    @property
    def ready(self) -> bool:
        return self._listener is not None

    @property
    def hearing(self) -> bool:
        deaf = self.failure is not None or (self.trouble is not None and self.trouble.deaf)
        return self.ready and self._audio_setup.engine is not None and not deaf

    @property
    def lag_s(self) -> float:
        with self._lock:
            waiting = self._backlog[-1].end - self._backlog[0].start if self._backlog else 0
            return self._listener.lag_s if self._listener else waiting / RATE

    @property
    def trouble(self) -> Trouble | None:
        return self._listener.trouble if self._listener else None

    def feed(self, chunk: Chunk) -> None:
        with self._lock:
            if self._listener is None:
                self._backlog.append(chunk)
                return
            try:
                self._listener.feed(chunk)
            except RefereeError as error:
                self._listener.close()
                self._listener = self._give_up(error)

    def poll(self, wait_s: float = 0) -> list[Percept]:
        return self._listener.poll(wait_s) if self._listener else []

    def finish(self) -> None:
        if self._listener:
            self._listener.finish()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._listener:
                self._listener.close()

    def _load(self) -> None:
        engine, thresholds = self._audio_setup.engine, self._audio_setup.thresholds
        assert engine is not None
        listener: Listener
        try:
            if self._audio_setup.live:
                listener = WorkerListener(engine.load, thresholds, self._expectation, self._on_ready)
            else:
                listener = LocalListener(engine.load(), thresholds, self._expectation)
        except Exception as error:  # on this thread it would be lost, and the table would wait for ever
            listener = self._give_up(error)
        with self._lock:
            if self._closed:
                listener.close()
                return
            for chunk in self._backlog:
                listener.feed(chunk)
            self._backlog, self._listener = [], listener
        self._on_ready()

    def _give_up(self, error: Exception) -> Listener:
        unforeseen = RefereeError(
            f"Le moteur de reconnaissance ne démarre pas ({error!r}). Essayez referee doctor.",
            f"The recogniser will not start ({error!r}). Try referee doctor.",
            on_page=Text(
                "L'arbitre n'arrive pas à écouter. « referee doctor » en dira la cause.",
                "The referee cannot listen. `referee doctor` will tell why.",
            ),
        )
        self.failure = error if isinstance(error, RefereeError) else unforeseen
        return self._deaf_listener()

    def _deaf_listener(self) -> Listener:
        return LocalListener(None, self._audio_setup.thresholds, self._expectation)
