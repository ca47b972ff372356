"""Two recognisers as one: the quick one decides the plain cases, and checks the strong one on short answers."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

import numpy as np

from referee.core.clock import Samples
from referee.core.events import Expectation, Rival, Word
from referee.hearing.engines.engine import SHORT_STRETCH, Engine, Pace
from referee.languages.packs import pack_named

_PLAIN = 0.4
_UNHEARD = 0.003
_SUPPORT = 0.03
_DISSENT = 0.4


class PairedEngine:
    """A lone word has no context, and two models go wrong on it in different ways: their agreement is the evidence."""

    def __init__(self, strong: Engine, quick: Engine) -> None:
        self._strong, self._quick = strong, quick
        self._expectation = self._quick_expectation = Expectation()
        self._audio: list[Samples] = []

    @property
    def name(self) -> str:
        return self._strong.name

    @property
    def model(self) -> str:
        return self._strong.model

    @property
    def pace(self) -> Pace:
        return self._strong.pace

    def begin(self, expectation: Expectation) -> None:
        self._expectation, self._audio = expectation, []
        self._quick_expectation = replace(expectation, answers=())  # scoring those is the strong one's job
        self._quick.begin(self._quick_expectation)

    def feed(self, samples: Samples) -> None:
        self._audio.append(samples)
        self._quick.feed(samples)

    def anticipate(self) -> None:
        """The quick one alone: it takes about as long as the pause, and little is lost if the talk goes on."""
        if not self._expectation.closed:
            self._quick.anticipate()

    def finish(self) -> tuple[Word, ...]:
        audio = np.concatenate([np.empty(0, np.int16), *self._audio])
        if self._expectation.closed:  # the quick one may make a single word of a whole phrase, and be sure of it
            return _hear(self._strong, audio, self._expectation)
        if len(audio) > SHORT_STRETCH:
            return self._hear_at_length(audio)
        quick = self._quick.finish()
        if self._is_plain(quick):
            return quick
        strong = _hear(self._strong, audio, self._expectation)
        if len(strong) == 1:
            return (self._with_dissent(self._agreed(strong[0], quick), quick),)
        sounds = pack_named(self._expectation.speech).spelling.sounds
        return (*strong[:1], *(_checked(word, before, quick, sounds) for before, word in pairwise(strong)))

    def _is_plain(self, words: tuple[Word, ...]) -> bool:
        return len(words) == 1 and _chance(words[0], *self._kin_of(words[0].text)) >= _PLAIN

    def _hear_at_length(self, audio: Samples) -> tuple[Word, ...]:
        """A one-word sentence at the end is most likely an answer glued to its question, so both models hear it."""
        words = _hear(self._strong, audio, self._expectation)
        if len(words) < 2 or words[-2].ending not in (".", "?") or len(audio) - words[-1].start > SHORT_STRETCH:
            return words
        quick = _hear(self._quick, audio[words[-2].end :], self._quick_expectation)
        return (*words[:-1], self._with_dissent(words[-1], quick))

    def _kin_of(self, text: str) -> tuple[str, ...]:
        return next((kin for kin in self._expectation.kin if text in kin), (text,))

    def _agreed(self, strong: Word, quick: tuple[Word, ...]) -> Word:
        """Each meaning at the geometric mean of the two opinions, however each of them spelt it."""
        opinions = (strong, quick[0] if quick else replace(strong, rivals=()))
        rivals = []
        for text in sorted({rival.text for word in opinions for rival in word.rivals}):
            if text in self._expectation.answers:
                rivals.append(Rival(text, _chance(strong, text)))
                continue
            totals = [_chance(word, *self._kin_of(text)) for word in opinions]
            agreed = math.sqrt(math.prod(max(total, _UNHEARD) for total in totals))
            share = sum(_chance(word, text) for word in opinions) / max(sum(totals), 1e-9)
            rivals.append(Rival(text, round(agreed * share, 4)))
        return replace(strong, rivals=tuple(rivals))

    def _with_dissent(self, word: Word, quick: tuple[Word, ...]) -> Word:
        """Adds what the quick one wrote, if it differs and the strong one could not have scored it."""
        other = " ".join(dict.fromkeys(heard.text for heard in quick))  # a word written twice is a loop
        if not other or other == word.text or _chance(word, other) or other in self._expectation.answers:
            return word
        dissent = Rival(other, round(_DISSENT * min(heard.confidence for heard in quick), 4))
        return replace(word, rivals=(*word.rivals, dissent))


def _hear(engine: Engine, audio: Samples, expectation: Expectation) -> tuple[Word, ...]:
    engine.begin(expectation)
    engine.feed(audio)
    return engine.finish()


def _chance(word: Word, *texts: str) -> float:
    return sum(rival.probability for rival in word.rivals if rival.text in texts)


def _checked(word: Word, before: Word, quick: tuple[Word, ...], sounds: Callable[[str], str]) -> Word:
    """A score holds only given the word before. Unless the quick one heard that sound too, it shares its doubt."""
    heard = sounds(" ".join(other.text for other in quick))
    if not word.rivals or sounds(word.text) in heard or any(_chance(other, word.text) >= _SUPPORT for other in quick):
        return word
    rivals = tuple(Rival(rival.text, round(rival.probability * before.confidence, 4)) for rival in word.rivals)
    return replace(word, rivals=rivals)
