import numpy as np
import pytest

from referee.audio.downmix import Downmix
from referee.core.clock import RATE
from tests.support.audio import hiss, tone
from tests.support.speech import answer, in_a_room

SPEECH = in_a_room([answer("ben-oui"), answer("bien-sur-que-non")], gap_s=2)
SECONDS = len(SPEECH) / RATE
NOISES = {
    "crackle": hiss(SECONDS, level=0.2) * (np.arange(len(SPEECH)) % 352 < 176),
    "hiss": hiss(SECONDS, level=0.05),
    "hum": tone(SECONDS, hertz=100, level=0.2),
}


def mixed(channels, block_s):
    frames, downmix, size = np.stack(channels, axis=1).astype(np.float32), Downmix(RATE, 2), round(block_s * RATE)
    return np.concatenate([downmix.mix(frames[at : at + size]) for at in range(0, len(frames), size)])


@pytest.mark.parametrize("block_s", [0.02, 60])
@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize("noise", NOISES)
def test_a_faulty_channel_does_not_drown_the_clean_one(noise, side, block_s):
    heard = mixed([SPEECH + NOISES[noise], SPEECH][::side], block_s)
    first_word = np.argmax(np.abs(SPEECH) > 0.02)  # until then, the clean channel might be an empty socket
    settled = round(3.5 * RATE) if noise == "hum" else first_word + RATE // 10
    assert np.abs(heard - SPEECH)[settled:].max() < 1e-4


@pytest.mark.parametrize("block_s", [0.02, 60])
def test_a_noisy_channel_is_kept_when_the_other_is_dead(block_s):
    noisy = SPEECH + NOISES["hiss"]
    assert np.allclose(mixed([np.zeros_like(noisy), noisy], block_s), noisy)


@pytest.mark.parametrize("block_s", [0.02, 60])
def test_each_player_on_a_microphone_of_their_own_is_kept(block_s):
    one, other = SPEECH, np.roll(SPEECH, -round(1.2 * RATE))
    assert np.abs(mixed([one, other], block_s) - (one + other) / 2)[3 * RATE :].max() < 1e-4
