"""Has the referee's lines cancelled from the microphone's audio. Where that fails, it takes turns.

A canceller that is out of step with the echo lets it through, and takes a second to recover. So while a line sounds,
the audio is held for a moment, until the echo's place in it is sure.
"""

from collections import deque
from dataclasses import dataclass

import numpy as np

from referee.audio.echo import measures
from referee.audio.echo.canceller import FRAME, Canceller
from referee.audio.echo.measures import part
from referee.audio.echo.tracker import DELAYS, WINDOW, EchoTracker
from referee.audio.source import Block, Chunk
from referee.core.clock import Samples, to_floats, to_pcm, to_samples

_USUAL_DELAY = to_samples(0.1)
_REVIEWED = to_samples(1.5)  # of a line, to see what is left of it
_AHEAD = to_samples(0.02)
_ROOM_RINGS = to_samples(0.25)
_SUPPRESSED = to_samples(0.6)  # the canceller goes on turning the room down for so long after a line
_KEPT = to_samples(5.0)
_LINES_COUNTED = 3


@dataclass(slots=True, eq=False)
class _Line:
    echo: EchoTracker
    room: Samples  # its noise, just before
    is_deaf: bool  # that noise takes the place of all that is heard during the line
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
        self._lines: list[_Line] = []
        self._lines_with_no_echo = 0  # in a row: headphones, or a system that cancels echoes itself
        self._leaks = deque([True], _LINES_COUNTED)  # the first line is not listened through

    @property
    def takes_turns(self) -> bool:
        return len(self._leaks) > 1 and self._mostly_leaks

    @property
    def _mostly_leaks(self) -> bool:
        return 2 * sum(self._leaks) > len(self._leaks)

    def play(self, sound: Samples, at: int) -> None:
        longest_delay = DELAYS[1] if self._lines_with_no_echo % _LINES_COUNTED == 0 else self.delay + WINDOW
        room = measures.quietest(self._heard[_KEPT - self._filled :])
        self._lines.append(_Line(EchoTracker(sound, at, longest_delay), room, self._mostly_leaks))

    def cut(self, unplayed: int) -> None:
        echo = self._lines[-1].echo
        echo.sound = echo.sound[: max(0, len(echo.sound) - unplayed)]

    def leaked(self) -> None:
        """The recogniser has made out the referee's own words."""
        self._leaks.append(True)

    def feed(self, chunk: Chunk) -> list[Chunk]:
        """Only the lengths of chunks matter. Some audio may be kept back for a later call."""
        length = chunk.end - chunk.start
        if not isinstance(chunk, Block):
            rest = self._give(self.position, whole=True)
            self._given = self.position = self.position + length
            for line in self._lines:
                line.reviewed = line.is_deaf = True
                line.echo.next_look = max(line.echo.next_look, self.position + WINDOW)
            return [*rest, chunk]
        self._heard = np.concatenate([self._heard[length:], chunk.samples])
        self.position, self._filled = self.position + length, min(self._filled + length, _KEPT)
        echoes = [line.echo for line in self._lines]
        for echo in echoes:
            while not echo.is_done and echo.next_look <= self.position:
                echo.look(part(self._heard, self.position, echo.next_look - WINDOW, echo.next_look))
        return self._give(min([self.position, *(echo.settled_until - _AHEAD for echo in echoes if not echo.is_done)]))

    def _give(self, until: int, *, whole: bool = False) -> list[Chunk]:
        start, frames = self._given, []
        while self._given + FRAME <= until or (whole and self._given < until):
            frames.append(self._next_frame()[: until - self._given])
            self._given += len(frames[-1])
        for line in self._lines:
            if not line.reviewed and self._given >= self._echo_at(line) + min(len(line.echo.sound), _REVIEWED):
                self._review(line)
        past = self._given - _SUPPRESSED
        self._lines[:-1] = [line for line in self._lines[:-1] if self._echo_at(line) + len(line.echo.sound) > past]
        return [Block(start, np.concatenate(frames))] if frames else []

    def _echo_at(self, line: _Line) -> int:
        return line.echo.played_at + self.delay if line.echo.echo_at is None else line.echo.echo_at

    def _next_frame(self) -> Samples:
        start, end = self._given, self._given + FRAME
        frame, played = part(self._heard, self.position, start, end), np.zeros(FRAME, np.int16)
        for line in self._lines:
            # With no echo to find, the canceller would take a player for it.
            if line.echo.echo_at is not None or not self._lines_with_no_echo:
                played += part(line.echo.sound, self._echo_at(line) - _AHEAD + len(line.echo.sound), start, end)
        if self._canceller:
            frame = self._canceller.clean(frame, played)
        self._cleaned = np.concatenate([self._cleaned[FRAME:], frame])
        for line in self._lines:
            begins, noise = self._echo_at(line) - _AHEAD, line.room.take(np.arange(start, end), mode="wrap")
            ends, deaf_from = begins + len(line.echo.sound), begins if line.is_deaf else line.echo.jumped_at
            if deaf_from is not None and deaf_from <= start < ends + _ROOM_RINGS:
                return noise
            if begins <= start < ends + _SUPPRESSED:
                frame = _as_noisy_as(frame, noise)
        return frame

    def _review(self, line: _Line) -> None:
        echo, sound, line.reviewed = line.echo, line.echo.sound[:_REVIEWED], True
        self._lines_with_no_echo = self._lines_with_no_echo + 1 if echo.echo_at is None else 0
        if echo.echo_at is None:
            self._leaks.append(False)
            return
        self.delay, span = echo.echo_at - echo.played_at, (echo.echo_at, echo.echo_at + len(sound))
        heard, cleaned = part(self._heard, self.position, *span), part(self._cleaned, self._given, *span)
        if echo.jumped_at is None:
            self._leaks.append(measures.is_left(sound, heard, cleaned, line.room))


def _as_noisy_as(frame: Samples, noise: Samples) -> Samples:
    """The canceller takes the room's noise out with the echo, and hearing would take its return for a voice."""
    power, room = (float(np.mean(to_floats(each) ** 2)) for each in (frame, noise))
    return to_pcm(to_floats(frame) + to_floats(noise) * np.sqrt(1 - power / room)) if power < room else frame
