"""Checks the way of proposing on speakers or games that it has not seen: each share is left out in turn."""

from collections.abc import Sequence
from functools import reduce
from operator import add

from referee.tuning.sweep.evidence import Comparison, compare
from referee.tuning.sweep.scores import Scores
from referee.tuning.sweep.search import propose

_MOST_FOLDS = 5


def hold_out(hearings: Sequence[Scores], budget: float) -> Comparison | None:
    """None if there is nothing to leave out."""
    present, groups = hearings[0], set(hearings[0].groups)
    if len(groups) < 2:
        return None

    def unseen(left_out: set[str]) -> Comparison:
        chosen, thresholds = propose([scores.of_groups(groups - left_out) for scores in hearings], budget)
        return compare(present.of_groups(left_out), hearings[chosen].of_groups(left_out), thresholds, budget)

    return reduce(add, map(unseen, _folds(present)))


def _folds(scores: Scores) -> list[set[str]]:
    """Dealt like cards, those with most faults first, so that each share has some."""
    faults = dict.fromkeys(scores.groups, 0)
    for spot in scores.spots:
        faults[spot.take.group] += spot.due is not None
    ranked = sorted(faults, key=lambda group: -faults[group])
    count = min(_MOST_FOLDS, len(ranked))
    return [set(ranked[first::count]) for first in range(count)]
