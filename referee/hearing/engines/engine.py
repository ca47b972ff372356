"""The one interface of the recognisers."""

from dataclasses import dataclass
from typing import Protocol

from referee.core.clock import Samples, to_samples
from referee.core.events import Expectation, Word

SHORT_STRETCH = to_samples(1.5)  # a word or two, with the silence around them


@dataclass(frozen=True, slots=True)
class Pace:
    """How speech that never pauses is cut into overlapping windows for an engine, in samples."""

    first_window: int = to_samples(1.76)
    step: int = to_samples(1.0)
    second_look: int = to_samples(1.0)  # the step while what may be a watched word is unsettled
    unsettled: int = to_samples(0.36)  # a word this near the window's end may be the start of a longer one
    longest_wait: int = to_samples(1.2)
    context: int = to_samples(1.4)  # the most that is heard again of what was reported


class Engine(Protocol):
    """Recognises one stretch of speech at a time: `begin`, `feed` as the audio comes, then `finish`.

    There are no partial results: they can be withdrawn, and a ring cannot.
    """

    @property
    def name(self) -> str: ...

    @property
    def model(self) -> str: ...

    @property
    def pace(self) -> Pace: ...

    def begin(self, expectation: Expectation) -> None:
        """Start a stretch, dropping any that was not finished."""

    def feed(self, samples: Samples) -> None: ...

    def anticipate(self) -> None:
        """The stretch may end here. An engine can start on it, for `finish` to go on from unless more is fed."""

    def finish(self) -> tuple[Word, ...]:
        """The words of the stretch, timed from its first sample."""
