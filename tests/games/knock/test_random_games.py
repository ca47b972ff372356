"""Seeded games, played at random through the umpire."""

import contextlib
import json
import random
from collections import Counter
from dataclasses import replace
from functools import reduce

import pytest

from referee.core.errors import InputError
from referee.core.game import Action
from referee.core.thresholds import Thresholds
from referee.games.knock.names import card_name
from referee.games.knock.rules.cards import ALL_CARDS, PACK, SUITS, points
from referee.games.knock.rules.legality import playable
from referee.journal.codec import Decoder, encode
from tests.support.scripted.knock_game import GAME, KnockGame

LONGEST_ROUND = 3000
EVERY_CARD = Counter(ALL_CARDS)
WRITTEN = {card: card.rank + dict(zip(SUITS, "♠♥♦♣", strict=True))[card.suit] for card in PACK}


def take_a_turn(game, chance):
    position = game.position
    cards = playable(position, game.state.setup.wild_jack)
    if position.naming is not None:
        game.act("suit", position.naming, suit=chance.choice(SUITS))
    elif position.last_but_one and chance.random() < 0.7:
        game.act("knock", position.last_but_one.seat)
    elif position.last_but_one and position.last_but_one.seat == position.turn:
        game.act("draw", position.turn)  # too late to knock
    elif cards and (not (position.debt or position.drew) or chance.random() < 0.8):
        game.act("play", position.turn, card=WRITTEN[chance.choice(cards)])
    else:
        game.act("pass" if position.drew else "draw", position.turn)


def dealt_game(seed):
    chance = random.Random(seed)
    rounds = 3 if seed % 50 == 0 else 1
    return KnockGame(chance.randint(2, 10), mode="phones", rounds=rounds, wild_jack=seed % 3 == 0, seed=seed), chance


@pytest.mark.parametrize("games", [100, pytest.param(1000, marks=pytest.mark.slow)])
def test_in_random_games_no_card_is_lost_and_every_round_ends(games):
    seen = Counter()
    for seed in range(games):
        game, chance = dealt_game(seed)
        while game.state.phase == "between":
            game.act("deal")
            for _ in range(LONGEST_ROUND):
                take_a_turn(game, chance)
                position = game.position
                assert tuple(map(len, position.hands)) == position.sizes, seed
                assert len(position.stock) + len(position.pile) + sum(position.sizes) == 104, seed
                if position.out is not None:
                    break
            assert position.out is not None, seed
            assert Counter(sum(position.hands, position.pile + position.stock)) == EVERY_CARD, seed
            assert [game.state.round.score(seat) for seat in range(len(position.hands))] == [
                *map(points, position.hands)
            ]
            seen.update(getattr(move, "kind", type(move).__name__) for move in game.state.round.moves)
        assert game.state.phase == "over"
    assert min(seen[kind] for kind in ("Refilled", "penalty", "debt", "Named")) > games / 50


def reshuffled(state, kept, chance):
    """The same game, in which every card that `kept` cannot see is another."""
    position = state.position
    hidden = [*position.stock, *(card for seat, hand in enumerate(position.hands) if seat != kept for card in hand)]
    chance.shuffle(hidden)
    hands = tuple(
        hand if seat == kept else tuple(hidden.pop() for _ in hand) for seat, hand in enumerate(position.hands)
    )
    moves = (replace(state.round.moves[0], hands=(), stock=()), *state.round.moves[1:])
    other = replace(state.round, moves=moves, position=replace(position, hands=hands, stock=tuple(hidden)))
    return replace(state, seed=state.seed + 1, board=replace(state.board, rounds=(*state.board.rounds[:-1], other)))


def outcome(state, action):
    try:
        GAME.umpire(Thresholds()).act(state, action)
    except InputError as error:
        return error.text
    return None


@pytest.mark.parametrize("seed", range(4))
def test_no_view_and_no_refusal_depends_on_cards_that_are_hidden(seed):
    game, chance = dealt_game(seed)
    game.act("deal")
    while game.state.phase == "playing":
        for seat in {None, game.position.turn, chance.randrange(len(game.sizes))}:
            other = reshuffled(game.state, seat, chance)
            assert GAME.view(other, "fr", seat) == GAME.view(game.state, "fr", seat)
            for name in (*GAME.seat_actions, "correct", "allow"):
                action = Action(name, game.now, seat, {"card": WRITTEN[chance.choice(PACK)], "entry": 0, "suit": "♠"})
                assert outcome(other, action) == outcome(game.state, action)
        take_a_turn(game, chance)


def test_a_phone_sees_its_own_hand():
    game, _ = dealt_game(1)
    game.act("deal")
    shown = [card["name"] for card in GAME.view(game.state, "fr", 1)["hand"]]
    assert sorted(shown) == sorted(card_name(card).fr for card in game.position.hands[1])
    assert game.view["hand"] is None


ACTIONS = [
    *["play"] * 8,
    *("draw", "pass", "suit", "knock", "deal", "count", "count", "counter", "decide", "decide", "decide", "allow"),
    *("correct", "correct", "adjust", "score", "uphold", "overturn", "missed", "undo", "nonsense"),
]
TALK = ["je pioche", "je passe", "trèfle", "oui", "non", "luc", "roi", "c'est tout"]


def wild_details(game, chance):
    entries = len(game.state.round.moves) if game.state.board.rounds else 1
    details = {
        "card": WRITTEN[chance.choice(PACK)],
        "entry": chance.randrange(entries),
        "seat": chance.randrange(3),
        "choice": chance.choice(["0", "1", "2", "none", "yes", "no", "clubs"]),
    }
    rare = {
        **{"cards": "roi 3", "suit": "♥", "done": True, "knock": chance.random() < 0.5, "points": 7, "round": 0},
        **{"remove": True, "insert": True, "draw": True, "afresh": True, "turn": chance.randrange(3), "debt": 2},
        **{"sizes": [chance.randint(1, 2) for _ in range(3)], "position": chance.randrange(game.now)},
        **{"fault": chance.choice(["knock", "no_knock", "illegal"]), "moment": chance.randrange(9)},
    }
    details |= {key: value for key, value in rare.items() if chance.random() < 0.3}
    if chance.random() < 0.2:
        details[chance.choice(sorted(details))] = chance.choice([None, -1, 10**30, 1.5, "x", [], {"a": 1}, True])
    return details


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["cards", "sheet", "phones"])
def test_whatever_is_pressed_or_said_the_game_stays_whole_and_can_be_stored(mode):
    decoder = Decoder(GAME.event_types)
    for seed in range(40 if mode == "cards" else 8):
        chance, game = random.Random(seed), KnockGame(mode=mode, seed=seed)
        for _ in range(200):
            luck = chance.random()
            if luck < 0.25:
                text = chance.choice([card_name(chance.choice(PACK)).fr, chance.choice(TALK)])
                game.say(text, confidence=chance.choice([0.2, 0.9, 0.9]))
            elif luck < 0.3:
                game.knock()
            elif luck < 0.7 and mode == "phones" and game.state.phase == "playing":
                take_a_turn(game, chance)
            else:
                name = "out" if luck > 0.99 else chance.choice(ACTIONS)
                with contextlib.suppress(InputError):
                    game.act(name, chance.choice([None, None, None, 0, 1, 2, 7]), **wild_details(game, chance))
            view = GAME.view(game.state, "en", chance.choice([None, 0]))
            assert view["phase"] != "playing" or min(game.sizes) > 0, seed
            assert not view["waiting"] or view["ask"], seed
            for name in {"draw", "pass", "suit", "knock", "deal", "allow", "adjust", "undo"} & {*view["actions"]}:
                assert outcome(game.state, Action(name, game.now, view["seat"], {"suit": "♠"})) is None, (seed, name)
        stored = [decoder.decode(json.loads(json.dumps(encode(event)))) for event in game.events]
        assert reduce(GAME.apply, stored, GAME.initial()) == game.state
