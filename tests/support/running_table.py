"""A real table, and a way to wait for what it shows."""

import contextlib
import threading

from referee.core.thresholds import Thresholds
from referee.session.game_recorder import start_recorder
from referee.session.table import Table
from tests.support.scripted.yesno_game import GAME


class WatchedTable(Table):
    def begin_game(self, keep=False, **setup):
        first = GAME.start({"players": ["Ana", "Luc"], **setup}, 1)
        self.recorder = start_recorder(GAME, first, None, Thresholds(), keep)
        self.begin(GAME, [first], self.recorder).result()

    @property
    def view(self):
        return self.snapshot.view("fr")

    def do(self, name, by=None, **details):
        self.act(name, by, details).result()

    def until(self, condition, timeout=120):
        """The first snapshot that meets the condition."""
        met, found = threading.Event(), []

        def observer(snapshot):
            if condition(snapshot):
                found.append(snapshot)
                met.set()

        stop = self.observe(observer)
        assert met.wait(timeout), self.snapshot.status
        stop()
        return found[0]

    def until_phase(self, phase):
        return self.until(lambda snapshot: snapshot.state.phase == phase)

    def let_pass(self, samples):
        position = self.snapshot.status.position + samples
        self.until(lambda snapshot: snapshot.status.position >= position)


@contextlib.contextmanager
def running(audio_setup, **setup):
    with WatchedTable(audio_setup) as table:
        table.begin_game(**setup)
        yield table
