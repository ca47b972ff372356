"""The Vosk engine."""

import contextlib
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import vosk

from referee.core.clock import RATE, Samples, to_samples
from referee.core.events import Expectation, Word
from referee.hearing.engines.engine import Pace
from referee.hearing.engines.folders import broken_model, check_folder
from referee.hearing.engines.vosk.results import tempered, words_of

_STEP = to_samples(0.1)  # Vosk looks for the end of speech once a call: fixed steps make any chunking give the same
_RENEW_AFTER = to_samples(120)  # of speech, about a card. A recogniser's memory grows
_RENEWAL_TAKES = to_samples(10)  # of speech too: ample for making the next recogniser, so that the swap seldom waits
_WARM_UP = to_samples(0.5)


class VoskEngine:
    """Decodes freely. A grammar would turn any near miss into a listed word, so the expected phrases are not used."""

    name = "vosk"
    pace = Pace()

    def __init__(self, folder: Path, model: str) -> None:
        self.model = model
        check_folder(folder)
        try:
            self._model = _load(folder)
            self._recogniser = self._warm_recogniser()  # a model whose graph is cut short loads, and fails only here
        except Exception as error:  # it raises nothing narrower
            raise broken_model(folder, "Vosk ne peut pas le charger", "Vosk cannot load it") from error
        self._successor: Future[Any] | None = None
        self._swap_at = 0  # on Vosk's clock, once there is a successor
        self._fed = _WARM_UP  # Vosk's clock: all the audio that this recogniser has had
        self._origin = _WARM_UP  # where the stretch began on that clock
        self._waiting: Samples = np.zeros(0, np.int16)
        self._words: list[Word] = []

    def knows(self, word: str) -> bool:
        """Whether the model can ever write the word. Small models have no word list to read."""
        return bool(self._model.vosk_model_find_word(word) >= 0)

    def begin(self, expectation: Expectation) -> None:
        if self._fed > self._origin:
            self.finish()  # dropped; far quicker than a new recogniser
        if self._fed >= _RENEW_AFTER:
            self._renew()
        self._next_stretch()

    def feed(self, samples: Samples) -> None:
        self._waiting = np.concatenate([self._waiting, samples])
        while len(self._waiting) >= _STEP:
            step, self._waiting = self._waiting[:_STEP], self._waiting[_STEP:]
            self._accept(step, self._fed - self._origin + _STEP)

    def anticipate(self) -> None:
        """It decodes as it is fed, so nothing is waiting."""

    def finish(self) -> tuple[Word, ...]:
        """Ends the utterance at once: left alone, Vosk would wait for up to two seconds of silence."""
        length = self._fed - self._origin + len(self._waiting)
        if length:
            if self._accept(np.pad(self._waiting, (0, _STEP - len(self._waiting))), length):
                # Just after an end of its own, Vosk flushes nothing: its last words would go to the next stretch.
                self._accept(np.zeros(_STEP, np.int16), length)
            self._words += words_of(self._recogniser.FinalResult(), self._origin, length)
        words = tempered(self._words)
        self._next_stretch()
        return words

    def _renew(self) -> None:
        """The next recogniser is made on the side. The samples alone say when it takes over, whatever the load."""
        if self._successor is None:
            maker = ThreadPoolExecutor(1, "vosk")
            self._successor = maker.submit(self._warm_recogniser)
            maker.shutdown(wait=False)
            self._swap_at = self._fed + _RENEWAL_TAKES
        elif self._fed >= self._swap_at:
            self._recogniser, self._successor, self._fed = self._successor.result(), None, _WARM_UP

    def _warm_recogniser(self) -> Any:
        """A small model builds its graph as it decodes, which would hold up the first word by a second or more."""
        recogniser = self._new_recogniser()
        recogniser.SetWords(True)
        recogniser.AcceptWaveform(np.zeros(_WARM_UP, np.int16).tobytes())
        recogniser.FinalResult()
        return recogniser

    def _new_recogniser(self) -> Any:
        return vosk.KaldiRecognizer(self._model, RATE)

    def _next_stretch(self) -> None:
        self._origin, self._waiting, self._words = self._fed, self._waiting[:0], []

    def _accept(self, step: Samples, length: int) -> bool:
        """Whether Vosk found an end by itself."""
        self._fed += len(step)
        if ended := bool(self._recogniser.AcceptWaveform(step.tobytes())):  # read now, or lost
            self._words += words_of(self._recogniser.Result(), self._origin, length)
        return ended


def _load(folder: Path) -> Any:
    vosk.SetLogLevel(-2)  # errors alone
    if str(folder).isascii():
        return vosk.Model(str(folder))
    with contextlib.chdir(folder):  # on Windows, Vosk cannot open a path with an accent
        return vosk.Model(".")
