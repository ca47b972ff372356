"""The rules of a class, N40 to N49."""

import json
import random
from collections import Counter
from contextlib import suppress

import pytest

from referee.core.errors import InputError
from referee.games.yesno.rules.recount import recount
from referee.games.yesno.rules.setup import parse_setup
from referee.journal.codec import Decoder, encode
from tests.support.scripted.aloud_game import PIRATES, AloudGame, write_deck
from tests.support.scripted.yesno_game import GAME, ScriptedGame


def names(count):
    return [f"J{seat}" for seat in range(count)]


def a_class(count, teams=0, rounds=1, teacher=True, setup=None, **rules):
    classroom = {"teams": teams, "rounds": rounds, "teacher_reads": teacher}
    return ScriptedGame(names(count), setup={"classroom": classroom, **(setup or {})}, **rules)


def scores(game):
    return [pawn["square"] for pawn in game.view["classroom"]["pawns"]]


def play_out(game):
    """Who answers from here on. Each nods."""
    answerers = []
    while game.phase != "over":
        answerers.append(game.view["answerer"])
        game.act("open")
        game.act("nod")
    return answerers


def test_n40_more_than_six_are_a_class_and_six_are_the_boxs_game():
    assert parse_setup({"players": names(6)}).classroom is None
    assert play_out(ScriptedGame(names(40))) == list(range(40))


def test_n40_players_with_no_team_join_the_smallest_and_wear_its_colour():
    setup = parse_setup(
        {"players": [{"name": "A", "team": 1}, "B", "C", "D"], "classroom": {"teams": ["Lions", "Ours"]}}
    )
    assert [(setup.pawn_name(seat), setup.players[seat].colour) for seat in range(4)] == [
        *(("Ours", "blue"), ("Lions", "red"), ("Lions", "red"), ("Ours", "blue"))
    ]


@pytest.mark.parametrize(
    ("players", "classroom", "told"),
    [
        (names(41), {}, "1 to 40 players"),
        (names(12), {"teams": 7}, "2 to 6 teams"),
        (names(12), {"teams": 1}, "2 to 6 teams"),
        (names(12), {"teams": ["Lions", "lions"]}, "Two teams have one name"),
        (names(2), {"teams": 3}, "verte has no player"),
        (["A", {"name": "B", "team": 2}], {"teams": 2}, "from 0 to 1"),
        (names(12), {"rounds": 11}, "from 1 to 10"),
        (names(12), {"name": "x" * 25}, "1 to 24 printable"),
        (["A", {"name": "B", "absent": True}], {}, "two players must be present"),
    ],
)
def test_a_bad_class_is_refused(players, classroom, told):
    with pytest.raises(InputError, match=told):
        parse_setup({"players": players, "classroom": classroom})


def test_n41_a_teacher_opens_the_card_by_reading_it_and_may_say_oui(tmp_path):
    card = [PIRATES[0], "Tu as dit oui tout à l'heure ?", PIRATES[2]]
    game = a_class(8, teams=2, setup={"answers_only": False, "decks": [write_deck(tmp_path, [card])]})
    for answers in (["jamais", "parfois", "bien sûr"], ["souvent", "ah non"]):
        for question, answer in zip(card, answers, strict=False):
            game.say(question)
            game.say(answer)
        game.wait(4)
    assert (scores(game), game.view["reader"], game.view["answerer"], game.rings) == ([1, 0], None, 2, 1)
    assert game.view["ruling"]["text"] == "J1 a dit « ah non »."


def test_n41_the_referee_calls_each_player_and_names_the_winning_team(tmp_path):
    game = AloudGame(write_deck(tmp_path), names(4), {"read_aloud": True, "classroom": {"teams": 2}}, announce=True)
    game.next_line()
    game.act("absent")
    game.answer("oui")
    game.answer(None, None, None)
    game.answer("non")
    game.answer("oui")
    game.wait(8)
    assert [line for line in game.lines if "J" in line[1:] or "Équipe" in line] == [
        *("À toi, J0.", "À toi, J1.", "À toi, J2.", "Équipe rouge avance.", "À toi, J3.", "À toi, J2."),
        "Équipe rouge a gagné la partie !",
    ]


def test_n41_with_no_fixed_reader_the_player_before_reads_from_their_phone():
    game = a_class(8, teacher=False)
    game.act("absent", seat=7)
    assert (game.view["reader"], game.view["answerer"]) == (6, 0)
    game.act("open", 6)
    game.act("nod", 6)
    assert (game.view["reader"], game.view["answerer"], scores(game)) == (0, 1, [0] * 8)


def test_n42_teams_take_turns_and_a_smaller_one_gets_as_many_cards():
    assert play_out(a_class(5, teams=2)) == [0, 1, 2, 3, 4, 1]
    assert play_out(a_class(3, rounds=2)) == [0, 1, 2, 0, 1, 2]


def test_n43_the_furthest_pawn_wins_after_the_last_card_and_a_tie_is_shared():
    game = a_class(4, teams=2, track=".*")
    for _ in range(3):
        game.card_survived()
    assert (game.phase, scores(game)) == ("between", [2, 1])
    game.card_with_fault()
    assert GAME.result(game.state).text.fr == "Équipe rouge a gagné. Cases : Équipe rouge 2, Équipe bleue 1."
    game.act("overturn", afterwards=True)
    assert (game.phase, GAME.result(game.state).winner_names) == ("over", ["Équipe rouge", "Équipe bleue"])


def test_n43_the_game_can_be_stopped_in_a_card_and_one_undo_takes_that_back():
    game = a_class(8)
    game.card_survived()
    game.open()
    game.act("finish")
    assert game.view["classroom"]["winners"] == [0]
    game.act("undo")
    assert (game.phase, game.view["answerer"]) == ("reading", 1)


def test_n44_and_n45_a_card_moves_the_whole_team_and_a_fault_moves_nobody():
    game = a_class(4, teams=2)
    game.card_survived()
    game.open()
    game.ring(0)
    game.say("oui")
    assert (game.squares, game.phase, game.rings) == ([1, 0, 1, 0], "between", 1)


def test_an_overturned_call_gives_the_turn_back_even_after_the_last_card():
    game = a_class(2)
    game.card_with_fault()
    game.card_with_fault()
    game.act("overturn")
    assert (game.phase, game.view["answerer"]) == ("reading", 1)
    game.say("jamais")
    game.close()
    assert (game.phase, scores(game)) == ("over", [0, 1])


def test_n46_in_a_race_rivals_ring_for_their_team_which_pays_once_for_a_wrong_ring():
    game = a_class(9, teams=3, mode="race")
    game.act("place", seat=1, square=2)
    game.open()
    game.ring(3)  # the answerer's own team
    game.act("ring", 4)
    game.ring(7)
    game.wait(1)
    assert (scores(game), game.may_ring) == ([0, 1, 0], [2, 5, 8])
    game.say("oui")
    game.ring(8)
    assert (scores(game), game.view["ruling"]["text"]) == (
        [0, 1, 1],
        "J0 a dit « oui ». Équipe verte avance d'une case.",
    )


def test_n46_a_real_bell_asks_which_team_rang():
    game = a_class(9, teams=3, mode="race")
    game.open()
    game.say("oui")
    game.bell()
    assert [choice["label"] for choice in game.view["ask"]["choices"]][:-1] == ["Équipe bleue", "Équipe verte"]


def test_n47_a_skipped_players_card_goes_to_a_team_mate_or_is_given_up():
    game = a_class(4, teams=2)
    game.act("skip_player", seat=0)
    with pytest.raises(InputError, match="not J0's turn"):
        game.act("skip_player", seat=0)
    assert game.view["answerer"] == 2
    game.act("skip_player")
    assert game.view["answerer"] == 1
    alone = a_class(3)
    alone.open()
    alone.act("skip_player")
    assert play_out(alone) == [1, 2]


def test_n48_an_absent_player_is_left_out_and_comes_back_into_the_round_under_way():
    game = a_class(3, rounds=3)
    game.act("absent", seat=1)
    with pytest.raises(InputError, match="two players must be present"):
        game.act("absent", seat=2)
    for _ in range(4):
        game.card_with_fault()
    game.act("present", seat=1)
    assert play_out(game) == [0, 1, 2]


def test_n48_a_rematch_keeps_the_teams_and_the_absent_who_win_nothing():
    game = a_class(5, teams=2)
    game.act("absent", seat=4)
    play_out(game)
    again = parse_setup(json.loads(json.dumps(game.view["rematch"])))
    assert (again.pawns, [player.absent for player in again.players]) == ((0, 1, 0, 1, 0), [False] * 4 + [True])
    alone = a_class(3)
    alone.act("absent", seat=0)
    play_out(alone)
    assert alone.state.winners == (1, 2)


def test_n49_another_card_costs_no_turn():
    game = a_class(3)
    game.open()
    game.act("skip")
    assert play_out(game) == [0, 1, 2]


def test_the_boxs_game_has_none_of_these_actions():
    game = ScriptedGame()
    assert {"skip_player", "absent", "finish"}.isdisjoint(game.view["actions"])
    with pytest.raises(InputError, match="only for a class"):
        game.act("finish")


@pytest.mark.parametrize("seed", range(24))
def test_whatever_is_pressed_a_class_stays_whole_and_its_game_ends(seed):
    chance = random.Random(seed)
    count, teams = chance.randint(6, 11), chance.choice([0, 2, 3, 6])
    game = a_class(count, teams, chance.randint(1, 2), chance.random() < 0.5, mode=chance.choice(["auto", "race"]))
    for _ in range(80):
        view, seat = game.view, chance.randrange(count)
        name = chance.choice([*(each for each in view["actions"] if each != "finish"), "speak", "speak", "bell"])
        details = {"seat": seat} if name in ("absent", "present", "place") else {}
        details |= {"square": chance.randrange(3)} if name == "place" else {}
        details |= {"choice": chance.choice(view["ask"]["choices"])["id"]} if name == "decide" else {}
        details |= {"moment": chance.randrange(len(game.state.moments))} if name in ("uphold", "overturn") else {}
        with suppress(InputError):
            if name in ("speak", "bell"):
                game.say(chance.choice(["oui", "jamais"])) if name == "speak" else game.bell()
            else:
                game.act(name, seat if name == "ring" else None, **details)
                game.wait(0.5)
        state, view = game.state, game.view
        assert state.board.squares == recount(state.setup, state.board.standing)
        assert len(set(zip(state.setup.pawns, game.squares, strict=True))) == (teams or count)
        assert view["phase"] == "over" or not view["players"][view["answerer"]]["absent"]
        assert view["reader"] != view["answerer"]
    if game.state.board.card:
        game.act("skip")
    play_out(game)
    rota, played = (
        game.state.board.rota,
        Counter(game.state.setup.pawns[seat] for seat in game.state.board.rota.present),
    )
    assert not teams or len({rota.cards[pawn] for pawn in played}) == 1
    decoder = Decoder(GAME.event_types)
    kept = [each for each in game.events if type(each) in GAME.event_types]
    assert [decoder.decode(json.loads(json.dumps(encode(each)))) for each in kept] == kept
