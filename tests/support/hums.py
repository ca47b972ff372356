"""A stand-in for a recogniser, to test the tuner's arithmetic: a hum's pitch is its word, its level the confidence."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import soundfile

from referee.core.clock import RATE, to_floats, to_pcm
from referee.core.events import Word
from referee.core.thresholds import Thresholds
from referee.games.yesno.judge.scene import Scene
from referee.hearing.engines.engine import Pace
from referee.review.judging import judge_and_save
from tests.support.speech import in_a_room

PITCHES = {"oui": 120, "non": 160, "si": 200, "jamais": 240, "souvent": 280}
USUAL = Thresholds().oui_confidence
LOW, HIGH = USUAL * 0.7, (USUAL + 1) / 2  # on either side of the default threshold


def hum(word, confidence=0.95, seconds=0.4):
    time = np.arange(round(seconds * RATE)) / RATE
    wave = sum(np.sin(2 * np.pi * k * PITCHES[word] * time) / k for k in range(1, 12))
    wave *= np.clip(np.minimum(time, seconds - time) / 0.06, 0, 1)
    return wave / np.abs(wave).max() * (0.1 + 0.5 * confidence)


def hummed_sentence(confidence=0.95, seconds=1.0):
    """The hum "souvent", in syllables: the voice detector takes a long steady tone for a machine."""
    wave = hum("souvent", confidence, seconds)
    return wave * (1 - 0.9 * np.sin(4 * np.pi * np.arange(len(wave)) / RATE) ** 2)


def write_hums(path, *said, gap_s=1.0):
    """With the usual gap, hum number n lies from 1 + 1.4 n to 1.4 + 1.4 n seconds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(path, to_pcm(in_a_room([hum(*each) for each in said], gap_s)), RATE)
    return path


def two_speakers(root):
    """Each has 12 faults, 8 heard at LOW and 4 at HIGH, and two traps heard at LOW / 2 or less."""
    for speaker in ("ana", "luc"):
        for number in range(12):
            word = ("oui", "non")[number % 2]
            write_hums(root / word / speaker / f"{number}.wav", (word, LOW if number < 8 else HIGH), gap_s=0.6)
        write_hums(root / "other" / speaker / "talk.wav", ("oui", LOW / 2), ("jamais",), ("non", LOW / 3), gap_s=11)
    return root


def judged_game(path, *said):
    """The id of a recorded game in which these hums were judged with the default thresholds."""
    spec = HumSpec()
    return judge_and_save(write_hums(path, *said), spec, spec.load(), Thresholds(), Scene())[1].game_id


@dataclass(frozen=True)
class HumSpec:
    engine: str = "whisper"
    model: str = "hums"
    folders: tuple[Path, ...] = ()
    speech: str = "fr"
    loads: list = field(default_factory=list, repr=False)

    def load(self):
        self.loads.append(self.model)
        return _HumEngine()


class _HumEngine:
    name, model = "whisper", "hums"

    pace = Pace()

    def begin(self, expectation):
        self._audio = []

    def feed(self, samples):
        self._audio.append(to_floats(samples))

    def anticipate(self):
        pass

    def finish(self):
        audio = np.concatenate(self._audio)
        hertz = np.abs(np.fft.rfft(audio, 4 * RATE)).argmax() / 4
        word = min(PITCHES, key=lambda each: abs(PITCHES[each] - hertz))
        confidence = float(np.clip((np.abs(audio).max() - 0.1) / 0.5, 0.01, 1))
        return (Word(word, 0, len(audio), round(confidence, 2)),)


def calibration_audio(path, gains, noise=3e-4, sounds=()):
    """Players who do as they are told, each at a gain of their own, then the sounds."""
    parts = [np.zeros(4 * RATE)]
    for gain in gains:
        turn = [hummed_sentence(0.9), hum("oui", LOW), hum("jamais"), hum("non", LOW), hum("oui", LOW / 3)]
        parts += [in_a_room([gain * each for each in turn], gap_s=1.2)]
    audio = np.concatenate([*parts, in_a_room(sounds, gap_s=1.5), np.zeros(RATE)])
    soundfile.write(path, to_pcm(audio + np.random.default_rng(1).normal(0, noise, len(audio))), RATE)
    return path
