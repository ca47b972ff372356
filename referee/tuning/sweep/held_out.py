"""Checks the way of proposing on speakers or games that it has not seen: each share is left out in turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from referee.core.clock import RATE
from referee.core.thresholds import Thresholds
from referee.tuning.sweep.scores import Scores
from referee.tuning.sweep.search import propose
from referee.tuning.sweep.spots import FAULT
from referee.tuning.sweep.tally import Tally, beyond_chance

_MOST_FOLDS = 5


@dataclass(frozen=True, slots=True)
class HeldOut:
    before: Tally
    after: Tally
    mended: int
    broken: int

    @property
    def outcome(self) -> Literal["better", "worse", "unclear"]:
        if beyond_chance(self.mended, self.broken):
            return "better"
        return "worse" if beyond_chance(self.broken, self.mended) else "unclear"


def hold_out(hearings: Sequence[Scores], budget: float) -> HeldOut | None:
    """None if there is nothing to leave out."""
    present, groups = hearings[0], set(hearings[0].groups)
    if len(groups) < 2:
        return None
    before, after, mended, broken = Tally(), Tally(), 0, 0
    for left_out in _folds(present):
        chosen, thresholds = propose([scores.of_groups(groups - left_out) for scores in hearings], budget)
        old, new = present.of_groups(left_out), hearings[chosen].of_groups(left_out)
        before, after = before + old.tally(old.heard_with), after + new.tally(thresholds)
        old_errors, new_errors = _places(old, old.heard_with), _places(new, thresholds)
        mended, broken = mended + len(old_errors - new_errors), broken + len(new_errors - old_errors)
    return HeldOut(before, after, mended, broken)


def _folds(scores: Scores) -> list[set[str]]:
    """Dealt like cards, those with most faults first, so that each share has some."""
    faults = dict.fromkeys(scores.groups, 0)
    for spot in scores.spots:
        faults[spot.take.group] += spot.due is not None
    ranked = sorted(faults, key=lambda group: -faults[group])
    count = min(_MOST_FOLDS, len(ranked))
    return [set(ranked[first::count]) for first in range(count)]


def _places(scores: Scores, thresholds: Thresholds) -> set[object]:
    """To the second, so that two hearings name an error alike."""
    errors = (spot for spot in scores.errors(thresholds) if spot.family == FAULT)
    return {(spot.take, spot.due, spot.start if spot.due else spot.start // RATE) for spot in errors}
