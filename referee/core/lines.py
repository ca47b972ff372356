"""What the referee says aloud. Recorded games store these by class and field name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol, runtime_checkable

from referee.core.game import Event


@dataclass(frozen=True, slots=True)
class Line:
    """A jab and a nudge go with the card's `question`. A remark calls for no answer."""

    text: str
    kind: Literal["question", "jab", "nudge", "remark"] = "remark"
    question: int = 0
    speed: float = 1.0


@dataclass(frozen=True, slots=True)
class Recital:
    """A line as the microphone hears it, reported as it begins. If it is stopped, it comes again with `cut_at`."""

    line: Line
    start: int
    end: int
    cut_at: int | None = None


@runtime_checkable
class Speaks(Protocol):
    """An umpire with lines to say. It goes by the recitals alone, so a recorded game can be judged again."""

    def lines_ahead(self, state: Any) -> Sequence[str]:
        """The texts that it may soon want, the most pressing first. There are none in a game where it keeps silent."""

    def line_due(self, state: Any, is_ready: Callable[[Line], bool]) -> Line | None:
        """What to say now, of the lines that are ready."""

    def should_stop(self, state: Any, recital: Recital) -> bool: ...

    def spoke(self, state: Any, recital: Recital) -> Sequence[Event]: ...
