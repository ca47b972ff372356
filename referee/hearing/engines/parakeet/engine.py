"""Parakeet as an engine.

It cannot be told the language, and alone it writes "oui" as "We". So it hears every stretch as what follows a lead-in.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import soundfile

from referee.core.clock import Floats, Samples, to_floats, to_samples
from referee.core.events import Expectation, Word
from referee.hearing.engines.engine import Pace
from referee.hearing.engines.parakeet.features import levelled, log_mel, missing_pause, normalised, with_noise_of
from referee.hearing.engines.parakeet.network import FRAMES_A_ROW, SAMPLES_A_ROW, Network, voice_measures
from referee.hearing.engines.parakeet.pieces import Vocabulary
from referee.hearing.engines.parakeet.search import Search
from referee.hearing.engines.parakeet.words import Guess, scored_words
from referee.hearing.voices.voiceprint import voiceprint

_SHORTEST = to_samples(0.1)
_LONGEST = to_samples(10)  # with the lead-in, within the encoder's reach
_OPENING_ODDS = 50.0  # a stretch was found to hold a voice, but the model prefers to write nothing for a faint one
_UNDECIDED = (0.02, 0.9)
_LONGEST_HEARD_TWICE = to_samples(2.2)
_SECOND_HEARING_SHARE = 0.85  # the first is apt to hear "oui" in a click


class ParakeetEngine:
    name = "parakeet"
    pace = Pace(
        first_window=to_samples(0.9),
        second_look=to_samples(0.3),
        unsettled=to_samples(0.3),
        longest_wait=to_samples(0.6),
        context=to_samples(0.9),
    )

    def __init__(self, folder: Path, model: str, project: Callable[[Floats], tuple[float, ...]] = voiceprint) -> None:
        """`project` makes a word's voiceprint from its measures."""
        self.model, self._project = model, project
        self._network = Network(folder)
        self._vocabulary = Vocabulary(folder, self._network.blank)
        self._search = Search(self._network, self._vocabulary.weights, _OPENING_ODDS)
        self._expectation = Expectation()
        self._lead_in, self._lead_in_cache = self._encode_lead_in(None)
        self._audio: list[Samples] = []
        self._anticipated: tuple[Word, ...] | None = None

    def begin(self, expectation: Expectation) -> None:
        self._audio, self._anticipated = [], None
        if expectation.lead_in != self._expectation.lead_in:
            self._lead_in, self._lead_in_cache = self._encode_lead_in(expectation.lead_in)
        self._expectation = expectation

    def feed(self, samples: Samples) -> None:
        self._audio.append(samples)
        self._anticipated = None

    def anticipate(self) -> None:
        self._anticipated = self._recognise()

    def finish(self) -> tuple[Word, ...]:
        words = self._recognise() if self._anticipated is None else self._anticipated
        self.begin(self._expectation)
        return words

    def _encode_lead_in(self, path: Path | None) -> tuple[Floats, Floats]:
        if path is None:
            return log_mel(np.zeros(_SHORTEST, np.float32))[:0], self._network.empty_cache
        frames = log_mel(levelled(soundfile.read(path, dtype="float32")[0]))
        frames = frames[: len(frames) // FRAMES_A_ROW * FRAMES_A_ROW]
        return frames, self._network.encode(normalised(frames), self._network.empty_cache)[1]

    def _recognise(self) -> tuple[Word, ...]:
        audio = to_floats(np.concatenate([np.empty(0, np.int16), *self._audio])[:_LONGEST])
        if len(audio) < _SHORTEST or audio.min() == audio.max():
            return ()
        frames = log_mel(levelled(audio))
        pause = missing_pause(frames)
        frames = np.vstack([pause, frames])
        guesses, measures = self._hear_quickly(frames)
        if len(audio) <= _LONGEST_HEARD_TWICE and self._is_undecided(guesses):
            shares = ((guesses, 1 - _SECOND_HEARING_SHARE), (self._hear_closely(frames), _SECOND_HEARING_SHARE))
            guesses = [Guess(guess.chance * share, guess.words) for heard, share in shares for guess in heard]
        first_row = len(pause) // FRAMES_A_ROW
        words = scored_words(guesses, self._expectation, len(audio), first_row)
        return tuple(self._with_voiceprint(word, measures[first_row:]) for word in words)

    def _with_voiceprint(self, word: Word, measures: Floats) -> Word:
        first = min(word.start // SAMPLES_A_ROW, len(measures) - 1)
        rows = measures[first : max(first + 1, -(-word.end // SAMPLES_A_ROW))]
        return replace(word, voiceprint=self._project(rows.mean(axis=0)))

    def _hear_quickly(self, frames: Floats) -> tuple[list[Guess], Floats]:
        """The lead-in was encoded once. It still counts in the normalising, which would flatten a lone vowel."""
        both = normalised(np.vstack([with_noise_of(frames, self._lead_in), frames]))
        rows, cache = self._network.encode(both[len(self._lead_in) :], self._lead_in_cache)
        return self._guesses(rows), voice_measures(cache)

    def _hear_closely(self, frames: Floats) -> list[Guess]:
        """Encodes the lead-in again with the stretch: twice the work, and surer in noise."""
        rows = self._network.encode(normalised(np.vstack([self._lead_in, frames])), self._network.empty_cache)[0]
        return self._guesses(rows[len(self._lead_in) // FRAMES_A_ROW :])

    def _guesses(self, rows: Floats) -> list[Guess]:
        readings = self._search.readings(rows).items()
        return [Guess(reading.chance, self._vocabulary.words(pieces, reading)) for pieces, reading in readings]

    def _is_undecided(self, guesses: Sequence[Guess]) -> bool:
        watched = {spelling for spellings in self._expectation.watched for spelling in spellings}
        chance = sum(guess.chance for guess in guesses if not watched.isdisjoint(guess.texts))
        return _UNDECIDED[0] < chance < _UNDECIDED[1]
