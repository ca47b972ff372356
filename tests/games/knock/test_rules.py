"""One test or more for each rule, K1 to K16. The knock, K9 and K15, has a file of its own."""

from collections import Counter

import pytest

from referee.core.errors import InputError
from referee.games.knock.rules.cards import ALL_CARDS, PACK, points
from referee.games.knock.written import read_cards
from referee.languages.fr import FRENCH
from tests.support.scripted.knock_game import ANA, GAME, LUC, MAX, NAMES, ZOE, KnockGame


def refusal(game, card):
    before, rings = game.position, game.rings
    game.play(card)
    assert (game.position, game.rings) == (before, rings + 1)
    return game.view["refused"]["text"]


def test_k1_two_packs_seven_cards_each_and_one_turned_up():
    game = KnockGame(4, mode="phones")
    game.act("deal")
    position = game.position
    assert [len(hand) for hand in position.hands] == [7] * 4
    assert (len(position.pile), len(position.stock), game.view["stock"]) == (1, 75, 75)
    assert Counter(sum(position.hands, position.pile + position.stock)) == dict.fromkeys(PACK, 2)


def test_k1_a_third_copy_is_refused():
    game = KnockGame(top="7♠")
    game.play("7♥", "7♠", "7♦")
    assert "deux exemplaires" in refusal(game, "7♠")


def test_k2_clockwise_by_suit_or_by_rank():
    game = KnockGame(top="7♠")
    assert refusal(game, "9♥") == "neuf de cœur : il faut un pique ou un sept"
    game.play("9♠", "9♥", "D♥")
    assert game.log[1:] == ["Ana joue le neuf de pique", "Luc joue le neuf de cœur", "Zoé joue la dame de cœur"]
    assert "il faut un cœur ou une dame" in refusal(game, "3♣")
    assert (game.sizes, game.position.turn) == ([6, 6, 6], ANA)


def test_k3_a_king_reverses_until_the_next():
    game, turns = KnockGame(4, top="7♠"), []
    for card in ("R♠", "3♠", "R♠", "4♠"):
        game.play(card)
        turns.append((game.position.turn, game.view["clockwise"]))
    assert turns == [(MAX, False), (ZOE, False), (MAX, True), (ANA, True)]


def test_k4_a_jack_names_the_suit_until_another_jack():
    game = KnockGame(top="7♠")
    game.say("valet de pique je demande trèfle")
    assert "il faut un trèfle ou un valet" in refusal(game, "3♠")
    game.say("je pioche", "je passe")
    assert game.view["demand"] == "clubs"
    game.say("valet de coeur", "carreau", "trois de carreau")
    assert (game.view["demand"], game.view["top"]["name"], game.rings) == (None, "trois de carreau", 1)


def test_k5_an_eight_skips_the_next_player():
    game = KnockGame(4, top="7♠")
    game.play("8♠")
    assert game.position.turn == ZOE
    game.play("R♠", "8♠")
    assert game.position.turn == MAX


def test_k6_twos_add_up():
    game = KnockGame(4, top="7♠", wild_jack=True)
    for card, debt in (("2♠", 2), ("2♥", 4), ("2♦", 6)):
        game.play(card)
        assert game.view["debt"] == debt
    assert "il faut un deux, ou piocher 6 cartes" in refusal(game, "9♦")
    assert "il faut un deux, ou piocher 6 cartes" in refusal(game, "V♦")
    game.act("draw")
    assert (game.sizes, game.view["debt"]) == ([6, 6, 6, 13], 0)


def test_k7_after_the_debt_only_a_drawn_card_of_that_suit():
    game = KnockGame.dealt("7♠", "2♠ 3♦ 4♦", "9♠ 5♥", stock="2♥ 4♠ 5♣")
    game.act("play", ANA, card="2♠")
    game.act("draw", LUC)
    with pytest.raises(InputError, match="card that you drew"):
        game.act("play", LUC, card="9♠")
    with pytest.raises(InputError, match="after that draw, it takes a spade"):
        game.act("play", LUC, card="2♥")
    game.act("play", LUC, card="4♠")
    assert (game.sizes, game.position.turn) == ([2, 3], ANA)


def test_k7_a_two_of_another_suit_can_only_be_the_next_players():
    game = KnockGame(top="7♠")
    game.say("deux de pique", "je pioche", "deux de coeur")
    assert (game.log[-1], game.view["debt"]) == ("Zoé joue le deux de cœur", 2)


def test_k8_draw_one_only_when_stuck_and_play_it_if_it_matches():
    game = KnockGame.dealt("7♠", "3♦ 4♦", "9♠ 5♥", stock="7♥ 4♣ 5♣")
    with pytest.raises(InputError, match="Draw before"):
        game.act("pass", ANA)
    game.act("draw", ANA)
    with pytest.raises(InputError, match="You have drawn"):
        game.act("draw", ANA)
    game.act("play", ANA, card="7♥")
    with pytest.raises(InputError, match="only when you cannot play"):
        game.act("draw", LUC)
    assert game.sizes == [2, 2]


def test_k10_the_values_of_the_cards():
    values = [
        points(read_cards(rank, FRENCH.card_words))
        for rank in ["R", "V", "8", "2", "D", "10", "A", "3", "4", "5", "6", "7", "9"]
    ]
    assert values == [20, 20, 20, 20, 10, 10, 1, 3, 4, 5, 6, 7, 9]


def test_k10_an_empty_hand_ends_the_round_and_the_others_count():
    game = KnockGame.dealt("7♠", "V♠", "R♥ 8♦ D♣ A♣", "9♦")
    game.act("play", ANA, card="V♠")
    assert (game.state.totals, game.state.phase) == ((0, 51, 9), "between")


def sheet_round(game, out, *hands):
    game.act("out", seat=out)
    for hand in hands:
        game.act("count", cards=hand, done=True)


def test_k11_the_lowest_total_wins_after_the_agreed_rounds():
    assert KnockGame().view["rounds"] == 10
    game = KnockGame(mode="sheet", rounds=2)
    sheet_round(game, ANA, "roi", "3")
    assert not GAME.is_over(game.state)
    sheet_round(game, ZOE, "dame", "as")
    assert GAME.is_over(game.state)
    assert (game.state.totals, game.state.ranks, game.view["prompt"]) == ((10, 21, 3), (2, 3, 1), "Zoé a gagné !")
    with pytest.raises(InputError, match="over"):
        game.act("out", seat=ANA)


@pytest.mark.parametrize("players", [[], ["Ana"], [*NAMES, "Bob"], ["Ana", "ana"], ["Ana", ""], ["Ana", 3], "Ana,Luc"])
def test_k12_two_to_ten_players_with_names_of_their_own(players):
    assert GAME.start({"players": NAMES}, 0)
    with pytest.raises(InputError):
        GAME.start({"players": players}, 0)


def test_k12_the_first_player_moves_on_and_equal_totals_share_a_rank():
    game, first = KnockGame(rounds=4), []
    for out in (ANA, LUC, ANA, LUC):
        game.play("7♠")
        first.append(game.position.turn)
        sheet_round(game, out, "5", "5")
    assert first == [ANA, LUC, ZOE, ANA]
    assert (game.state.ranks, game.view["prompt"]) == ((1, 1, 3), "Ana et Luc ont gagné !")


def test_k13_a_jack_must_match_unless_it_is_wild():
    assert "il faut un pique ou un sept" in refusal(KnockGame(top="7♠"), "V♥")
    game = KnockGame(top="7♠", wild_jack=True)
    game.play("V♥")
    assert game.log[-1] == "Ana joue le valet de cœur"


@pytest.mark.parametrize("top", ["2♠", "8♠", "R♠", "V♠"])
def test_k14_the_card_turned_up_has_no_effect(top):
    game = KnockGame(top=top)
    assert [game.view[key] for key in ("turn", "clockwise", "debt", "ask")] == [ANA, True, 0, None]
    game.play("3♠")
    assert game.position.turn == LUC


def test_k14_with_two_players_a_king_gives_the_turn_to_the_other():
    game = KnockGame(2, top="7♠")
    game.play("R♠")
    assert (game.position.turn, game.view["clockwise"]) == (LUC, False)


def test_k16_a_last_two_is_paid_before_the_count():
    game = KnockGame.dealt("7♠", "2♠ 3♥ 4♥", "2♦", "A♣", stock="R♥ 3♣ 4♣ 5♣ 6♣")
    game.act("play", ANA, card="2♠")
    game.act("play", LUC, card="2♦")
    assert game.state.totals == (7, 0, 1 + 20 + 3 + 4 + 5)


def test_k16_the_pile_refills_the_stock_and_the_rest_is_forgiven():
    game = KnockGame(2, top="7♠", sizes=[52, 50])
    game.play("7♥", "2♥", "2♠")
    game.act("draw")
    assert (game.log[-2:], game.sizes) == (["La pile devient la pioche", "Luc pioche 4 cartes"], [50, 53])
    assert sum(game.sizes) + 1 == len(ALL_CARDS)
    game.act("draw")
    assert (game.log[-1], game.position.turn) == ("Ana n'a rien à piocher", LUC)


def test_k16_a_debt_larger_than_the_stock_and_the_pile_is_paid_in_part():
    game = KnockGame(2, top="7♠", sizes=[52, 50])
    game.play("2♠", "2♥")
    game.act("draw")
    assert (game.log[-1], game.position.debt) == ("Ana pioche 3 cartes", 0)


def test_k16_once_the_pile_is_reused_a_card_may_come_a_third_time():
    game = KnockGame(2, top="7♠", sizes=[52, 51])
    game.play("7♠", "7♥")
    game.say("je pioche", "je passe", "sept de pique")
    assert (game.rings, game.log[-1]) == (0, "Luc joue le sept de pique")


@pytest.mark.parametrize(("who", "sizes"), [(ANA, [7, 7, 7]), (LUC, [8, 6, 7])])
def test_k16_after_a_draw_the_referee_asks_who_played(who, sizes):
    game = KnockGame(top="7♠")
    game.say("je pioche", "trois de pique")
    assert game.view["ask"]["text"] == "Qui a joué le trois de pique ?"
    assert [choice["label"] for choice in game.view["ask"]["choices"]] == ["Ana", "Luc", "Personne"]
    game.act("decide", choice=str(who))
    assert (game.sizes, game.position.turn) == (sizes, who + 1)
