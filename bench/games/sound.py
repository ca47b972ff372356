"""A script as audio, with the time of each line."""

import zlib
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import soxr

from bench.conditions import SPEECH_DB, at_a_table, at_unit_level
from bench.corpus import Corpus
from bench.games.casts import audio_of
from bench.games.script import Line, Script
from fixtures.audio.maker.sounds import bell, gain
from referee.core.clock import RATE, to_samples

_SIZES = (0.94, 1.06)  # the whole cast is played this much faster, so that no two games have quite the same voices
_SEAT_DB, _LINE_DB = 3, 2
_NEAR_NOISE_DB = -65
_TAIL_S = 8
_ECHO_S, _DIRECT_DB, _NOISE_UNDER_DB, _COLOUR_DB = (0.2, 0.6), (-2, 10), (16, 30), 3


@dataclass(frozen=True)
class Turn:
    card: int
    line: Line
    start: int
    end: int


def record(script: Script) -> tuple[np.ndarray, list[Turn]]:
    """Nothing may be fitted on the corpus, so its measured rooms are for the unseen games alone."""
    seed = zlib.crc32(script.name.encode())
    chance = np.random.default_rng(seed)
    size, levels = _cast_of(script, chance)
    turns, sounds = [], []
    for card, lines in enumerate(script.cards):
        for line in lines:
            if line.seat is None:
                sound = bell(chance)
            else:
                sound = soxr.resample(audio_of(script.players[line.seat])[line.text], RATE * size, RATE)
                sound = sound * gain(levels[line.seat] + chance.uniform(-_LINE_DB, _LINE_DB))
            start = max((turn.end for turn in turns), default=0) + round(line.gap_s * RATE)
            turns.append(Turn(card, line, start, start + len(sound)))
            sounds.append(sound)
    audio = np.zeros(turns[-1].end + to_samples(_TAIL_S))
    for turn, sound in zip(turns, sounds, strict=True):
        audio[turn.start : turn.end] += sound
    if not script.in_a_room:
        audio += chance.normal(size=len(audio)) * gain(_NEAR_NOISE_DB)
    elif script.name.startswith("unseen"):
        audio = at_a_table(audio, Corpus(), seed)
    else:
        audio = _in_a_made_up_room(audio, chance)
    return (audio.clip(-1, 1) * 32767).astype(np.int16), turns


def record_apart(script: Script, lines_by_seat: list[list[np.ndarray]]) -> tuple[np.ndarray, list[tuple[int, int]]]:
    """More lines by an unseen game's players, in its room. Returns where each player's lie."""
    seed = zlib.crc32(script.name.encode())
    chance = np.random.default_rng(seed)
    size, levels = _cast_of(script, chance)
    parts = [
        np.concatenate([np.pad(soxr.resample(line, RATE * size, RATE), RATE) for line in lines]) * gain(level)
        for lines, level in zip(lines_by_seat, levels, strict=True)
    ]
    audio, edges = np.concatenate(parts), np.cumsum([0, *map(len, parts)])
    near = audio + chance.normal(size=len(audio)) * gain(_NEAR_NOISE_DB)
    audio = at_a_table(audio, Corpus(), seed) if script.in_a_room else near
    return (audio.clip(-1, 1) * 32767).astype(np.int16), list(pairwise(edges))


def _cast_of(script: Script, chance: np.random.Generator) -> tuple[float, np.ndarray]:
    return chance.uniform(*_SIZES), chance.uniform(-_SEAT_DB, _SEAT_DB, len(script.players))


def _in_a_made_up_room(audio: np.ndarray, chance: np.random.Generator) -> np.ndarray:
    """An echo that dies away, a microphone with a colour of its own, and pink noise."""
    times = np.arange(RATE // 2) / RATE
    response = chance.normal(size=len(times)) * gain(-60 * times / chance.uniform(*_ECHO_S))
    response[0] = np.linalg.norm(response) * gain(chance.uniform(*_DIRECT_DB))
    length = 1 << (len(audio) + len(response)).bit_length()
    hertz = np.fft.rfftfreq(length, 1 / RATE).clip(100)
    colour = gain(np.interp(np.log(hertz), np.log(np.geomspace(100, RATE / 2, 7)), chance.normal(0, _COLOUR_DB, 7)))
    speech = np.fft.irfft(np.fft.rfft(audio, length) * np.fft.rfft(response, length) * colour)[: len(audio)]
    pink = np.fft.irfft(np.fft.rfft(chance.normal(size=length)) / np.sqrt(hertz))[: len(audio)]
    return (at_unit_level(speech) + pink / pink.std() * gain(-chance.uniform(*_NOISE_UNDER_DB))) * gain(SPEECH_DB)
