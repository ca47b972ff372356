"""Counts of misses and wrong rings, and how far so few can be trusted."""

import math
from dataclasses import dataclass

from referee.core.game import Json

_Z = 1.96  # every interval is for 95%
_TAIL = 0.025


@dataclass(frozen=True, slots=True)
class Tally:
    due: int = 0
    missed: int = 0
    wrong: int = 0
    hours: float = 0.0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.due + other.due, self.missed + other.missed, self.wrong + other.wrong, self.hours + other.hours
        )

    @property
    def missed_share(self) -> float:
        return self.missed / self.due if self.due else 0.0

    @property
    def missed_interval(self) -> tuple[float, float]:
        """Wilson's."""
        if not self.due:
            return 0.0, 1.0
        middle = self.missed + _Z**2 / 2
        reach = _Z * math.sqrt(self.missed * (1 - self.missed_share) + _Z**2 / 4)
        return max(0.0, (middle - reach) / (self.due + _Z**2)), min(1.0, (middle + reach) / (self.due + _Z**2))

    @property
    def wrong_an_hour(self) -> float:
        return self.wrong / self.hours if self.hours else 0.0

    @property
    def wrong_interval(self) -> tuple[float, float]:
        """Poisson's, an hour. It is wide even at no wrong ring: ten quiet minutes prove little."""
        low, high = _poisson_bound(self.wrong, -_Z), _poisson_bound(self.wrong + 1, _Z)
        return (low / self.hours, high / self.hours) if self.hours else (0.0, 0.0)

    def as_json(self) -> Json:
        return {
            "due": self.due,
            "missed": self.missed,
            "missed_share": round(self.missed_share, 4),
            "missed_interval": [round(bound, 4) for bound in self.missed_interval],
            "wrong": self.wrong,
            "wrong_an_hour": round(self.wrong_an_hour, 2),
            "wrong_interval": [round(bound, 2) for bound in self.wrong_interval],
        }


def hours_to_show(wrong_an_hour: float) -> float:
    """How much audio without one wrong ring shows that the rate is under this."""
    return -math.log(_TAIL) / wrong_an_hour if wrong_an_hour else math.inf


def beyond_chance(more: int, fewer: int) -> bool:
    """The sign test: whether `more` changes one way, against `fewer` the other, would be rare from a fair coin."""
    changes = more + fewer
    return bool(sum(math.comb(changes, count) for count in range(fewer + 1)) / 2**changes <= 2 * _TAIL)


def _poisson_bound(count: int, z: float) -> float:
    """Byar's approximation."""
    return max(0.0, count * (1 - 1 / (9 * count) + z / (3 * math.sqrt(count))) ** 3) if count else 0.0
