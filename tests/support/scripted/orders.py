"""Either game as a table runs it, with its orders and its recorder. Scripted words stand in for hearing."""

import numpy as np

from referee.audio.source import Block
from referee.core.clock import to_samples
from referee.core.events import Mark, Speech, Word
from referee.core.game import Action
from referee.core.thresholds import Thresholds
from referee.games.registry import GAMES
from referee.session.game_recorder import start_recorder
from referee.session.orders.taker import OrderTaker
from referee.session.running_game import RunningGame

WORD, TICK = to_samples(0.3), to_samples(0.1)


def speech(text, start=0, paused=True):
    """A comma, a full stop or a question mark is the ending of its word."""
    words = tuple(
        Word(bare := each.rstrip(",.?"), start + n * WORD, start + (n + 1) * WORD, 0.95, ending=each[len(bare) :])
        for n, each in enumerate(text.split())
    )
    return Speech(start, words[-1].end, words[-1].end, words, paused)


class SpokenTable:
    def __init__(self, game="yesno", keep=False, **setup):
        self.game = GAMES[game]
        first = self.game.start({"players": ["Ana", "Luc", "Zoé"], **setup}, 1)
        self.recorder = start_recorder(self.game, first, None, Thresholds(), keep)
        self.rings, self.beeps, self.clips = [], [], []
        self.running = RunningGame(
            self.game, [first], self.recorder, 0, Thresholds(), lambda: self.rings.append(1), lambda state: None
        )
        self.orders = OrderTaker(self.running, self.clips.append, self.beeps.append, live=True)
        self.orders.switch(True)
        self.wait(1)

    @property
    def state(self):
        return self.running.state

    @property
    def view(self):
        return self.game.view(self.state, "fr")

    @property
    def calls(self):
        return [(moment.call.fault, moment.status) for moment in self.game.moments(self.state)]

    @property
    def reply(self):
        return self.orders.reply and self.orders.reply.text.en

    def act(self, name, seat=None, **details):
        self.running.act(Action(name, self.running.position, seat, details))

    def say(self, *texts, then=2.5):
        for text in texts:
            said = speech(text, self.running.position)
            self._sound(said.end - said.start)
            self.orders.hear(said)
            self.wait(then)

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self._sound(TICK)
            self.orders.hear(Mark(self.running.position, self.running.position))

    def _sound(self, length):
        self.running.take(Block(0, np.full(length, 100, np.int16)))
