"""The one interface of the recognisers."""

from typing import Protocol

from referee.core.clock import Samples, to_samples
from referee.core.events import Expectation, Word

SHORT_STRETCH = to_samples(1.5)  # a word or two, with the silence around them


class Engine(Protocol):
    """Recognises one stretch of speech at a time: `begin`, `feed` as the audio comes, then `finish`.

    There are no partial results: they can be withdrawn, and a ring cannot.
    """

    @property
    def name(self) -> str: ...

    @property
    def model(self) -> str: ...

    def begin(self, expectation: Expectation) -> None:
        """Start a stretch, dropping any that was not finished."""

    def feed(self, samples: Samples) -> None: ...

    def anticipate(self) -> None:
        """The stretch may end here. An engine can start on it, for `finish` to go on from unless more is fed."""

    def finish(self) -> tuple[Word, ...]:
        """The words of the stretch, timed from its first sample."""
