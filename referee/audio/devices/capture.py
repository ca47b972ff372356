"""The PortAudio side of the microphone: an input stream whose callback only queues, and that can be opened again."""

import contextlib
import itertools
import queue
import time
from dataclasses import dataclass
from typing import Any

import numpy as np

from referee.audio.devices import portaudio
from referee.audio.source import BLOCK_S
from referee.core.clock import Floats
from referee.core.errors import RefereeError

# Room for the callback to be late on a busy machine. With more, ALSA hands over two blocks at a time.
_BUFFER_S = 3 * BLOCK_S


@dataclass(frozen=True, slots=True, eq=False)
class Captured:
    rate: int
    frames: Floats
    first: bool  # of a stream that has just been opened
    overflowed: bool  # audio was dropped just before these frames
    wall_s: float  # unlike the monotonic clock, the wall clock runs on while a laptop sleeps


class Capture:
    def __init__(self, wanted: str | None, into: "queue.SimpleQueue[Captured | None]") -> None:
        self._queue = into
        self._stream: Any = None
        self._closed = False
        with portaudio.lock:
            self.device = portaudio.find_device("input", wanted)
            self._wanted = self.device.name if wanted else None  # numbers change when devices come and go
            self._open()
            portaudio.stream_owners.add(self)

    def reconnect(self) -> bool:
        """Whether the microphone could be opened again. PortAudio can take its time over a dead device."""
        with portaudio.lock:
            if not self._closed:
                portaudio.restart_portaudio()
            return self._stream is not None

    def release_stream(self) -> None:
        stream, self._stream = self._stream, None
        if stream is not None:
            stream.close()

    def restore_stream(self) -> None:
        with contextlib.suppress(RefereeError):  # still unplugged: the silence that follows brings another try
            self.device = portaudio.find_device("input", self._wanted)
            self._open()

    def close(self) -> None:
        with portaudio.lock:
            self._closed = True
            portaudio.stream_owners.discard(self)
            self.release_stream()

    def _open(self) -> None:
        rate, count = self.device.rate, itertools.count()

        def enqueue(buffer: Any, length: int, _times: object, status: Any) -> None:
            frames: Floats = np.ndarray((length, stream.channels), np.float32, buffer[:])
            self._queue.put(Captured(rate, frames, not next(count), status.input_overflow, time.time()))

        stream = portaudio.open_stream(
            "input", self.device, blocksize=round(rate * BLOCK_S), latency=_BUFFER_S, callback=enqueue
        )
        portaudio.start_stream(stream, self.device)
        self._stream = stream
