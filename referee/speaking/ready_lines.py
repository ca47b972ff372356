"""Makes lines on a thread of its own, before they are needed, and holds them in memory."""

import importlib
import math
import threading
import time
from collections.abc import Sequence

import numpy as np

from referee.core.clock import Samples, to_samples
from referee.core.errors import RefereeError
from referee.core.text import Text
from referee.speaking.voice import Voice

_MOST_HELD = 150
_PATIENCE_S, _PATIENCE_A_LETTER_S = 10.0, 0.2  # some ten times what a line takes
_LETTER = to_samples(0.06)


class ReadyLines:
    """Where there is no voice at all, a line is a silence of its length, and the game goes on by the screen."""

    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        self._failure: Text | None = None
        self._sounds: dict[str, Samples] = {}
        self._wanted: Sequence[str] = ()
        self._changed = threading.Event()
        self._closed = False
        self._overdue_s = math.inf  # when the line that is being made will have taken too long
        threading.Thread(target=self._make, name="voice", daemon=True).start()

    @property
    def trouble(self) -> Text | None:
        return self._failure or self._voice.trouble

    @property
    def is_stalled(self) -> bool:
        """At the lowest priority, a line is never made while other programs have every core."""
        return time.monotonic() > self._overdue_s

    def want(self, texts: Sequence[str]) -> None:
        """In place of those wanted so far, the most pressing first."""
        self._wanted = texts
        self._changed.set()

    def sound(self, text: str) -> Samples | None:
        return self._sounds.get(text)

    def close(self) -> None:
        self._closed = True
        self._changed.set()
        self._voice.close()

    def _make(self) -> None:
        importlib.import_module("av.filter")  # which changes a line's speed, and would be slow to load in mid-game
        while not self._closed:
            self._changed.clear()
            wanted = self._wanted
            if (text := next((text for text in wanted if text not in self._sounds), None)) is None:
                self._changed.wait()
                continue
            if len(self._sounds) > _MOST_HELD + len(wanted):
                self._sounds = {each: self._sounds[each] for each in wanted if each in self._sounds}
            self._overdue_s = time.monotonic() + _PATIENCE_S + _PATIENCE_A_LETTER_S * len(text)
            try:
                self._sounds[text] = self._voice.sound(text)
            except RefereeError as error:
                self._failure, self._sounds[text] = error.text, np.zeros(len(text) * _LETTER, np.int16)
            self._overdue_s = math.inf
