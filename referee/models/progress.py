"""What is said while a model is made ready, in a form that suits a terminal and a page alike."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from referee.core.text import Text


@dataclass(frozen=True, slots=True)
class Notice:
    """One line that the user should read, such as why another engine is used."""

    text: Text


@dataclass(frozen=True, slots=True)
class Progress:
    """How far a long step has got. Reports with the same text belong to the same step."""

    text: Text
    done: int = 0
    total: int = 0  # 0 when the length of the step is unknown


Report: TypeAlias = Callable[[Notice | Progress], None]


def silent(_: Notice | Progress) -> None:
    """The report of a caller with nobody to tell."""
