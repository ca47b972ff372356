"""Short recordings put together from the synthetic fixtures."""

import numpy as np

from referee.audio.files.reading import read_all
from referee.core.clock import to_floats
from referee.core.paths import bundled
from tests.support.audio import hiss

ANSWERS = bundled("fixtures/audio/answers")


def answer(name):
    """One synthetic answer, such as "ben-oui", as floats."""
    return to_floats(read_all(next(ANSWERS.glob(f"{name}.*.wav"))))


def in_a_room(clips, gap_s=1.0):
    """The clips one after another, with a gap before each and at the end, over a faint hiss."""
    gap = np.zeros_like(hiss(gap_s))
    audio = np.concatenate([part for clip in clips for part in (gap, clip)] + [gap])
    return audio + np.resize(hiss(10), len(audio))
