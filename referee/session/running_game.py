"""One game being played: percepts and actions go to its umpire, and events to the bell, the rules and the journal."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

import numpy as np

from referee.audio.bell import BELL_S
from referee.audio.source import Block, Chunk
from referee.core.clock import to_samples
from referee.core.errors import InputError
from referee.core.events import LostAudio, Mark, Percept, Playback, Speech
from referee.core.game import Action, Event, Game, Ring
from referee.core.lines import Recital
from referee.core.thresholds import Thresholds
from referee.session.pipeline import Cause, FileOrder, Outcome, to_events
from referee.session.recorder import Recorder

_LATE_MARK = to_samples(0.15)  # hearing gives one every 0.1 s, unless the recogniser is busy
_LONGEST_LOSS = to_samples(10)  # a longer deafness is recorded in pieces


class RunningGame:
    """`ring` sounds the bell and says whether it did. `on_change` is called with each new state."""

    def __init__(
        self,
        game: Game[Any],
        events: Sequence[Event],
        recorder: Recorder,
        position: int,
        thresholds: Thresholds,
        ring: Callable[[], bool],
        on_change: Callable[[Any], None],
    ) -> None:
        self.game = game
        self.state = reduce(game.apply, events, game.initial())
        self.recorder = recorder
        self.position = position
        self.deaf_until = 0
        self.paused = False  # by key: no audio comes in
        self.awaits_resume = False  # paused by voice: hearing goes on, and nothing of it is kept
        self.umpire = game.umpire(thresholds)
        self._order = FileOrder()
        self._ring = ring
        self._on_change = on_change
        self._lost: LostAudio | None = None
        self._last_sound = position
        self._mark = Mark(position, position)  # the last that the umpire was told

    def new_umpire(self, thresholds: Thresholds) -> None:
        self.umpire = self.game.umpire(thresholds)

    def take(self, chunk: Chunk) -> Chunk:
        """Put a chunk on the game's clock and record it. Returns what hearing is to be given."""
        start, length = self.position, chunk.end - chunk.start
        self.position += length
        if isinstance(chunk, Block) and chunk.samples.any():
            self._last_sound = self.position
        if start < self.deaf_until or isinstance(chunk, LostAudio):
            self.recorder.audio(start, np.zeros(length, np.int16))
            return LostAudio(start, self.position)
        self.recorder.audio(start, np.zeros(length, np.int16) if self.awaits_resume else chunk.samples)
        return Block(start, chunk.samples)

    def hear(self, percept: Percept, *, live: bool) -> None:
        """Live, words are decided when they arrive, however far hearing lags."""
        for heard in self._order.admit(percept) if live else [percept]:
            told = heard
            if live and isinstance(heard, Speech | Mark):
                told = replace(heard, decided=max(heard.decided, self.position))
            if isinstance(told, Mark):
                self._mark = told
            outcome = self._decide(told)
            if isinstance(heard, LostAudio):
                self._join_loss(heard)
            elif self._lost and isinstance(heard, Mark) and heard.until > self._lost.end:
                self._record_loss()
            self._commit([] if isinstance(heard, Mark | LostAudio) else [heard], outcome)

    def keep_time(self) -> None:
        """Live, while the recogniser is busy: a mark that has got no further, for what waits on the clock alone."""
        if self.position - self._mark.decided >= _LATE_MARK and not self.awaits_resume:
            self._mark = Mark(self._mark.until, self.position)
            self._commit([], self._decide(self._mark))

    def act(self, action: Action) -> None:
        if (self.paused or self.awaits_resume) and not action.settles_a_dispute:
            raise InputError("La partie est en pause.", "The game is paused.")
        outcome = self._decide(action)
        if outcome.refusal:
            raise outcome.refusal
        self._commit([action], outcome)

    def spoke(self, recital: Recital) -> None:
        self._commit([recital], self._decide(recital))

    def take_back_silent_timeouts(self) -> bool:
        """For a microphone found to be muted. Behind noise suppression, that is known only after a timeout has rung."""
        wrong = [
            moment.id
            for moment in self.game.moments(self.state)
            if (moment.call.fault, moment.status) == ("timeout", "called") and moment.call.end > self._last_sound
        ]
        for moment in wrong:
            self.act(Action("overturn", self.position, None, {"moment": moment}))
        return bool(wrong)

    def record(self, *entries: Event) -> None:
        """Keep in the journal what does not concern the rules."""
        self.recorder.events(entries, self.game.chapters(self.state))

    def close(self) -> None:
        self._record_loss()
        self.recorder.close()

    def _decide(self, cause: Cause) -> Outcome[Any]:
        return next(to_events([cause], self.game, self.umpire, self.state))

    def _commit(self, causes: Sequence[Event], outcome: Outcome[Any]) -> None:
        events = outcome.events
        bell: list[Event] = []
        if any(Ring() in self.game.effects(event) for event in events) and self._ring():
            bell.append(Playback("bell", self.position, self.position + to_samples(BELL_S)))
        if events:
            self._record_loss()
        self.state = outcome.state
        if causes or events:
            self.record(*causes, *events, *bell)
        for state in outcome.states[1:]:  # each of them, or a ruling could be replaced before anyone saw it
            self._on_change(state)

    def _join_loss(self, lost: LostAudio) -> None:
        if self._lost and self._lost.end == lost.start and lost.end - self._lost.start <= _LONGEST_LOSS:
            lost = LostAudio(self._lost.start, lost.end)
        else:
            self._record_loss()
        self._lost = lost

    def _record_loss(self) -> None:
        lost, self._lost = self._lost, None
        if lost:
            self.record(lost)
