"""Whatever is said and pressed, in whatever order, the game stays sound."""

import contextlib
import json
import random
from itertools import accumulate, pairwise

import pytest

from referee.cli.terminal.yesno_screen import YesNoScreen
from referee.core.errors import InputError
from referee.core.events import Spoken
from referee.core.game import Action
from referee.core.thresholds import Thresholds
from referee.games.yesno.rules.events import Ruled
from tests.support.scripted.yesno_game import DOUBTFUL, GAME, HARMLESS, ScriptedGame


def random_game(chance):
    return ScriptedGame(
        chance.randint(2, 6),
        setup={"answers_only": chance.random() < 0.7, "own_cards": chance.random() < 0.2, "decks": ["child"]},
        seed=chance.randrange(100),
        track="".join(chance.choices(".D", k=chance.randint(1, 7))) + "*",
        mode=chance.choice(["auto", "race"]),
        travel=chance.random() < 0.2,
        misreading=chance.choice(["flag", "void", "off"]),
    )


def random_step(game, chance):
    view = game.view
    seat = chance.randrange(len(view["players"]))
    moment = chance.randrange(len(game.statuses) + 1)
    choices = [choice["id"] for choice in view["ask"]["choices"]] if view["ask"] else ["yes"]
    steps = [
        (6, lambda: game.act("open")),
        (3, lambda: game.act("close")),
        (5, lambda: game.say(chance.choice(["oui", "non", *HARMLESS]), chance.choice([0.95, 0.95, DOUBTFUL]))),
        (2, lambda: game.say((view["card"] or {}).get("text") or "est-ce que tu viens")),
        (5, lambda: game.wait(chance.choice([0.2, 1, 3]))),
        (4, lambda: game.act("ring", seat, ago=chance.random() / 3)),
        (2, game.bell),
        (4, lambda: game.act("decide", choice=chance.choice(choices))),
        (1, lambda: game.lose_audio(1)),
        (2, lambda: game.act(chance.choice(["nod", "missed"]), chance.choice([None, seat]))),
        (1, lambda: game.act("missed", position=chance.randrange(game.now + 1))),
        (3, lambda: game.act(chance.choice(["uphold", "overturn"]), moment=moment)),
        (2, lambda: game.act("undo")),
        (1, lambda: game.act("skip")),
        (1, lambda: game.act("question", step=chance.choice([-1, 1]))),
        (1, lambda: game.act("answerer", seat=seat)),
        (1, lambda: game.act("place", seat=seat, square=chance.randint(0, view["goal"]))),
        (1, lambda: setattr(game, "umpire", GAME.umpire(Thresholds()))),
    ]
    with contextlib.suppress(InputError):
        chance.choices([step for _, step in steps], [weight for weight, _ in steps])[0]()


def check(game, cards):
    view, board = game.view, game.state.board
    assert all(0 <= square <= view["goal"] for square in board.squares)
    assert (board.winner is not None) == (view["goal"] in board.squares)
    assert view["reader"] != view["answerer"]
    assert view["answerer"] not in game.may_ring
    assert set(board.piles[0].cards) == cards
    chapters = GAME.chapters(game.state)
    assert [chapter.end is None for chapter in chapters[-1:]] in ([bool(board.card and not board.card.ask)], [])
    assert all(chapter.start <= chapter.end for chapter in chapters[:-1])
    json.dumps([GAME.view(game.state, "en", 0), view])


@pytest.mark.parametrize("seeds", [range(start, start + 15) for start in range(0, 45, 15)], ids=str)
def test_random_games_keep_their_invariants_and_replay_to_the_same_state(seeds):
    for seed in seeds:
        chance = random.Random(seed)
        game, screen = random_game(chance), YesNoScreen()
        cards = set(game.state.board.piles[0].cards)
        for _ in range(120):
            before = game.view
            random_step(game, chance)
            check(game, cards)
            screen.lines(before, game.view, "en")
        assert game.replayed() == game.state, seed
        assert set(map(type, game.events)) <= {*GAME.event_types, Spoken}
        states = pairwise(accumulate(game.events, GAME.apply, initial=GAME.initial()))
        for event, (before, after) in zip(game.events, states, strict=True):
            # A ruling that moves the end of the game also brings in, or leaves out, the cards played after it.
            if isinstance(event, Ruled) and event.kind != "placed" and "over" not in (before.phase, after.phase):
                # A nod that redeems a ring, or ceases to, moves its pawn for both the card and the penalty.
                cards = (before.reading(event.card), after.reading(event.card))
                redeemed = [card.ending.seat for card in cards if card and card.is_redeemed]
                for move in event.moves:
                    assert abs(move.target - move.origin) in (1, 1 + (move.seat in redeemed)), seed


def does_something(game, name, by=None, **details):
    umpire = GAME.umpire(Thresholds())
    try:
        return bool(umpire.act(game.state, Action(name, game.now, by, details))) or name == "close"  # it waits
    except InputError:
        return False


@pytest.mark.parametrize("seed", range(10))
def test_the_view_lists_an_action_exactly_when_it_does_something(seed):
    chance = random.Random(seed)
    game = random_game(chance)
    for _ in range(80):
        random_step(game, chance)
        view = game.view
        seats = range(len(view["players"]))
        tries = {
            **{name: [{}] for name in ("open", "close", "skip", "nod", "missed", "undo")},
            "question": [{"step": -1}, {"step": 1}],
            "answerer": [{"seat": seat} for seat in seats],
            "decide": [{"choice": "resume"}],
        }
        for name, details in tries.items():
            assert (name in view["actions"]) == any(does_something(game, name, **each) for each in details), name
        for seat in seats:
            assert ("ring" in GAME.view(game.state, "fr", seat)["actions"]) == does_something(game, "ring", seat)


@pytest.mark.parametrize("seed", range(20))
def test_undoing_everything_gives_back_the_first_board(seed):
    chance = random.Random(seed)
    game = random_game(chance)
    for _ in range(80):
        random_step(game, chance)
    while game.view["can_undo"]:
        game.act("undo")
    assert (set(game.squares), game.phase, game.view["reader"], game.state.board.played) == ({0}, "between", 0, ())


@pytest.mark.parametrize("seed", range(20))
def test_with_no_mistake_each_card_moves_one_pawn_and_the_game_ends(seed):
    chance = random.Random(seed)
    game = ScriptedGame(chance.randint(2, 6), track="".join(chance.choices(".D", k=5)) + "*")
    for cards in range(1, 27):
        chance.choice([game.card_with_fault, game.card_survived])()
        assert sum(game.squares) == cards
        if game.phase == "over":
            return
    pytest.fail("nobody won")
