import numpy as np
import pytest

from referee.core.clock import RATE, to_pcm
from referee.core.errors import InputError
from referee.review.clips import peaks, slow_down
from tests.support.audio import tone


@pytest.mark.parametrize("speed", [0.5, 0.6, 0.9])
def test_a_slowed_clip_is_longer_and_keeps_its_pitch(speed):
    slow = slow_down(to_pcm(np.concatenate([tone(1, 220), tone(1, 330)])), speed)
    assert len(slow) == round(2 * RATE / speed)
    for half, hertz in zip(np.array_split(slow, 2), (220, 330), strict=True):
        assert np.abs(np.fft.rfft(half)).argmax() * RATE / len(half) == pytest.approx(hertz, abs=2)


@pytest.mark.parametrize("count", [1, 7, 100])
def test_peaks_do_not_depend_on_how_the_audio_is_cut(count):
    audio = np.random.default_rng(0).integers(-32768, 32768, 1400).astype(np.int16)
    audio[600:900] = 0
    pieces = [(at, audio[at : at + 150]) for at in range(0, 1400, 150) if not 600 <= at < 900]
    expected = np.abs(audio[310:1010].astype(int)).reshape(count, -1).max(axis=1) / 32768
    assert peaks(pieces, 310, 1010, count) == pytest.approx(expected, abs=1e-4)


def test_more_peaks_than_samples():
    assert max(peaks([(0, np.array([0, 16384], np.int16))], 0, 2, 10)) == 0.5


@pytest.mark.parametrize(("start", "end", "count"), [(0, 10, 0), (0, 10, 10**9), (5, 5, 1), (0, 10**30, 1)])
def test_an_impossible_waveform_is_refused(start, end, count):
    with pytest.raises(InputError):
        peaks([], start, end, count)
