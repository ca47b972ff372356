"""K9 and K15."""

import pytest

from referee.core.clock import to_samples
from referee.core.errors import InputError
from referee.core.events import LostAudio, Sound
from referee.core.thresholds import Thresholds
from tests.support.scripted.knock_game import ANA, GAME, LUC, KnockGame


def table(**options):
    return KnockGame(2, top="7♠", **{"sizes": [2, 7]} | options)


def outcome(game, seat=ANA):
    return game.view["players"][seat]["knock"]


def test_k9_who_knocks_may_go_out():
    game = table()
    game.say("trois de pique")
    assert outcome(game) == "due"
    game.knock()
    game.say("quatre de pique", "cinq de pique")
    assert (game.position.out, game.moments) == (ANA, [("knock", "Ana", "called")])


def test_k9_k15_who_forgets_draws_instead_of_going_out():
    game = table()
    game.say("trois de pique", "quatre de pique")
    assert (outcome(game), game.rings) == ("forgotten", 0)
    game.say("cinq de pique")
    assert (game.position.out, game.rings) == (None, 1)
    assert "sans avoir toqué" in game.view["refused"]["text"]
    game.say("je pioche", "je passe", "six de pique")
    assert game.log[-2:] == ["Ana pioche 1 carte pour le toc oublié", "Luc joue le six de pique"]
    game.say("cinq de pique")
    assert outcome(game) == "due"


@pytest.mark.parametrize(("knocks", "out", "rings"), [(True, ANA, 0), (False, None, 1)])
def test_k9_holds_when_an_eight_gives_the_turn_straight_back(knocks, out, rings):
    game = table()
    game.say("huit de pique")
    if knocks:
        game.knock()
    game.say("cinq de pique")
    assert (game.position.out, game.rings) == (out, rings)


@pytest.mark.parametrize(("before", "expected"), [(0.5, "made"), (5, "forgotten")])
def test_k15_a_knock_counts_from_just_before_the_announcement(before, expected):
    game = table()
    game.knock()
    game.say("trois de pique", after=before)
    game.say("quatre de pique")
    assert outcome(game) == expected


def test_k15_a_knock_is_in_time_until_anyone_acts_and_no_later():
    game = table()
    game.say("valet de pique", "je demande coeur", "il reste du gâteau")
    game.knock(after=20)
    assert outcome(game) == "made"
    game = table()
    game.say("trois de pique", "je pioche")
    game.knock()
    assert outcome(game) == "forgotten"


def test_one_knock_does_not_serve_two_players():
    game = table(sizes=[2, 2])
    game.say("trois de pique")
    game.knock()
    game.say("quatre de pique", after=0.5)
    assert (outcome(game, ANA), outcome(game, LUC)) == ("made", "due")


def test_a_knock_reported_after_the_next_tap_still_counts():
    game = table()
    game.play("3♠")
    knocked = game.now + to_samples(1)
    game.play("4♠")
    game.hear(Sound("knock", knocked, knocked + 100, 0.9))
    assert outcome(game) == "made"
    assert game.moments == [("no_knock", "Ana", "overturned"), ("knock", "Ana", "called")]


def test_the_key_stands_in_for_the_knock_before_or_after_the_card():
    game = table(tested=False)
    game.act("knock")
    game.act("play", card="3♠")
    assert outcome(game) == "made"
    with pytest.raises(InputError, match="as you play your last card but one"):
        game.act("knock")
    game = table()
    game.play("3♠")
    with pytest.raises(InputError, match="as you play your last card but one"):
        game.act("knock", LUC)
    game.act("knock", ANA)
    assert outcome(game) == "made"


@pytest.mark.parametrize("deafness", ["untested", "lost audio", "restarted"])
@pytest.mark.parametrize(("answer", "out"), [("yes", ANA), ("no", None)])
def test_when_silence_proves_nothing_the_referee_asks(deafness, answer, out):
    game = table(tested=deafness != "untested")
    game.say("trois de pique")
    if deafness == "lost audio":
        game.hear(LostAudio(game.now + 10, game.now + 5000))
    if deafness == "restarted":
        game.umpire = GAME.umpire(Thresholds())
    game.say("quatre de pique")
    assert (outcome(game), game.view["ask"]["text"]) == ("unsure", "Est-ce que Ana a toqué ?")
    game.act("decide", choice=answer)
    game.say("cinq de pique")
    assert game.position.out == out


def test_an_unanswered_question_lets_the_player_out_until_the_table_says_no():
    game = table(tested=False)
    game.say("trois de pique", "quatre de pique", "cinq de pique")
    assert game.position.out == ANA
    game.act("decide", choice="no")
    assert (game.state.phase, game.position.turn, outcome(game)) == ("playing", ANA, "forgotten")


def test_overturning_a_forgotten_knock_gives_the_penalty_back():
    game = table()
    game.say("trois de pique", "quatre de pique", "je pioche")
    game.act("overturn")
    assert (game.sizes, game.position.turn, outcome(game)) == ([1, 6], ANA, "made")
    game.act("undo")
    assert (game.sizes, game.moments) == ([2, 6], [("no_knock", "Ana", "called")])


def test_a_sound_wrongly_taken_for_a_knock_can_be_overturned():
    game = table()
    game.say("trois de pique")
    game.knock()
    game.say("quatre de pique")
    game.act("overturn")
    assert outcome(game) == "forgotten"
    game.act("uphold")
    assert outcome(game) == "made"


def test_a_knock_that_the_referee_missed_is_added_where_it_was():
    game = table()
    game.say("trois de pique")
    knocked = game.now + 500
    game.say("quatre de pique")
    game.act("missed", position=knocked)
    assert game.moments == [("no_knock", "Ana", "overturned"), ("knock", "Ana", "added")]
    assert (outcome(game), GAME.moments(game.state)[1].call.start) == ("made", knocked)


def test_a_player_who_forgot_pays_a_debt_and_nothing_more():
    game = table()
    game.say("trois de pique", "deux de pique", "je pioche", "je passe")
    assert (game.sizes, game.position.forgot) == ([3, 6], set())


def with_a_question_open(on):
    """Once the referee has its answer, Ana and then Luc are to play, with two cards each, on a club."""
    game = KnockGame(2, top="7♣", sizes=[3, 3]) if on == "a card" else KnockGame(2)
    game.knock()
    game.say("as de trèfle", confidence=0.2)
    ranks = ["trois"] if on == "a card" else ["trois", "quatre", "cinq", "six", "neuf"] * 2
    game.say(*(f"{rank} de trèfle" for rank in ranks))
    return game


@pytest.mark.parametrize("on", ["a card", "the card turned up"])
@pytest.mark.parametrize("by", ["ear", "key"])
@pytest.mark.parametrize("knocker", [ANA, LUC])
def test_a_knock_waits_its_turn_behind_a_question(on, by, knocker):
    game = with_a_question_open(on)
    for seat, card in enumerate(("dix de trèfle", "dame de trèfle")):
        game.say(card)
        if seat == knocker:
            game.knock() if by == "ear" else game.act("knock")
    expected = ["made", "due"] if knocker == ANA else ["forgotten", "made"]
    for _ in range(2):
        game.act("decide", choice="0")
        assert [outcome(game, ANA), outcome(game, LUC)] == expected
        game.act("undo")


def test_a_knock_after_a_card_in_question_is_not_for_the_player_before():
    game = table(sizes=[2, 2])
    game.say("trois de pique")
    game.say("quatre de pique", confidence=0.2)
    game.knock()
    game.say("quatre de pique")
    assert [outcome(game, ANA), outcome(game, LUC)] == ["forgotten", "made"]


@pytest.mark.parametrize("dismissed_by", ["a word", "another card"])
def test_a_knock_is_in_time_if_the_card_in_question_was_never_played(dismissed_by):
    game = table()
    game.say("trois de pique")
    game.say("quatre de pique", confidence=0.2)
    game.knock()
    game.say("non") if dismissed_by == "a word" else game.play("R♠")
    assert outcome(game) == "made"


def test_a_knock_just_before_a_card_in_question_outlasts_a_restart():
    game = table()
    game.knock()
    game.say("trois de pique", confidence=0.2, after=0.5)
    game.umpire = GAME.umpire(Thresholds())
    game.act("decide", choice="0")
    assert outcome(game) == "made"


@pytest.mark.parametrize("seconds", [1, 3, 60])
def test_a_phone_may_knock_at_any_time_of_the_turn_and_shows_it(seconds):
    game = KnockGame.dealt("7♠", "3♠ 5♠", "4♠ 9♥ 9♦")
    game.act("knock", ANA)
    assert outcome(game) == "made"
    game.act("play", ANA, after=seconds, card="3♠")
    game.act("play", LUC, card="4♠")
    game.act("play", ANA, card="5♠")
    assert game.position.out == ANA


def test_a_key_pressed_ahead_lapses_when_that_player_draws():
    game = table()
    game.act("knock")
    game.say("je pioche", "trois de pique")
    game.act("decide", choice=str(ANA))
    assert outcome(game) is None
    game.say("quatre de pique", "cinq de pique", "six de pique")
    assert outcome(game) == "forgotten"


@pytest.mark.parametrize("by", ["ear", "key"])
def test_a_knock_that_is_undone_does_not_come_back(by):
    game = table()
    game.say("trois de pique")
    game.knock() if by == "ear" else game.act("knock")
    game.act("undo")
    game.act("undo")
    game.say("trois de pique", after=0)
    assert outcome(game) == "due"
