"""Whether other thresholds are shown to be better than the present ones, place by place and beyond chance."""

from dataclasses import dataclass
from typing import Literal

from referee.core.clock import RATE
from referee.core.thresholds import Thresholds
from referee.tuning.labelled.takes import Take
from referee.tuning.sweep.scores import Scores
from referee.tuning.sweep.search import improves
from referee.tuning.sweep.spots import FAULT
from referee.tuning.sweep.tally import Tally, beyond_chance


@dataclass(frozen=True, slots=True)
class _Error:
    take: Take
    due: str | None
    at: int


@dataclass(frozen=True, slots=True)
class Comparison:
    budget: float
    before: Tally
    after: Tally
    mended: frozenset[_Error]
    broken: frozenset[_Error]

    def __add__(self, other: "Comparison") -> "Comparison":
        before, after = self.before + other.before, self.after + other.after
        return Comparison(self.budget, before, after, self.mended | other.mended, self.broken | other.broken)

    @property
    def outcome(self) -> Literal["better", "worse", "unclear"]:
        """Fewer wrong rings are evidence by themselves, since they are worth a few more misses."""
        mended, broken = len(self.mended), len(self.broken)
        silenced, added = (sum(error.due is None for error in errors) for errors in (self.mended, self.broken))
        if improves(self.before, self.after, self.budget) and (
            beyond_chance(mended, broken) or beyond_chance(silenced, added)
        ):
            return "better"
        return "worse" if beyond_chance(broken, mended) else "unclear"


def compare(present: Scores, other: Scores, thresholds: Thresholds, budget: float, family: str = FAULT) -> Comparison:
    """`other` is the same takes, perhaps heard with another voice detector, and is judged with `thresholds`."""
    old, new = _errors(present, present.heard_with, family), _errors(other, thresholds, family)
    before, after = present.tally(present.heard_with, family), other.tally(thresholds, family)
    return Comparison(budget, before, after, old - new, new - old)


def _errors(scores: Scores, thresholds: Thresholds, family: str) -> frozenset[_Error]:
    """A wrong ring is placed to the second, so that two hearings name it alike."""
    spots = (spot for spot in scores.errors(thresholds) if spot.family == family)
    return frozenset(_Error(spot.take, spot.due, spot.start if spot.due else spot.start // RATE) for spot in spots)
