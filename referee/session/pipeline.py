"""The one way from audio to rulings: `to_percepts`, then `to_events`.

A file goes through in one call of each. A live game, which cannot wait for its audio, calls them as things arrive.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeAlias

from referee.audio.source import Block, Chunk
from referee.core.clock import RATE, Samples
from referee.core.errors import InputError
from referee.core.events import Mark, Percept, Sound, Speech
from referee.core.game import Action, Event, Game, State, Umpire
from referee.core.lines import Recital, Speaks
from referee.hearing.listener import Listener

Cause: TypeAlias = Percept | Action | Recital


@dataclass(frozen=True, slots=True)
class Outcome(Generic[State]):
    """What one cause led to."""

    cause: Cause
    events: Sequence[Event]
    states: Sequence[State]  # the one that it found, then each new one
    refusal: InputError | None = None  # why an action was not allowed

    @property
    def state(self) -> State:
        return self.states[-1]


def to_percepts(chunks: Iterable[Chunk], listener: Listener, *, more: bool = False) -> Iterator[Percept]:
    """Each percept as soon as it is heard. With `more`, the audio goes on in a later call: an utterance stays open."""
    for chunk in chunks:
        listener.feed(chunk)
        yield from listener.poll()
    if not more:
        listener.finish()
    yield from listener.poll()


def to_events(
    causes: Iterable[Cause], game: Game[State], umpire: Umpire[State], state: State
) -> Iterator[Outcome[State]]:
    """The umpire decides what each cause leads to, and the rules fold those events into the state."""
    for cause in causes:
        if isinstance(cause, Recital):
            events = umpire.spoke(state, cause) if isinstance(umpire, Speaks) else ()
        elif not isinstance(cause, Action):
            events = umpire.hear(state, cause)
        else:
            try:
                events = umpire.act(state, cause)
            except InputError as refusal:
                yield Outcome(cause, (), [state], refusal)
                continue
        states = [state]
        for event in events:
            if (state := game.apply(state, event)) is not states[-1]:
                states.append(state)
        yield Outcome(cause, events, states)


class FileOrder:
    """Puts live percepts in the order that a file gives them.

    A sound may overtake words that are still being recognised, but what it means depends on them: a bell after a fault
    is a ring, and a knock after the next card is late.
    """

    def __init__(self) -> None:
        self._early: deque[Sound] = deque()
        self._recognised = 0

    def admit(self, percept: Percept) -> list[Percept]:
        """What can be ruled on, now that this has arrived."""
        if isinstance(percept, Speech | Mark):
            self._recognised = percept.decided
        elif isinstance(percept, Sound):
            self._early.append(percept)
        marked = percept.until if isinstance(percept, Mark) else 0
        due: list[Percept] = []
        while self._early and (self._early[0].decided <= self._recognised or self._early[0].start < marked):
            due.append(self._early.popleft())
        return due if isinstance(percept, Sound) else [*due, percept]


def as_chunks(blocks: Iterable[Samples], start: int = 0) -> Iterator[Block]:
    """Puts plain samples on the clock, at most a second at a time: one block may be a whole recording."""
    for block in blocks:
        for offset in range(0, len(block), RATE):
            yield Block(start + offset, block[offset : offset + RATE])
        start += len(block)
