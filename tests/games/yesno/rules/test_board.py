"""The board and the turns: N1 to N9, N12, N17 to N19 and N21."""

import pytest

from referee.core.errors import InputError
from tests.support.scripted.yesno_game import ANA, GAME, LUC, MAX, ZOE, ScriptedGame


def test_n1_pawns_start_on_the_first_square_and_the_first_at_the_centre_wins():
    game = ScriptedGame(2, track="..*")
    assert game.squares == [0, 0]
    assert [player["colour"] for player in game.view["players"]] == ["red", "blue"]
    game.card_with_fault()
    assert game.view["winner"] is None
    game.card_survived()
    assert (game.squares, game.view["winner"], GAME.is_over(game.state)) == ([2, 0], ANA, True)
    with pytest.raises(InputError, match="game is over"):
        game.open()


def test_n2_n3_squares_are_plain_or_dring_as_the_track_says():
    default = ScriptedGame(3, squares=[1, 2, 5]).view
    assert default["track"] == "..D..D.D.*"
    assert [player["on_dring"] for player in default["players"]] == [False, True, True]
    own = ScriptedGame(3, squares=[1, 2, 0], track=".D..*").view
    assert [player["on_dring"] for player in own["players"]] == [True, False, False]


def test_n4_two_decks_of_55_are_shuffled_by_the_seed():
    piles = ScriptedGame(seed=1).state.board.piles
    assert [(pile.name, len(pile.cards)) for pile in piles] == [("child", 55), ("adult", 55)]
    assert piles == ScriptedGame(seed=1).state.board.piles != ScriptedGame(seed=2).state.board.piles


def test_n4_the_reader_takes_the_top_card_of_either_deck_and_it_goes_under():
    game = ScriptedGame()
    child, adult = game.state.board.piles
    game.act("deck", deck="child")
    game.open()
    assert game.view["card"]["questions"] == list(child.cards[0].questions)
    assert [pile.cards for pile in game.state.board.piles] == [(*child.cards[1:], child.cards[0]), adult.cards]


def test_another_card_can_be_asked_for_without_losing_the_turn():
    game = ScriptedGame()
    second = game.state.board.piles[1].cards[1]
    game.act("skip")
    assert (game.view["card"]["title"], game.view["reader"]) == (second.title, ANA)


@pytest.mark.parametrize(("child", "deck"), [(ANA, "child"), (ZOE, "child"), (LUC, "adult")])
def test_n5_the_child_deck_is_offered_when_the_reader_or_the_answerer_is_a_child(child, deck):
    players = [{"name": name, "child": seat == child} for seat, name in enumerate("ABC")]
    assert ScriptedGame(players).view["card"]["deck"] == deck


@pytest.mark.parametrize(("child", "usual"), [(True, "child"), (False, "adult")])
def test_n5_an_own_deck_takes_turns_with_a_bundled_one_until_it_is_read_through(tmp_path, child, usual):
    (tmp_path / "ours.txt").write_text("# Un\nTu dors ?\nTu lis ?\n\n# Deux\nTu cours ?\nTu ris ?\n", encoding="utf-8")
    decks = ["child", "adult", str(tmp_path / "ours.txt")]
    game, dealt = ScriptedGame([{"name": "Ana", "child": child}, {"name": "Luc"}], setup={"decks": decks}), []
    for _ in range(6):
        dealt.append(game.view["card"]["deck"])
        game.card_survived()
    assert dealt == [usual, "ours", usual, "ours", usual, usual]


def test_n6_the_chosen_player_reads_first_then_the_left_hand_neighbour():
    game = ScriptedGame(3, setup={"first_reader": LUC})
    readers = [game.view["reader"]]
    for play in (game.card_with_fault, game.card_survived):
        play()
        readers.append(game.view["reader"])
    game.open()
    game.act("skip")
    assert [*readers, game.view["reader"]] == [LUC, ZOE, ANA, LUC]


@pytest.mark.parametrize(("squares", "answerer"), [([0, 0, 0, 0], MAX), ([0, 0, 0, 2], ZOE), ([0, 1, 2, 2], LUC)])
def test_n7_the_first_plain_square_to_the_readers_right_answers(squares, answerer):
    game = ScriptedGame(4, squares)
    assert (game.view["answerer"], game.view["answerer_choices"]) == (answerer, [])
    with pytest.raises(InputError, match="all on DING"):
        game.act("answerer", seat=ZOE)


def test_n7_n8_with_all_on_dring_the_reader_picks_or_the_right_hand_neighbour_answers():
    game = ScriptedGame(4, [0, 2, 2, 2])
    assert game.view["answerer"] == MAX
    with pytest.raises(InputError):
        game.act("answerer", seat=ANA)
    game.act("answerer", seat=LUC)
    game.open()
    assert (game.view["answerer"], game.may_ring) == (LUC, [ZOE, MAX])


def test_n9_nothing_said_before_the_card_opens_counts_even_if_it_is_recognised_after():
    game = ScriptedGame(2)
    game.say("oui")
    late = game.speak("non")
    game.act("open")
    game.hear(late)
    game.wait(1)
    assert (game.phase, game.statuses) == ("reading", [])


@pytest.mark.parametrize(
    ("answers", "fault"),
    [
        (["ben oui"], "oui"),
        (["ah non"], "non"),
        (["mais si"], "si"),
        (["joker"], "refusal"),
        (["jamais"] * 3, "repeat"),
    ],
)
def test_n12_spoken_faults_are_rung(answers, fault):
    game = ScriptedGame(2)
    game.open()
    for answer in answers:
        game.say(answer, then=2)
    assert [moment.call.fault for moment in GAME.moments(game.state)] == [fault]
    assert (game.rings, game.squares) == (1, [1, 0])


def test_n12_a_nod_is_called_with_a_key():
    game = ScriptedGame(2)
    game.open()
    game.act("nod")
    assert (game.squares, game.view["ruling"]["word"]) == ([1, 0], "SIGNE DE TÊTE")


def test_n17_an_answerer_who_reaches_the_end_advances():
    game = ScriptedGame(3)
    game.card_survived()
    assert (game.squares, game.view["ruling"]["rule"], game.rings) == ([0, 0, 1], "N17", 0)


def test_closing_a_card_waits_for_a_fault_that_is_still_being_recognised():
    game = ScriptedGame(2)
    game.open()
    game.say("jamais")
    last_answer = game.speak("oui")
    game.act("close")
    assert game.phase == "reading"
    game.hear(last_answer)
    game.wait(1)
    assert game.squares == [1, 0]


def test_what_is_said_after_the_closing_key_does_not_count():
    game = ScriptedGame(2)
    game.open()
    game.say("jamais")
    game.act("close")
    game.say("oui", then=1)
    assert game.squares == [0, 1]


@pytest.mark.parametrize(("choice", "squares"), [("yes", [0, 1]), ("no", [1, 0]), ("resume", [0, 0])])
def test_nobody_survives_a_card_with_no_answer_heard_until_the_table_says_so(choice, squares):
    game = ScriptedGame(2)
    game.open()
    game.close()
    assert (game.view["ask"]["kind"], game.squares) == ("survived", [0, 0])
    game.act("decide", choice=choice)
    game.wait(2)
    assert (game.squares, game.view["ask"]) == (squares, None)


@pytest.mark.parametrize(("lost_s", "phase"), [(1.0, "asking"), (0.02, "between")])
def test_nobody_survives_a_card_during_which_the_microphone_was_deaf(lost_s, phase):
    game = ScriptedGame(2)
    game.open()
    game.say("jamais")
    game.lose_audio(lost_s)
    game.say("parfois")
    game.close()
    assert game.phase == phase


def test_n18_with_the_travel_rule_the_fastest_wins_the_card_and_ten_cards_win():
    game = ScriptedGame(3, [0, 9, 0], travel=True)
    game.open()
    game.say("oui")
    game.ring(LUC)
    assert (game.squares, game.view["winner"], game.view["track"]) == ([0, 10, 0], LUC, "")


def test_n19_travel_everyone_but_the_right_hand_neighbour_rings_and_a_mistake_costs_a_card():
    game = ScriptedGame(4, [0, 3, 0, 2], travel=True, mode="race")
    game.open()
    assert (game.view["answerer"], game.may_ring) == (MAX, [ANA, LUC, ZOE])
    game.say("jamais")
    game.ring(LUC)
    game.close()
    assert game.squares == [0, 2, 0, 3]


def test_n21_a_fault_can_be_off_for_the_table_or_for_one_player():
    game = ScriptedGame([{"name": "Ana"}, {"name": "Luc", "faults_off": ["si", "nod"]}], faults_off=["refusal"])
    game.open()
    game.say("mais si", then=2)
    game.say("joker", then=2)
    with pytest.raises(InputError, match="off for this player"):
        game.act("nod")
    assert game.statuses == []
    game.close()
    game.card_with_fault("mais si")
    assert game.statuses == ["called"]


def test_n21_head_starts():
    players = [{"name": "A", "head_start": 3}, {"name": "B", "child": True}, "C"]
    assert ScriptedGame(players, child_head_start=1).squares == [3, 1, 0]


@pytest.mark.parametrize(
    ("rules", "answer", "rings"),
    [({}, "ouais", 1), ({"slang": False}, "ouais", 0), ({}, "blanc", 0), ({"extra_words": ["Blanc"]}, "blanc", 1)],
)
def test_slang_and_extra_words_reach_the_judge(rules, answer, rings):
    game = ScriptedGame(2, **rules)
    game.card_with_fault(answer)
    assert game.rings == rings


def test_a_pawn_can_be_put_right_by_hand_even_onto_and_off_the_centre():
    game = ScriptedGame(2)
    game.act("place", seat=LUC, square=9)
    assert game.view["winner"] == LUC
    game.act("place", seat=LUC, square=4)
    assert (game.squares, game.phase) == ([0, 4], "between")


def test_a_rematch_keeps_the_table_and_passes_the_first_turn():
    game = ScriptedGame(3, [0, 1, 0], mode="race", track="..*")
    game.act("place", seat=ANA, square=2)
    again = GAME.start(game.view["rematch"], 2).setup
    assert (again.players, again.rules, again.first_reader) == (game.state.setup.players, game.state.setup.rules, LUC)


def test_a_phone_sees_the_card_only_while_its_owner_reads():
    game = ScriptedGame(3)
    game.open()
    question = game.view["card"]["text"]
    assert [GAME.view(game.state, "fr", seat)["card"]["text"] for seat in (LUC, ZOE)] == ["", ""]
    assert GAME.view(game.state, "fr", ANA)["card"]["text"] == question
    assert GAME.view(game.state, "fr", ZOE)["card"]["questions"] is None
