"""Following a card: whose turn it is, and how far the card has got. What is a fault is the judge's business."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol, TypeAlias

from referee.core.events import Call, Percept
from referee.games.yesno.follow.answer import Answer
from referee.games.yesno.follow.speakers.known_voices import CardVoices
from referee.games.yesno.follow.speakers.table_voices import TableVoices
from referee.games.yesno.judge.findings import Asking, Finding

JudgeAnswer: TypeAlias = Callable[[Answer], Call | None]


@dataclass(frozen=True, slots=True)
class Start:
    """Where following begins, and what is known of the speakers by then."""

    at: int = 0
    question: int = 0
    voices: CardVoices = field(default_factory=CardVoices)
    child_reads: bool = False
    table: TableVoices | None = None  # what the game has learnt of its players' voices; the follower adds to it


@dataclass(slots=True)
class Progress:
    """How far a card has got. Only its follower changes it; the game's state records what the follower reports."""

    answers: int = 0
    last_answer_end: int | None = None  # None once another question is asked
    # The rest is since the last rewind.
    asking: Asking | None = None
    last_remark_end: int | None = None  # if what was last taken for a question is none
    answer_ends: dict[int, int] = field(default_factory=dict)  # of each question's first answer
    clarified: dict[int, int] = field(default_factory=dict)  # where the answerer asked for a question again
    answer_under_way: int | None = None  # the start of one that may yet bring a call
    finished: bool = False


class Follower(Protocol):
    progress: Progress

    def hear(self, percept: Percept, judge: JudgeAnswer) -> list[Finding]:
        """Hands `judge` each answer as it grows, and puts its calls among the findings, after what led to them."""

    def rewind(self, question: int, at: int) -> None:
        """The reading goes on from this question. The voices and the earlier questions' answers are kept."""
