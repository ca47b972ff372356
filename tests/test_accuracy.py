"""Floors, just under today's figures, for the default Whisper on a fixed sample of the real recordings.

They allow for a clip or two: the recogniser's arithmetic differs a little from one processor to another.
"""

import pytest

from tests.support.corpus import clips
from tests.support.scoring import all_heard, rings, words_alone

VIEWS = {"scored": list, "words alone": words_alone}


@pytest.fixture(scope="module")
def faults(corpus, engine):
    rows = clips(corpus, "word")[::3]
    return list(zip(rows, all_heard([row["path"] for row in rows], engine), strict=True))


@pytest.fixture(scope="module")
def harmless(corpus, engine):
    rows = [*clips(corpus, "clean")[::20], *clips(corpus, "noise")[::10]]
    return list(zip(rows, all_heard([row["path"] for row in rows], engine), strict=True))


@pytest.mark.parametrize(("view", "floor"), [("scored", 46), ("words alone", 25)])
def test_lone_words_are_caught(faults, view, floor):
    caught = [[call.fault for call in rings(VIEWS[view](said))] == [row["expect"]] for row, said in faults]
    assert sum(caught) >= floor, f"{sum(caught)} of {len(caught)}"


@pytest.mark.parametrize("view", VIEWS)
def test_harmless_speech_and_noise_hardly_ever_ring(harmless, view):
    wrong = [row["text"] for row, said in harmless if rings(VIEWS[view](said))]
    assert len(wrong) <= 1, wrong
