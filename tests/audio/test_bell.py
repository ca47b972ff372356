import numpy as np
import pytest

from referee.audio.bell import BELL_S, PARTIALS_HZ, bell_sound
from referee.audio.devices.speaker import Mixer


@pytest.mark.parametrize("rate", [8000, 16000, 44100, 48000])
def test_the_bell_is_its_partials_and_nothing_else(rate):
    sound = bell_sound(rate)
    power = np.abs(np.fft.rfft(sound)) ** 2
    frequencies = np.fft.rfftfreq(len(sound), 1 / rate)
    near_a_partial = np.abs(frequencies[:, np.newaxis] - PARTIALS_HZ).min(axis=1) < 60
    assert all(1900 < partial < 7000 for partial in PARTIALS_HZ)
    assert power[near_a_partial].sum() > 0.98 * power.sum()
    assert power[frequencies < 1500].sum() < 1e-5 * power.sum()


def test_the_bell_strikes_at_once_and_dies_away_without_a_click():
    sound = np.abs(bell_sound(48000))
    assert len(sound) == 48000 * BELL_S
    assert sound[:240].max() > 0.9 * sound.max()
    assert sound[-240:].max() < 1e-4


def played(mixer, frames):
    return mixer.take(frames).tolist()


def test_sounds_are_mixed_and_none_cuts_another_off():
    mixer = Mixer()
    mixer.add(np.full(5, 0.25, np.float32))
    assert played(mixer, 2) == [0.25, 0.25]
    mixer.add(np.float32([0.5, 1]))
    assert played(mixer, 4) == [0.75, 1, 0.25, 0]
    assert not mixer.playing


def test_clearing_the_mixer_leaves_silence():
    mixer = Mixer()
    mixer.add(bell_sound())
    assert mixer.playing
    mixer.clear()
    assert played(mixer, 3) == [0, 0, 0]
