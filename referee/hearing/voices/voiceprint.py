"""A word's voiceprint: what an early layer of Parakeet's encoder made of it, less what tells of the word or the room.

`python -m bench.games fit` makes the projection, and scales it so that one speaker's words scatter by 1.
"""

from functools import cache
from pathlib import Path

import numpy as np

from referee.core.clock import Floats

FILE = Path(__file__).with_suffix(".npy")  # the mean measures in the first row, then a row for each dimension


def voiceprint(measures: Floats) -> tuple[float, ...]:
    """Empty for the measures of an encoder of another width."""
    rows = _projection()
    return tuple((rows[1:] @ (measures - rows[0])).tolist()) if len(measures) == len(rows[0]) else ()


@cache
def _projection() -> Floats:
    return np.asarray(np.load(FILE), np.float32)
