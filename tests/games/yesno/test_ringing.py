"""Who rings: N13 to N16 and N20, in both modes."""

from dataclasses import replace

import pytest

from referee.core.clock import to_samples
from referee.core.events import Mark
from tests.support.scripted.yesno_game import ANA, LUC, MAX, ZOE, ScriptedGame

RACERS = [0, 2, 2, 0]  # Ana reads, Max answers, Luc and Zoé are on DRING


def reading(squares=RACERS, **rules):
    game = ScriptedGame(len(squares), squares, **rules)
    game.open()
    game.say("bien sûr", then=1.5)
    return game


@pytest.mark.parametrize(
    ("squares", "may_ring"), [(RACERS, [LUC, ZOE]), ([0, 0, 0], [ANA]), ([0, 2], [ANA]), ([2, 2], [ANA])]
)
def test_n13_players_on_dring_may_ring_or_else_the_reader(squares, may_ring):
    assert reading(squares).may_ring == may_ring


def test_n14_a_reader_on_dring_races_like_the_others():
    game = reading([2, 2, 0])
    game.say("oui")
    assert game.may_ring == [ANA, LUC]
    game.ring(ANA)
    assert (game.squares, game.view["ruling"]["rule"]) == ([3, 2, 0], "N14")


def test_auto_the_only_player_who_may_ring_advances_at_once():
    game = reading([0, 2, 0])
    game.hear(game.speak("oui"))
    assert (game.rings, game.squares, game.phase) == (1, [0, 3, 0], "between")


def test_auto_rings_at_once_and_the_first_press_wins_even_if_it_arrives_second():
    game = reading()
    game.say("oui")
    assert (game.rings, game.phase, game.view["race"]["word"]) == (1, "race", "OUI")
    game.act("ring", LUC)
    game.wait(0.2)
    game.ring(ZOE, ago=0.25)
    assert (game.rings, game.squares) == (1, [0, 2, 3, 0])


def test_auto_a_press_made_before_the_referee_had_recognised_the_word_counts():
    game = reading()
    fault = game.speak("oui")
    game.act("ring", ZOE)
    game.hear(fault)
    game.wait(0.5)
    assert game.squares == [0, 2, 3, 0]


@pytest.mark.parametrize("window", [2, 5])
def test_auto_with_no_press_the_player_nearest_the_readers_left_advances(window):
    game = reading([2, 0, 2, 2], race_window=window)
    game.say("oui", then=window)
    assert game.phase == "race"
    game.wait(0.7)
    assert game.squares == [2, 0, 3, 2]


def test_auto_ignores_the_real_bell_during_a_card():
    game = reading([1, 0])
    game.bell(then=2)
    assert (game.phase, game.squares) == ("reading", [1, 0])


@pytest.mark.parametrize(("late_s", "rings"), [(1.9, 1), (2.1, 0)])
def test_a_fault_decided_over_two_seconds_late_is_shown_with_its_question_and_not_rung(late_s, rings):
    game = reading([0, 0])
    question, fault = game.view["card"]["text"], game.speak("oui")
    game.act("question", step=1)
    game.hear(replace(fault, decided=fault.end + to_samples(late_s)))
    ruling = game.view["ruling"]
    assert (game.rings, game.squares, ruling["late"], ruling["question"]) == (rings, [1, 0], not rings, question)


def test_race_the_referee_keeps_quiet_and_gives_nothing_away_until_someone_rings():
    game = reading(mode="race")
    before = game.view
    game.say("oui", then=1)
    assert (game.view, game.rings) == (before, 0)
    game.ring(ZOE)
    assert (game.squares, game.statuses, game.rings) == ([0, 2, 3, 0], ["called"], 0)


def test_race_a_press_is_ruled_on_only_behind_the_mark_and_by_when_the_word_was_spoken():
    game = reading(mode="race")
    heard_until, fault = game.now, game.speak("oui")
    game.act("ring", LUC)
    game.now += to_samples(5)
    game.hear(Mark(heard_until, game.now))
    assert game.squares == RACERS
    game.hear(replace(fault, decided=game.now))
    game.wait(0.1)
    assert game.squares == [0, 3, 2, 0]


def test_race_a_press_just_before_the_word_is_a_mistake():
    game = reading(mode="race")
    game.act("ring", LUC)
    game.now += to_samples(0.1)
    game.say("oui")
    game.ring(ZOE)
    assert game.squares == [0, 1, 3, 0]


@pytest.mark.parametrize("mode", ["auto", "race"])
def test_n15_a_mistaken_ring_goes_back_and_is_out_and_the_reading_resumes(mode):
    game = reading(mode=mode)
    game.ring(LUC)
    assert (game.squares, game.may_ring, game.phase) == ([0, 1, 2, 0], [ZOE], "reading")
    game.ring(LUC)
    assert game.squares == [0, 1, 2, 0]


def test_n16_a_ring_with_no_right_is_a_mistake_but_no_pawn_leaves_the_track():
    game = reading(mode="race")
    game.say("oui")
    game.ring(ANA)
    assert (game.squares, game.view["ruling"]["rule"], game.view["players"][ANA]["out"]) == (RACERS, "N16", True)
    game.ring(LUC)
    assert game.squares == [0, 3, 2, 0]


def test_n14_n16_the_answerers_presses_are_ignored():
    game = reading([0, 2, 2, 1], mode="race")
    game.ring(MAX)
    game.say("oui")
    game.ring(MAX)
    assert (game.squares, game.view["ruling"]) == ([0, 2, 2, 1], None)


def test_n16_the_reader_may_ring_once_every_dring_player_is_out():
    game = reading(mode="race")
    game.ring(LUC)
    game.ring(ZOE)
    game.say("non")
    game.ring(ANA)
    assert game.squares == [1, 1, 1, 0]


@pytest.mark.parametrize("mode", ["auto", "race"])
def test_n16_with_nobody_left_to_ring_a_fault_ends_the_card_and_moves_nobody(mode):
    game = reading([1, 0], mode=mode)
    game.ring(ANA)
    assert (game.may_ring, game.view["reader"], game.phase) == ([], ANA, "reading")
    game.say("oui")
    assert (game.squares, game.phase, game.view["reader"]) == ([0, 0], "between", LUC)


def test_n20_the_right_to_ring_is_fixed_when_the_card_opens():
    game = reading([0, 2, 0])
    game.act("place", seat=LUC, square=3)
    game.act("place", seat=ANA, square=2)
    game.say("oui")
    assert game.squares == [2, 4, 0]


def test_n20_those_who_pressed_later_pay_nothing():
    game = reading([1, 2, 2, 0], mode="race")
    game.say("oui")
    game.act("ring", ANA)
    game.ring(ZOE, ago=0.1)
    game.ring(LUC)
    assert game.squares == [1, 2, 3, 0]


def test_n20_a_fault_that_nobody_rang_is_shown_after_the_card_and_the_answerer_advances():
    game = reading(mode="race")
    game.say("oui", then=4)
    game.ring(LUC)
    assert game.view["ruling"]["kind"] == "mistake"
    game.close()
    assert game.squares == [0, 1, 2, 1]
    assert [note["text"] for note in game.view["notes"]] == ["Max a dit « oui », et personne n'a sonné."]


def test_race_there_is_time_to_ring_for_the_last_answer():
    game = reading(mode="race")
    game.say("oui")
    game.act("close")
    game.wait(2)
    game.ring(ZOE)
    assert game.squares == [0, 2, 3, 0]


def test_race_one_key_turns_a_mistake_into_a_nod():
    game = reading(mode="race")
    game.ring(ZOE)
    game.act("nod")
    assert (game.squares, game.phase, game.statuses) == ([0, 2, 3, 0], "between", ["added"])


def test_race_a_nod_called_before_the_press_is_ruled_on_goes_to_that_press():
    game = reading(mode="race")
    game.act("ring", ZOE)
    game.act("nod")
    game.wait(2)
    assert game.squares == [0, 2, 3, 0]


@pytest.mark.parametrize(
    ("choice", "squares", "status"),
    [("yes", [0, 2, 3, 0], "upheld"), ("no", [0, 2, 1, 0], "overturned"), ("resume", RACERS, "doubtful")],
)
def test_race_after_a_doubtful_word_the_table_decides(choice, squares, status):
    game = reading(mode="race")
    game.say_doubtfully("oui")
    game.ring(ZOE)
    assert (game.view["ask"]["kind"], game.view["ask"]["moment"], game.squares) == ("fault", 0, RACERS)
    game.say("mais non")  # the table's argument is not judged
    game.act("decide", choice=choice)
    assert (game.squares, game.statuses) == (squares, [status])


def test_race_a_ring_is_never_called_a_mistake_while_the_referee_is_deaf():
    game = reading(mode="race")
    game.lose_audio(2)
    game.act("ring", LUC)
    game.lose_audio(1)
    assert (game.view["ask"]["kind"], game.squares) == ("fault", RACERS)
    game.act("decide", choice="yes")
    assert game.squares == [0, 3, 2, 0]


def test_race_the_question_after_a_ring_says_who_rang():
    doubt, deaf, bell, lone = (reading(squares, mode="race") for squares in (RACERS, RACERS, RACERS, [0, 0]))
    for game in (doubt, bell, lone):
        game.say_doubtfully("oui")
    doubt.ring(ZOE)
    deaf.lose_audio(2)
    deaf.act("ring", LUC)
    deaf.lose_audio(1)
    bell.bell()
    lone.bell()
    said = [game.view["ask"]["text"].partition(" a sonné. ")[0] for game in (doubt, deaf, bell, lone)]
    assert said == ["Zoé", "Luc", "Quelqu'un", "Ana"]


@pytest.mark.parametrize(("place", "is_fault"), [(0, False), (1, True)])
def test_the_first_answer_to_any_question_is_no_fault_and_the_second_a_fault(place, is_fault):
    rung, closed = reading([0, 0], mode="race"), reading([0, 0], mode="race")
    rung.say_doubtfully("oui")
    rung.ring(0)
    closed.lose_audio(3)
    closed.close()
    assert [game.view["ask"]["kind"] for game in (rung, closed)] == ["fault", "survived"]
    for game in (rung, closed):
        game.act("decide", choice=game.view["ask"]["choices"][place]["id"])
        assert (game.view["ruling"]["kind"] == "fault") == is_fault


@pytest.mark.parametrize(("answer", "squares"), [("oui", [0, 2, 3, 0]), ("jamais", [0, 2, 1, 0])])
def test_race_the_real_bell_asks_who_rang(answer, squares):
    game = reading(mode="race")
    game.say(answer)
    game.bell()
    assert [choice["seat"] for choice in game.view["ask"]["choices"]] == [LUC, ZOE, None]
    game.act("decide", choice=str(ZOE))
    assert game.squares == squares


def test_race_the_real_bell_needs_no_question_when_one_player_may_ring():
    game = reading([0, 0], mode="race")
    game.say("non")
    game.bell()
    assert game.squares == [1, 0]


def test_race_the_bell_that_opens_a_card_is_no_ring():
    game = ScriptedGame(2, [1, 0], mode="race")
    game.open()
    game.bell(then=2)
    assert (game.squares, game.phase) == ([1, 0], "reading")
