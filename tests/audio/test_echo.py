"""The real echo canceller, on the referee's real spare voice, in a made-up room."""

from functools import cache

import numpy as np
import pytest

from referee.audio.echo.canceller import Canceller
from referee.audio.echo.remover import EchoRemover
from referee.audio.source import Block
from referee.core.clock import RATE, to_floats, to_pcm, to_samples
from referee.core.events import LostAudio
from referee.languages.fr import FRENCH
from referee.speaking.voice import Voice

BLOCK, TURN = to_samples(0.02), to_samples(4)
NOISE = 1e-3
TEXTS = ("Je pose les questions, et tu réponds.", "Tu aimes les bananes flambées ?", "Ton vélo roule très vite ?")


@cache
def line(text):
    return Voice(FRENCH.voice_words, None).sound(text)


def level_db(audio):
    return 10 * np.log10(np.mean(audio**2))


class Room:
    def __init__(self, canceller=Canceller, gain=0.3):
        self.remover, self._gain = EchoRemover(canceller and canceller(), 0), gain
        self._chance = np.random.default_rng(0)
        self._response = self._chance.normal(size=2000) * np.exp(-np.arange(2000) / 400) * 0.05
        self._response[0] = 1
        self._cleaned = self.remover.feed(Block(0, to_pcm(self._chance.normal(size=RATE) * NOISE)))

    def turn(self, text, delay_s=0.12, player=None, hiccup_s=0.0):
        """Returns what is given to hearing while the line comes back."""
        sound, start, delay = line(text), self.remover.position, to_samples(delay_s)
        heard = self._chance.normal(size=TURN) * NOISE
        echo = np.convolve(to_floats(sound), self._response) * self._gain
        echo = np.insert(echo, RATE // 2, np.zeros(to_samples(hiccup_s)))
        heard[delay:][: len(echo)] += echo
        if player is not None:
            heard[delay + len(sound) - len(player) :][: len(player)] += player
        self.remover.play(sound, start)
        for at in range(0, TURN, BLOCK):
            self._cleaned += self.remover.feed(Block(0, to_pcm(heard[at : at + BLOCK])))
        cleaned = to_floats(np.concatenate([block.samples for block in self._cleaned]))
        assert len(cleaned) == self.remover.position
        return cleaned[start + delay :][: len(sound)]


@pytest.mark.parametrize("delay_s", [0.06, 0.55])
def test_the_delay_is_measured_and_only_the_rooms_noise_is_left_though_it_wanders(delay_s):
    room = Room()
    for text, late_s in zip(TEXTS, (0, 0.043, -0.02), strict=True):
        assert level_db(room.turn(text, delay_s + late_s)) == pytest.approx(20 * np.log10(NOISE), abs=3)
        assert room.remover.delay == to_samples(delay_s + late_s)
    assert not room.remover.takes_turns


@pytest.mark.parametrize("gain", [0.3, 0])
def test_a_player_is_heard_over_the_end_of_a_line_with_a_speaker_or_with_headphones(gain):
    room, player = Room(gain=gain), to_floats(line("Jamais !")) * 0.6
    for text in TEXTS[:2]:
        room.turn(text)
    assert level_db(room.turn(TEXTS[2], player=player)[-len(player) :]) > level_db(player) - 8


@pytest.mark.parametrize(("delay_s", "hiccup_s"), [(0.5, 0), (0.12, 0.03), (0.12, 0.35)])
def test_nothing_gets_through_when_a_busy_computer_plays_a_line_late_or_in_two_pieces(delay_s, hiccup_s):
    room = Room()
    for text in TEXTS[:2]:
        room.turn(text)
    for left in (room.turn(TEXTS[2], delay_s, hiccup_s=hiccup_s), room.turn(TEXTS[1])):
        assert np.abs(left).max() < 10 * NOISE


def test_an_echo_that_cannot_be_removed_is_covered_and_the_referee_takes_turns():
    room = Room(canceller=None)
    for text in TEXTS:
        assert level_db(room.turn(text)) < 20 * np.log10(NOISE) + 1
        assert room.remover.takes_turns


def test_audio_that_is_held_back_is_given_before_a_loss():
    remover = EchoRemover(Canceller(), RATE)
    remover.play(line(TEXTS[0]), RATE)
    assert remover.feed(Block(0, np.ones(1000, np.int16))) == []
    assert [each.end - each.start for each in remover.feed(LostAudio(0, 50))] == [1000, 50]
