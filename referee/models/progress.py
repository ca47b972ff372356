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

    @property
    def fraction(self) -> float | None:
        return round(self.done / self.total, 2) if self.total else None


Report: TypeAlias = Callable[[Notice | Progress], None]


def size_text(size: int) -> Text:
    if size < 10**9:
        return Text(f"{size / 1e6:.0f} Mo", f"{size / 1e6:.0f} MB")
    return Text(f"{size / 1e9:.1f} Go".replace(".", ","), f"{size / 1e9:.1f} GB")


def silent(_: Notice | Progress) -> None:
    """The report of a caller with nobody to tell."""
