"""The table's input: a microphone or a recording, read by a thread of its own. The clock runs even with neither."""

import contextlib
import itertools
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator

from referee.audio.devices.microphone import Microphone
from referee.audio.meters import SILENCE_DB
from referee.audio.source import Chunk, Source
from referee.core.clock import RATE, to_samples
from referee.core.errors import RefereeError
from referee.core.events import LostAudio
from referee.core.text import Text

_TICK_S = 0.1
_AFTER_THE_END_S = 6.0  # for a race or a last ring to be settled once a recording has ended
_LOOK_AGAIN_S = 3.0
_METER_FLOOR_DB = -60.0
_FURTHEST_AHEAD = to_samples(0.5)


class Feed:
    """Hands each chunk to `deliver`, with the monotonic time of its arrival. Only the lengths of chunks matter.

    With no source, `find` is tried now and then, until it returns one instead of raising RefereeError.
    """

    def __init__(
        self,
        source: Source | None,
        deliver: Callable[["Feed", Chunk, float], object],
        *,
        real_time: bool = True,
        failure: RefereeError | None = None,
        find: Callable[[], Source] | None = None,
    ) -> None:
        self.failure = failure
        self.ended = False
        self.started = False
        self._source = source
        self._deliver = deliver
        self._find = find
        self._real_time = real_time
        self._flowing = threading.Event()
        self._flowing.set()
        self._closed = threading.Event()

    @property
    def level(self) -> float:
        level_db = self._source.level_db if self._source and not self.ended else SILENCE_DB
        return min(max(1 - level_db / _METER_FLOOR_DB, 0.0), 1.0)

    @property
    def microphone(self) -> Microphone | None:
        return self._source if isinstance(self._source, Microphone) else None

    @property
    def trouble(self) -> Text | None:
        """Why nothing is heard."""
        trouble = self._source.trouble if self._source else None
        return self.failure.text if self.failure else trouble.text if trouble and trouble.deaf else None

    @property
    def muted(self) -> bool:
        trouble = self._source.trouble if self._source else None
        return trouble is not None and trouble.kind == "muted"

    @property
    def warning(self) -> Text | None:
        trouble = self._source.trouble if self._source else None
        return trouble.text if trouble and not trouble.deaf else None

    def start(self) -> None:
        if not self.started:
            self.started = True
            threading.Thread(target=self._pump, name="table input", daemon=True).start()
            if self._find:
                threading.Thread(target=self._look, args=(self._find,), name="finding an input", daemon=True).start()

    def hold(self, held: bool) -> None:
        """A recording waits during a pause. A microphone cannot."""
        if held:
            self._flowing.clear()
        else:
            self._flowing.set()

    def close(self) -> None:
        self._closed.set()
        self._flowing.set()
        if self._source:
            self._source.close()

    def _look(self, find: Callable[[], Source]) -> None:
        """In a thread of its own, so that the game's clock runs on however long PortAudio takes."""
        while self._source is None and not self._closed.wait(_LOOK_AGAIN_S):
            with contextlib.suppress(RefereeError):
                self._source, self.failure = find(), None
        if self._source and self._closed.is_set():
            self._source.close()

    def _pump(self) -> None:
        for chunk in self._chunks():
            self._flowing.wait()
            if self._closed.is_set():
                return
            self._deliver(self, chunk, time.monotonic())

    def _chunks(self) -> Iterator[Chunk]:
        if self._source is None:
            yield from itertools.takewhile(lambda _: self._source is None, self._ticks())
        try:
            yield from self._source or ()
        except RefereeError as error:
            self.failure = error
        for count, tick in enumerate(self._ticks()):
            self.ended = count * _TICK_S >= _AFTER_THE_END_S
            yield tick
            if self.ended and not self._real_time:
                return

    def _ticks(self) -> Iterator[LostAudio]:
        due_s = time.monotonic()
        while True:
            if self._real_time:
                due_s = max(due_s + _TICK_S, time.monotonic() - _TICK_S)  # steady, with no rush after a pause
                self._closed.wait(due_s - time.monotonic())
            yield LostAudio(0, to_samples(_TICK_S))


class PressClock:
    """Turns the time of a press into a position in the audio.

    Chunks arrive late by varying amounts. Going by the least delayed of the recent ones keeps two presses in order.
    """

    def __init__(self) -> None:
        self._offsets: deque[float] = deque(maxlen=100)
        self._position = 0

    def reached(self, position: int, monotonic_s: float) -> None:
        self._position = position
        self._offsets.append(position - monotonic_s * RATE)

    def position_at(self, monotonic_s: float) -> int | None:
        """None until some audio has come."""
        if not self._offsets:
            return None
        return min(max(round(monotonic_s * RATE + max(self._offsets)), 0), self._position + _FURTHEST_AHEAD)
