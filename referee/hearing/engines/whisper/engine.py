"""Whisper as an engine, with guards against the words that it invents and those that it passes over."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from referee.core.clock import RATE, Floats, Samples, to_floats, to_samples
from referee.core.events import Expectation, Word
from referee.hearing.engines.engine import SHORT_STRETCH, Pace
from referee.hearing.engines.whisper.guess import Guesser
from referee.hearing.engines.whisper.model import Decoding, WhisperModel
from referee.hearing.engines.whisper.words import Transcript, geometric_mean
from referee.languages.packs import pack_named

_SHORTEST = to_samples(0.05)
_LONGEST_HINT = 120  # tokens
_ECHOING = 0.45
_NO_SPEECH = 0.5
_GUESSING = 0.25  # mean token probability
_CREDITS = r"amara\.org|^\W*[\[(*♪]"  # what Whisper writes over noise in any language, having learnt from subtitles

_LEVEL_FRAME = 320
_LOUD_DB, _ABOVE_NOISE_DB = 22, 6
_WORD_S, _LETTER_S = 0.45, 0.06  # no word holds more sound than this


class WhisperEngine:
    name = "whisper"
    pace = Pace()

    def __init__(self, folder: Path, model: str) -> None:
        self.model = model
        self._network = WhisperModel(folder)
        self._audio: list[Samples] = []
        self._anticipated: tuple[Word, ...] | None = None
        self._expectation = Expectation()
        self._hint: list[int] = []
        self._watched: dict[str, list[int]] = {}
        self._guesser = Guesser(self._network, (), str)
        self._credits = _CREDITS

    def begin(self, expectation: Expectation) -> None:
        self._audio, self._anticipated = [], None
        if expectation != self._expectation:
            self._expectation = expectation
            self._hint = self._network.tokens("".join(f" {phrase}" for phrase in expectation.phrases))[:_LONGEST_HINT]
            self._watched = {spellings[0]: self._telling_tokens(spellings) for spellings in expectation.watched}
            pack = pack_named(expectation.speech)
            self._network.expect(pack.code)
            self._credits = f"{_CREDITS}|{pack.about.phantoms}"
            self._guesser = Guesser(self._network, expectation.answers, pack.spelling.sounds)

    def feed(self, samples: Samples) -> None:
        self._audio.append(samples)
        self._anticipated = None

    def anticipate(self) -> None:
        self._anticipated = self._recognise()

    def finish(self) -> tuple[Word, ...]:
        words = self._recognise() if self._anticipated is None else self._anticipated
        self.begin(self._expectation)
        return words

    def _recognise(self) -> tuple[Word, ...]:
        audio = to_floats(np.concatenate([np.empty(0, np.int16), *self._audio]))
        if len(audio) < _SHORTEST or not audio.any():
            return ()
        words, levels = self._transcribe(audio), _levels(audio)
        if len(audio) <= SHORT_STRETCH or not _leaves_speech_out(words, levels):
            return words
        # With two speakers in one window, Whisper may pass over a whole sentence. Each half is then heard apart.
        margin = len(levels) // 4
        cut = (margin + int(np.argmin(np.convolve(levels, np.ones(3), "same")[margin:-margin]))) * _LEVEL_FRAME
        later = (replace(word, start=word.start + cut, end=word.end + cut) for word in self._transcribe(audio[cut:]))
        return max(words, (*self._transcribe(audio[:cut]), *later), key=_letters_heard)

    def _transcribe(self, audio: Floats) -> tuple[Word, ...]:
        heard, hint = self._network.listen(audio), self._hint
        decoding = self._network.decode(heard, hint)
        if self._may_echo_the_hint(decoding):
            hint = []
            decoding = self._network.decode(heard, hint)
        if not decoding.tokens or self._is_phantom(decoding):
            return ()
        return Transcript(self._network, heard, hint, decoding, self._watched).words(self._guesser)

    def _telling_tokens(self, spellings: Sequence[str]) -> list[int]:
        """Those that spell the word whole. In a closed set, the start of a sentence's first word is telling enough."""
        forms = {form for text in spellings for form in (text, text.capitalize(), text.upper())}
        whole = {tokens[0] for form in forms if len(tokens := self._network.tokens(f" {form}")) == 1}
        openings = {self._network.token(f" {text.capitalize()}") for text in spellings if text.isalpha()}
        return sorted(whole | openings if self._expectation.closed else whole)

    def _may_echo_the_hint(self, decoding: Decoding) -> bool:
        """When it cannot make a sound out, Whisper takes a phrase from its hint, and is then sure of the rest."""
        # With a closed set, nearly all that is said begins like a phrase: only a whole one is suspect.
        start = decoding.tokens if self._expectation.closed else decoding.tokens[:2]
        echoes = any(self._hint[at : at + max(2, len(start))] == start for at in range(len(self._hint) - 1))
        return echoes and math.prod(decoding.token_chances()[:2]) < _ECHOING

    def _is_phantom(self, decoding: Decoding) -> bool:
        guessing = decoding.no_speech > _NO_SPEECH and geometric_mean(decoding.token_chances()) < _GUESSING
        return guessing or bool(re.search(self._credits, self._network.text(decoding.tokens), re.IGNORECASE))


def _levels(audio: Floats) -> Floats:
    """In decibels under the loudest frame."""
    frames = audio[: len(audio) // _LEVEL_FRAME * _LEVEL_FRAME].reshape(-1, _LEVEL_FRAME)
    power = np.mean(frames**2, axis=1) + 1e-12
    return np.asarray(10 * np.log10(power / power.max()), dtype=np.float32)


def _leaves_speech_out(words: Sequence[Word], levels: Floats) -> bool:
    """Whether a word, with the gap after it, is stretched over more sound than it can hold."""
    loud = levels > max(-_LOUD_DB, float(np.percentile(levels, 5)) + _ABOVE_NOISE_DB)
    edges = [0, *(word.start // _LEVEL_FRAME for word in words[1:]), len(levels)]
    return any(
        loud[start:end].sum() * _LEVEL_FRAME / RATE > _WORD_S + _LETTER_S * len(word.text)
        for word, start, end in zip(words, edges, edges[1:], strict=False)
    )


def _letters_heard(words: Sequence[Word]) -> float:
    return sum(len(word.text) * word.confidence for word in words)
