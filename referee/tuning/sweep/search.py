"""Chooses thresholds for a budget of wrong rings. It stays where it starts unless the data gives a reason to move."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from referee.core.thresholds import OF_FAULT, OF_SOUND, Thresholds
from referee.tuning.settings import LENIENT, STRICT, VOICE, WORDS, stricter
from referee.tuning.sweep.scores import Scores
from referee.tuning.sweep.spots import FAULT
from referee.tuning.sweep.tally import Tally

FEWEST_FAULTS = 20
FEWEST_HOURS = 2 / 60

_STEP = 0.125  # in log-odds
_REACH = 40  # steps each way
_MARGIN = 4  # steps kept clear of the last example, since the next one will differ a little
_LEAST_GAIN = 2  # one example is not worth a setting of its own
_WRONG_RING_COST = 3  # in misses, when the budget cannot be met

_Rank: TypeAlias = tuple[bool, float]  # over budget, then the cost


@dataclass(frozen=True, slots=True)
class Point:
    thresholds: Thresholds
    tally: Tally


def within_budget(tally: Tally, budget: float) -> bool:
    """A referee who hardly ever rings meets any budget, so it must catch half of the faults too."""
    return tally.wrong <= budget * tally.hours and tally.missed_share <= 0.5


def improves(before: Tally, after: Tally, budget: float) -> bool:
    """Meeting the budget is not enough by itself: deafness meets it too."""
    return _cost(after) < _cost(before) or (after.missed < before.missed and within_budget(after, budget))


def is_scant(tally: Tally) -> bool:
    return tally.due < FEWEST_FAULTS or tally.hours < FEWEST_HOURS


def propose(hearings: Sequence[Scores], budget: float) -> tuple[int, Thresholds]:
    """The best of several hearings of the same takes, and its thresholds. The first is the present one."""
    proposals = [_propose(scores, budget) for scores in hearings]
    ranks = [_rank(scores.tally(each), budget) for scores, each in zip(hearings, proposals, strict=True)]
    best = ranks.index(min(ranks))
    chosen = best if _gains(ranks[0], ranks[best], _LEAST_GAIN) else 0
    return chosen, proposals[chosen]


def curve(scores: Scores, through: Thresholds) -> list[Point]:
    """From strict to lenient, the three words moved together. Each pair of counts comes once."""
    points: dict[Tally, Point] = {}
    for steps in sorted(range(-_REACH, _REACH + 1), key=abs):
        thresholds = stricter(through, WORDS, steps * _STEP)
        tally = scores.tally(thresholds)
        points.setdefault(tally, Point(thresholds, tally))
    return sorted(points.values(), key=lambda point: (point.tally.wrong, -point.tally.missed))


def _propose(scores: Scores, budget: float) -> Thresholds:
    def rank_of(family: str) -> Callable[[Thresholds], _Rank]:
        return lambda thresholds: _rank(scores.tally(thresholds, family), budget)

    rank, wary = rank_of(FAULT), is_scant(scores.tally(scores.heard_with))
    plain = _moved(scores.heard_with, WORDS, rank, wary)
    # Again, after mending what the word thresholds should not pay for: a wrong speaker, or a wrong repeat.
    mended = scores.heard_with
    for name in (VOICE, OF_FAULT["repeat"]):
        mended = _moved(mended, (name,), lambda each: (False, _cost(scores.tally(each))), wary)
    mended = _moved(mended, WORDS, rank, wary)
    thresholds = mended if _gains(rank(plain), rank(mended), 1) else plain
    for name in (*WORDS, OF_FAULT["repeat"], VOICE):
        thresholds = _moved(thresholds, (name,), rank, wary, _LEAST_GAIN)
    for kind, name in OF_SOUND.items():
        if (tally := scores.tally(thresholds, kind)).due:
            thresholds = _moved(thresholds, (name,), rank_of(kind), is_scant(tally))
    return thresholds


def _moved(
    start: Thresholds,
    names: tuple[str, ...],
    rank: Callable[[Thresholds], _Rank],
    wary: bool,
    gain: float = 0.001,
) -> Thresholds:
    """`wary` is for too little audio, which cannot show what a setting beyond `lenient` or `strict` would cost."""

    def is_allowed(step: int, thresholds: Thresholds) -> bool:
        limit = STRICT if step > 0 else LENIENT
        return not wary or all(step * (getattr(limit, name) - getattr(thresholds, name)) >= 0 for name in names)

    tried = {step: stricter(start, names, step * _STEP) for step in range(-_REACH, _REACH + 1)}
    ranks = {step: rank(each) for step, each in tried.items() if is_allowed(step, each)}
    best = min(ranks.values())
    if not _gains(ranks[0], best, gain):
        return start
    nearest = min((step for step in ranks if ranks[step] == best), key=abs)
    away, length = (1 if nearest > 0 else -1), 0
    while ranks.get(nearest + away * (length + 1)) == best:
        length += 1
    return stricter(start, names, (nearest + away * min(length / 2, _MARGIN)) * _STEP)


def _rank(tally: Tally, budget: float) -> _Rank:
    if within_budget(tally, budget):
        return False, tally.missed + tally.wrong / 100
    return True, _cost(tally)


def _cost(tally: Tally) -> float:
    return tally.missed + _WRONG_RING_COST * tally.wrong


def _gains(before: _Rank, after: _Rank, gain: float) -> bool:
    return after[0] < before[0] or (after[0] == before[0] and after[1] <= before[1] - gain)
