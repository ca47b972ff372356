"""Labelled audio: a stretch of sound, what is known to be in it, and how it is to be judged."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from referee.core.clock import Samples
from referee.games.yesno.follow.speakers.known_voices import CardVoices
from referee.games.yesno.judge.scene import Scene

ANY_FAULT = "missed"
NO_FAULT = "other"
UNSURE = "unsure"  # whatever is called here counts neither way
FAULTS = ("oui", "non", "si", "yes", "no", "repeat", ANY_FAULT)
SOUNDS = ("bell", "knock")
TO_THE_END = 2**40


@dataclass(frozen=True, slots=True)
class Label:
    kind: str
    start: int
    end: int

    def touches(self, start: int, end: int, slack: int = 0) -> bool:
        return start - slack <= self.end and self.start <= end + slack


@dataclass(frozen=True, slots=True, eq=False)
class Take:
    """Any fault without a label is taken not to be there."""

    name: str
    group: str  # a speaker, a game or a recording: what is held out whole
    audio: Callable[[int, int], Iterator[Samples]]  # between two positions, with no gap
    labels: tuple[Label, ...] = ()
    scene: Scene | None = field(default_factory=Scene)  # None: its words do not matter, only its knocks
    sounds: tuple[str, ...] = ()  # the kinds of sound of which every one has a label
    start: int = 0
    end: int = TO_THE_END
    judged: tuple[int, int] = (0, TO_THE_END)  # the rest lets hearing learn the noise and finish a word
    question: int = 0  # at which the reading starts
    voices: CardVoices = field(default_factory=CardVoices)
    other_voices: tuple[tuple[int, int], ...] = ()  # the words that, in play, were not taken for the answerer's
    game: Path | None = None  # the folder of the game that it comes from

    def clip(self, start: int, end: int) -> Samples:
        return np.concatenate([np.empty(0, np.int16), *self.audio(max(start, self.start), min(end, self.end))])


def between(blocks: Iterable[Samples], start: int, end: int) -> Iterator[Samples]:
    """Part of a stream that begins at position 0."""
    position = 0
    for block in blocks:
        if len(part := block[max(0, start - position) : max(0, end - position)]):
            yield part
        position += len(block)
        if position >= end:
            return
