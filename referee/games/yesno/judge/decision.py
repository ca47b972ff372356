"""The thresholds, applied to scored candidates: for play and for tuning alike."""

from typing import Literal, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from referee.core.thresholds import Thresholds
from referee.games.yesno.judge.candidates import Candidate

_Floats: TypeAlias = NDArray[np.float64]

_ONCE_ACCUSED = 0.2  # of the usual threshold for a doubt


@overload
def rings(score: float, needed: float, voice: float, thresholds: Thresholds) -> bool: ...
@overload
def rings(score: _Floats, needed: _Floats, voice: _Floats, thresholds: Thresholds) -> NDArray[np.bool_]: ...
def rings(
    score: float | _Floats, needed: float | _Floats, voice: float | _Floats, thresholds: Thresholds
) -> bool | NDArray[np.bool_]:
    """`needed` is the threshold of the candidate's fault. Tuning asks this of thousands at once, in arrays."""
    return (score >= needed) & (voice >= thresholds.voice_confidence)


def decide(candidate: Candidate, thresholds: Thresholds) -> Literal["fault", "doubt"] | None:
    needed = thresholds.of(candidate.fault)
    if not candidate.ambiguous and candidate.score >= needed:
        return "fault" if rings(candidate.score, needed, candidate.voice, thresholds) else "doubt"
    # Two answers that are only somewhat alike are two answers, and no matter for doubt.
    return "doubt" if candidate.fault != "repeat" and candidate.score >= thresholds.doubt_confidence else None


def is_worth_a_replay(candidate: Candidate, thresholds: Thresholds) -> bool:
    """N24: when someone at the table heard a fault, a fainter trace of one is enough for a doubt."""
    return candidate.score >= _ONCE_ACCUSED * thresholds.doubt_confidence
