"""The real program, on a fixture's recorded percepts: `python -m tests.recorded.program FIXTURE ARGUMENTS`."""

import sys
from collections import deque

from referee.cli.main import main
from referee.session import background_listener
from referee.tuning.choice import choose
from tests.recorded.percepts import AUDIO, recorded
from tests.support.hums import HumSpec


class RecordedListener:
    """Gives each percept once the audio that decided it has been fed."""

    lag_s, trouble = 0.0, None

    def __init__(self, name):
        self._waiting, self._fed = deque(recorded(name)), 0

    def feed(self, chunk):
        self._fed = chunk.end

    def poll(self, wait_s=0):
        due = []
        while self._waiting and self._waiting[0].decided <= self._fed:
            due.append(self._waiting.popleft())
        return due

    def finish(self):
        self._fed = sys.maxsize

    def close(self): ...


if __name__ == "__main__":
    fixture = sys.argv.pop(1)
    sys.argv += ["--input", str(AUDIO / fixture)]
    choose.choose = lambda *_: HumSpec()
    background_listener.LocalListener = lambda *_: RecordedListener(fixture)
    main()
