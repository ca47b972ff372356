"""What may be kept: the sound and the words of a game's chapters, and nothing of the talk between them."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from referee.core.clock import Samples, to_samples
from referee.core.events import Speech, Spoken
from referee.core.game import Chapter, Event
from referee.journal.audio import RecentAudio

BEFORE = to_samples(1.2)  # hearing needs a second of the room's noise before the first word
AFTER = to_samples(1.5)
GRID = to_samples(0.3)  # audio starts on a whole number of hearing's frames, so that it is cut up alike when rejudged
HELD = to_samples(120)  # a chapter's start is known late, and later still when hearing lags
_HELD_UTTERANCES = 200
_OPEN = 2**62


def margin_start(position: int) -> int:
    return max(0, position - BEFORE) // GRID * GRID


class Keeper(Protocol):
    def keep_audio(self, start: int, samples: Samples) -> None: ...

    def end_audio(self, end: int) -> None:
        """A stretch is over. What was given beyond `end`, before that was known, must go."""

    def trim_audio(self) -> None:
        """Now it may: whatever part of it belongs to the next stretch has been given again."""


@dataclass(slots=True)
class _Window:
    start: int
    end: int

    def touches(self, start: int, end: int) -> bool:
        return end > self.start and start < self.end


class Gate:
    """Holds the latest audio and words in memory, and lets through those that turn out to be in a chapter."""

    def __init__(self, keeper: Keeper, chapters: Sequence[Chapter] = (), position: int = 0) -> None:
        self.recent = RecentAudio(HELD)
        self.position = position
        self._keeper = keeper
        self._windows = {chapter.start: _Window(chapter.start, _end(chapter)) for chapter in chapters}
        self._due = [window for window in self._windows.values() if window.end == _OPEN]
        self._kept_until = position
        self._held: deque[Speech | Spoken] = deque(maxlen=_HELD_UTTERANCES)

    def audio(self, start: int, samples: Samples) -> None:
        if len(samples):
            self.recent.add(start, samples.copy())
            self.position = start + len(samples)
            self._release_audio()

    def events(self, events: Iterable[Event], chapters: Sequence[Chapter]) -> list[Event]:
        """The events to keep, after any held words that belong to a chapter just begun."""
        if self._follow(chapters):
            events = [*self._held, *events]
            self._held.clear()
        self._release_audio()
        kept = []
        for event in events:
            if not isinstance(event, Speech | Spoken):
                kept.append(event)
            elif inside := self._inside(event):
                kept.append(inside)
            else:
                self._held.append(event)
        return kept

    def _follow(self, chapters: Sequence[Chapter]) -> bool:
        """Whether a chapter has begun."""
        ends = {chapter.start: _end(chapter) for chapter in chapters}
        for start in self._windows.keys() - ends.keys():  # undone
            window = self._windows.pop(start)
            window.end = min(window.end, self.position - AFTER)
        begun = False
        for start, end in ends.items():
            known = self._windows.get(start)
            if known is None or (end == _OPEN and known.end != _OPEN):
                # A chapter that opens again does so from now: the argument that came before stays private.
                self._windows[start] = _Window(start if known is None else self.position, end)
                self._due.append(self._windows[start])
                begun = True
            else:
                known.end = end
        return begun

    def _release_audio(self) -> None:
        stretches = len(self._due)
        while self._due:
            window = self._due[0]
            start, end = max(self._kept_until, margin_start(window.start)), window.end + AFTER
            for at, samples in self.recent.pieces(start, end) if start < end else ():
                self._keeper.keep_audio(at, samples)
                self._kept_until = at + len(samples)
            if end > self.position:
                break
            self._keeper.end_audio(end)
            self._kept_until = min(self._kept_until, end)
            del self._due[0]
        if len(self._due) < stretches:
            self._keeper.trim_audio()

    def _inside(self, event: Speech | Spoken) -> Speech | Spoken | None:
        def kept(start: int, end: int) -> bool:
            return any(window.touches(start, end) for window in reversed(self._windows.values()))

        if isinstance(event, Speech) and not event.words:
            return event if kept(event.start, event.end) else None
        # A timbre is a voiceprint, and the audio gives it again.
        words = tuple(replace(word, timbre=()) for word in event.words if kept(word.start, word.end))
        return replace(event, words=words) if words else None


def _end(chapter: Chapter) -> int:
    return _OPEN if chapter.end is None else chapter.end
