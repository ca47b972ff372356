"""A room between real PortAudio's speaker and its microphone, on a private PulseAudio server.

What the speaker plays comes back through the room's response, on a clock that drifts, with noise and a player's voice.
"""

import os
import shutil
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager

import numpy as np
import soxr

from bench.conditions import HOUSEHOLD_UNDER_SPEECH_DB, SPEECH_DB, at_unit_level, household, rooms_of
from bench.corpus import NotMeasurableError
from referee.core.clock import RATE, to_pcm, to_samples

_BLOCK = to_samples(0.01)
_FFT = 8192
_DRIFT = 100e-6
_LEVEL = 10 ** (SPEECH_DB / 20)
_STREAM = ["--raw", "--format=s16le", f"--rate={RATE}", "--channels=1"]
_SERVER = """
load-module module-native-protocol-unix socket={folder}/socket auth-anonymous=1
load-module module-null-sink sink_name=room rate=48000 channels=1 norewinds=1
load-module module-null-sink sink_name=speaker rate=48000 channels=1 norewinds=1
set-default-sink speaker
set-default-source room.monitor
"""


def as_a_player(audio, corpus):
    """From across the table."""
    return at_unit_level(np.convolve(audio, rooms_of(corpus, "home-room")[1])) * _LEVEL


def _is_backed_up(pipe):
    """After a hiccup. The delay would stay, and be put down to the referee."""
    import fcntl  # which Windows lacks, as it does PulseAudio
    import termios

    return int.from_bytes(fcntl.ioctl(pipe, termios.FIONREAD, bytes(4)), sys.byteorder) > 4 * _BLOCK


class Room:
    """`line` is one of the referee's, which comes back `echo_db` louder than a player. Its positions are in samples."""

    def __init__(self, corpus, line, echo_db=0.0, overdrive=0.0):
        self.position = 0
        self.played = bytearray()  # by the speaker, as 16-bit samples
        self._overdrive, self._voices = overdrive, []
        response = rooms_of(corpus, "home-room")[0]
        echo = np.convolve(self._distorted(line), response)
        gain = np.abs(at_unit_level(echo)).max() / np.abs(echo).max() * _LEVEL * 10 ** (echo_db / 20)
        self._response = np.fft.rfft(response * gain, _FFT)
        noise = household(corpus)[0]
        self._noise = noise / noise.std() * _LEVEL * 10 ** (-HOUSEHOLD_UNDER_SPEECH_DB / 20)

    def say(self, audio, at):
        """Returns where it starts, which is never in the past."""
        self._voices.append((at := max(at, self.position + 2 * _BLOCK), audio))
        return at

    def speaker(self, start, end):
        return np.frombuffer(bytes(self.played[2 * max(0, start) : 2 * end]), np.int16) / 32768

    @contextmanager
    def running(self, folder):
        """Gives the environment in which a program has this room for its sound card."""
        if not shutil.which("pulseaudio"):
            raise NotMeasurableError("it needs PulseAudio")
        (folder / "server.pa").write_text(_SERVER.format(folder=folder), encoding="utf-8")
        (folder / "asound.conf").write_text("pcm.!default { type pulse }\nctl.!default { type pulse }\n", "utf-8")
        sound = {"PULSE_SERVER": f"unix:{folder}/socket"}
        sound["ALSA_CONFIG_PATH"] = f"/usr/share/alsa/alsa.conf:{folder}/asound.conf"
        own = os.environ | sound | {"HOME": str(folder), "XDG_RUNTIME_DIR": str(folder)}
        with ExitStack() as stack:

            def start(*command, **pipes):
                process = subprocess.Popen(command, env=own, stderr=subprocess.DEVNULL, bufsize=0, **pipes)
                stack.enter_context(process)
                stack.callback(process.terminate)
                return process

            start(
                "pulseaudio", "-nF", folder / "server.pa", "--exit-idle-time=-1", "--disable-shm", "--use-pid-file=no"
            )
            while subprocess.run(["pactl", "info"], env=own, capture_output=True).returncode:
                time.sleep(0.05)
            into = start("pacat", "-d", "room", "--latency-msec=40", *_STREAM, stdin=subprocess.PIPE)
            out = start("parec", "-d", "speaker.monitor", "--latency-msec=10", *_STREAM, stdout=subprocess.PIPE)
            threading.Thread(target=self._carry, args=(out.stdout, into.stdin), daemon=True).start()
            yield os.environ | sound

    def _distorted(self, audio):
        return np.tanh(audio * self._overdrive) if self._overdrive else audio

    def _carry(self, speaker, microphone):
        drift = soxr.ResampleStream(RATE, RATE * (1 + _DRIFT), 1, "float64", "QQ")
        drifted, echo = np.zeros(_BLOCK), np.zeros(_FFT)
        try:
            while data := speaker.read(2 * _BLOCK - len(self.played) % (2 * _BLOCK)):
                self.played += data
                if len(self.played) % (2 * _BLOCK):
                    continue
                start, end = self.position, self.position + _BLOCK
                drifted = np.concatenate([drifted, drift.resample_chunk(self._distorted(self.speaker(start, end)))])
                if drifted[:_BLOCK].any():
                    echo += np.fft.irfft(np.fft.rfft(drifted[:_BLOCK], _FFT) * self._response)
                heard = echo[:_BLOCK] + self._noise.take(np.arange(start, end), mode="wrap")
                for at, voice in self._voices[-3:]:
                    part = voice[max(0, start - at) : max(0, end - at)]
                    heard[max(0, at - start) :][: len(part)] += part
                drifted, echo, self.position = drifted[_BLOCK:], np.pad(echo[_BLOCK:], (0, _BLOCK)), end
                is_busy = np.abs(echo).max() > 1e-5 or any(
                    at < end < at + len(voice) for at, voice in self._voices[-3:]
                )
                if is_busy or not _is_backed_up(microphone):
                    microphone.write(to_pcm(heard).tobytes())
        except (OSError, ValueError):  # the server has been stopped
            return
