"""Follows one line's echo in the microphone's audio.

The speaker's stream is empty between sounds, so each line comes back with a delay of its own. On a busy computer the
delay may also jump in the middle of a line.
"""

import numpy as np

from referee.audio.echo import measures
from referee.core.clock import Samples, to_samples

WINDOW = to_samples(0.3)  # of the microphone's audio, which is looked for in the line
DELAYS = (to_samples(-0.1), to_samples(0.9))  # the least and the most; a Bluetooth speaker has about 0.5 s

_STEP = to_samples(0.1)
_SAME_PLACE = to_samples(0.001)
_STILL_THERE = 0.5  # of the best fit: a wall may be as loud as the direct sound
_TAPER = np.minimum(1, 8 * np.hanning(WINDOW))


class EchoTracker:
    """It gives up if there is no echo after `longest_delay`."""

    def __init__(self, sound: Samples, played_at: int, longest_delay: int) -> None:
        self.sound, self.played_at = sound, played_at
        self.echo_at: int | None = None
        self.jumped_at: int | None = None  # from here on, the canceller was out of step
        self.next_look = played_at + WINDOW
        self._gives_up_at = played_at + longest_delay + WINDOW + _STEP

    @property
    def is_done(self) -> bool:
        if self.echo_at is None:
            return self.next_look > self._gives_up_at
        return self.next_look > self.echo_at + len(self.sound) + _STEP

    @property
    def settled_until(self) -> int:
        """Later audio may yet turn out to hold an echo where none was expected."""
        return self.played_at + DELAYS[0] if self.echo_at is None else self.next_look - WINDOW - _STEP

    def look(self, heard: Samples) -> None:
        """At the window that ends at `next_look`."""
        start, latest = self.next_look - WINDOW, self.played_at + DELAYS[1]
        line = measures.part(self.sound, len(self.sound), start - latest, start - self.played_at - DELAYS[0] + WINDOW)
        fits = measures.fits((heard * _TAPER).astype(np.int16), line)  # the first is for an echo that began at `latest`
        self.next_look += _STEP
        if not measures.has_a_peak(fits):
            return
        echo_at = latest - int(fits.argmax())
        if self.echo_at is None:
            is_long_enough = start + WINDOW - echo_at >= min(WINDOW - _STEP, len(self.sound))
            self.echo_at = echo_at if is_long_enough else None
            return
        was = latest - self.echo_at
        if fits[max(0, was - _SAME_PLACE) : was + _SAME_PLACE].max() < _STILL_THERE * fits.max():
            self.echo_at, self.jumped_at = echo_at, self.jumped_at or start - _STEP
