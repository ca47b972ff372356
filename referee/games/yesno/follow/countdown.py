"""The time allowed for an answer."""

from collections.abc import Callable

from referee.core.clock import to_samples
from referee.core.events import Call
from referee.games.yesno.judge.findings import Waiting

_SOUND_THAT_COUNTS = to_samples(0.12)
_ECHO = to_samples(0.15)  # of the question's last word


class Countdown:
    def __init__(self, allowed_s: float) -> None:
        self._allowed = to_samples(allowed_s)
        self._waiting = Waiting(0, None)
        self._sound_until = -1
        self._ran_out_on: int | None = None

    def start(self, question: int, since: int | None) -> list[Waiting]:
        """Counts from `since`, or stops for None. Says so if that is news."""
        over = since is None or question == self._ran_out_on
        waiting = Waiting(question, None if since is None or over else since + self._allowed)
        changed = waiting.deadline != self._waiting.deadline
        self._waiting = waiting
        return [waiting] if changed else []

    def hear_sound(self, start: int, end: int) -> None:
        """Something that may have been an answer: a murmur, or a moment of deafness."""
        if end - start >= _SOUND_THAT_COUNTS:
            self._sound_until = max(self._sound_until, end)

    def run_out(self, until: int, decided: int, is_sure: Callable[[], bool]) -> Call | None:
        """The timeout, once hearing has passed the deadline. It rings only on real silence."""
        deadline = self._waiting.deadline
        if deadline is None or until < deadline:
            return None
        self._ran_out_on = self._waiting.question
        self._waiting = Waiting(self._waiting.question, None)
        since = deadline - self._allowed
        silent = is_sure() and self._sound_until <= since + _ECHO
        return Call("timeout", since, deadline, decided, 1.0 if silent else 0.4, "", doubtful=not silent)
