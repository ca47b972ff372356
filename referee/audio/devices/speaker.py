"""The speaker. Its stream stays open, because opening one would add to the delay of every ring.

Nothing is written to it between sounds. A ring thus finds the buffer empty and starts at once, however long the buffer
is, and a quiet room costs nothing.
"""

import threading
import time
from typing import Any

import numpy as np
import soxr

from referee.audio.bell import bell_sound
from referee.audio.devices import portaudio
from referee.audio.source import BLOCK_S, Trouble
from referee.core.clock import RATE, Floats, Samples, to_floats
from referee.core.errors import InputError, RefereeError
from referee.core.text import Text

_BUFFER_S = 4 * BLOCK_S  # so that the bell does not crackle while the recogniser has both cores
_STALLED_AFTER_S = 0.5
_NO_BELL = Text("La sonnette ne sonnera pas. ", "The bell will not sound. ")


class Mixer:
    """Sounds that play at once. One thread may add while another takes."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._sounds: list[Floats] = []
        self._speech: Floats = np.zeros(0, np.float32)

    @property
    def playing(self) -> bool:
        return bool(self._sounds or len(self._speech))

    def add(self, sound: Floats) -> None:
        with self._lock:
            self._sounds.append(sound)

    def speak(self, speech: Floats) -> int:
        """In place of what is being said. Returns how many samples were left of that."""
        with self._lock:
            left, self._speech = len(self._speech), speech
        return left

    def clear(self) -> None:
        with self._lock:
            self._sounds, self._speech = [], self._speech[:0]

    def take(self, length: int) -> Floats:
        """The next samples of the mix."""
        mix = np.zeros(length, np.float32)
        with self._lock:
            for sound in (*self._sounds, self._speech):
                mix[: len(sound)] += sound[:length]
            self._speech = self._speech[length:]
            self._sounds = [sound[length:] for sound in self._sounds if len(sound) > length]
        return np.clip(mix, -1, 1)


class Speaker:
    """With no speaker it stays quiet and `trouble` says why. Only a `device` that names none raises (InputError)."""

    def __init__(self, device: str | None = None) -> None:
        self.name: str | None = None
        self.trouble: Trouble | None = None
        self._wanted = device
        self._mixer = Mixer()
        self._stream: Any = None
        self._rate = RATE
        self._played_s = 0.0  # when the last samples written will have sounded
        self._wake = threading.Event()
        self._closed = False
        with portaudio.lock:
            try:
                self._open()
            except InputError:
                raise
            except RefereeError as error:
                self._go_quiet(error)
            portaudio.stream_owners.add(self)
        threading.Thread(target=self._write_sounds, name="speaker", daemon=True).start()

    @property
    def playing(self) -> bool:
        return self._mixer.playing or time.monotonic() < self._played_s

    def ring(self) -> None:
        if self._is_ready():
            self._start(bell_sound(self._rate))

    def play(self, samples: Samples) -> None:
        """Start a clip, over whatever is sounding, and return."""
        if self._is_ready():
            self._start(soxr.resample(to_floats(samples), RATE, self._rate))

    def say(self, samples: Samples) -> None:
        """As `play`, for one line at a time."""
        if self._is_ready():
            self._mixer.speak(soxr.resample(to_floats(samples), RATE, self._rate))
            self._wake.set()

    def hush(self) -> int:
        """Stop the line, and nothing else. Returns how much of it will not be played."""
        return self._mixer.speak(np.zeros(0, np.float32)) * RATE // self._rate

    def stop(self) -> None:
        self._mixer.clear()

    def wait(self) -> None:
        """Return once all is played, so that closing cuts nothing short."""
        while self.playing:
            time.sleep(BLOCK_S)

    def close(self) -> None:
        with portaudio.lock:
            self._closed = True
            portaudio.stream_owners.discard(self)
            self.release_stream()
        self._wake.set()

    def release_stream(self) -> None:
        stream, self._stream = self._stream, None
        if stream is not None:
            stream.close()

    def restore_stream(self) -> None:
        try:
            self._open()
        except RefereeError as error:
            self._go_quiet(error)

    def _is_ready(self) -> bool:
        """Looks again for a speaker that was missing, unless that means waiting for the microphone's own recovery."""
        if self.trouble and portaudio.lock.acquire(blocking=False):
            try:
                self._reopen()
            finally:
                portaudio.lock.release()
        return self.trouble is None and not self._closed

    def _start(self, sound: Floats) -> None:
        self._mixer.add(sound)
        self._wake.set()

    def _write_sounds(self) -> None:
        while not self._closed:
            self._wake.wait()
            self._wake.clear()
            if not self._write_all():  # it was unplugged: the rest goes to whichever speaker is there now
                self._reopen()
                if not self._write_all():
                    self._mixer.clear()

    def _write_all(self) -> bool:
        """Whether the stream took it all. No write ever waits, so that a dead device cannot keep the lock."""
        written_s = time.monotonic()
        while self._mixer.playing:
            with portaudio.lock:  # while PortAudio is restarted in search of a microphone, a ring waits here
                if (stream := self._stream) is None:
                    return False
                try:
                    if room := stream.write_available:
                        written_s = time.monotonic()
                        self._played_s = written_s + stream.latency + BLOCK_S
                        stream.write(np.repeat(self._mixer.take(room), stream.channels).tobytes())
                except portaudio.portaudio().PortAudioError:
                    return False
            if time.monotonic() - written_s > _STALLED_AFTER_S and not room:
                return False
            time.sleep(BLOCK_S / 2)
        return True

    def _reopen(self) -> None:
        with portaudio.lock:
            if not self._closed:
                self.release_stream()
                self.restore_stream()

    def _open(self) -> None:
        device = portaudio.writable(portaudio.find_device("output", self._wanted))
        stream = portaudio.open_stream("output", device, blocksize=round(device.rate * BLOCK_S), latency=_BUFFER_S)
        if device.rate != self._rate:
            self._mixer.clear()  # at another pitch, hearing would not know its own bell
        bell_sound(device.rate)  # made now rather than at the first ring
        portaudio.start_stream(stream, device)
        self._wanted = device.name if self._wanted else None  # numbers change when devices come and go
        self._rate, self._stream = device.rate, stream
        self.name, self.trouble = device.name, None

    def _go_quiet(self, error: RefereeError) -> None:
        self.name, self.trouble = None, Trouble("speaker", _NO_BELL + error.text)
        self._mixer.clear()
