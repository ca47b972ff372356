from collections import Counter

import numpy as np
import pytest
import soxr

from referee.audio.files.reading import read_all
from referee.audio.meters import SILENCE_DB, BandwidthMeter, LevelMeter, LullMeter
from referee.core.clock import RATE, to_floats, to_pcm
from tests.support.audio import hiss, resampled, tone
from tests.support.corpus import clips


def through_a_headset(audio):
    return soxr.resample(resampled(audio, 8000), 8000, RATE)


def is_narrowband(audio):
    meter = BandwidthMeter()
    for block in np.array_split(to_pcm(audio), len(audio) // 320):
        meter.feed(block)
    return meter.narrowband


def test_the_level_follows_a_peak_at_once_and_falls_slowly():
    meter = LevelMeter()
    meter.feed(to_pcm(tone(0.02, level=0.1)))
    assert meter.level_db == pytest.approx(-20, abs=0.1)
    meter.feed(np.zeros(RATE // 10, np.int16))
    assert meter.level_db == pytest.approx(-23, abs=0.1)
    meter.feed(np.zeros(5 * RATE, np.int16))
    assert meter.level_db == SILENCE_DB
    meter.feed(np.int16([-32768]))
    assert meter.level_db == 0


def test_a_lull_ends_with_the_first_faint_sound_and_returns_long_after_it():
    meter, quiet = LullMeter(), []
    for sound in (hiss(3), hiss(0.1, level=1e-3), hiss(1), hiss(1)):
        for block in to_pcm(sound).reshape(-1, 1600):
            meter.feed(block)
        quiet.append(meter.quiet)
    assert quiet == [True, False, False, True]


@pytest.mark.parametrize("flaw", ["rumble", "dropouts"])
def test_a_rumble_or_a_dropout_does_not_end_a_lull(flaw):
    at_s = np.arange(4 * RATE) / RATE
    rumble = tone(4, hertz=30, level=3e-3) * np.sin(np.pi * at_s)
    meter, room = LullMeter(), hiss(4) + rumble if flaw == "rumble" else hiss(4) * (at_s % 1 < 0.96)
    for block in to_pcm(room).reshape(-1, 320):
        meter.feed(block)
    assert meter.quiet


def test_bandwidth_is_told_from_loud_sound_only():
    assert is_narrowband(hiss(10, level=0.1)) is False
    assert is_narrowband(through_a_headset(hiss(10, level=0.1))) is True
    assert is_narrowband(through_a_headset(hiss(10))) is None


def test_real_voices_are_narrowband_only_through_a_headset(corpus):
    rows = [row for row in clips(corpus, "clean") if not row["speaker"].startswith("asterisk")]  # telephone prompts
    for speaker, _ in Counter(row["speaker"] for row in rows).most_common(3):
        said = [to_floats(read_all(row["path"])) for row in [row for row in rows if row["speaker"] == speaker][:30]]
        audio = np.concatenate([0.3 * clip / np.abs(clip).max() for clip in said])
        assert (is_narrowband(audio), is_narrowband(through_a_headset(audio))) == (False, True), speaker
