"""An engine that misbehaves on cue, for a worker process to load. The cues are files in a folder."""

import os
import time

from referee.core.errors import InputError
from referee.core.events import Word
from referee.hearing.engines.engine import Pace


class FlakyEngine:
    name, model = "flaky", "none"

    pace = Pace()

    def __init__(self, cues):
        self._cues = cues
        if (cues / "refuse").exists():
            raise InputError("Modèle abîmé.", "Broken model.")
        if (cues / "abort").exists():
            os._exit(3)
        print("libraries print on standard output", flush=True)

    def begin(self, expectation):
        self._length = 0

    def feed(self, samples):
        self._length += len(samples)

    def anticipate(self):
        pass

    def finish(self):
        while (self._cues / "hang").exists():
            time.sleep(0.02)
        if (self._cues / "crash").exists():
            os._exit(134)
        if (self._cues / "raise").exists():
            raise ValueError("bad tensor")
        return (Word("oui", 0, self._length, 1.0),)
