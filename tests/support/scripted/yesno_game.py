"""A game of Ni oui ni non through its real umpire and judges, with scripted words in place of a recogniser."""

from dataclasses import replace
from functools import reduce

from referee.core.clock import to_samples
from referee.core.events import LostAudio, Mark, Sound, Speech, Word
from referee.core.game import Action, Ring
from referee.core.thresholds import Thresholds
from referee.games.yesno.game import YesNo
from referee.languages.fr import FRENCH

GAME = YesNo(FRENCH)
NAMES = ["Ana", "Luc", "Zoé", "Max", "Eva", "Tom"]
ANA, LUC, ZOE, MAX = range(4)
HARMLESS = ["bien sûr", "jamais", "parfois", "tous les jours", "avec plaisir"]
WORD = to_samples(0.25)
DOUBTFUL = (Thresholds().doubt_confidence + Thresholds().oui_confidence) / 2
TICK = to_samples(0.1)


class ScriptedGame:
    """By default a key opens and closes each card. `squares` are given as head starts."""

    def __init__(self, players=3, squares=None, setup=None, seed=1, **rules):
        if isinstance(players, int):
            players = [{"name": NAMES[seat], "head_start": squares[seat] if squares else 0} for seat in range(players)]
        self.events = [GAME.start({"players": players, "answers_only": True, "rules": rules, **(setup or {})}, seed)]
        self.state = self.replayed()
        self.umpire = GAME.umpire(Thresholds())
        self.now = 0

    @property
    def squares(self):
        return list(self.state.board.squares)

    @property
    def view(self):
        return GAME.view(self.state, "fr")

    @property
    def phase(self):
        return self.state.phase

    @property
    def rings(self):
        return sum(Ring() in GAME.effects(event) for event in self.events)

    @property
    def statuses(self):
        return [moment.status for moment in GAME.moments(self.state)]

    @property
    def may_ring(self):
        return [player["seat"] for player in self.view["players"] if player["may_ring"]]

    def replayed(self):
        return reduce(GAME.apply, self.events, GAME.initial())

    def hear(self, percept):
        self._commit(self.umpire.hear(self.state, percept))

    def act(self, name, by=None, ago=0.0, **details):
        self._commit(self.umpire.act(self.state, Action(name, self.now - to_samples(ago), by, details)))

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.now += TICK
            self.hear(Mark(self.now, self.now))

    def speak(self, text, confidence=0.95):
        """The words are spoken, and hearing has yet to report them."""
        start = self.now
        spelt = FRENCH.spelling.words(text)
        words = tuple(Word(each, start + n * WORD, start + (n + 1) * WORD, confidence) for n, each in enumerate(spelt))
        if text.endswith("?"):
            words = (*words[:-1], replace(words[-1], ending="?"))
        self.now += len(words) * WORD
        return Speech(start, self.now, self.now + 2 * TICK, words)

    def say(self, text, confidence=0.95, then=0.6):
        self.hear(self.speak(text, confidence))
        self.wait(then)

    def say_doubtfully(self, text):
        self.say(text, confidence=DOUBTFUL)

    def ring(self, seat, ago=0.0):
        self.act("ring", seat, ago)
        self.wait(0.6)

    def bell(self, then=0.6):
        self.hear(Sound("bell", self.now, self.now + TICK, 1.0))
        self.wait(then)

    def lose_audio(self, seconds):
        start, self.now = self.now, self.now + to_samples(seconds)
        self.hear(LostAudio(start, self.now))
        self.hear(Mark(self.now, self.now))

    def open(self):
        self.act("open")
        self.wait(1.5)

    def close(self):
        self.act("close")
        self.wait(4)

    def card_with_fault(self, word="oui"):
        self.open()
        self.say(word, then=3)

    def card_survived(self):
        self.open()
        self.say("bien sûr")
        self.close()

    def _commit(self, events):
        self.events += events
        self.state = reduce(GAME.apply, events, self.state)
