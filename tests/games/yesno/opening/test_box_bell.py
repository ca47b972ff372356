"""The box's own cards and bell at a table that rings for faults (N28) and forgets to ring for cards (N29)."""

import pytest

from tests.games.yesno.test_hands_free import GARDEN, PIRATES, read
from tests.support.scripted.yesno_game import ANA, ScriptedGame


def box(players=2, squares=None, **rules):
    return ScriptedGame(players, squares, {"answers_only": False, "own_cards": True}, **rules)


def tease(game):
    read(game, ["Tu as vu ce que tu as dit ?"], ["oui je sais"])
    game.wait(3)


@pytest.mark.parametrize("mode", ["auto", "race"])
@pytest.mark.parametrize("pauses", [(0,), (2,), (0.2, 1.2)], ids=["at once", "late", "twice"])
def test_n28_the_bell_after_a_fault_opens_no_card(mode, pauses):
    game = box(mode=mode)
    game.bell()
    read(game, GARDEN, ["oui"])
    for pause in pauses:
        game.wait(pause)
        game.bell(then=0.1)
    tease(game)
    assert (game.squares, game.phase, game.state.openings) == ([1, 0], "between", 1)


def test_n28_nor_does_it_while_the_players_race():
    game = box(3, [2, 2, 0])
    game.bell()
    read(game, GARDEN, ["oui"])
    game.bell()
    tease(game)
    assert (game.squares, game.state.openings) == ([2, 3, 0], 1)


@pytest.mark.parametrize("rung_for_the_fault", [True, False])
def test_n28_the_next_bell_opens_the_next_card(rung_for_the_fault):
    game = box()
    game.bell()
    read(game, GARDEN, ["oui"])
    game.bell(then=2) if rung_for_the_fault else game.wait(4)
    game.bell()
    read(game, PIRATES, ["non"])
    assert game.squares == [1, 1]


@pytest.mark.parametrize("pause", [2, 4.5, 6])
def test_the_next_bell_opens_the_next_card_though_a_remark_followed_the_last_answer(pause):
    game = box()
    game.bell()
    read(game, GARDEN)
    game.say("allez à toi de lire", then=pause)
    game.bell()
    read(game, PIRATES, ["non"])
    assert (game.squares, game.statuses) == ([0, 2], ["called"])


def test_n29_a_reading_that_plainly_goes_on_opens_its_card_from_the_first_question():
    game = box()
    read(game, GARDEN[:1])
    assert game.view["ask"] is None
    read(game, GARDEN[1:2], ["parfois"])
    assert (game.phase, game.view["ask"]["kind"], "decide" in game.view["actions"]) == ("between", "unopened", True)
    read(game, GARDEN[2:], ["oui"])
    assert (game.squares, game.view["ask"], game.state.chapters[0].start) == ([1, 0], None, 0)


def test_n29_when_the_table_agrees_what_was_read_is_judged():
    game = box()
    read(game, GARDEN, ["jamais", "oui"])
    game.wait(3)
    assert (game.squares, game.rings) == ([0, 0], 0)
    game.act("decide", choice="yes")
    assert (game.squares, game.phase) == ([1, 0], "between")
    game.act("undo")
    assert (game.squares, game.view["ask"]) == ([0, 0], None)


def test_n29_neither_the_wait_nor_the_talk_before_the_table_agrees_is_judged():
    game = box()
    read(game, GARDEN[:1])
    game.say(GARDEN[1], then=5)
    game.say("ah oui on a oublié la sonnette", then=3)
    game.act("decide", choice="yes")
    game.wait(2)
    assert (game.phase, game.statuses, game.view["reader"]) == ("reading", [], ANA)
    read(game, GARDEN[1:], ["non"])
    assert game.squares == [1, 0]


@pytest.mark.parametrize("refused", [True, False], ids=["refused", "ignored"])
def test_n29_the_question_goes_away(refused):
    game = box()
    read(game, GARDEN[:2])
    game.act("decide", choice="no") if refused else game.wait(16)
    read(game, GARDEN[2:], ["oui"])
    assert (game.view["ask"], game.state.openings, game.replayed()) == (None, 0, game.state)


@pytest.mark.parametrize(
    ("questions", "answers"),
    [
        (["Tu veux du café ?", "Tu prends du sucre ?", "Tu veux un gâteau ?"], ["oui merci", "non", "volontiers"]),
        (["Tu as fait quoi ?", "Vous étiez combien ?", "Tu es content ?"], ["du foot", "une dizaine", "oui"]),
        (["Tu viens samedi ?", "Tu prends le train ?", "Le mien part à midi"], ["dimanche", "la voiture", "ah bon"]),
        (["Tu pars avec qui ?", "Tu reviens quand ?", "Tu es content ?"], ["avec Paul", "dimanche", "assez"]),
        (GARDEN, ["je crois que ton père en a planté l'an dernier"] * 3),
    ],
    ids=["plain answers", "open questions", "two questions", "who and when", "long answers"],
)
def test_n29_ordinary_talk_opens_nothing(questions, answers):
    game = box()
    read(game, questions, answers)
    assert game.state.openings == 0
