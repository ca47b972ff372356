"""Finds the likely readings of a stretch of speech, with the chance of each over all the ways of timing it."""

from dataclasses import dataclass

import numpy as np

from referee.core.clock import Floats
from referee.hearing.engines.parakeet.network import Network

Pieces = tuple[int, ...]

_BEAM = 10
_FAINTEST = 0.002  # of the likeliest reading
_FAINTEST_SKIP = 0.02
_MOST_PIECES_A_ROW = 4
_MOST_CHOICES = 8


@dataclass(slots=True)
class Reading:
    chance: float
    rows: tuple[int, ...]  # where each piece was heard, in the likeliest timing
    end: int  # the row after the last piece
    likeliest: float  # the chance of that timing


class Search:
    """`weights` multiplies the chance of each piece, and `opening` that of a reading's first one."""

    def __init__(self, network: Network, weights: Floats, opening: float) -> None:
        self._network, self._weights, self._opening = network, weights, opening
        prediction, state = network.predict([network.blank], network.no_state[None])
        self._start = (prediction[0], state[0])

    def readings(self, rows: Floats) -> dict[Pieces, Reading]:
        """Their chances add up to 1."""
        waiting: list[dict[Pieces, Reading]] = [{} for _ in range(len(rows) + 1)]
        waiting[0][()] = Reading(1.0, (), 0, 1.0)
        known: dict[Pieces, tuple[Floats, Floats]] = {(): self._start}
        for row in range(len(rows)):
            for _ in range(_MOST_PIECES_A_ROW):
                best = max(reading.chance for later in waiting[row : row + 5] for reading in later.values())
                ranked = sorted(waiting[row].items(), key=lambda item: -item[1].chance)[:_BEAM]
                live = {pieces: reading for pieces, reading in ranked if reading.chance >= best * _FAINTEST}
                waiting[row] = {}
                if not live:
                    break
                self._predict(list(live), known)
                chances, skips = self._network.join(rows[row] + np.stack([known[pieces][0] for pieces in live]))
                for (pieces, reading), chance, skip in zip(live.items(), chances, skips, strict=True):
                    self._extend(pieces, reading, chance * self._weights, skip, row, best * _FAINTEST, waiting)
        total = sum(reading.chance for reading in waiting[-1].values())
        for reading in waiting[-1].values():
            reading.chance /= total
        return waiting[-1]

    def _predict(self, readings: list[Pieces], known: dict[Pieces, tuple[Floats, Floats]]) -> None:
        if new := [pieces for pieces in readings if pieces not in known]:
            states = np.stack([known[pieces[:-1]][1] for pieces in new])
            predicted = self._network.predict([pieces[-1] for pieces in new], states)
            known.update(zip(new, zip(*predicted, strict=True), strict=True))

    def _extend(
        self,
        pieces: Pieces,
        reading: Reading,
        chances: Floats,
        skips: Floats,
        row: int,
        faintest: float,
        waiting: list[dict[Pieces, Reading]],
    ) -> None:
        blank = self._network.blank
        if not pieces:
            chances[:blank] *= self._opening
        choices = np.flatnonzero(chances[:blank] * reading.chance >= faintest)
        choices = choices[np.argsort(-chances[choices])[:_MOST_CHOICES]]
        for piece in (*choices.tolist(), blank):
            for skip, skip_chance in enumerate(skips.tolist()):
                if skip_chance < _FAINTEST_SKIP:
                    continue
                chance = reading.chance * float(chances[piece]) * skip_chance
                if piece == blank:
                    key, rows, end, skip = pieces, reading.rows, reading.end, max(skip, 1)
                else:
                    key, rows, end = (*pieces, piece), (*reading.rows, row), row + max(skip, 1)
                same = waiting[min(row + skip, len(waiting) - 1)].setdefault(key, Reading(0.0, rows, end, 0.0))
                same.chance += chance
                if chance > same.likeliest:
                    same.rows, same.end, same.likeliest = rows, end, chance
