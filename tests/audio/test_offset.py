import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.audio.offset import OffsetRemover
from referee.core.clock import RATE, to_floats, to_pcm
from tests.support.audio import hiss, tone
from tests.support.speech import answer, in_a_room

SPEECH = in_a_room([answer("ben-oui")], gap_s=0.5)


def centred(audio, cuts=()):
    remover = OffsetRemover()
    return np.concatenate([*map(remover.feed, np.split(to_pcm(audio), cuts)), remover.finish()])


@pytest.mark.parametrize("offset", [0.3, -0.02])
def test_a_quiet_voice_on_an_offset_comes_out_as_without_it(offset):
    assert np.abs(to_floats(centred(SPEECH / 10 + offset)) - SPEECH / 10).max() < 2e-4


@pytest.mark.parametrize("audio", [SPEECH, tone(hertz=50), tone(hertz=60), tone(0.01)])
def test_healthy_audio_passes_bit_for_bit(audio):
    assert np.array_equal(centred(audio), to_pcm(audio))


def test_an_offset_that_starts_midway_is_gone_within_half_a_second():
    audio = hiss(3) + 0.2 * (np.arange(3 * RATE) > RATE * 1.07)
    assert np.abs(to_floats(centred(audio))[round(RATE * 1.57) :]).max() < 3e-3


def test_a_pop_at_the_start_does_not_pass_for_a_lasting_offset():
    pop = 0.5 * np.exp(-np.arange(len(SPEECH)) / (0.01 * RATE))
    assert np.abs(to_floats(centred(SPEECH + pop)) - SPEECH)[RATE // 5 :].max() < 2e-3


def test_a_microphone_stuck_at_one_value_gives_zeros():
    assert not centred(np.full(RATE, 0.25)).any()


@settings(derandomize=True, deadline=None, max_examples=20)
@given(st.lists(st.integers(0, RATE), max_size=8).map(sorted))
def test_the_lengths_of_the_blocks_do_not_matter(cuts):
    drifting = SPEECH / 10 + np.linspace(0.3, 0, len(SPEECH))
    assert np.array_equal(centred(drifting, cuts), centred(drifting))
