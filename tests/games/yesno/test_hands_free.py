"""Cards that open and close by ear, with a reader: N9 to N11, and the timeout of N12."""

from pathlib import Path

import pytest

from referee.core.thresholds import Thresholds
from tests.support.scripted.yesno_game import ANA, GAME, HARMLESS, LUC, ScriptedGame

BICYCLE = Path(__file__).parents[3] / "fixtures" / "audio" / "rounds" / "card-velo.txt"
PIRATES = [
    "Ton bateau pirate a un grand drapeau noir ?",
    "Tu as dit oui au capitaine ?",
    "Le perroquet mange des bananes tous les matins ?",
]
GARDEN = [
    "Est-ce que tu cultives des courgettes géantes ?",
    "Tu arroses avant le coucher du soleil ?",
    "Les escargots viennent souvent chez toi ?",
]


@pytest.fixture
def table(tmp_path):
    deck = tmp_path / "deck.txt"
    deck.write_text("\n".join(["# Pirates", *PIRATES, "", "# Jardin", *GARDEN]), encoding="utf-8")

    def make(players=2, squares=None, own_cards=False, **rules):
        setup = {"answers_only": False, "own_cards": own_cards, "decks": [] if own_cards else [str(deck)]}
        return ScriptedGame(players, squares, setup, **rules)

    return make


def read(game, questions, answers=HARMLESS):
    for question, answer in zip(questions, answers, strict=False):
        game.say(question)
        game.say(answer)


@pytest.mark.parametrize(("card", "title"), [(PIRATES, "Pirates"), (GARDEN, "Jardin")])
def test_any_printed_card_opens_when_its_reading_starts_and_ends_after_its_last_answer(table, card, title):
    game = table()
    game.say("ah oui passe moi les biscuits", then=3)
    assert game.phase == "between"
    read(game, card[:2])
    assert (game.view["card"]["title"], game.view["card"]["text"]) == (title, card[2])  # the next to read
    read(game, card[2:], ["souvent"])
    game.wait(2)
    assert (game.squares, game.rings, game.state.board.piles[0].cards[-1].title) == ([0, 1], 0, title)


def test_a_card_that_begins_during_the_race_for_the_last_one_is_not_missed(table):
    game = table(3, [2, 2, 0], race_window=5)
    read(game, PIRATES, ["oui"])
    read(game, GARDEN, ["jamais"])
    assert game.phase == "race"
    game.wait(3)
    assert (game.squares, game.view["card"]["title"], game.view["card"]["answer"]) == ([2, 3, 0], "Jardin", "jamais")


def test_the_ruling_stays_up_while_a_quick_reader_starts_the_next_card(table):
    game = table()
    read(game, PIRATES, ["oui"])
    game.say(GARDEN[0])
    assert (game.phase, game.view["ruling"]["word"]) == ("reading", "OUI")
    game.say("jamais")
    assert game.view["ruling"] is None


def test_quoting_the_card_just_played_does_not_open_it_again(table):
    game = table()
    read(game, PIRATES, ["oui"])
    game.say(PIRATES[0], then=2)
    assert game.phase == "between"


def test_n9_the_bell_and_a_question_open_an_unknown_card(table):
    game = table(own_cards=True)
    read(game, GARDEN, ["oui"])
    assert (game.phase, game.statuses) == ("between", [])
    game.bell()
    read(game, GARDEN, ["jamais", "oui"])
    assert game.squares == [1, 0]


@pytest.mark.parametrize("mode", ["auto", "race"])
def test_the_next_bell_ends_an_unknown_card_and_opens_another(table, mode):
    game = table(own_cards=True, mode=mode)
    game.bell()
    read(game, GARDEN)
    game.wait(2)
    game.bell()
    game.say(GARDEN[0], then=1)
    assert (game.squares, game.phase, game.view["reader"]) == ([0, 1], "reading", LUC)


def test_a_card_read_to_nobody_is_not_survived(table):
    game = table(faults_off=["timeout"])
    for question in GARDEN:
        game.say(question, then=1)
    game.wait(10)
    assert (game.view["ask"]["kind"], game.squares) == ("survived", [0, 0])


@pytest.mark.parametrize("wait_s", [7, 60])
def test_the_next_card_opens_while_the_table_is_asked_about_the_last_and_nobody_moves(table, wait_s):
    game = table(faults_off=["timeout"])
    for question in GARDEN:
        game.say(question, then=1)
    game.wait(wait_s)
    game.say("on reprend un peu de gâteau")
    game.say(GARDEN[0], then=3)
    assert game.view["ask"]["kind"] == "survived"
    read(game, PIRATES[:1])
    assert (game.phase, game.state.board.card.title, game.view["reader"]) == ("reading", "Pirates", LUC)
    assert game.squares == [0, 0]
    read(game, PIRATES[1:])
    game.wait(2)
    assert game.squares == [1, 0]


def test_audio_lost_after_the_last_answer_hides_nothing(table):
    game = table()
    read(game, GARDEN)
    game.lose_audio(3)
    assert game.squares == [0, 1]


def test_a_card_taken_over_by_a_new_umpire_is_followed_but_not_trusted(table):
    game = table()
    read(game, GARDEN[:2])
    game.umpire = GAME.umpire(Thresholds())
    game.wait(1)
    read(game, GARDEN[2:], ["souvent"])
    game.wait(2)
    assert (game.view["ask"]["kind"], game.view["card"]["question"]) == ("survived", 2)


@pytest.mark.parametrize(("child", "allowed_s"), [(False, 4), (True, 6)])
def test_n12_waiting_too_long_is_rung_and_a_child_has_longer(table, child, allowed_s):
    game = table(["Ana", {"name": "Luc", "child": child}])
    game.say(GARDEN[0], then=allowed_s - 0.5)
    assert (game.rings, game.view["card"]["deadline"]) == (0, pytest.approx(game.now / 16000 + 0.5, abs=0.01))
    game.wait(1)
    assert (game.rings, game.view["ruling"]["word"]) == (1, "TROP LENT")


@pytest.mark.parametrize(("pause_s", "outcome"), [(0.5, "mistake"), (3, "asking"), (4.5, "fault")])
def test_race_a_ring_in_a_pause_is_wrong_then_for_the_table_then_right(table, pause_s, outcome):
    game = table(mode="race")
    game.say(GARDEN[0], then=pause_s)
    game.ring(ANA)
    assert ((game.view["ruling"] or {}).get("kind") or game.phase) == outcome


def misread(game, answer):
    read(game, GARDEN[:1])
    read(game, ["Tu arroses vraiment beaucoup franchement avant le coucher du soleil ?"], [answer])
    game.wait(1)


def test_n10_n11_a_misreading_is_shown_and_costs_nothing(table):
    game = table()
    misread(game, "oui")
    assert (game.squares, [note["kind"] for note in game.view["notes"]]) == ([1, 0], ["misreading"])


def test_n11_void_a_fault_provoked_by_a_misread_question_does_not_count(table):
    game = table(misreading="void")
    misread(game, "oui")
    assert (game.rings, game.phase, game.statuses) == (0, "reading", ["doubtful"])
    read(game, GARDEN[2:], ["non"])
    assert game.squares == [1, 0]


@pytest.mark.parametrize(("misreading", "squares"), [("flag", [1, 0]), ("void", [0, 0])])
def test_n23_n11_applies_to_an_improvised_question(table, misreading, squares):
    game = table(misreading=misreading)
    read(game, [GARDEN[0], "T'es sûr ?"], ["jamais", "oui"])
    assert (game.squares, game.view["notes"][0]["kind"]) == (squares, "misreading")


def test_n11_off_says_nothing(table):
    game = table(misreading="off")
    misread(game, "oui")
    assert (game.squares, game.view["notes"]) == ([1, 0], [])


def test_when_the_table_moves_on_after_a_missed_fault_the_referee_follows_and_offers_the_last_answer(table):
    game = table()
    read(game, PIRATES, ["jamais", "à wiki"])
    game.wait(3)
    game.say(GARDEN[0])
    assert (game.view["card"]["title"], game.view["reader"], game.squares) == ("Jardin", LUC, [0, 0])
    game.act("uphold", moment=game.view["notes"][-1]["moment"])
    assert (game.squares, game.phase) == ([1, 0], "reading")


def test_a_slow_reader_does_not_change_the_card(table):
    game = table()
    for question, answer in zip(PIRATES, HARMLESS, strict=False):
        game.say(question)
        game.say(answer, then=3)
    assert (game.squares, len(game.state.board.played)) == ([0, 1], 1)


@pytest.mark.parametrize("own_cards", [False, True])
def test_a_bell_that_restarts_the_reading_after_an_overturn_is_no_ring_and_no_new_card(table, own_cards):
    game = table(squares=[1, 0], own_cards=own_cards, mode="race")
    game.bell()
    read(game, GARDEN, ["oui"])
    game.ring(ANA)
    game.wait(5)
    game.act("overturn")
    game.wait(1)
    game.bell(then=3)
    assert (game.squares, game.phase, game.view["reader"]) == ([1, 0], "reading", ANA)


@pytest.mark.parametrize("rung_after", [1, 3])
def test_n15_after_a_mistaken_ring_the_card_is_followed_to_its_end(table, rung_after):
    game = table(squares=[1, 0], mode="race")
    read(game, GARDEN[:rung_after])
    game.ring(ANA, ago=0.3)
    read(game, GARDEN[rung_after:], HARMLESS[rung_after:])
    game.wait(3)
    assert (game.squares, game.phase, game.statuses) == ([0, 1], "between", [])


def test_undoing_a_wrong_ring_as_the_last_question_begins_leaves_the_reading_alone(tmp_path):
    bicycle = BICYCLE.read_text(encoding="utf-8").splitlines()
    (deck := tmp_path / "deck.txt").write_text("\n".join(["# À vélo", *bicycle]), encoding="utf-8")
    game = ScriptedGame(2, [1, 1], {"answers_only": False, "decks": [str(deck)]})
    read(game, bicycle[:3])
    game.ring(ANA)
    read(game, bicycle[3:4], ["tous les jours"])
    under_way = game.speak(bicycle[4])
    game.act("undo")
    assert (game.squares, game.view["card"]["question"]) == ([1, 1], 4)
    game.hear(under_way)
    game.wait(0.6)
    game.say("avec plaisir", then=3)
    assert (game.squares, game.view["ruling"]["kind"]) == ([1, 2], "survived")


@pytest.mark.parametrize(("next_question_read", "squares"), [(False, [2, 1]), (True, [0, 1])])
def test_a_nod_redeems_a_ring_only_until_the_next_question(table, next_question_read, squares):
    game = table(squares=[1, 1])
    read(game, GARDEN[:1])
    game.ring(ANA)
    if next_question_read:
        game.say(GARDEN[1])
    game.act("nod")
    assert game.squares == squares
