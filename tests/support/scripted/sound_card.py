"""A live table whose sound a test scripts. Only the sound card and the recogniser's words are stood in for."""

import math
import time
from dataclasses import dataclass, replace

import numpy as np

from referee.audio.bell import bell_sound
from referee.audio.devices.capture import Captured
from referee.audio.devices.portaudio import Device
from referee.core.clock import RATE, to_floats, to_samples
from referee.core.errors import RefereeError
from tests.support.audio import hiss
from tests.support.hums import HumSpec, hum, hummed_sentence
from tests.support.scripted.yesno_game import GAME

QUESTIONS = ("Tu aimes les pommes rouges ?", "Ton vélo roule vite le dimanche ?")
_BLOCK = to_samples(0.02)
_LOOK_AHEAD_S = 1.0  # hearing reports nothing until it has had most of this, to learn the room's noise
_BLUETOOTH = to_samples(0.4 + 0.2)  # with the buffers on the way out and back in


@dataclass(frozen=True)
class ReadingSpec(HumSpec):
    """As HumSpec, but the hum "souvent" is the first question."""

    def load(self):
        engine = super().load()
        hear_hum, question = engine.finish, QUESTIONS[0].lower().split()[:-1]

        def finish():
            (word,) = hear_hum()
            if word.text != "souvent":
                return (word,)
            step = word.end // len(question)
            words = [replace(word, text=text, start=n * step, end=(n + 1) * step) for n, text in enumerate(question)]
            return (*words[:-1], replace(words[-1], ending="?"))

        engine.finish = finish
        return engine


class ScriptedSoundCard:
    """`capture` and `speaker` stand in for the classes of those names. The speaker is heard late, as Bluetooth is."""

    def __init__(self):
        self.table = None
        self.plugged = True
        self.gated = False  # noise suppression leaves exact zeros between sounds
        self.device = Device(0, "Micro", "ALSA", 1, RATE, default=True)
        self.name, self.trouble = "Enceinte", None
        self.wall_s = time.time()
        self.recorded = 0
        self._echo = np.zeros(0)
        self._queue = None

    def capture(self, wanted, into):
        if not self.plugged:
            raise RefereeError("Aucun micro.", "No microphone.")
        self._queue = into
        return self

    def speaker(self, device):
        return self

    def reconnect(self):
        return self.plugged

    def ring(self):
        self._echo = np.concatenate([np.zeros(_BLUETOOTH), bell_sound()])

    def play(self, samples):
        self._echo = np.concatenate([np.zeros(_BLUETOOTH), to_floats(samples)])

    def stop(self): ...
    def close(self): ...

    def ask(self):
        self.sound(hummed_sentence(seconds=1.1))

    def say(self, word, then_s=1.2):
        self.sound(hum(word))
        self.wait(then_s)

    def wait(self, seconds):
        self.sound(np.zeros(to_samples(seconds)))

    def mute(self, seconds):
        self.sound(np.zeros(to_samples(seconds)), muted=True)

    def sound(self, audio, muted=False, patient=True):
        """If `patient`, it goes no faster than the table hears it, so that nothing is ruled late."""
        for start in range(0, len(audio) - _BLOCK + 1, _BLOCK):
            frames = audio[start : start + _BLOCK] + (0 if self.gated else hiss(0.02))
            echo, self._echo = self._echo[:_BLOCK], self._echo[_BLOCK:]
            frames[: len(echo)] += echo
            self.wall_s, self.recorded = self.wall_s + 0.02, self.recorded + _BLOCK
            frames = (frames * (not muted)).astype(np.float32)[:, np.newaxis]
            self._queue.put(Captured(RATE, frames, False, False, self.wall_s))
            if patient and self.recorded % (5 * _BLOCK) == 0:
                self._let_the_table_catch_up(_LOOK_AHEAD_S)
        self._let_the_table_catch_up(_LOOK_AHEAD_S if patient else math.inf)

    @property
    def calls(self):
        return [(moment.call.fault, moment.status) for moment in GAME.moments(self.table.snapshot.state)]

    @property
    def told(self):
        status = self.table.snapshot.status
        return " ".join(text.en for text in (status.trouble, *status.notices) if text)

    def _let_the_table_catch_up(self, lag_s):
        deadline = time.monotonic() + 60
        while True:
            # This changes nothing, and returns once the table has done all before it.
            self.table.pause(self.table._loop._paused).result()
            if self._queue.empty() and self.table.snapshot.status.lag_s < lag_s:
                return
            assert time.monotonic() < deadline, self.table.snapshot.status
            time.sleep(0.001)
