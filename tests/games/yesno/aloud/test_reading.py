"""N36 and N37: how the referee asks, and what it makes of what it hears."""

from dataclasses import replace

import numpy as np
import pytest

from referee.core.clock import to_seconds
from tests.support.scripted.aloud_game import PIRATES, AloudGame, write_deck

THREE = ("Ana", "Luc", "Zoé")


@pytest.fixture
def deck(tmp_path):
    return write_deck(tmp_path, [PIRATES])


@pytest.mark.parametrize(("pace", "gap_s"), [("calm", 1.2), ("normal", 0.6), ("quick", 0.0)])
def test_the_pace_sets_the_silence_after_an_answer(deck, pace, gap_s):
    game = AloudGame(deck, pace=pace)
    game.answer("jamais")
    answered = game.now
    assert to_seconds(game.next_line().start - answered) == pytest.approx(gap_s)


def test_an_answer_that_breaks_off_is_waited_for_even_at_the_quick_pace(deck):
    game = AloudGame(deck, pace="quick")
    game.answer("je crois que")
    game.wait(0.5)
    game.say("non", then=0)
    assert (game.calls, game.lines[-1], game.view["run"]) == ([("non", "called")], PIRATES[0], 0)


@pytest.mark.parametrize(
    ("answers", "fault"),
    [
        (["je passe"], "refusal"),
        ([None, "si je les adore"], None),
        ([None, "mais si"], "si"),
        (["peut-être"] * 3, "repeat"),
        (["non après la partie"], None),
        (["allez dis oui"], None),
    ],
)
def test_answers_are_judged_as_with_a_reader(deck, answers, fault):
    game = AloudGame(deck)
    game.answer(*answers)
    game.wait(1)
    assert [each for each, status in game.calls if status == "called"] == [fault] * bool(fault)


@pytest.mark.parametrize(("text", "calls"), [("oui", [("oui", "called")]), ("jamais", [])])
def test_an_answer_over_the_last_word_counts(deck, text, calls):
    game = AloudGame(deck)
    game.next_line(until=-0.4)
    game.say(text, then=1)
    assert (game.calls, PIRATES[1] in game.lines) == (calls, not calls)


def test_the_tail_of_an_answer_does_not_answer_the_next_question(deck):
    game = AloudGame(deck, pace="quick")
    game.answer("jamais")
    game.wait(0.1)
    game.say("merci", then=2)
    assert game.lines[-1] == PIRATES[1]


def test_silence_gets_one_nudge_and_then_the_bell_on_time(deck):
    game = AloudGame(deck)
    asked = game.next_line()
    game.say("euh", then=5)
    assert game.calls == [("timeout", "called")]
    assert to_seconds(game.state.moments[0].call.end - asked.end) == pytest.approx(4, abs=0.1)
    assert game.lines[2:4] == ["Alors ?", "Trop tard !"]


def test_a_murmur_is_no_sure_timeout_and_the_card_goes_on(deck):
    game = AloudGame(deck)
    game.next_line(until=1)
    game.hear(replace(game.speak("mm mm"), words=()))
    assert (game.next_line().line.text, game.calls) == (PIRATES[1], [("timeout", "doubtful")])


def test_it_asks_again_once_when_asked_to(deck):
    game = AloudGame(deck)
    game.answer("pardon", "pardon")
    game.wait(5)
    assert (game.lines.count(PIRATES[0]), game.calls) == (2, [("timeout", "called")])


@pytest.mark.parametrize(
    "interruption", [lambda game: game.lose_audio(5), lambda game: game.say("non après la partie")]
)
def test_it_asks_again_after_a_pause_or_an_aside(deck, interruption):
    game = AloudGame(deck)
    game.next_line(until=1)
    interruption(game)
    assert (game.next_line().line.text, game.calls) == (PIRATES[0], [])
    game.say("parfois", then=0)
    game.answer(None, None)
    game.wait(2)
    assert game.state.board.ruling.kind == "survived"


def test_with_no_ears_it_reads_the_card_through_and_asks_the_table(deck):
    game = AloudGame(deck)
    for _ in range(300):
        game.lose_audio(0.1)
        game.speak_up()
    assert (game.lines[1:4], game.calls, game.view["ask"]["kind"]) == (PIRATES, [], "survived")


def test_a_report_and_the_protest_after_it_are_doubts_and_the_referee_waits(deck):
    game = AloudGame(deck, THREE, {"read_aloud": True}, pace="calm")
    game.answer("jamais")
    game.wait(0.6)
    game.say("elle a dit oui")
    game.say("j'ai pas dit oui", then=2)
    assert (game.rings, game.lines[-1]) == (0, PIRATES[0])
    assert game.next_line().line.text == PIRATES[1]


def jabbed(deck, answer):
    game = AloudGame(deck, THREE, {"read_aloud": True}, pace="quick", track="." * 30 + "*", faults_off=["repeat"])
    game.is_ready = lambda line: True
    for _ in range(30):
        if game.next_line().line.kind == "jab":
            return game
        game.say(answer, then=0)
    raise AssertionError("it never jabbed")


def test_it_throws_an_answer_back_and_rings_for_the_reply(deck):
    game = jabbed(deck, "peut-être")
    assert game.view["card"]["text"] == "Tu as dit peut-être ?"
    game.say("oui")
    assert (game.rings, game.state.moments[0].question_text) == (1, "Tu as dit peut-être ?")


def test_a_jab_that_gets_no_reply_costs_nothing(deck):
    game = jabbed(deck, "le mardi")
    asked = game.recitals[-1].line.question
    assert (game.next_line().line.text, game.calls) == (PIRATES[asked + 1], [])


def test_a_card_opens_only_once_its_first_questions_are_ready(deck):
    game = AloudGame(deck)
    game.is_ready = lambda line: line.text != PIRATES[2]
    game.wait(10)
    assert game.phase == "between"


@pytest.mark.parametrize(("speaker", "rings"), [(0, 1), (1, 0)])
def test_an_onlookers_oui_does_not_ring_once_the_voices_are_known(deck, speaker, rings):
    game = AloudGame(deck, THREE[:2], {"read_aloud": True})
    chance = np.random.default_rng(0)
    centres = chance.normal(size=(2, 128))

    def answer(seat, text):
        game.next_line()
        speech = game.speak(text)
        words = (replace(word, voiceprint=tuple(centres[seat] + chance.normal(size=128))) for word in speech.words)
        game.hear(replace(speech, words=tuple(words)))

    for seat in (0, 1):
        for text in ("je crois bien", "pas tout à fait", "tous les jours"):
            answer(seat, text)
    answer(speaker, "oui")
    assert game.rings == rings
