"""Lines up each of the referee's lines with its echo, and has it cancelled. Where that fails, it takes turns.

The speaker's stream is empty between sounds, so each line comes back with a delay of its own, and the canceller would
spend the line finding it. So the microphone's audio is held for a moment as a line begins, until its echo is found.
"""

from collections import deque
from dataclasses import dataclass

import numpy as np

from referee.audio.echo import measures
from referee.audio.echo.canceller import FRAME, Canceller
from referee.audio.source import Block, Chunk
from referee.core.clock import Samples, to_floats, to_pcm, to_samples

_USUAL_DELAY = to_samples(0.1)
_DELAYS = (to_samples(-0.1), to_samples(0.9))  # the least and the most; a Bluetooth speaker has about 0.5 s
_WANDER = to_samples(0.1)  # of the delay, from one line to the next
_PROBE, _REVIEWED = to_samples(0.4), to_samples(1.5)  # of a line: to find its echo, and to see what is left of it
_AHEAD = to_samples(0.02)
_ROOM_RINGS = to_samples(0.25)
_SUPPRESSED = to_samples(0.6)  # the canceller goes on turning the room down for so long after a line
_KEPT = to_samples(5.0)
_LINES_COUNTED = 3


@dataclass(slots=True, eq=False)
class _Line:
    played_at: int
    sound: Samples
    delays: tuple[int, int]  # between which its echo is looked for
    echo_at: int | None = None
    room: Samples | None = None  # its noise, just before
    is_deaf: bool = False  # that noise takes the place of all that is heard during the line
    is_cancelled: bool = True  # with no echo to find, the canceller would take a player for it
    reviewed: bool = False


class EchoRemover:
    """With no `canceller`, it takes turns whenever there is an echo. Positions count on from `start`."""

    def __init__(self, canceller: Canceller | None, start: int) -> None:
        self.delay = _USUAL_DELAY  # from the speaker to the microphone, as last measured
        self.position = start  # the end of what has come in
        self._canceller = canceller
        self._heard: Samples = np.zeros(_KEPT, np.int16)  # up to `position`
        self._cleaned: Samples = np.zeros(_KEPT, np.int16)  # up to `_given`
        self._given = start
        self._filled = 0  # of `_heard`
        self._has_echo = True
        self._lines: list[_Line] = []
        self._leaks = deque([True], _LINES_COUNTED)  # the first line is not listened through

    @property
    def takes_turns(self) -> bool:
        return len(self._leaks) > 1 and self._mostly_leaks

    @property
    def _mostly_leaks(self) -> bool:
        return 2 * sum(self._leaks) > len(self._leaks)

    def play(self, sound: Samples, at: int) -> None:
        delays = (self.delay - _WANDER, self.delay + _WANDER) if len(self._leaks) > 1 else _DELAYS
        self._lines.append(_Line(at, sound, delays))

    def cut(self, unplayed: int) -> None:
        line = self._lines[-1]
        line.sound = line.sound[: max(0, len(line.sound) - unplayed)]

    def leaked(self) -> None:
        """The recogniser has made out the referee's own words."""
        self._leaks.append(True)

    def feed(self, chunk: Chunk) -> list[Chunk]:
        """Only the lengths of chunks matter. Some audio may be kept back for a later call."""
        length = chunk.end - chunk.start
        if isinstance(chunk, Block):
            self._heard = np.concatenate([self._heard[length:], chunk.samples])
            self.position, self._filled = self.position + length, min(self._filled + length, _KEPT)
            return self._give(whole=False)
        rest = self._give(whole=True)
        self._lines = [line for line in self._lines if line.played_at + len(line.sound) > self.position]
        self._given = self.position = self.position + length
        for line in self._lines:
            line.reviewed = True
        return [*rest, chunk]

    def _give(self, *, whole: bool) -> list[Chunk]:
        until = self.position
        for line in (line for line in self._lines if line.echo_at is None):
            earliest, latest = (line.played_at + delay for delay in line.delays)
            if whole or self.position >= latest + _PROBE:
                self._line_up(line, earliest, latest)
            else:
                until = min(until, earliest - _AHEAD)
        start, frames = self._given, []
        while self._given + FRAME <= until or (whole and self._given < until):
            frames.append(self._next_frame()[: until - self._given])
            self._given += len(frames[-1])
        for line in self._lines:
            if not line.reviewed and self._given >= line.played_at + _DELAYS[1] + min(len(line.sound), _REVIEWED):
                self._review(line)
        past = self._given - _DELAYS[1] - _ROOM_RINGS
        self._lines[:-1] = [line for line in self._lines[:-1] if line.played_at + len(line.sound) > past]
        return [Block(start, np.concatenate(frames))] if frames else []

    def _line_up(self, line: _Line, earliest: int, latest: int) -> None:
        probe = line.sound[:_PROBE]
        offset = measures.echo_offset(probe, _part(self._heard, self.position, earliest, latest + len(probe)))
        line.echo_at = line.played_at + self.delay if offset is None else earliest + offset
        line.is_cancelled = offset is not None or self._has_echo
        line.room, line.is_deaf = self._room(), self._mostly_leaks

    def _next_frame(self) -> Samples:
        start, end = self._given, self._given + FRAME
        frame, played = _part(self._heard, self.position, start, end), np.zeros(FRAME, np.int16)
        lines = [(line, line.echo_at) for line in self._lines if line.echo_at is not None]
        for line, echo_at in lines:
            if line.is_cancelled:
                played += _part(line.sound, echo_at - _AHEAD + len(line.sound), start, end)
        if self._canceller:
            frame = self._canceller.clean(frame, played)
        self._cleaned = np.concatenate([self._cleaned[FRAME:], frame])
        for line, echo_at in lines:
            if line.room is not None and (since := start - echo_at + _AHEAD) >= 0:
                noise = line.room.take(np.arange(start, end), mode="wrap")
                if line.is_deaf and since < len(line.sound) + _ROOM_RINGS:
                    return noise
                if since < len(line.sound) + _SUPPRESSED:
                    frame = _as_noisy_as(frame, noise)
        return frame

    def _review(self, line: _Line) -> None:
        line.reviewed, sound = True, line.sound[:_REVIEWED]
        earliest, latest = (line.played_at + delay for delay in _DELAYS)
        offset = measures.echo_offset(sound, _part(self._heard, self.position, earliest, latest + len(sound)))
        self._has_echo = offset is not None
        if offset is None:  # headphones, or a system that cancels echoes itself
            self._leaks.append(False)
            return
        self.delay, span = _DELAYS[0] + offset, (earliest + offset, earliest + offset + len(sound))
        heard, cleaned = _part(self._heard, self.position, *span), _part(self._cleaned, self._given, *span)
        self._leaks.append(measures.is_left(sound, heard, cleaned, self._room()))

    def _room(self) -> Samples:
        return measures.quietest(self._heard[_KEPT - self._filled :])


def _as_noisy_as(frame: Samples, noise: Samples) -> Samples:
    """The canceller takes the room's noise out with the echo, and hearing would take its return for a voice."""
    power, room = (float(np.mean(to_floats(each) ** 2)) for each in (frame, noise))
    return to_pcm(to_floats(frame) + to_floats(noise) * np.sqrt(1 - power / room)) if power < room else frame


def _part(samples: Samples, samples_end: int, start: int, end: int) -> Samples:
    """Between two positions, with silence where `samples` do not reach."""
    first, part = samples_end - len(samples), np.zeros(end - start, np.int16)
    low, high = max(start, first), min(end, samples_end)
    if low < high:
        part[low - start : high - start] = samples[low - first : high - first]
    return part
