"""A live microphone as a source. Whatever goes wrong with it becomes LostAudio, and a Trouble that says what to do."""

import queue
import threading
import time
from collections.abc import Iterator

import numpy as np

from referee.audio.convert import Converter
from referee.audio.devices.capture import Capture, Captured
from referee.audio.devices.mute import LOST_STEP, MuteWatch
from referee.audio.flaws import FlawWatch
from referee.audio.meters import BandwidthMeter, LevelMeter, LullMeter
from referee.audio.source import BLOCK_S, Block, Chunk, Trouble
from referee.core.clock import RATE, Floats, to_samples
from referee.core.events import LostAudio
from referee.core.text import Text

# In a quiet room blocks are passed on several at a time, since waking up is most of what listening costs. That holds
# back the start of a word, which nothing waits for, and never its end.
_QUIET_BATCH = 10
_STALLED_AFTER_S = 1.5
_RECONNECT_EVERY_S = 2.0
_TIME_TO_START_S = 5.0  # a Bluetooth headset is slow to give its first block
_LONGEST_GAP_S = 5.0  # a night's sleep need not be a night on the game's clock
_SHOWN_FOR = to_samples(5)  # a trouble that is already over

MUTED = Trouble(
    "muted",
    Text(
        "Le micro ne donne aucun son : il est coupé ou en panne. Rallumez-le (touche, interrupteur ou réglages du "
        "son) ou rebranchez-le, et vérifiez que ce programme a le droit de l'utiliser. L'arbitre reprend au premier "
        "son.",
        "The microphone gives no sound at all: it is muted or dead. Unmute it (key, switch or sound settings) or plug "
        "it in again, and check that this program is allowed to use it. The referee goes on at the first sound.",
    ),
    deaf=True,
)
UNPLUGGED = Trouble(
    "unplugged",
    Text(
        "Le micro ne répond plus. Rebranchez-le : l'arbitre reprendra tout seul.",
        "The microphone has stopped. Plug it in again: the referee will go on by itself.",
    ),
    deaf=True,
)
OVERFLOW = Trouble(
    "overflow",
    Text(
        "Un peu de son a été perdu, car l'ordinateur est trop occupé. Fermez d'autres programmes.",
        "A little audio was lost because the computer is too busy. Close other programs.",
    ),
)
SLEPT = Trouble(
    "slept",
    Text(
        "L'ordinateur s'est figé ou mis en veille, et l'arbitre n'a rien entendu. Laissez-le ouvert et branché.",
        "The computer froze or slept, and the referee heard nothing. Leave it open and plugged in.",
    ),
)
NARROWBAND = Trouble(
    "narrowband",
    Text(
        "Ce micro a un son de téléphone, comme un casque Bluetooth : l'arbitre entendra mal. "
        "Préférez celui de l'ordinateur.",
        "This microphone sounds like a telephone, as a Bluetooth headset does: the referee will hear badly. "
        "Prefer the computer's own.",
    ),
)


class Microphone:
    """Opens at once, or raises RefereeError with the cause and the cure. Positions count from `start`."""

    def __init__(self, device: str | None = None, start: int = 0) -> None:
        self._queue: queue.SimpleQueue[Captured | None] = queue.SimpleQueue()
        self._end = start  # of what has been taken from the queue
        self._last_s: float | None = None  # the wall-clock time of `_end`
        self._converter = Converter(RATE, 1)  # until the first block tells the device's format
        self._level = LevelMeter()
        self._bandwidth = BandwidthMeter()
        self._lull = LullMeter()
        self._mute = MuteWatch(start)
        self._flaws = FlawWatch()
        self._unplugged = self._aligned = False
        self._passing: tuple[Trouble, int] | None = None
        self._closed = threading.Event()
        self._reconnecting: threading.Thread | None = None
        self._capture = Capture(device, self._queue)

    @property
    def name(self) -> str:
        return self._capture.device.name

    @property
    def position(self) -> int:
        return self._end + self._queue.qsize() * to_samples(BLOCK_S)

    @property
    def level_db(self) -> float:
        return self._level.level_db

    @property
    def narrowband(self) -> bool:
        return self._capture.device.rate < RATE or bool(self._bandwidth.narrowband)

    @property
    def trouble(self) -> Trouble | None:
        if self._unplugged:
            return UNPLUGGED
        if self._mute.muted:
            return MUTED
        if self._passing and self._end < self._passing[1]:
            return self._passing[0]
        if flaw := self._flaws.recent:
            return Trouble(flaw.kind, flaw.text)
        return NARROWBAND if self.narrowband else None

    def __iter__(self) -> Iterator[Chunk]:
        while not self._closed.is_set():
            try:
                chunks = self._take(self._gather())
            except queue.Empty:
                chunks = self._stall()
            for chunk in chunks:
                yield from self._mute.feed(chunk)

    def close(self) -> None:
        self._closed.set()
        self._queue.put(None)
        self._capture.close()

    def _gather(self) -> list[Captured]:
        """The next blocks. Raises queue.Empty when the device gives none."""
        if self._lull.quiet and self._queue.empty():
            self._closed.wait(_QUIET_BATCH * BLOCK_S)
        batch = [self._queue.get(timeout=LOST_STEP / RATE if self._unplugged else _STALLED_AFTER_S)]
        while len(batch) <= _QUIET_BATCH and not self._queue.empty():
            batch.append(self._queue.get())
        return [captured for captured in batch if captured]

    def _take(self, batch: list[Captured]) -> list[Chunk]:
        chunks: list[Chunk] = []
        run: list[Floats] = []
        for captured in batch:
            gap_s = captured.wall_s - (self._last_s or captured.wall_s)
            if captured.first or captured.overflowed or self._unplugged or gap_s > _STALLED_AFTER_S:
                chunks += self._convert(run) + self._start_afresh(captured, gap_s)
                run = []
            run.append(captured.frames)
            self._last_s = captured.wall_s
        return chunks + self._convert(run)

    def _start_afresh(self, captured: Captured, gap_s: float) -> list[Chunk]:
        self._converter, self._aligned = Converter(captured.rate, captured.frames.shape[1]), False
        if self._last_s is None:
            return []
        lost = self._lose(gap_s)
        if self._unplugged:
            self._unplugged = False
            self._bandwidth, self._flaws = BandwidthMeter(), FlawWatch()  # it may be another microphone
        elif not captured.first:
            self._passing = (SLEPT if gap_s > _STALLED_AFTER_S else OVERFLOW, self._end + _SHOWN_FOR)
        return [lost]

    def _convert(self, run: list[Floats]) -> list[Chunk]:
        if not run or not len(samples := self._converter.feed(np.concatenate(run))):
            return []
        if not self._aligned:
            # The resampler keeps back 1 ms, for lack of which each of hearing's frames would wait for the next block.
            samples, self._aligned = np.pad(samples, (-len(samples) % to_samples(BLOCK_S), 0), "edge"), True
        block = Block(self._end, samples)
        self._end = block.end
        for meter in (self._level, self._bandwidth, self._lull, self._flaws):
            meter.feed(samples)
        return [block]

    def _stall(self) -> list[Chunk]:
        now_s = time.time()
        lost = self._lose(now_s - self._last_s if self._last_s else _STALLED_AFTER_S)
        self._last_s = now_s
        self._unplugged = True
        self._level = LevelMeter()
        if not (self._reconnecting and self._reconnecting.is_alive()):
            self._reconnecting = threading.Thread(target=self._reconnect, name="reconnect", daemon=True)
            self._reconnecting.start()
        return [lost]

    def _reconnect(self) -> None:
        """In a thread of its own, so that the game's clock runs on however long PortAudio takes."""
        while self._unplugged:
            if self._closed.wait(_TIME_TO_START_S if self._capture.reconnect() else _RECONNECT_EVERY_S):
                return

    def _lose(self, seconds: float) -> LostAudio:
        start = self._end
        self._end += to_samples(min(max(seconds, BLOCK_S), _LONGEST_GAP_S))
        return LostAudio(start, self._end)
