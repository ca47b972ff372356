"""How hard the referee pushes when it reads."""

from dataclasses import dataclass

from referee.games.yesno.rules.house_rules import PACES
from referee.games.yesno.rules.state import State


@dataclass(frozen=True, slots=True)
class Pace:
    speed: float  # of the voice
    gap_s: float  # the silence after an answer that brings the next question
    jabs: float  # the share of answers that get one
    rest_s: float  # between two cards


# Those that `PACES` names, then those that only a lone player reaches.
_STEPS = (
    Pace(0.9, 1.2, 0.1, 3.0),
    Pace(1.0, 0.6, 0.2, 2.0),
    Pace(1.1, 0.2, 0.3, 1.2),
    Pace(1.2, 0.2, 0.4, 1.2),
    Pace(1.3, 0.2, 0.5, 1.2),
)


def pace_of(state: State, cards_later: int = 0) -> Pace:
    """N32: alone, each card survived is one step quicker."""
    survived = sum(ruled.kind == "survived" for ruled in state.board.standing) + cards_later
    step = PACES.index(state.setup.rules.pace) + survived * state.setup.is_solo
    return _STEPS[max(0, min(step, len(_STEPS) - 1))]
