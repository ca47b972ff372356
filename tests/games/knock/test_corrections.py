import pytest

from referee.cli.terminal.knock_screen import KnockScreen
from referee.core.errors import InputError
from referee.core.game import Action
from referee.core.thresholds import Thresholds
from referee.review.dispute import moment_json
from tests.support.scripted.knock_game import ANA, GAME, LUC, ZOE, KnockGame


def test_undo_takes_back_one_thing_at_a_time_to_the_start():
    game, boards = KnockGame(2, rounds=1), []
    for name, details in (
        ("play", {"card": "7♠"}),
        ("adjust", {"sizes": [2, 2]}),
        ("play", {"card": "8♠"}),
        ("knock", {}),
        ("play", {"card": "2♠"}),
        ("count", {"cards": "R R R 3"}),
    ):
        boards.append(game.state.board)
        game.act(name, **details)
    assert game.state.phase == "over"
    for board in reversed(boards):
        game.act("undo")
        assert game.state.board == board
    with pytest.raises(InputError, match="nothing to undo"):
        game.act("undo")


def test_correcting_an_old_card_changes_who_played_after_it():
    game = KnockGame(top="7♠")
    game.say("trois de pique", "quatre de pique", "je pioche", "je passe")
    game.act("correct", entry=1, card="8♠")
    assert game.log[1:] == [
        "Ana joue le huit de pique",
        "Zoé joue le quatre de pique",
        "Ana pioche 1 carte",
        "Ana passe",
    ]
    assert (game.sizes, game.position.turn) == ([7, 7, 6], LUC)


def test_correcting_a_card_to_a_two_changes_the_draw():
    game = KnockGame(top="7♠")
    game.say("trois de pique", "je pioche")
    game.act("correct", entry=1, card="2♠")
    assert game.sizes == [6, 9, 7]


def test_entries_are_inserted_removed_and_given_to_another_player():
    game = KnockGame(top="7♠")
    game.play("3♠", "4♠")
    game.act("correct", entry=2, card="9♠", insert=True)
    assert game.sizes == [6, 6, 6]
    game.act("correct", entry=1, remove=True)
    assert game.log[1:] == ["Ana joue le neuf de pique", "Luc joue le quatre de pique"]
    game.act("correct", entry=2, card="4♠", seat=ZOE)
    game.act("correct", entry=0, card="9♥")
    assert (game.sizes, game.position.turn, game.log[0]) == ([6, 7, 6], ANA, "On retourne le neuf de cœur")


def test_the_suit_named_and_the_player_who_went_out_can_be_corrected():
    game = KnockGame(top="7♠")
    game.say("valet de pique je demande coeur")
    game.act("correct", entry=2, suit="carreau")
    assert game.view["demand"] == "diamonds"
    game.act("out", seat=ANA)
    game.act("correct", entry=3, seat=LUC)
    assert game.position.out == LUC


def test_a_refused_card_is_dropped_if_misheard_and_stands_if_allowed():
    game = KnockGame(top="7♠")
    game.say("neuf de coeur")
    game.act("overturn")
    assert (game.view["refused"], game.sizes) == (None, [7, 7, 7])
    game.say("neuf de coeur")
    game.act("allow")
    assert (game.view["top"]["name"], game.sizes) == ("neuf de cœur", [6, 7, 7])
    assert game.moments == [("illegal", "Ana", "overturned")] * 2


def test_a_card_that_the_table_refuses_goes_back_to_its_hand():
    game = KnockGame(top="7♠")
    game.say("trois de pique")
    game.act("missed")
    assert (game.sizes, game.position.turn, game.moments) == ([7, 7, 7], ANA, [("illegal", "Ana", "added")])
    shown = moment_json(GAME.moments(game.state)[0], "fr")
    assert (shown["what"], shown["rule"]) == ("carte interdite", "trois de pique : refusé par la table")


def test_any_score_can_be_corrected_even_after_the_game():
    game = KnockGame(2, mode="sheet", rounds=2)
    for out in (ANA, LUC):
        game.act("out", seat=out)
        game.act("count", cards="5", done=True)
    game.act("score", round=0, seat=LUC, cards="roi, as")
    game.act("score", round=1, seat=ANA, points=33)
    assert (game.state.totals, game.state.phase) == ((33, 21), "over")
    with pytest.raises(InputError, match="scores 0"):
        game.act("score", round=0, seat=ANA, points=3)


def test_a_fresh_umpire_rules_on_a_finished_game_without_reopening_it():
    game = KnockGame(2, top="7♠", sizes=[2, 1], rounds=1)
    game.say("huit de pique")
    game.knock()
    game.say("trois de pique", "roi")
    for name in ("overturn", "uphold", "missed"):
        game.commit(GAME.umpire(Thresholds()).act(game.state, Action(name, game.now)))
        assert (game.state.phase, game.state.totals) == ("over", (0, 20))
    assert game.moments == [("knock", "Ana", "upheld"), ("illegal", "Ana", "added")]


def test_a_debt_left_by_a_corrected_card_does_not_block_the_other_settings():
    game = KnockGame(top="7♠")
    game.play("2♠")
    game.act("adjust", debt=4)
    game.act("correct", entry=1, card="9♠")
    game.act("adjust", sizes=[3, 4, 5])
    assert list(game.sizes) == [3, 4, 5]
    with pytest.raises(InputError, match="only on a two"):
        game.act("adjust", debt=2)


def sheet_of_two_rounds():
    game = KnockGame(mode="sheet", rounds=2)
    for out, hands in ((ANA, ("roi", "5")), (LUC, ("3", "4"))):
        game.act("out", seat=out)
        for hand in hands:
            game.act("count", cards=hand, done=True)
    return game


def points_of(game):
    return [[cell["points"] for cell in line["cells"]] for line in game.view["sheet"]]


def test_who_went_out_is_changed_in_any_round_and_the_other_counts_stand():
    game = sheet_of_two_rounds()
    chapters = GAME.chapters(game.state)
    game.act("score", round=0, seat=ANA, points=30, out=LUC)
    assert (points_of(game), game.view["prompt"]) == ([[30, 0, 5], [4, 0, 3]], "Luc a gagné !")
    game.act("score", round=1, seat=LUC, cards="dame", out=ZOE)
    assert (points_of(game), game.view["prompt"]) == ([[30, 0, 5], [4, 10, 0]], "Zoé a gagné !")
    assert GAME.chapters(game.state) == chapters


def test_who_went_out_is_changed_from_the_terminal():
    game, screen = sheet_of_two_rounds(), KnockScreen()
    *_, command = (screen.action(key, game.view) for key in (*"e1 Ana 30 > zoe", "enter"))
    game.act(command.name, **command.details)
    assert points_of(game)[0] == [30, 20, 0]


def test_correcting_the_entry_of_who_went_out_asks_only_for_the_missing_hand():
    game = sheet_of_two_rounds()
    game.act("correct", entry=0, seat=ZOE)
    assert (points_of(game)[1], game.view["counter"]) == ([4, None, 0], LUC)
    game.act("count", cards="9", done=True)
    assert (game.state.totals, game.state.phase) == ((4, 29, 5), "over")


def test_who_went_out_is_changed_in_a_round_that_was_followed_and_is_being_counted():
    game = KnockGame(top="7♠", sizes=[1, 1, 1])
    game.say("trois de pique", "roi")
    game.act("score", seat=ANA, points=6, out=ZOE)
    assert (points_of(game), game.state.phase) == ([[6, 20, 0]], "between")


@pytest.mark.parametrize("said", [["un roi un huit un as"], ["un roi", "un huit", "un as"]])
def test_a_hand_with_a_card_more_than_was_followed_is_counted_whole(said):
    game = KnockGame(top="7♠", sizes=[1, 2, 2], rounds=1)
    game.say("trois de pique")
    for _ in range(2):
        game.wait(3)
        game.say(*said, after=1)
    assert (points_of(game), game.state.phase) == ([[0, 41, 41]], "over")


@pytest.mark.parametrize("word", ["zoé", "c'est tout"])
def test_a_name_or_that_is_all_ends_a_full_hand_at_once(word):
    game = KnockGame(top="7♠", sizes=[1, 1, 1])
    game.say("trois de pique", "un roi", word, "un as", after=0.5)
    assert points_of(game) == [[0, 20, 1]]


def test_a_hand_that_was_counted_is_opened_again_with_its_cards():
    game = KnockGame(top="7♠", sizes=[1, 1, 2])
    game.say("trois de pique", "un roi")
    game.act("counter", seat=LUC)
    game.act("count", cards="as", done=True)
    assert (points_of(game), game.view["counter"]) == ([[0, 21, None]], ZOE)


@pytest.mark.parametrize(("name", "details", "sizes"), [("play", {"card": "3♠"}, [6, 7, 7]), ("draw", {}, [8, 7, 7])])
@pytest.mark.parametrize(("seconds", "moves"), [(0.15, 1), (1, 2)])
def test_a_move_pressed_twice_is_made_once(name, details, sizes, seconds, moves):
    game = KnockGame(top="7♠")
    game.act(name, **details)
    assert game.sizes == sizes
    game.act(name, after=seconds, **details)
    assert len(game.log) == 1 + moves
