"""What the judges of Ni oui ni non are told, and what they report besides calls.

Recorded games store these by class and field name: add fields with defaults, and never rename one.
"""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from referee.core.events import Call, Spoken

OPTIONAL_FAULTS = frozenset({"si", "repeat", "timeout", "refusal"})
# What a player may call by hand.
ADDABLE_FAULTS = ("missed", "oui", "non", "yes", "no", "word", "nod", *sorted(OPTIONAL_FAULTS))


@dataclass(frozen=True, slots=True)
class Bans:
    """What counts as a fault for one answerer. The words for yes and no always do."""

    faults: frozenset[str] = OPTIONAL_FAULTS
    slang: bool = True
    extra_words: tuple[str, ...] = ()  # called as the fault "word"
    answer_timeout_s: float = 4.0
    hums: bool = False  # "uh-huh" and its like


@dataclass(frozen=True, slots=True)
class Asking:
    """The reader has reached a question, counted from 0. `text` is the card's, or what was heard of an unknown one."""

    question: int
    text: str
    start: int


@dataclass(frozen=True, slots=True)
class Waiting:
    """The question is over and its answer is due by `deadline`. None stops the countdown."""

    question: int
    deadline: int | None


@dataclass(frozen=True, slots=True)
class Answered:
    question: int
    text: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Misreading:
    """The reader surely left the card's text (N10). A slip of the recogniser is not reported."""

    kind: Literal["added", "dropped", "skipped"]
    question: int
    text: str
    start: int


@dataclass(frozen=True, slots=True)
class CardFinished:
    """The last answer is in, or the questions have stopped. `answers` is how many were heard."""

    at: int
    answers: int


Finding: TypeAlias = Call | Spoken | Asking | Waiting | Answered | Misreading | CardFinished
