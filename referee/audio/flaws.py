"""Damage that cannot be undone, and that the user is told of: clipping, a noise gate, a dead microphone."""

from collections import deque
from dataclasses import dataclass
from typing import Literal

import numpy as np

from referee.core.clock import RATE, Samples, to_samples
from referee.core.text import Text

_WINDOW = to_samples(0.1)
_TOGETHER = to_samples(60)  # signs further apart than this do not add up
_SHOWN_FOR = to_samples(5)

_LOUD = 3000  # of 32768. The ceiling may be far under full scale, if the volume was turned down after it
_PILED_UP = 3.0  # samples in the top fifth of the range, against the fifth below: 2.3 for a pure tone, less for a voice
_AT_THE_CEILING = _WINDOW // 8
_HIGHEST_VOWEL_HZ = 1500  # a bell beside the microphone may clip, and no harm is done
_CLIPPED_WINDOWS = 3

_FLAT = 1  # rounding and dither
_AUDIBLE = 100
_CLOSES_WITHIN = to_samples(1)
_GAPS_OF_A_GATE = 2  # one gap may be someone muting and unmuting
_DEAD_AFTER = to_samples(12)  # longer than any silence in a card


@dataclass(frozen=True, slots=True)
class Flaw:
    kind: Literal["clipped", "gated", "muted"]
    text: Text


CLIPPED = Flaw(
    "clipped",
    Text(
        "Baissez le volume d'entrée ou l'amplification du micro, dans les réglages du son : le son sature, et "
        "l'arbitre peut manquer une faute.",
        "Lower the input volume or the microphone boost in the sound settings: the sound is clipped, and the "
        "referee may miss a fault.",
    ),
)
GATED = Flaw(
    "gated",
    Text(
        "Désactivez la réduction de bruit dans les réglages du son : elle coupe le son entre les mots, et l'arbitre "
        "peut manquer une voix faible, une sonnette ou un coup sur la table.",
        "Turn off noise suppression (the noise gate) in the sound settings: it cuts the sound between words, and the "
        "referee may miss a quiet voice, a bell or a knock.",
    ),
)
DEAD = Flaw(
    "muted",
    Text(
        "Vérifiez le micro, puis refaites l'enregistrement : il était coupé ou en panne, et n'a donné aucun son "
        "pendant tout ou partie du temps.",
        "Check the microphone, then record again: it was muted or dead, and gave no sound for all or part of the time.",
    ),
)
FLAWS: dict[str, Flaw] = {flaw.kind: flaw for flaw in (CLIPPED, GATED, DEAD)}


class FlawWatch:
    """Finds each flaw once, in audio whose offset has been removed."""

    def __init__(self) -> None:
        self._found: dict[Flaw, int] = {}  # each with where it was found
        self._held: Samples = np.zeros(0, np.int16)
        self._position = 0
        self._clipped: deque[int] = deque(maxlen=_CLIPPED_WINDOWS)
        self._gaps: deque[int] = deque(maxlen=_GAPS_OF_A_GATE)
        self._flat = self._longest_flat = 0
        self._last_sound = 0
        self._cut = False  # the last sound gave way to nothing at all

    @property
    def recent(self) -> Flaw | None:
        """What to show live. It soon goes, being no reason to stop playing."""
        return next((flaw for flaw, at in list(self._found.items()) if self._position < at + _SHOWN_FOR), None)

    @property
    def of_recording(self) -> list[Flaw]:
        """What to say once a recording has ended. Live, a dead microphone is the business of `MuteWatch`."""
        dead = self._longest_flat >= _DEAD_AFTER or self._longest_flat == self._position > 0
        return [*self._found, *([DEAD] if dead else [])]

    def feed(self, samples: Samples) -> None:
        samples = np.concatenate([self._held, samples])
        whole = len(samples) // _WINDOW * _WINDOW
        self._held = samples[whole:]
        for window in samples[:whole].reshape(-1, _WINDOW):
            self._position += _WINDOW
            self._look_at(window, max(int(window.max()), -int(window.min())))

    def _look_at(self, window: Samples, peak: int) -> None:
        self._flat = self._flat + _WINDOW if peak <= _FLAT else 0
        self._longest_flat = max(self._longest_flat, self._flat)
        if peak > _AUDIBLE:
            self._last_sound = self._position
            if self._cut:
                self._count(GATED, self._gaps)
            self._cut = False
        elif self._flat and self._last_sound and self._position - self._last_sound <= _CLOSES_WITHIN:
            self._cut = True
        if peak > _LOUD and CLIPPED not in self._found and _is_clipped(window, peak):
            self._count(CLIPPED, self._clipped)

    def _count(self, flaw: Flaw, signs: deque[int]) -> None:
        signs.append(self._position)
        if len(signs) == signs.maxlen and self._position - signs[0] <= _TOGETHER:
            self._found.setdefault(flaw, self._position)


def _is_clipped(window: Samples, peak: int) -> bool:
    heights = np.abs(window / peak)
    top = np.count_nonzero(heights > 0.8)
    below = np.count_nonzero(heights > 0.6) - top
    hertz = np.count_nonzero(np.diff(window > 0)) / 2 * RATE / len(window)
    return bool(top > _AT_THE_CEILING and top > below * _PILED_UP and hertz < _HIGHEST_VOWEL_HZ)
