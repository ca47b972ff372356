"""A lone player who listens to the real program through the room, and answers with real recordings."""

import json
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache

import numpy as np
import psutil
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from bench.aloud.room import Room, as_a_player
from bench.delay import loud_span
from bench.load import megabytes
from referee.audio.tempo import at_speed
from referee.core.clock import to_floats, to_samples
from referee.languages.fr import FRENCH
from referee.session.audio_setup import USUAL_VOLUME
from referee.speaking.voice import Voice

NUDGE = FRENCH.voice_words.line("nudge")
_SPEEDS = (0.9, 1.0, 1.1, 1.2, 1.3)
_OPENING, _SLACK = to_samples(0.25), to_samples(0.03)  # of a line, by which it is known
_SILENCE = to_samples(0.1)
_AUDIBLE = 1e-3
_PATIENCE_S = 180


@dataclass(frozen=True)
class Question:
    text: str
    start: int
    end: int


class Partner:
    """It sees the page's state, as a player sees the screen, but times its answers by ear."""

    def __init__(self, room, voice, corpus, socket, program):
        self.room, self.state, self.status, self.notices, self.sizes = room, {}, {}, set(), []
        self._corpus, self._socket, self._program = corpus, socket, program
        self._sound = cache(voice.sound)
        self._looked = 0
        threading.Thread(target=self._watch, daemon=True).start()

    @property
    def view(self):
        return self.state.get("view") or {}

    def send(self, kind, **fields):
        self._socket.send(json.dumps({"type": kind, **fields}))

    def start(self, **setup):
        self.wait(lambda: self.state.get("engine", {}).get("ready"))
        self.send("start", game="yesno", setup={"players": ["Léa"], **setup})

    def wait(self, condition):
        deadline = time.monotonic() + _PATIENCE_S
        while not (met := condition()):
            assert time.monotonic() < deadline, (self.view, self.status)
            time.sleep(0.01)
        return met

    def next_question(self):
        """Or a nudge, just after it has begun. None once the run is over."""
        found = self.wait(lambda: self.view.get("phase") == "over" or self._question_begun())
        self.sizes.append(megabytes(self._program))
        return None if found is True else found

    def answer(self, audio, at):
        """Returns where the voice starts and ends, without the room's echo."""
        start, end = loud_span(audio)
        lead = min(start, to_samples(0.05))
        at = self.room.say(as_a_player(audio[start - lead : end + to_samples(0.1)], self._corpus), at - lead) + lead
        return at, at + end - start

    def forget(self):
        """All that the speaker has played so far."""
        self._looked = self.room.position

    def next_sound(self, since):
        """Where the speaker next sounds, if it has."""
        sounding = np.flatnonzero(np.abs(self.room.speaker(since, self.room.position)) > _AUDIBLE)
        return since + int(sounding[0]) if len(sounding) else None

    def _question_begun(self):
        onset = self.next_sound(self._looked)
        if onset is None or self.room.position < onset + _OPENING + _SLACK:
            return None
        text = (self.view.get("card") or {}).get("text")
        question = (self._recognise(text, onset) or self._recognise(NUDGE, onset)) if text else None
        self._looked = question.end + _SLACK if question else self._silence_after(onset)
        return question

    def _silence_after(self, onset):
        while (after := self.next_sound(onset + 1)) is not None and after < onset + _SILENCE:
            sounding = np.flatnonzero(np.abs(self.room.speaker(onset, onset + _SILENCE)) > _AUDIBLE)
            onset += int(sounding[-1])
        return onset + 1

    def _recognise(self, text, onset):
        line, heard, fits = self._sound(text), self.room.speaker(onset - 2 * _SLACK, onset + _OPENING), []
        for speed in _SPEEDS:
            sound = to_floats(at_speed(line, speed))
            probe = sound[: _OPENING - _SLACK]
            fit = np.correlate(heard, probe) / np.linalg.norm(heard) / np.linalg.norm(probe)
            start = onset - 2 * _SLACK + int(fit.argmax())
            fits.append((fit.max(), Question(text, start, start + len(sound))))
        fit, question = max(fits, key=lambda each: each[0])
        return question if fit > 0.7 else None

    def _watch(self):
        with suppress(ConnectionClosed):
            for message in map(json.loads, self._socket):
                if message["type"] == "state":
                    self.state = message
                elif message["type"] == "status":
                    self.status = message
                    self.notices.update(message["notices"])


@contextmanager
def playing(corpus, folder, home, voice_folder, *flags, **room):
    """The referee serves its page, and `folder` is for the room. With no `voice_folder`, espeak-ng reads."""
    with closing(Voice(FRENCH.voice_words, voice_folder)) as voice:
        line = to_floats(voice.sound(FRENCH.voice_words.line("welcome_alone"))) * (USUAL_VOLUME / 100) ** 2
        room = Room(corpus, line, **room)
        command = [sys.executable, "-m", "referee", "play", "--no-browser", "--port", "0", "--lang", "en", *flags]
        command += ["--voice", str(voice_folder)] if voice_folder else []
        with room.running(folder) as environment:
            environment["REFEREE_HOME"] = str(home)
            with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as program:
                try:
                    address = program.stdout.readline().strip().rstrip("/")
                    with connect(f"{address.replace('http', 'ws')}/socket", origin=address, proxy=None) as socket:
                        yield Partner(room, voice, corpus, socket, psutil.Process(program.pid))
                finally:
                    program.terminate()
