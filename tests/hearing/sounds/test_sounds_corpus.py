"""The sound detector on real recordings."""

import numpy as np
import pytest

from bench.conditions import table
from bench.corpus import Corpus
from referee.audio.files.reading import read_all
from referee.core.clock import RATE, to_floats, to_samples
from tests.support.corpus import clips
from tests.support.sounds import at_peak, detect, in_room, scene


def kinds_by_clip(corpus, name, far):
    rng = np.random.default_rng(0)
    for clip in clips(corpus, name):
        audio = to_floats(read_all(clip["path"]))
        if far:
            audio = scene((0.25, at_peak(in_room(audio, rng), 0.05)), seconds=float(clip["seconds"]) + 0.75)
        yield {sound.kind for sound in detect(audio)}


def last_words(audio):
    """The last second of a clip, without the silence that follows it."""
    power = np.convolve(audio**2, np.ones(320), "same")
    return audio[: np.flatnonzero(power > power.max() / 300)[-1]][-RATE:]


def from_first_rap(audio):
    return audio[max(0, np.flatnonzero(np.abs(audio) > np.abs(audio).max() / 4)[0] - to_samples(0.01)) :]


@pytest.mark.parametrize("gaps_s", [(0.05, 0.2), (0.2, 0.5), (0.5, 1)], ids=str)
@pytest.mark.parametrize(("gain", "floor"), [(1, 0.85), (0.25, 0.75)])
def test_knocks_are_found_soon_after_speech(corpus, gaps_s, gain, floor):
    rng, speech, found = np.random.default_rng(0), clips(corpus, "clean"), []
    for clip in clips(corpus, "knock"):
        words = at_peak(last_words(to_floats(read_all(rng.choice(speech)["path"]))))
        raps = gain * at_peak(from_first_rap(to_floats(read_all(clip["path"]))))
        second = len(words) / RATE + rng.uniform(*gaps_s)
        sounds = detect(scene((0, words), (second, raps), seconds=second + 1))
        found.append(any(sound.kind == "knock" and sound.start > to_samples(second - 0.05) for sound in sounds))
    assert np.mean(found) >= floor


@pytest.mark.parametrize("far", [False, True], ids=["near", "far"])
def test_every_bell_is_found(corpus, far):
    assert {frozenset(kinds) for kinds in kinds_by_clip(corpus, "bell", far)} == {frozenset({"bell"})}


@pytest.mark.parametrize(
    ("name", "far", "least", "most"),
    [
        ("knock", False, 0.96, 1),
        ("stone", False, 0.92, 1),
        ("noise", False, 0, 0.05),
        ("clean", False, 0, 0.006),
        ("word", False, 0, 0.05),
        ("knock", True, 0.8, 1),
        ("noise", True, 0, 0.1),
    ],
)
def test_share_of_clips_with_a_knock_and_none_with_a_bell(corpus, name, far, least, most):
    found = list(kinds_by_clip(corpus, name, far))
    assert least <= np.mean(["knock" in kinds for kinds in found]) <= most
    assert not any("bell" in kinds for kinds in found)


@pytest.mark.usefixtures("corpus")
@pytest.mark.parametrize(
    ("name", "least", "most"), [("knock", 0.9, 1), ("stone", 0.9, 1), ("clean", 0, 0.015), ("noise", 0, 0.15)]
)
def test_share_of_clips_with_a_knock_across_a_table_among_household_noise(name, least, most):
    recordings = Corpus()
    heard = (detect(table(clip.audio(), clip, recordings)[0]) for clip in recordings.clips(name))
    assert least <= np.mean([any(sound.kind == "knock" for sound in sounds) for sounds in heard]) <= most
