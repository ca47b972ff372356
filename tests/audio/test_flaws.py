import numpy as np
import pytest

from referee.audio.bell import bell_sound
from referee.audio.flaws import FlawWatch
from referee.core.clock import RATE, to_pcm
from tests.support.audio import hiss
from tests.support.speech import answer, in_a_room

WORDS = [answer("ben-oui"), answer("bien-sur-que-non"), answer("je-ne-reponds-pas")]
SPEECH = in_a_room(WORDS)
BOOSTED = np.clip(SPEECH * 16 / np.abs(SPEECH).max(), -1, 1)
ZEROS = np.zeros(RATE, np.float32)


def watched(*parts):
    watch, samples = FlawWatch(), to_pcm(np.concatenate(parts))
    for at in range(0, len(samples), 700):
        watch.feed(samples[at : at + 700])
    return watch


@pytest.mark.parametrize(
    ("parts", "kinds"),
    [
        pytest.param([SPEECH], [], id="healthy"),
        pytest.param([SPEECH / np.abs(SPEECH).max()], [], id="loud but whole"),
        pytest.param([BOOSTED], ["clipped"], id="boosted"),
        pytest.param([BOOSTED / 4], ["clipped"], id="boosted, then turned down"),
        pytest.param([in_a_room([np.clip(bell_sound() * 20, -1, 1)] * 3)], [], id="a bell beside the microphone"),
        pytest.param([part for word in WORDS for part in (word, ZEROS)], ["gated"], id="noise gate"),
        pytest.param([SPEECH, ZEROS, SPEECH], [], id="muted once"),
        pytest.param([ZEROS], ["muted"], id="dead throughout"),
        pytest.param([SPEECH, *[ZEROS] * 13], ["muted"], id="dies on the way"),
        pytest.param([hiss(20)], [], id="a quiet room"),
    ],
)
def test_each_flaw_is_named_and_nothing_else(parts, kinds):
    assert [flaw.kind for flaw in watched(*parts).of_recording] == kinds


def test_live_a_flaw_is_shown_for_a_moment_and_only_once():
    assert watched(BOOSTED[: 5 * RATE]).recent.kind == "clipped"
    assert watched(BOOSTED, hiss(6), BOOSTED).recent is None
