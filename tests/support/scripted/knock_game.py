"""A game of KNOCK through its real umpire, with scripted words in place of a recogniser."""

from functools import reduce

from referee.core.clock import to_samples
from referee.core.events import Mark, Sound, Speech, Word
from referee.core.game import Action, Ring
from referee.core.thresholds import Thresholds
from referee.games.knock.game import Knock
from referee.games.knock.rules.events import Entered
from referee.games.knock.rules.moves import Adjusted, TurnedUp
from referee.games.knock.written import read_card, read_cards
from referee.languages.fr import FRENCH

GAME = Knock(FRENCH)
NAMES = ["Ana", "Luc", "Zoé", "Max", "Eva", "Tom", "Léa", "Noé", "Lou", "Sam"]
ANA, LUC, ZOE, MAX = range(4)
_WORD = to_samples(0.3)


def spoken(text, start=0, confidence=0.9):
    return tuple(
        Word(word, start + place * _WORD, start + (place + 1) * _WORD, confidence)
        for place, word in enumerate(text.split())
    )


class KnockGame:
    """With `top`, that card is turned up, after a test knock unless `tested` is False. `sizes` sets the hands."""

    def __init__(self, players=3, top=None, sizes=None, tested=True, seed=1, **setup):
        self.events, self.state, self.now = [], GAME.initial(), 0
        self.umpire = GAME.umpire(Thresholds())
        self.commit([GAME.start({"players": NAMES[:players], **setup}, seed)])
        self.wait(1)
        if top and tested:
            self.knock()
        if top:
            self.play(top)
        if sizes:
            self.act("adjust", sizes=sizes)

    @classmethod
    def dealt(cls, top, *hands, stock="", **setup):
        """The referee has dealt these very cards."""
        game = cls(len(hands), mode="phones", **setup)
        held = tuple(read_cards(hand, FRENCH.card_words) for hand in hands)
        game.commit(
            [
                Entered(
                    0,
                    0,
                    (
                        TurnedUp(
                            game.now, read_card(top, FRENCH.card_words), held, read_cards(stock, FRENCH.card_words)
                        ),
                    ),
                )
            ]
        )
        game.commit([Entered(0, 1, (Adjusted(game.now, 0, 1, 0, tuple(map(len, held))),))])
        return game

    @property
    def position(self):
        return self.state.position

    @property
    def view(self):
        return GAME.view(self.state, "fr")

    @property
    def sizes(self):
        return list(self.position.sizes)

    @property
    def log(self):
        return [entry["text"] for entry in self.view["log"]]

    @property
    def rings(self):
        return sum(Ring() in GAME.effects(event) for event in self.events)

    @property
    def moments(self):
        return [(moment.call.fault, moment.who, moment.status) for moment in GAME.moments(self.state)]

    def commit(self, events, cause=None):
        self.events += events
        self.state = reduce(GAME.apply, events, self.state)

    def hear(self, percept):
        self.commit(self.umpire.hear(self.state, percept), percept)

    def act(self, name, by=None, after=0.5, **details):
        self.now += to_samples(after)
        action = Action(name, self.now, by, details)
        self.commit(self.umpire.act(self.state, action), action)

    def wait(self, seconds):
        self.now += to_samples(seconds)
        self.hear(Mark(self.now, self.now))

    def play(self, *cards):
        for card in cards:
            self.wait(3)
            self.act("play", card=card)

    def say(self, *texts, confidence=0.9, after=3):
        for text in texts:
            self.wait(after)
            words = spoken(text, self.now, confidence)
            self.now = words[-1].end
            self.hear(Speech(words[0].start, self.now, self.now, words))

    def knock(self, after=0.3):
        self.wait(after)
        self.hear(Sound("knock", self.now, self.now + _WORD, 0.9))
        self.wait(0.3)
