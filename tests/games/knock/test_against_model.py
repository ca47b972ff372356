"""Seeded games with real cards, in which the referee is held to a plain model of the rules whatever the table does."""

import random
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field

import pytest

from referee.core.clock import to_samples
from referee.core.events import LostAudio
from referee.games.knock.names import SUIT_NAMES, card_name
from referee.games.knock.rules.cards import PACK, SUITS, Card
from referee.journal.stored import list_games
from referee.review.review import open_review
from tests.support.scripted.stored_games import RecordedKnock

ROUNDS, STEPS = 2, 130
WORTH = {"A": 1, "Q": 10, "K": 20, "J": 20, "8": 20, "2": 20}


@dataclass
class Model:
    """What happens at the table. It waits for no question, and shares no code with the referee."""

    players: int
    sheet: list = field(default_factory=list)  # a line a round: 0 for who went out, None for a hand not counted
    pile: list = field(default_factory=list)  # empty unless a round is being played
    sizes: list = field(default_factory=list)
    knocks: dict = field(default_factory=dict)  # by seat: due, made, forgotten or unsure
    turn: int = 0
    way: int = 1
    debt: int = 0
    suit: str | None = None  # None until a jack's is named
    drew: bool = False
    due_since: int = 0
    asked: tuple = ()  # the cards that the referee's open question offers
    forgot_in_queue: bool = False

    def turn_up(self, card):
        self.pile, self.suit, self.sizes, self.knocks = [card], card.suit, [7] * self.players, {}
        self.turn, self.way, self.debt, self.drew = len(self.sheet) % self.players, 1, 0, False

    def legal(self):
        top = self.pile[-1]
        if self.knocks.get(self.turn) in ("due", "forgotten"):
            return []
        if self.debt:
            return [card for card in PACK if card.rank == "2"]
        return [card for card in PACK if card.suit == self.suit or card.rank == top.rank]

    def someone_acts(self, deaf_until):
        if (seat := self.due) is not None:
            self.knocks[seat] = "forgotten" if deaf_until <= self.due_since else "unsure"
            self.forgot_in_queue |= bool(self.asked)

    def play(self, card, now):
        seat = self.turn
        self.pile.append(card)
        self.sizes[seat] -= 1
        self.suit = None if card.rank == "J" else card.suit
        self.way *= -1 if card.rank == "K" else 1
        self.debt += 2 * (card.rank == "2")
        self.advance(2 if card.rank == "8" else 1)
        if self.sizes[seat] == 1:
            self.knocks[seat], self.due_since = "due", now
        if self.sizes[seat] == 0:
            self.sizes[self.turn] += self.debt
            self.end_round(seat)

    def draw(self):
        penalty = self.knocks.pop(self.turn, None) == "forgotten" and not self.debt
        self.sizes[self.turn] += self.debt or 1
        self.debt, self.drew = 0, True
        if penalty:
            self.advance()

    def advance(self, seats=1):
        self.turn, self.drew = (self.turn + seats * self.way) % self.players, False

    def end_round(self, out):
        self.pile, self.knocks = [], {}
        self.sheet.append([0 if seat == out else None for seat in range(self.players)])

    @property
    def due(self):
        return next((seat for seat, knock in self.knocks.items() if knock == "due"), None)

    @property
    def phase(self):
        if self.pile or (self.sheet and None in self.sheet[-1]):
            return "playing" if self.pile else "counting"
        return "over" if len(self.sheet) == ROUNDS else "between"

    def shown(self):
        totals = [sum(line[seat] or 0 for line in self.sheet) for seat in range(self.players)]
        leaders = [seat for seat, total in enumerate(totals) if total == min(totals)]
        knocks = [self.knocks.get(seat) for seat in range(self.players)]
        play = self.pile and (self.sizes, knocks, self.debt, self.way > 0, self.suit and self.turn)
        return self.phase, self.sheet, totals, leaders, play


def shown(view):
    players = view["players"]
    sheet = [[cell["points"] for cell in line["cells"]] for line in view["sheet"]]
    sizes, knocks, totals = ([player[key] for player in players] for key in ("cards", "knock", "total"))
    play = (sizes, knocks, view["debt"], view["clockwise"], None if view["naming"] else view["turn"])
    leaders = [player["seat"] for player in players if player["rank"] == 1]
    return view["phase"], sheet, totals, leaders, play if view["phase"] == "playing" else []


class Evening:
    """Does each thing to the model and to the referee."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.model, self.past, self.deaf_until = Model(self.chance.randint(2, 4)), [], 0
        self.game = RecordedKnock(self.model.players, rounds=ROUNDS)
        self.game.knock()

    def odds(self):
        """Of each thing that has its place just now."""
        model = self.model
        playing, settled = model.phase == "playing", not model.asked
        # Deafness would turn a knock forgotten in the queue into a question, which the model does not foresee.
        may_deafen = not model.forgot_in_queue
        return {
            "move": 30 * (playing or (settled and model.phase == "between")),
            "knock": 25 * (model.due is not None),
            "stray_knock": 2 * (playing and model.due is None),
            "answer": 7 * (not settled),
            "shorten_hands": 30 * (settled and playing and min(model.sizes) > 3),
            "rule_on_knock": 4 * (settled and any(seat != model.due for seat in model.knocks)),
            "count": 15 * (settled and model.phase == "counting"),
            "correct_score": 2 * (settled and bool(model.sheet)),
            "undo": 4 * (bool(self.past) and not self.past[-1].forgot_in_queue),
            "pause": 1.5 * may_deafen,
            "resume": 1 * may_deafen,
        }

    def remember(self):
        self.past.append(deepcopy(self.model))

    def press(self, name, **details):
        self.game.act(name, after=3, **details)
        if self.chance.random() < 0.5:
            self.game.act(name, after=0.15, **details)

    def announce(self, card):
        model, luck = self.model, self.chance.random()
        if luck < 0.4 and not model.asked:
            self.press("play", card=card_name(card).fr)
        elif luck < 0.65 and not model.asked:
            self.game.say(card_name(card).fr, confidence=0.2)
            model.asked = self.game.state.board.held.waiting[0].cards
        else:
            self.game.say(card_name(card).fr)

    def move(self):
        model = self.model
        self.remember()
        if model.phase == "between":
            card = self.chance.choice([card for card in PACK if card.rank != "J"])
            self.announce(card)
            model.turn_up(card)
        elif model.suit is None:
            model.suit = self.chance.choice(SUITS)
            self.game.say(f"je demande {SUIT_NAMES[model.suit].fr}")
        elif model.drew:
            self.game.say("je passe")
            model.advance()
        else:
            self._play_or_draw([card for card in model.legal() if card not in (*model.pile, *model.asked)])

    def _play_or_draw(self, cards):
        model = self.model
        if cards and self.chance.random() < 0.85:
            card = self.chance.choice(cards)
            self.announce(card)
            model.someone_acts(self.deaf_until)
            model.play(card, self.game.now)
        else:
            self.game.say("je pioche") if model.asked else self.press("draw")
            model.someone_acts(self.deaf_until)
            model.draw()

    def knock(self):
        self.remember()
        self.model.knocks[self.model.due] = "made"
        self.game.knock() if self.chance.random() < 0.5 else self.press("knock")

    def stray_knock(self):
        if self.model.asked:
            self.remember()
        self.game.knock()

    def answer(self):
        self.remember()
        self.model.asked, self.model.forgot_in_queue = (), False
        self.game.act("decide", choice="0")

    def shorten_hands(self):
        model = self.model
        self.remember()
        model.sizes = [self.chance.randint(2, 3) for _ in model.sizes]
        self.game.act("adjust", sizes=list(model.sizes))

    def rule_on_knock(self):
        model = self.model
        seat = self.chance.choice([seat for seat in model.knocks if seat != model.due])
        made = model.knocks[seat] != "made"
        self.remember()
        model.knocks[seat] = "made" if made else "forgotten"
        entry = [each for each in self.game.view["log"] if (each["kind"], each["seat"]) == ("knocked", seat)][-1]
        self.game.act("correct", entry=entry["entry"], knock=made)

    def count(self):
        """By voice, and at times with a card more than was followed."""
        model = self.model
        seat = self.game.view["counter"]
        ranks = self.chance.choices(["A", "5", "8", "Q", "K"], k=model.sizes[seat] + self.chance.randint(0, 1) or 1)
        self.remember()
        model.sheet[-1][seat] = sum(WORTH.get(rank) or int(rank) for rank in ranks)
        self.game.say(" ".join(f"un {card_name(Card(rank)).fr}" for rank in ranks) + " c'est tout")
        self.game.wait(3)

    def correct_score(self):
        model = self.model
        index, points = self.chance.randrange(len(model.sheet)), self.chance.randint(1, 60)
        seat, other = self.chance.sample(range(model.players), 2)
        self.remember()
        line, details = model.sheet[index], {}
        if line[seat] == 0:
            line[other], details = 0, {"out": other}
        line[seat] = points
        self.game.act("score", round=index, seat=seat, points=points, **details)

    def undo(self):
        self.model = self.past.pop()
        self.game.act("undo")

    def pause(self):
        start = self.game.now
        self.deaf_until = self.game.now = start + to_samples(2)
        self.game.hear(LostAudio(start, self.deaf_until))

    def resume(self):
        before = self.game.view
        self.game.resume()
        self.deaf_until = self.game.now
        assert self.game.view == before


def play_evening(seed):
    evening, done = Evening(seed), []
    while len(done) < STEPS and not (evening.model.phase == "over" and done[-1] == "correct_score"):
        odds = evening.odds()
        done += evening.chance.choices(list(odds), list(odds.values()))
        getattr(evening, done[-1])()
        assert evening.model.asked or shown(evening.game.view) == evening.model.shown(), (seed, done)
    if evening.model.asked:
        evening.answer()
    evening.game.recorder.close()
    expected, listed = evening.model.shown(), list_games("fr")[0]
    assert shown(open_review(listed["id"]).as_json("fr")["view"]) == expected, seed
    assert (listed["id"], listed["finished"]) == (evening.game.recorder.game_id, evening.model.phase == "over")
    _, _, totals, leaders, _ = expected
    winners = [listed["players"][seat] for seat in leaders if listed["finished"]]
    assert (listed["scores"], listed["winners"]) == (totals, winners), seed
    return done


@pytest.mark.parametrize("seeds", [range(8), pytest.param(range(8, 30), marks=pytest.mark.slow)], ids=["few", "many"])
def test_the_board_a_resumed_game_the_review_and_the_list_agree_with_the_model(seeds, home):
    done = Counter(name for seed in seeds for name in play_evening(seed))
    assert len(done) == 11, done  # each thing was done
