from itertools import pairwise

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.audio.devices.mute import MuteWatch
from referee.audio.source import Block
from referee.core.clock import RATE
from referee.core.events import LostAudio

STEP = 320
WORD, ZEROS, LOST = 100, 0, None
GATED = [(WORD, 0.4), (ZEROS, 0.5), (WORD, 0.4), (ZEROS, 3), (WORD, 0.4)]


def watch(stretches, start=0):
    """The chunks that come out for (sample value, seconds) stretches, and the watch."""
    mute, chunks, at = MuteWatch(start), [], start
    for value, seconds in stretches:
        for _ in range(round(seconds * RATE / STEP)):
            chunks += mute.feed(
                LostAudio(at, at + STEP) if value is LOST else Block(at, np.full(STEP, value, np.int16))
            )
            at += STEP
    return chunks, mute


def seconds_of_silence(chunks, after=0):
    return sum((c.samples == 0).sum() for c in chunks if isinstance(c, Block) and c.start >= after * RATE) / RATE


def test_a_microphone_muted_after_a_question_cannot_give_a_timeout():
    chunks, mute = watch([(1, 5), (ZEROS, 20)])
    assert mute.muted
    assert seconds_of_silence(chunks) <= 1.5
    assert chunks[-1].end > 24 * RATE


def test_a_microphone_with_no_permission_is_muted_from_the_start():
    chunks, mute = watch([(ZEROS, 3)], start=RATE)
    assert mute.muted
    assert isinstance(chunks[-1], LostAudio)


def test_a_quiet_room_is_not_a_muted_microphone():
    chunks, mute = watch([(1, 30)])
    assert not mute.muted
    assert all(isinstance(chunk, Block) for chunk in chunks)


def test_the_first_word_after_a_mute_comes_whole_with_silence_before_it():
    chunks, mute = watch([(ZEROS, 5), (WORD, 0.02)])
    assert not mute.muted
    assert chunks[-1].samples.tolist() == [0] * (RATE * 3 // 10) + [WORD] * STEP


def test_behind_a_noise_gate_a_long_hesitation_is_silence():
    chunks, mute = watch([*GATED, (ZEROS, 8)])
    assert not mute.muted
    assert seconds_of_silence(chunks, after=4.7) == 8


def test_even_a_gated_microphone_is_called_muted_in_the_end():
    assert watch([*GATED, (ZEROS, 13)])[1].muted


def test_muting_once_does_not_pass_for_a_gate():
    assert watch([(1, 2), (ZEROS, 3), (1, 2), (ZEROS, 2)])[1].muted


def test_a_gate_that_was_switched_off_is_forgotten():
    assert watch([*GATED, (1, 70), (ZEROS, 2)])[1].muted


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.tuples(st.sampled_from([WORD, ZEROS, LOST]), st.sampled_from([0.02, 0.2, 1.6, 2, 13])), max_size=8))
def test_chunks_always_follow_on_and_no_sound_is_dropped(stretches):
    chunks, _ = watch([*stretches, (WORD, 0.02)], start=7)
    assert chunks[0].start == 7
    assert all(one.start < one.end == other.start for one, other in pairwise(chunks))
    spoken = sum(round(seconds * RATE) for value, seconds in stretches if value == WORD) + STEP
    assert sum(np.count_nonzero(chunk.samples) for chunk in chunks if isinstance(chunk, Block)) == spoken
