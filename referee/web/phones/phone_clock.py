"""When a phone's buzzer was really pressed, so that the faster hand wins and not the better Wi-Fi."""

from collections import deque
from typing import NamedTuple

MAX_CORRECTION_S = 0.35

_JITTER_S = 0.05
_KEPT = 12  # exchanges: few enough to follow a clock that jumped while its phone slept


class _Exchange(NamedTuple):
    round_trip_s: float
    offset_s: float  # ours minus the phone's


class PhoneClock:
    """Times are in seconds: `phone_time` on the phone's clock, the others on ours."""

    def __init__(self) -> None:
        self._exchanges: deque[_Exchange] = deque(maxlen=_KEPT)

    def observe(self, sent: float, phone_time: float, received: float) -> None:
        """Learn from a ping that the phone stamped and sent back."""
        self._exchanges.append(_Exchange(received - sent, (sent + received) / 2 - phone_time))

    def age(self, phone_time: float, received: float) -> float:
        """How long before it was received a press was made.

        The quickest exchange queued least, so it gives the truest offset. The phone's word is taken only as far as
        its link is known to be slow, and never beyond MAX_CORRECTION_S.
        """
        if not self._exchanges:
            return 0.0
        claimed = received - (phone_time + min(self._exchanges).offset_s)
        return max(0.0, min(claimed, max(self._exchanges).round_trip_s + _JITTER_S, MAX_CORRECTION_S))
