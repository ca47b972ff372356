"""N32 to N35: alone, with a player who does not read, with the referee reading every card, and its announcements."""

import pytest

from referee.core.errors import InputError
from referee.core.thresholds import Thresholds
from referee.languages.fr import FRENCH
from tests.support.scripted.aloud_game import AloudGame, write_deck
from tests.support.scripted.yesno_game import ANA, GAME, LUC, ZOE

THREE = ("Ana", "Luc", "Zoé")
WHOLE_CARD = [None] * 3


@pytest.fixture
def deck(tmp_path):
    return write_deck(tmp_path)


def test_n32_a_run_goes_on_from_card_to_card_faster_each_time_until_a_fault(deck):
    game = AloudGame(deck)
    game.answer(*WHOLE_CARD, *WHOLE_CARD, None, "ben oui")
    game.wait(6)
    assert (game.phase, game.view["run"], game.rings, game.squares) == ("over", 7, 1, [0])
    speeds = [each.line.speed for each in game.recitals if each.line.kind == "question"]
    assert speeds[0] < speeds[3] < speeds[6]
    assert game.lines[-2:] == ["Tu as dit oui !", "Tu as tenu 7 questions."]
    assert GAME.result(game.state).text.en == "A game alone. Questions survived: Léa 7."
    assert game.replayed() == game.state


@pytest.mark.parametrize("action", ["overturn", "undo"])
def test_n32_a_run_goes_on_from_the_same_question_once_its_fault_is_taken_back(deck, action):
    game = AloudGame(deck)
    game.answer(None, "non")
    asked = game.recitals[-1].line
    game.wait(3)
    game.act(action)
    assert (game.next_line().line, game.phase, game.view["run"]) == (asked, "reading", 1)


def test_n32_a_fault_upheld_on_an_earlier_card_ends_the_run_there(deck):
    game = AloudGame(deck)
    game.answer(None)
    game.next_line()
    game.say_doubtfully("oui")
    game.answer(None, None)
    game.act("uphold", moment=0)
    assert (game.phase, game.view["run"]) == ("over", 1)


def test_n32_passing_a_card_earns_none_of_its_questions(deck):
    game = AloudGame(deck)
    game.answer(None)
    game.next_line()
    game.act("skip")
    assert game.view["run"] == 1
    assert "place" not in game.view["actions"]


def test_n33_the_referee_reads_on_her_turn_alone_and_she_gets_the_square(deck):
    game = AloudGame(deck, [{"name": "Léa", "non_reader": True}, "Luc", "Zoé"])
    game.answer(None)
    assert (game.view["reader"], game.view["answerer"], game.may_ring) == (0, ZOE, [0])
    game.answer("oui")
    game.wait(10)
    assert (game.squares, game.phase, game.view["aloud"]) == ([1, 0, 0], "between", False)
    assert game.lines[-1] == "Tu as dit oui !"
    game.say(game.view["card"]["text"])
    game.say("non")
    assert game.squares == [1, 1, 0]


def test_n33_with_the_boxs_cards_the_referee_reads_one_of_its_own():
    setup = {"players": [{"name": "Léa", "non_reader": True}, "Luc"], "own_cards": True}
    assert GAME.apply(GAME.initial(), GAME.start(setup, 1)).offered_pile is not None


def test_n34_everyone_answers_in_turn_and_all_the_others_race(deck):
    game = AloudGame(deck, THREE, {"read_aloud": True, "first_reader": LUC})
    game.answer("oui")
    assert (game.phase, game.view["reader"], game.may_ring) == ("race", None, [ANA, ZOE])
    game.ring(ANA)
    game.answer(*WHOLE_CARD)
    game.next_line()
    assert (game.squares, game.view["answerer"]) == ([1, 0, 1], ANA)
    assert [line for line in game.lines if line.startswith("À toi")] == ["À toi, Luc.", "À toi, Zoé.", "À toi, Ana."]
    assert GAME.view(game.state, "fr", LUC)["actions"] == ["ring"]


def test_n34_a_wrong_ring_stops_the_question_which_is_asked_again(deck):
    game = AloudGame(deck, THREE, {"read_aloud": True}, mode="race")
    game.answer(None)
    asked = game.next_line(until=-1.4)
    game.ring(LUC)
    assert game.next_line().line == asked.line
    assert (game.may_ring, game.lines[-2], game.recitals[-3].cut_at is not None) == ([ZOE], "Fausse alerte !", True)


def test_no_screen_shows_a_question_before_it_is_asked(deck):
    game = AloudGame(deck)
    game.wait(0.5)
    first, second, _ = game.state.offered_pile.cards[0].questions
    assert first not in str(game.view)
    game.answer(None)
    assert game.view["card"]["text"] == first and second not in str(game.view)


def test_a_resumed_game_takes_up_the_question_that_was_being_asked(deck):
    game = AloudGame(deck)
    game.answer(None)
    asked = game.next_line()
    game.umpire = GAME.umpire(Thresholds())
    assert game.next_line().line == asked.line
    game.say("parfois", then=0)
    game.answer(None)
    game.wait(2)
    assert game.state.board.ruling.kind == "survived"


def test_n35_a_game_between_readers_can_be_followed_by_ear(deck):
    game = AloudGame(deck, THREE, announce=True, track=".*")
    game.wait(3)
    game.say(game.view["card"]["text"])
    game.say("non", then=9)
    assert game.lines == ["Ana lit, et Zoé répond.", "Tu as dit non !", "Ana avance.", "Ana a gagné la partie !"]


def test_n35_its_questions_to_the_table_are_said_too(deck):
    game = AloudGame(deck, THREE, announce=True)
    game.act("open")
    game.act("close")
    game.wait(6)
    assert game.lines == ["Je n'ai entendu aucune réponse.", "Est-ce que Zoé a tenu jusqu'au bout ?"]


def test_an_ordinary_game_needs_no_voice(deck):
    game = AloudGame(deck, THREE)
    game.wait(5)
    assert (game.lines, game.umpire.lines_ahead(game.state)) == ([], [])


def test_none_of_its_own_lines_could_be_taken_for_an_order():
    words = FRENCH.voice_words
    texts = [*words.jabs, *words.faults.values(), *words.lines.values()]
    assert not any(FRENCH.order_words.name_likeness(word) for text in texts for word in text.split())


@pytest.mark.parametrize(
    ("setup", "cure"),
    [
        ({"players": ["Léa"], "own_cards": True}, "cannot read the cards of your box"),
        ({"players": THREE, "read_aloud": True, "answers_only": True}, "drop --answers-only"),
        ({"players": THREE, "rules": {"pace": "fast"}}, "calm"),
    ],
)
def test_what_the_referee_cannot_read_is_refused(setup, cure):
    with pytest.raises(InputError, match=cure):
        GAME.start(setup, 1)
