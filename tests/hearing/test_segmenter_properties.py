"""What hearing promises the judges, whatever the audio and whatever times an engine gives."""

import random
from itertools import pairwise

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.core.clock import RATE, to_pcm, to_samples
from referee.core.events import Expectation, Mark, Speech, Word
from referee.core.thresholds import Thresholds
from referee.hearing.segmenter import Segmenter
from referee.hearing.voice_activity import FRAME
from tests.hearing.test_segmenter import Notetaker, hear, spoken
from tests.support.audio import hiss


class Scatterbrain(Notetaker):
    """Writes words anywhere in what it is given, some of no length."""

    def __init__(self, seed):
        super().__init__()
        self._chance = random.Random(seed)

    def finish(self):
        self.stretches.append(np.concatenate([np.empty(0, np.int16), *self._audio]))
        length, chance = len(self.stretches[-1]), self._chance
        edges = sorted(
            chance.choice([0, length, *[chance.randint(0, length)] * 4]) for _ in range(chance.randint(0, 8))
        )
        return tuple(
            Word(chance.choice("abc"), *span, 0.9, ending=chance.choice(["", "."])) for span in pairwise(edges)
        )


def syllables(seconds):
    """A voice that swells and fades four times a second, and never pauses."""
    time = np.arange(to_samples(seconds)) / RATE
    voice = sum(np.sin(2 * np.pi * 140 * partial * time) / partial for partial in range(1, 12))
    return (0.1 * voice * (0.05 + np.sin(4 * np.pi * time) ** 2)).astype(np.float32)


@settings(max_examples=30, deadline=None, derandomize=True)
@given(
    lengths=st.lists(st.sampled_from([0.001, 0.05, 0.13, 0.25, 0.6, 1.1, 2.9]), max_size=7),
    pause_s=st.sampled_from([0.1, 0.111, 0.2, 0.333, 1.0]),
    seed=st.integers(0, 99),
)
def test_marks_advance_and_words_come_in_order_ahead_of_them(lengths, pause_s, seed):
    parts = [(syllables if index % 2 else hiss)(length) for index, length in enumerate(lengths)]
    samples = to_pcm(np.concatenate([np.empty(0), *parts]))
    engine = Scatterbrain(seed)
    segmenter = Segmenter(engine, Thresholds(pause_s=pause_s), Expectation())
    percepts = [*segmenter.feed(samples), *segmenter.finish()]
    until, paused = 0, True
    for percept in percepts:
        if isinstance(percept, Mark):
            assert until <= percept.until <= percept.decided < percept.until + to_samples(5)
            until = percept.until
        elif isinstance(percept, Speech):
            assert until <= percept.start <= percept.end
            assert all(until <= word.start < word.end for word in percept.words)
            paused = percept.paused
    words = [word for speech in spoken(percepts) for word in speech.words]
    assert all(first.end <= second.start for first, second in pairwise(words))
    assert paused
    assert percepts[-1] == Mark(len(samples), len(samples), last=True)
    assert all(len(stretch) for stretch in engine.stretches)


def test_a_file_that_ends_just_as_a_window_slides_is_heard_to_its_end():
    audio = np.concatenate([hiss(1), syllables(3)])
    slid = next(speech.decided for speech in spoken(hear(audio)[0]) if not speech.paused)
    assert spoken(hear(audio[:slid])[0])[-1].words[-1].end >= slid - 2 * FRAME
