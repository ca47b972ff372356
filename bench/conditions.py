"""What a clip goes through before it is judged. Each returns the audio, and the seconds that it put before it."""

from functools import cache

import numpy as np

from bench.child_voice import as_a_child
from referee.core.clock import RATE

UNDER_SPEECH_DB = 15
HOUSEHOLD_UNDER_SPEECH_DB = 20
SPEECH_DB = -35
_LEAD = RATE // 2
_TELEVISION_AROUND = 2 * RATE
_PROGRAMME_CLIP_S = 3


def clean(audio, clip, corpus):
    return audio, 0.0


def table(audio, clip, corpus):
    return at_a_table(np.pad(audio, (_LEAD, 0)), corpus, clip.seed), _LEAD / RATE


def at_a_table(audio, corpus, seed):
    """Through a furnished room, at the level of a voice across a table, over a recording of household noise."""
    speech, noises = _in_room(audio, corpus, seed, "home-room"), household(corpus)
    noise = noises[seed // 7 % len(noises)]
    return _mixed(speech, np.resize(np.roll(noise, seed), len(speech)) / noise.std(), HOUSEHOLD_UNDER_SPEECH_DB)


def far(audio, clip, corpus):
    """Through an echoing room, at the level of a voice across a table, over pink noise."""
    speech = _in_room(np.pad(audio, (_LEAD, 0)), corpus, clip.seed)
    white = np.random.default_rng(clip.seed).normal(size=len(speech))
    hertz = np.fft.rfftfreq(len(speech), 1 / RATE)
    pink = np.fft.irfft(np.fft.rfft(white) / np.sqrt(hertz.clip(100)), len(speech))
    return _mixed(speech, pink / pink.std()), _LEAD / RATE


def television(audio, clip, corpus):
    """As `far`, with other people's French in place of the noise, from the other room response. It holds no fault."""
    speech = _in_room(np.pad(audio, (_TELEVISION_AROUND, _TELEVISION_AROUND // 2)), corpus, clip.seed)
    others = [each for each in _programmes(corpus) if each.speaker != clip.speaker]
    chance, talk = np.random.default_rng(clip.seed), np.empty(0)
    while len(talk) < len(speech):
        talk = np.concatenate([talk, at_unit_level(others[chance.integers(len(others))].audio())])
    behind = _in_room(talk[: len(speech)], corpus, clip.seed + 1)[: len(speech)]
    hiss = chance.normal(size=len(speech)) * 10 ** (-25 / 20)
    return _mixed(speech, behind + hiss), _TELEVISION_AROUND / RATE


def child(audio, clip, corpus):
    """Close to the microphone. In a round both voices move alike, and stay as far apart as they were."""
    return as_a_child(audio), 0.0


CONDITIONS = {each.__name__: each for each in (clean, table, far, television, child)}


def _mixed(speech, behind, under_db=UNDER_SPEECH_DB):
    return (speech + behind * 10 ** (-under_db / 20)) * 10 ** (SPEECH_DB / 20)


def _in_room(audio, corpus, seed, kind="room"):
    rooms = rooms_of(corpus, kind)
    response = rooms[seed % len(rooms)]
    length = len(audio) + len(response)
    return at_unit_level(np.fft.irfft(np.fft.rfft(audio, length) * np.fft.rfft(response, length), length))


def at_unit_level(audio):
    """The level is that of the moments within 20 dB of the loudest, so that pauses do not count."""
    power = np.convolve(audio**2, np.full(320, 1 / 320), "same")
    return audio / np.sqrt(power[power > power.max() / 100].mean())


@cache
def rooms_of(corpus, kind):
    """Half a second of each impulse response, from its direct sound on."""
    responses = [clip.audio() for clip in corpus.clips(kind)]
    return [response[np.argmax(np.abs(response)) :][: RATE // 2] for response in responses]


@cache
def household(corpus):
    return [clip.audio() for clip in corpus.clips("home-noise")]


@cache
def _programmes(corpus):
    return [clip for clip in corpus.clips("clean") if clip.seconds >= _PROGRAMME_CLIP_S]
