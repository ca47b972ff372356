import pickle
from itertools import pairwise

import numpy as np
import pytest

from referee.audio.source import Block, FileSource
from referee.core.clock import to_pcm
from referee.core.errors import InputError
from tests.support.audio import tone, write_sound


@pytest.mark.parametrize("real_time", [False, True])
def test_a_file_gives_all_its_samples_in_order(tmp_path, real_time):
    samples = to_pcm(tone(0.6, level=0.1))
    source = FileSource(write_sound(tmp_path / "a.wav", samples), real_time, start=1000)
    blocks = list(source)
    assert np.array_equal(np.concatenate([block.samples for block in blocks]), samples)
    assert (blocks[0].start, source.position) == (1000, 1000 + len(samples))
    assert all(one.end == other.start for one, other in pairwise(blocks))
    assert source.level_db == pytest.approx(-20, abs=0.1)


def test_a_block_survives_pickling():
    every_other = np.int16([-32768, 0, 32767, 0, 5])[::2]
    block = pickle.loads(pickle.dumps(Block(7, every_other)))
    assert (block.start, block.samples.dtype, block.samples.tolist()) == (7, np.int16, [-32768, 32767, 5])


def test_closing_ends_the_stream(tmp_path):
    source = FileSource(write_sound(tmp_path / "a.wav", tone(5)), real_time=True)
    blocks = iter(source)
    next(blocks)
    source.close()
    assert list(blocks) == []


def test_a_missing_file_is_refused_before_it_is_played(tmp_path):
    with pytest.raises(InputError, match="not found"):
        FileSource(tmp_path / "a.wav")
