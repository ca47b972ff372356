"""Floors, just under today's figures, for Parakeet on a fixed sample of the real recordings.

They allow for a clip or so: the recogniser's arithmetic differs a little from one processor to another.
"""

from functools import cache

import pytest

from bench import conditions
from bench.corpus import Corpus
from referee.core.clock import to_pcm
from referee.core.thresholds import Thresholds
from referee.games.yesno.decks.deck import read_card
from referee.games.yesno.judge.scene import Scene
from referee.hearing.segmenter import Segmenter
from referee.languages.fr import FRENCH
from tests.support.scoring import rings, ruled_right, words_alone

VIEWS = {"scored": list, "words alone": words_alone}


@pytest.fixture(scope="module")
def sample(corpus, engine):
    """One clip in `every` of a set, each with what is heard of it and the silence that was put before it."""
    recordings = Corpus()

    @cache
    def hear(name, every, condition):
        heard = []
        for clip in recordings.clips(name)[::every]:
            audio, lead_s = getattr(conditions, condition)(clip.audio(), clip, recordings)
            segmenter = Segmenter(engine, Thresholds(), FRENCH.answers_expectation)
            heard.append((clip, segmenter.feed(to_pcm(audio)) + segmenter.finish(), lead_s))
        return heard

    return hear


@pytest.mark.parametrize(
    ("name", "every", "condition", "view", "floor"),
    [
        ("word", 3, "clean", "scored", 48),
        ("word", 3, "clean", "words alone", 47),
        ("word", 3, "table", "scored", 47),
        ("word", 6, "far", "scored", 21),
        ("phrase", 4, "clean", "scored", 9),
    ],
)
def test_faults_are_caught(sample, name, every, condition, view, floor):
    heard = sample(name, every, condition)
    missed = [
        clip.path.name
        for clip, said, _ in heard
        if not (calls := rings(VIEWS[view](said))) or calls[0].fault not in clip.faults
    ]
    assert len(heard) - len(missed) >= floor, f"of {len(heard)}, missed {missed}"


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize(
    ("name", "every", "condition", "most"),
    [("clean", 20, "clean", 0), ("clean", 25, "table", 1), ("noise", 10, "clean", 0), ("noise", 9, "table", 0)],
)
def test_harmless_speech_and_noise_hardly_ever_ring(sample, name, every, condition, most, view):
    wrong = [clip.text for clip, said, _ in sample(name, every, condition) if rings(VIEWS[view](said))]
    assert len(wrong) <= most, wrong


def test_rounds_of_real_voices_are_ruled_right_across_a_table(sample):
    heard = sample("duet", 8, "table")
    wrong = [
        clip.path.name
        for clip, said, lead_s in heard
        if not ruled_right(
            rings(said, Scene(read_card(clip.card))),
            {"expect": "".join(clip.faults), "at": "-".join(str(time + lead_s) for time in clip.at)},
        )
    ]
    assert len(wrong) <= 1, wrong
