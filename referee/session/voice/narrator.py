"""Says the umpire's lines when they are due, and tells it when they were heard."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol, runtime_checkable

from referee.audio.devices.speaker import Speaker
from referee.audio.echo.canceller import Canceller
from referee.audio.echo.remover import EchoRemover
from referee.audio.source import Chunk
from referee.audio.tempo import at_speed
from referee.core.clock import to_floats, to_pcm, to_samples
from referee.core.events import Percept
from referee.core.lines import Line, Recital, Speaks
from referee.core.text import Text
from referee.languages.voice import VoiceWords
from referee.session.running_game import RunningGame
from referee.session.voice.own_words import OwnWords
from referee.speaking.ready_lines import ReadyLines
from referee.speaking.voice import Voice

_BREATH = to_samples(0.15)  # between two lines, at least
_TAKING_TURNS = Text(
    "L'arbitre s'entend trop pour écouter en parlant : attendez la fin de la question. Baisser son volume peut aider.",
    "The referee hears too much of itself to listen as it speaks: wait for the end of the question. Turning it down "
    "may help.",
)
_TOO_BUSY = Text(
    "L'ordinateur est trop occupé pour la belle voix : l'arbitre finit cette partie avec sa voix de secours. "
    "Fermez d'autres programmes.",
    "The computer is too busy for the natural voice: the referee ends this game with its spare one. "
    "Close other programs.",
)


@runtime_checkable
class HasAVoice(Speaks, Protocol):
    voice_words: VoiceWords | None


def voice_words_of(umpire: object, state: object) -> VoiceWords | None:
    """None for a game in which the referee keeps silent."""
    return umpire.voice_words if isinstance(umpire, HasAVoice) and umpire.lines_ahead(state) else None


class Narrator:
    """`speaker` gives the one in use, and `now` the position that the microphone has reached this instant."""

    def __init__(
        self,
        running: RunningGame,
        words: VoiceWords,
        model: Path | None,
        speaker: Callable[[], Speaker | None],
        now: Callable[[], int | None],
    ) -> None:
        self._running, self._words, self._speaker, self._now = running, words, speaker, now
        self._lines = ReadyLines(Voice(words, model))
        self._prepared_for: object = None
        self._own_words = OwnWords(running.game.expectation)
        self._recital: Recital | None = None
        self._silent_from = 0
        self._too_busy: Text | None = None
        try:
            self._echo = EchoRemover(Canceller(), running.position)
        except (ImportError, OSError):
            self._echo = EchoRemover(None, running.position)

    @property
    def position(self) -> int:
        """Ahead of the game's, by the audio that is held back."""
        return self._echo.position

    def is_speaking(self, state: object) -> bool:
        """Or about to, of a game that is over."""
        umpire = self._running.umpire
        assert isinstance(umpire, Speaks)
        has_last_words = self._running.game.is_over(state) and bool(umpire.lines_ahead(state))
        return has_last_words or (self._recital is not None and self.position < self._recital.end)

    @property
    def troubles(self) -> tuple[Text | None, ...]:
        return self._lines.trouble, self._too_busy, _TAKING_TURNS if self._echo.takes_turns else None

    def use_model(self, model: Path | None) -> None:
        self._lines.close()
        self._lines, self._prepared_for = ReadyLines(Voice(self._words, model)), None

    def clean(self, chunk: Chunk) -> list[Chunk]:
        return self._echo.feed(chunk)

    def sift(self, percept: Percept) -> Percept:
        leaks, percept = self._own_words.leaks, self._own_words.sift(percept)
        if self._own_words.leaks > leaks:
            self._echo.leaked()
        return percept

    def step(self, volume: float) -> None:
        """After anything that may have made a line due, or out of place. `volume` goes from 0 to 1."""
        running, umpire = self._running, self._running.umpire
        assert isinstance(umpire, Speaks)
        if running.state is not self._prepared_for:
            self._prepared_for = running.state
            self._lines.want(umpire.lines_ahead(running.state))
        may_speak = not (running.paused or running.awaits_resume) and running.position >= running.deaf_until
        if self._recital and (not may_speak or umpire.should_stop(running.state, self._recital)):
            self.stop()
        if (
            may_speak
            and self.position >= self._silent_from
            and (line := umpire.line_due(running.state, self._is_ready))
        ):
            self._say(line, volume)

    def stop(self) -> None:
        if (recital := self._recital) and self.position < self._silent_from - _BREATH:
            speaker = self._speaker()
            unplayed = speaker.hush() if speaker else self._silent_from - self.position
            self._echo.cut(unplayed)
            self._recital, self._silent_from = None, self.position + _BREATH
            self._report(Recital(recital.line, recital.start, recital.end, max(recital.start, recital.end - unplayed)))

    def close(self) -> None:
        self._lines.close()
        if speaker := self._speaker():
            speaker.hush()

    def _is_ready(self, line: Line) -> bool:
        if self._lines.sound(line.text) is not None:
            return True
        if line.kind in ("question", "remark") and self._lines.is_stalled and not self._too_busy:
            self._too_busy = _TOO_BUSY
            self.use_model(None)
        return False

    def _say(self, line: Line, volume: float) -> None:
        if (sound := self._lines.sound(line.text)) is None:
            return
        sound = to_pcm(to_floats(at_speed(sound, line.speed)) * volume**2)  # as loudness is heard
        at = max(self._now() or 0, self.position)
        if speaker := self._speaker():
            speaker.say(sound)
        self._echo.play(sound, at)
        start = at + max(0, self._echo.delay)
        self._recital, self._silent_from = Recital(line, start, start + len(sound)), at + len(sound) + _BREATH
        self._report(self._recital)

    def _report(self, recital: Recital) -> None:
        self._own_words.spoke(recital)
        self._running.spoke(recital)
