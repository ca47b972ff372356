"""What a table needs from whatever keeps its game."""

from collections.abc import Sequence
from typing import Protocol

from referee.core.clock import Samples
from referee.core.game import Chapter, Event
from referee.core.text import Text


class Recorder(Protocol):
    """Called from the table's loop alone. It never raises for a disk: it says in `trouble` why it cannot save."""

    @property
    def is_saving(self) -> bool:
        """Whether the game is being kept on disk."""

    @property
    def trouble(self) -> Text | None: ...

    def audio(self, start: int, samples: Samples) -> None:
        """The very samples that are judged. Blocks follow one another with no gap: a deaf stretch is zeros."""

    def events(self, events: Sequence[Event], chapters: Sequence[Chapter]) -> None:
        """New events, and the game's chapters once they are applied.

        Those that a table begins with are not passed: the recorder was made with them.
        """

    def clip(self, start: int, end: int) -> Samples:
        """The audio between two positions. Raises RefereeError if it was not kept."""

    def close(self) -> None: ...
