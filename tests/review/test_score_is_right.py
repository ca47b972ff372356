"""Whatever is pressed, undone or disputed, the board, the review, the list and a resumed game agree with the rules."""

import random

import numpy as np
import pytest

from referee.audio.source import Block
from referee.core.clock import to_samples
from referee.core.errors import InputError
from referee.core.events import LostAudio, Mark, Speech, Word
from referee.core.game import Action
from referee.core.thresholds import Thresholds
from referee.journal.stored import list_games, rule_later
from referee.review.resuming import resume_game
from referee.review.review import open_review
from referee.session.game_recorder import start_recorder
from referee.session.running_game import RunningGame
from tests.support.scripted.yesno_game import GAME, NAMES
from tests.support.yesno_model import Model

TICK = to_samples(0.5)
STEPS = 60


class Evening:
    """A recorded game and its model. Each step is done to both, and runs until the table has nothing left to settle."""

    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        self.mode = chance.choice(["auto", "race"])
        track = "." + "".join(chance.choices(".DD", k=chance.randint(1, 3))) + "*"
        self.model = Model(chance.randint(2, 4), track)
        rules = {"track": track, "mode": self.mode, "faults_off": ["repeat"]}
        setup = {"players": NAMES[: self.model.players], "answers_only": True, "own_cards": True, "rules": rules}
        first = GAME.start(setup, seed)
        self._begin(GAME, [first], start_recorder(GAME, first, None, Thresholds()), 0)
        self.id = self.running.recorder.game_id

    def step(self):
        model = self.model
        steps = {self.pause: 1, self.restart: 0.5, self.undo: 2 * model.can_undo, self.add_fault: 2 * bool(model.cards)}
        if model.cards_of_faults:
            steps |= {self.overturn: 3, self.uphold: 2}
        if model.card:
            steps |= {self.say_oui: 4, self.survive: 3, self.ring_wrongly: 3, self.skip: 0.5, self.new_nod: 1}
        elif model.winner is None:
            steps |= {self.open: 12}
        step = self.chance.choices(list(steps), list(steps.values()))[0]
        step()
        self._wait(3.5)
        return step.__name__

    def open(self):
        self.model.open(self.running.position)
        self._act("open")
        with pytest.raises(InputError):
            self._act("open")

    def say_oui(self):
        card = self.model.card
        ringer = self.chance.choice([*card.may_ring, *card.may_ring, None])
        self._say("oui")
        if self.chance.random() < 0.3:
            self.pause()
        if ringer is not None:
            self._press("ring", ringer)
        if ringer is None and self.mode == "race" and card.may_ring:
            self.model.unrung_fault()
        else:
            self.model.fault(card, ringer)

    def survive(self):
        self._say("jamais")
        self._press("close")
        self._wait(2)
        if self.state.phase == "asking":  # after a pause or a restart
            self._act("decide", choice="yes")
        self.model.end_without_fault(survived=True)

    def skip(self):
        self._act("skip")
        self.model.end_without_fault(survived=False)

    def ring_wrongly(self):
        card = self.model.card
        seat = self.chance.randrange(self.model.players)
        had_the_right = seat in card.may_ring
        self._press("ring", seat)
        self._wait(1)
        if seat == card.answerer or seat in card.out or not card.may_ring:
            return
        self.model.mistake(seat)
        match self.chance.choice(["nod", "later nod", "missed", "nothing"]):
            case "nod" if had_the_right:
                self._act("nod")
                self.model.redeeming_nod(seat)
            case "missed":
                self.nod("missed")
            case protest:
                self._say("parfois")
                if protest != "nothing":
                    self.nod()

    def new_nod(self):
        """On an answer of its own, since after an undo the last one may still have a ring to redeem."""
        self._say("souvent")
        self.nod()

    def nod(self, key="nod"):
        self._act(key)
        self._say_who_rang()
        self._act(key)
        self.model.fault(self.model.card)

    def add_fault(self):
        card = self.chance.choice(self.model.cards)
        self._dispute("missed", fault="oui", position=card.opened_at + 1)
        self.model.fault(card)

    def overturn(self):
        fault = self.chance.choice([*self.model.standing, *range(len(self.model.cards_of_faults))])
        for _ in range(self.chance.randint(1, 2)):
            self._dispute("overturn", moment=fault)
        self.model.overturn(fault)

    def uphold(self):
        fault = self.chance.randrange(len(self.model.cards_of_faults))
        for _ in range(self.chance.randint(1, 2)):
            self._dispute("uphold", moment=fault)
        self.model.uphold(fault)

    def undo(self):
        self._act("undo")
        if self.state.phase == "asking":  # only the table's answer has been taken back so far
            self._act("undo")
        self.model.undo()

    def pause(self):
        before = self.state.board.squares
        self.running.paused = True
        self.running.hear(self.running.take(LostAudio(0, to_samples(0.2))), live=False)
        for key in ("open", "close", "nod", "missed", "ring", "skip", "undo"):
            with pytest.raises(InputError, match="paused"):
                self._act(key, 0)
        self.running.paused = False
        assert self.state.board.squares == before

    def restart(self, meanwhile=lambda: None):
        self.running.close()
        meanwhile()
        self._begin(*resume_game(None, game_id=self.id))

    def check_the_board(self):
        model, view = self.model, GAME.view(self.state, "fr")
        assert ([player["square"] for player in view["players"]], view["winner"]) == (model.squares, model.winner)
        assert view["phase"] == ("reading" if model.card else "between" if model.winner is None else "over")
        assert view["reader"] == model.reader
        if model.card:
            assert view["answerer"] == model.card.answerer
            assert [player["seat"] for player in view["players"] if player["may_ring"]] == sorted(model.card.may_ring)
        shown = {each.id for each in GAME.moments(self.state) if each.status in ("called", "upheld", "added")}
        assert shown == model.standing

    def check_what_is_stored(self):
        winners = [] if self.model.winner is None else [NAMES[self.model.winner]]
        for told in (open_review(self.id).as_json("fr"), list_games("fr")[0]):
            assert (told["scores"], told["winners"], told["finished"]) == (self.model.squares, winners, bool(winners))

    @property
    def state(self):
        return self.running.state

    def _begin(self, game, events, recorder, position):
        self.running = RunningGame(game, events, recorder, position, Thresholds(), lambda: False, lambda state: None)

    def _dispute(self, name, **details):
        if self.chance.random() < 0.15:
            self.restart(lambda: rule_later(self.id, name, details))
            assert self.state.phase not in ("race", "asking")
        else:
            self._act(name, **details)
            self._say_who_rang()
            self._wait(3)

    def _say_who_rang(self):
        if self.state.phase == "asking":
            self._act("decide", choice=self.state.board.card.may_ring[0])

    def _act(self, name, seat=None, **details):
        self.running.act(Action(name, self.running.position, seat, details))

    def _press(self, name, seat=None):
        for _ in range(self.chance.randint(1, 2)):
            self._act(name, seat)

    def _say(self, text):
        start = self.running.take(Block(0, np.zeros(TICK, np.int16))).start
        word = Word(text, start, start + TICK // 2, 0.95)
        self.running.hear(Speech(start, word.end, start + TICK, (word,)), live=False)
        self._wait(1)

    def _wait(self, seconds):
        for _ in range(to_samples(seconds) // TICK):
            end = self.running.take(Block(0, np.zeros(TICK, np.int16))).end
            self.running.hear(Mark(end, end), live=False)


@pytest.mark.parametrize("seed", range(12))
def test_the_board_the_review_the_list_and_a_resumed_game_agree_with_the_rules(seed):
    evening = Evening(seed)
    try:
        for _ in range(STEPS):
            print(evening.step(), evening.model.squares)  # shown on a failure
            evening.check_the_board()
        evening.restart(evening.check_what_is_stored)
        evening.check_the_board()
    finally:
        evening.running.close()
