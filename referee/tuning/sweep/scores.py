"""The spots of many takes in arrays, so that a set of thresholds is tried in microseconds."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from referee.core.clock import RATE
from referee.core.thresholds import OF_FAULT, OF_SOUND, Thresholds
from referee.games.yesno.judge.decision import rings
from referee.tuning.labelled.takes import SOUNDS, Take
from referee.tuning.sweep.spots import FAULT, Spot
from referee.tuning.sweep.tally import Tally

_FAULTS = (*OF_FAULT, *OF_SOUND)


@dataclass(frozen=True, slots=True)
class Scored:
    take: Take
    samples: int  # how much of it is judged
    spots: tuple[Spot, ...]


class Scores:
    """`heard_with` holds the voice detector's settings, with which the takes were heard."""

    def __init__(self, takes: Sequence[Scored], heard_with: Thresholds) -> None:
        self.takes, self.heard_with = tuple(takes), heard_with
        self.spots = [spot for each in takes for spot in each.spots]
        candidates = [(index, candidate) for index, spot in enumerate(self.spots) for candidate in spot.candidates]
        self._owner = np.array([index for index, _ in candidates], int)
        self._fault = np.array([_FAULTS.index(candidate.fault) for _, candidate in candidates], int)
        self._score = np.array([candidate.score for _, candidate in candidates])
        self._voice = np.array([candidate.voice for _, candidate in candidates])
        self._due = np.array([spot.due is not None for spot in self.spots], bool)
        self._family = {name: np.array([spot.family == name for spot in self.spots], bool) for name in (FAULT, *SOUNDS)}
        self._hours = {
            name: sum(each.samples for each in takes if name in _families(each.take)) / RATE / 3600
            for name in self._family
        }

    @property
    def groups(self) -> list[str]:
        return sorted({each.take.group for each in self.takes})

    def of_groups(self, groups: Collection[str]) -> "Scores":
        return Scores([each for each in self.takes if each.take.group in groups], self.heard_with)

    def tally(self, thresholds: Thresholds, family: str = FAULT) -> Tally:
        errors, mine = self._errors(thresholds), self._family[family]
        due = mine & self._due
        return Tally(int(due.sum()), int((errors & due).sum()), int((errors & mine & ~due).sum()), self._hours[family])

    def errors(self, thresholds: Thresholds) -> list[Spot]:
        """The misses and the wrong rings. A kind of sound that has no label is not being tuned."""
        tuned = [mine for name, mine in self._family.items() if name == FAULT or (mine & self._due).any()]
        counted = np.any(tuned, axis=0)
        return [self.spots[index] for index in np.flatnonzero(self._errors(thresholds) & counted)]

    def _errors(self, thresholds: Thresholds) -> NDArray[np.bool_]:
        needed = np.array([thresholds.of(fault) for fault in _FAULTS])[self._fault]
        rung = np.zeros(len(self.spots), bool)
        rung[self._owner[rings(self._score, needed, self._voice, thresholds)]] = True
        return np.asarray(rung != self._due)


def _families(take: Take) -> tuple[str, ...]:
    return (FAULT, *take.sounds) if take.scene else take.sounds
