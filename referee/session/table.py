"""A table as other threads see it: every method posts to the one loop that owns the state."""

import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any, Self

from referee.core.clock import Samples
from referee.core.game import Event, Game
from referee.core.text import Text
from referee.core.thresholds import Thresholds
from referee.hearing.engines.spec import EngineSpec
from referee.session.audio_setup import AudioSetup
from referee.session.loop import Loop
from referee.session.recorder import Recorder
from referee.session.snapshot import Snapshot


class Table:
    """Lives before, between and after games. A refusal comes back as a RefereeError in the future."""

    def __init__(self, audio_setup: AudioSetup) -> None:
        self._loop = Loop(audio_setup)

    def __enter__(self) -> Self:
        self._loop.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._loop.stop()

    @property
    def snapshot(self) -> Snapshot:
        return self._loop.observers.snapshot

    def observe(self, observer: Callable[[Snapshot], None]) -> Callable[[], None]:
        """Returns the function that stops it. The observer runs on the loop, so it must hand its work off."""
        self._loop.post(lambda: self._loop.observers.add(observer))

        def stop() -> None:
            self._loop.post(lambda: self._loop.observers.remove(observer))

        return stop

    def begin(self, game: Game[Any], events: Sequence[Event], recorder: Recorder, position: int = 0) -> Future[None]:
        """Play on from `events`: a new game's first one, or all of a stored game with the length of its audio."""
        return self._loop.post(lambda: self._loop.begin(game, events, recorder, position))

    def end(self) -> Future[None]:
        """Put the game away and close its recorder."""
        return self._loop.post(self._loop.end)

    def act(
        self,
        name: str,
        seat: int | None = None,
        details: Mapping[str, Any] | None = None,
        pressed_at: float | None = None,
    ) -> Future[None]:
        """An action of the game. `pressed_at` is on the clock of `time.monotonic`, and is now by default."""
        moment = time.monotonic() if pressed_at is None else pressed_at
        return self._loop.post(lambda: self._loop.act(name, seat, details or {}, moment))

    def pause(self, paused: bool) -> Future[None]:
        return self._loop.post(lambda: self._loop.pause(paused))

    def take_orders(self, on: bool) -> Future[None]:
        """Switch spoken orders on or off."""
        return self._loop.post(lambda: self._loop.take_orders(on))

    def use_engine(self, engine: EngineSpec | None, thresholds: Thresholds) -> Future[None]:
        return self._loop.post(lambda: self._loop.use_engine(engine, thresholds))

    def use_voice(self, model: Path | None, volume: int) -> Future[None]:
        return self._loop.post(lambda: self._loop.use_voice(model, volume))

    def use_microphone(self, device: str | None) -> Future[None]:
        return self._loop.post(lambda: self._loop.use_microphone(device))

    def use_speaker(self, device: str | None) -> Future[None]:
        return self._loop.post(lambda: self._loop.use_speaker(device))

    def test_ring(self) -> Future[None]:
        return self._loop.post(self._loop.test_ring)

    def clip(self, start: int, end: int) -> Future[Samples]:
        """The game's audio between two positions."""
        return self._loop.post(lambda: self._loop.clip(start, end))

    def play(self, samples: Samples) -> Future[None]:
        """Play a clip through the speaker. The referee is deaf meanwhile, so that it does not judge its own replay."""
        return self._loop.post(lambda: self._loop.play(samples))

    def deafen(self, seconds: float) -> Future[None]:
        """As `play`, for a clip that something else plays in the room, such as the page."""
        return self._loop.post(lambda: self._loop.deafen(seconds))

    def stop_playing(self) -> Future[None]:
        return self._loop.post(self._loop.stop_playing)

    def notify(self, notice: Text) -> Future[None]:
        return self._loop.post(lambda: self._loop.observers.notify(notice))
