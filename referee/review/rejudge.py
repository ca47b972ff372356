"""Hearing a recorded game again, to see which calls another engine or profile would change.

Each chapter starts from the state that it really opened on, so a changed call never spills into the next one.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from referee.audio.source import Block, Chunk
from referee.core.clock import to_samples
from referee.core.events import LostAudio, Percept
from referee.core.game import Action, Chapter, Moment, Order
from referee.core.lines import Recital
from referee.core.thresholds import Thresholds
from referee.hearing.engines.engine import Engine
from referee.hearing.listener import LocalListener
from referee.journal.privacy import AFTER, margin_start
from referee.journal.records import Entry
from referee.journal.stored import Step, StoredGame
from referee.session.orders.spotter import OrderSpotter, order_words_of
from referee.session.pipeline import Cause, to_events, to_percepts
from referee.session.voice.own_words import OwnWords

_STEP = to_samples(0.1)
_SAME_PLACE = to_samples(0.5)


@dataclass(frozen=True, slots=True)
class Change:
    before: Moment | None  # None: a new call
    after: Moment | None  # None: the call would not be made


@dataclass(frozen=True, slots=True)
class Rejudged:
    changes: tuple[Change, ...]
    unchanged: int
    skipped: tuple[Chapter, ...]  # they have no audio


def rejudge(
    stored: StoredGame,
    engine: Engine,
    thresholds: Thresholds,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Rejudged:
    game, length = stored.game, stored.length
    chapters, added = game.chapters(stored.state), _added_by_hand(stored)
    openings, closings = _turning_points(stored)
    changes: list[Change] = []
    skipped, unchanged = [], 0
    for number, chapter in enumerate(chapters):
        progress(number, len(chapters))
        following = chapters[number + 1] if number + 1 < len(chapters) else None
        limit = following.start if following else length
        end = closings.get(chapter.start, length) + AFTER  # it may have taken the next chapter's words to end this one
        if next(stored.audio.pieces(chapter.start, chapter.start + 1), None) is None:
            skipped.append(chapter)
            continue
        entries = stored.entries[: openings[following.start].index if following else None]
        state = _Rerun(stored, engine, thresholds, chapter.start, end, entries).outcome(openings[chapter.start])
        before, after = (_found(game.moments(each), chapter.start, limit, added) for each in (stored.state, state))
        changed = _differences(before, after)
        changes += changed
        unchanged += len(before) - sum(change.before is not None for change in changed)
    progress(len(chapters), len(chapters))
    return Rejudged(tuple(changes), unchanged, tuple(skipped))


def _turning_points(stored: StoredGame) -> tuple[dict[int, Step], dict[int, int]]:
    """By a chapter's start: the step that opened it, and how much had been heard when its end was known."""
    openings: dict[int, Step] = {}
    closings: dict[int, int] = {}
    for step in stored.steps:
        for chapter in stored.game.chapters(step.state):
            openings.setdefault(chapter.start, step)
            if chapter.end is None:
                closings.pop(chapter.start, None)
            else:
                closings.setdefault(chapter.start, step.at)
    return openings, closings


def _added_by_hand(stored: StoredGame) -> set[tuple[str, int]]:
    """The fault and start of each, whatever the table has said of it since."""
    moments = (moment for step in stored.steps for moment in stored.game.moments(step.state))
    return {(moment.call.fault, moment.call.start) for moment in moments if moment.status == "added"}


def _chunks(stored: StoredGame, start: int, end: int) -> Iterator[Chunk]:
    """The audio as it was heard: in the same frames, and deaf where the referee was or nothing was kept."""
    lost = [entry.event for entry in stored.entries if isinstance(entry.event, LostAudio)]
    origin = max((gap.end for gap in lost if gap.end <= start), default=0)
    position = heard_from = start + (origin - start) % _STEP
    gaps = sorted((gap.start, gap.end) for gap in lost if gap.end > position and gap.start < end)
    for gap_start, gap_end in [*gaps, (end, end)]:
        for at, samples in stored.audio.pieces(heard_from, gap_start):
            if at > position:
                yield LostAudio(position, at)
            yield from (Block(at + i, samples[i : i + _STEP]) for i in range(0, len(samples), _STEP))
            position = at + len(samples)
        heard_from = max(heard_from, gap_end)


@dataclass(frozen=True, slots=True)
class _Rerun:
    """One chapter, heard again up to `end`, with the keys and the referee's lines of `entries` where they were."""

    stored: StoredGame
    engine: Engine
    thresholds: Thresholds
    start: int
    end: int
    entries: Sequence[Entry]

    def outcome(self, opening: Step) -> Any:
        """The umpire opens the chapter itself, as it did live. If it does not, it is handed the chapter open."""
        if opening.at > 0:
            since = [entry for entry in self.entries if entry.at >= opening.at]
            for position, state in self._states(self.stored.state_at(opening.at - 1), since):
                if opening.at + AFTER < position and not self._has_opened(state):
                    break
            if self._has_opened(state):
                return state
        return deque(self._states(opening.state, self.entries[opening.index :]), maxlen=1)[0][1]

    def _has_opened(self, state: Any) -> bool:
        return any(abs(chapter.start - self.start) < _SAME_PLACE for chapter in self.stored.game.chapters(state))

    def _states(self, state: Any, entries: Sequence[Entry]) -> Iterator[tuple[int, Any]]:
        game = self.stored.game
        umpire = game.umpire(self.thresholds)
        listener = LocalListener(self.engine, self.thresholds, game.expectation)
        presses = deque((entry.at, entry.event) for entry in entries if isinstance(entry.event, Action | Recital))
        own_words = OwnWords(game.expectation)

        order_words = order_words_of(umpire)
        spotter = OrderSpotter(order_words) if order_words else None

        def heard(chunks: Iterable[Chunk], *, more: bool) -> Iterator[Percept]:
            """Without the spoken orders: those that were obeyed are among the presses."""
            for percept in map(own_words.sift, to_percepts(chunks, listener, more=more)):
                yield from (
                    (each for each in spotter.hear(percept) if not isinstance(each, Order)) if spotter else [percept]
                )

        def after(state: Any, causes: Iterable[Cause]) -> Any:
            """A press about a call that was not made this time is refused, and changes nothing."""
            for outcome in to_events(causes, game, umpire, state):
                state = outcome.state
                if isinstance(outcome.cause, Recital):
                    own_words.spoke(outcome.cause)
            return state

        for chunk in _chunks(self.stored, margin_start(self.start), self.end):
            state = after(state, heard([chunk], more=True))
            while presses and presses[0][0] <= chunk.end:
                state = after(state, [presses.popleft()[1]])
            yield chunk.end, state
        yield self.end, after(state, [*heard((), more=False), *(action for _, action in presses)])


def _found(moments: Sequence[Moment], start: int, end: int, added: set[tuple[str, int]]) -> list[Moment]:
    """What the referee found by itself in a span."""
    inside = (moment for moment in moments if start < moment.call.end and moment.call.start < end)
    return [one for one in inside if one.status != "added" and (one.call.fault, one.call.start) not in added]


def _differences(before: Sequence[Moment], after: Sequence[Moment]) -> list[Change]:
    def finding(moment: Moment) -> tuple[str, bool]:
        return moment.call.fault, moment.call.doubtful

    def same_place(old: Moment, new: Moment) -> bool:
        return new.call.start < old.call.end + _SAME_PLACE and old.call.start < new.call.end + _SAME_PLACE

    gone, new = [], list(after)
    for old in before:
        if twin := next((one for one in new if same_place(old, one) and finding(old) == finding(one)), None):
            new.remove(twin)
        else:
            gone.append(old)
    changes = []
    for old in gone:
        if successor := next((one for one in new if same_place(old, one)), None):
            new.remove(successor)
        changes.append((old.call.start, Change(old, successor)))
    changes += [(one.call.start, Change(None, one)) for one in new]
    return [change for _, change in sorted(changes, key=lambda pair: pair[0])]
