"""Leads the table through a calibration, and records it. Each step ends when its sound does, by the audio's clock."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Literal

import numpy as np

from referee.audio.source import Block, Source
from referee.core import values
from referee.core.clock import RATE, Samples, to_floats
from referee.core.errors import InputError, RefereeError
from referee.core.text import USUAL_SPEECH, Text
from referee.languages.packs import pack_named

FRAME = RATE // 50
MOST_PLAYERS = 6
QUIETEST_DB = -85.0

_QUIET_AT_FIRST_S = 4.0
_PATIENCE_S = 6.0
_GIVE_UP_AFTER = 2  # silent steps in a row: this player is not there, or cannot be heard
_OVER_NOISE_DB = (10.0, 18.0)
_ECHO_DB = 25.0

_TAPER = np.hanning(FRAME)
_HERTZ = np.fft.rfftfreq(FRAME, 1 / RATE)
_VOICE_BAND, _WHOLE_BAND = (_HERTZ >= 150) & (_HERTZ <= 1600), _HERTZ >= 100


@dataclass(frozen=True, slots=True)
class Step:
    kind: Literal["room", "sentence", "word", "bell", "knock"]
    instruction: Text
    words: str = ""  # to be read out
    player: str | None = None
    fault: str | None = None


@dataclass(frozen=True, slots=True)
class _Pace:
    """In seconds: the shortest sound that counts, the silence that ends it, and the longest that it may last."""

    sound: float
    silence: float
    longest: float


_PACES = {
    "sentence": _Pace(0.6, 0.9, 9.0),
    "word": _Pace(0.12, 0.6, 3.0),
    "bell": _Pace(0.06, 0.6, 3.0),
    "knock": _Pace(0.02, 0.9, 3.0),
}


@dataclass(frozen=True, slots=True, eq=False)
class Answered:
    """What a step recorded."""

    step: Step
    samples: Samples
    heard: bool


def script(players: Sequence[object], speech: str = USUAL_SPEECH) -> list[Step]:
    """Each player gets a different line."""
    pack = pack_named(speech)
    if not pack.about.calibration:
        raise InputError(
            "Cette langue n'a pas de phrases de calibration : ajoutez-les à son pack.toml.",
            "This language has no calibration lines: add them to its pack.toml.",
        )
    if not 1 <= len(players) <= MOST_PLAYERS:
        raise InputError(
            f"Nommez de 1 à {MOST_PLAYERS} joueurs, comme pendant la partie.",
            f"Name 1 to {MOST_PLAYERS} players, as in the game.",
        )
    names = list(values.player_names(players))
    steps = [Step("room", Text("Silence : j'écoute la pièce.", "Quiet, please: I am listening to the room."))]
    for name, (sentence, *traps) in zip(names, cycle(pack.about.calibration)):
        says = Text(f"{name}, dis :", f"{name}, say:")
        steps.append(Step("sentence", says, sentence, name))
        for word, fault, trap in zip(pack.yes_and_no, pack.faults, traps, strict=False):
            steps += [Step("word", says, f"{word.capitalize()}.", name, fault), Step("word", says, trap, name)]
    return [
        *steps,
        Step("bell", Text("Sonnez une fois, si vous avez une sonnette.", "Ring once, if you have a bell.")),
        Step("knock", Text("Toquez une fois sur la table.", "Knock once on the table.")),
    ]


def record(steps: Sequence[Step], source: Source, show: Callable[[int], None]) -> list[Answered]:
    """`show` is given the number of the step at every frame, and may raise to stop."""
    frames, answers = _frames(source), list[Answered]()
    room_noise: Samples = np.empty(0, np.int16)
    for number, step in enumerate(steps):
        theirs = [answer for answer in answers if step.player and answer.step.player == step.player]
        if len(theirs) >= _GIVE_UP_AFTER and not any(answer.heard for answer in theirs):
            continue
        ending = _Ending(step, room_noise)
        kept: list[Samples] = []
        for frame in frames:
            show(number)
            kept.append(frame)
            if ending.is_reached(frame):
                break
        answers.append(Answered(step, np.concatenate([room_noise[:0], *kept]), ending.heard))
        room_noise = answers[0].samples
        if len(room_noise) < _QUIET_AT_FIRST_S * RATE:
            raise InputError(
                f"L'enregistrement est trop court : il doit commencer par {_QUIET_AT_FIRST_S:g} secondes de silence.",
                f"The recording is too short: it must begin with {_QUIET_AT_FIRST_S:g} seconds of quiet.",
            )
    return answers


def levels_db(samples: Samples, voice: bool = True) -> np.ndarray:
    """Frame by frame, in the band of vowels or in all of them."""
    frames = to_floats(samples[: len(samples) // FRAME * FRAME]).reshape(-1, FRAME)
    power = np.abs(np.fft.rfft((frames - frames.mean(axis=1, keepdims=True)) * _TAPER)) ** 2
    band = power[:, _VOICE_BAND if voice else _WHOLE_BAND].sum(axis=1) * 2 / (FRAME * np.sum(_TAPER**2))
    return np.asarray(np.maximum(10 * np.log10(band + 1e-12), QUIETEST_DB))


class _Ending:
    def __init__(self, step: Step, room_noise: Samples) -> None:
        self._pace, self._voice = _PACES.get(step.kind), step.player is not None
        self._frames = self._loud = self._first = self._last = 0
        if self._pace:
            usual, high = np.percentile(levels_db(room_noise, self._voice), [50, 95])
            self._gate = float(np.clip(high + 3, *(usual + over for over in _OVER_NOISE_DB)))

    @property
    def heard(self) -> bool:
        return self._pace is not None and _seconds(self._loud) >= self._pace.sound

    def is_reached(self, frame: Samples) -> bool:
        self._frames += 1
        if self._pace is None:
            return _seconds(self._frames) >= _QUIET_AT_FIRST_S
        quiet_s = _seconds(self._frames - self._last)
        if (level := float(levels_db(frame, self._voice)[0])) > self._gate:
            self._gate = max(self._gate, level - _ECHO_DB) if self.heard else self._gate
            self._first, self._last, self._loud = self._first or self._frames, self._frames, self._loud + 1
            quiet_s = 0
        if self.heard:
            return quiet_s >= self._pace.silence or _seconds(self._frames - self._first) >= self._pace.longest
        if quiet_s >= self._pace.silence:  # a click, or a chair
            self._first = self._loud = 0
        return _seconds(self._frames) >= _PATIENCE_S and (not self._loud or _seconds(self._frames) >= 2 * _PATIENCE_S)


def _seconds(frames: int) -> float:
    return frames * FRAME / RATE


def _frames(source: Source) -> Iterator[Samples]:
    waiting: Samples = np.empty(0, np.int16)
    for chunk in source:
        if (trouble := source.trouble) and trouble.deaf:
            raise RefereeError(trouble.text.fr, trouble.text.en)
        if isinstance(chunk, Block):
            waiting = np.concatenate([waiting, chunk.samples])
            while len(waiting) >= FRAME:
                yield waiting[:FRAME]
                waiting = waiting[FRAME:]
