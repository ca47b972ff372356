"""The speaker. Its stream stays open and silent, because opening one would add to the delay of every ring."""

import threading
import time
from dataclasses import dataclass
from typing import Any

import numpy as np
import soxr

from referee.audio.bell import bell_sound
from referee.audio.devices import portaudio
from referee.audio.source import BLOCK_S, Trouble
from referee.core.clock import RATE, Floats, Samples, to_floats
from referee.core.errors import InputError, RefereeError
from referee.core.text import Text

_LATENCY_S = 2 * BLOCK_S  # with less, the bell crackles while the recogniser has both cores
_STALLED_AFTER_S = 1.0
_NO_BELL = Text("La sonnette ne sonnera pas. ", "The bell will not sound. ")


@dataclass(slots=True, eq=False)
class _Playing:
    rest: Floats


class Mixer:
    """Sounds that play at once. One thread may add while another fills."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._sounds: list[_Playing] = []

    @property
    def playing(self) -> bool:
        return bool(self._sounds)

    def add(self, sound: Floats) -> None:
        with self._lock:
            self._sounds.append(_Playing(sound))

    def clear(self) -> None:
        with self._lock:
            self._sounds = []

    def fill(self, frames: Floats) -> None:
        frames.fill(0)
        with self._lock:
            for sound in self._sounds:
                part, sound.rest = sound.rest[: len(frames)], sound.rest[len(frames) :]
                frames[: len(part)] += part[:, np.newaxis]
            self._sounds = [sound for sound in self._sounds if len(sound.rest)]
        np.clip(frames, -1, 1, out=frames)


class Speaker:
    """With no speaker it stays quiet and `trouble` says why. Only a `device` that names none raises (InputError)."""

    def __init__(self, device: str | None = None) -> None:
        self.name: str | None = None
        self.trouble: Trouble | None = None
        self._wanted = device
        self._mixer = Mixer()
        self._stream: Any = None
        self._rate = RATE
        self._filled_s = 0.0
        self._closed = False
        with portaudio.lock:
            try:
                self._open()
            except InputError:
                raise
            except RefereeError as error:
                self._go_quiet(error)
            portaudio.stream_owners.add(self)

    @property
    def playing(self) -> bool:
        return self._mixer.playing and self._is_running()

    def ring(self) -> None:
        # While PortAudio is restarted in search of a microphone, the ring waits for the stream to come back.
        if self._is_running() or self._revive() or self.trouble is None:
            self._mixer.add(bell_sound(self._rate))

    def play(self, samples: Samples) -> None:
        """Start a clip, over whatever is sounding, and return."""
        if self._is_running() or self._revive():
            self._mixer.add(soxr.resample(to_floats(samples), RATE, self._rate))

    def stop(self) -> None:
        self._mixer.clear()

    def wait(self) -> None:
        """Return once all is played, so that closing cuts nothing short."""
        while self.playing:
            time.sleep(_LATENCY_S)

    def close(self) -> None:
        with portaudio.lock:
            self._closed = True
            portaudio.stream_owners.discard(self)
            self.release_stream()

    def release_stream(self) -> None:
        stream, self._stream = self._stream, None
        if stream is not None:
            stream.close()

    def restore_stream(self) -> None:
        try:
            self._open()
        except RefereeError as error:
            self._go_quiet(error)

    def _is_running(self) -> bool:
        return self._stream is not None and time.monotonic() - self._filled_s < _STALLED_AFTER_S

    def _revive(self) -> bool:
        """Open again a speaker that was unplugged, unless that means waiting for the microphone's own recovery."""
        if portaudio.lock.acquire(blocking=False):
            try:
                if not self._closed:
                    self.release_stream()
                    self._mixer.clear()
                    self.restore_stream()
            finally:
                portaudio.lock.release()
        return self._is_running()

    def _open(self) -> None:
        device = portaudio.find_device("output", self._wanted)
        stream = portaudio.open_stream(
            "output", device, blocksize=round(device.rate * BLOCK_S), latency=_LATENCY_S, callback=self._fill
        )
        if device.rate != self._rate:
            self._mixer.clear()  # at another pitch, hearing would not know its own bell
        bell_sound(device.rate)  # made now rather than at the first ring
        portaudio.start_stream(stream, device)
        self._wanted = device.name if self._wanted else None  # numbers change when devices come and go
        self._rate, self._filled_s, self._stream = device.rate, time.monotonic(), stream
        self.name, self.trouble = device.name, None

    def _go_quiet(self, error: RefereeError) -> None:
        self.name, self.trouble = None, Trouble("speaker", _NO_BELL + error.text)
        self._mixer.clear()

    def _fill(self, buffer: Any, length: int, _times: object, _status: object) -> None:
        self._filled_s = time.monotonic()
        if self._mixer.playing:
            self._mixer.fill(np.frombuffer(buffer, np.float32).reshape(length, -1))
        else:
            buffer[:] = bytes(len(buffer))
