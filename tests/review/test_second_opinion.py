"""The game's judge rules on a second hearing. The words are scripted: test_rejudge.py has a real engine."""

from dataclasses import replace
from functools import reduce

import numpy as np
import pytest

from referee.core.clock import to_samples
from referee.core.events import Speech
from referee.core.game import Action
from referee.core.thresholds import Thresholds
from referee.review import second_opinion as module
from referee.review.dispute import dispute_of
from tests.support.hums import HumSpec
from tests.support.scripted import knock_game, yesno_game
from tests.support.scripted.talk import talk

DOUBTFUL = yesno_game.DOUBTFUL
QUESTIONS = ["Tu aimes le chocolat ?", "Tu ne manges pas de soupe ?", "Tu joues du piano ?", "Tu as un vélo ?"]


@pytest.fixture
def opinion(monkeypatch):
    """On a game's last moment, by an engine that hears `percepts`, as far as they lie in the audio it is given."""

    def seek(game, state, percepts):
        def to_percepts(chunks, listener):
            start = next(chunks).start
            return [each for each in percepts if not isinstance(each, Speech) or each.start >= start]

        monkeypatch.setattr(module, "to_percepts", to_percepts)
        dispute = dispute_of(game, state, game.moments(state)[-1], lambda start, end: np.zeros(end - start, np.int16))
        return module.second_opinion(dispute, HumSpec().load(), Thresholds()).beside(dispute.moment, ())

    return seek


@pytest.fixture
def play(tmp_path):
    def card(percepts, answers_only=False, **rules):
        deck = tmp_path / "deck.txt"
        deck.write_text("\n".join(["# Carte", *QUESTIONS]), encoding="utf-8")
        table = yesno_game.ScriptedGame(setup={"decks": [str(deck)], "answers_only": answers_only}, **rules)
        table.act("open")
        for percept in percepts:
            table.hear(percept)
        return yesno_game.GAME, table.state

    return card


def reading(*answers, **options):
    pairs = zip(QUESTIONS, answers, strict=False)
    return talk(*(line for question, answer in pairs for line in (f"R: {question}", f"A: {answer}")), **options)


def misheard(**words):
    """The same times, with other words."""
    return lambda who, word: replace(word, text=words.get(word.text, word.text))


def unsure(who, word):
    return replace(word, confidence=DOUBTFUL) if who == "A" else word


@pytest.mark.parametrize("answers_only", [False, True])
@pytest.mark.parametrize(
    ("again", "agrees", "fault"),
    [("oui", True, "oui"), ("ouais", True, "oui"), ("jamais", False, None), ("non", False, "non")],
)
def test_it_agrees_on_the_fault_and_not_on_its_spelling(play, opinion, answers_only, again, agrees, fault):
    first = play(reading("parfois", "oui"), answers_only)
    found = opinion(*first, reading("parfois", "oui", garble=misheard(oui=again)))
    assert (found["agrees"], (found["second"]["call"] or {}).get("fault")) == (agrees, fault)
    assert again in found["second"]["heard"]


def test_it_keeps_to_the_house_rules(play, opinion):
    assert opinion(*play(reading("oui"), slang=False), reading("oui", garble=misheard(oui="ouais")))["agrees"] is False
    assert opinion(*play(reading("carrément"), extra_words=["carrément"]), reading("carrément"))["agrees"] is True


def test_the_same_word_is_no_fault_when_it_opens_a_condition(play, opinion):
    first = play(reading("parfois", "si"))
    assert opinion(*first, reading("parfois", "si"))["agrees"] is True
    assert opinion(*first, reading("parfois", "si tu veux"))["agrees"] is False


def test_a_doubt_bears_out_a_doubt_but_not_a_ring(play, opinion):
    found = opinion(*play(reading("oui")), reading("oui", garble=unsure))
    assert (found["agrees"], found["second"]["call"]["doubtful"]) == (False, True)
    assert opinion(*play(reading("oui", garble=unsure)), reading("oui", garble=unsure))["agrees"] is True


def test_a_repeat_is_judged_on_the_earlier_answers_too(play, opinion):
    first = play(reading("parfois", "parfois", "parfois"))
    found = opinion(*first, reading("parfois", "parfois", "parfois"))
    assert (found["agrees"], found["second"]["call"]["fault"]) == (True, "repeat")
    assert "chocolat" not in [word["text"] for word in found["second"]["words"]]
    assert opinion(*first, reading("jamais", "parfois", "parfois"))["agrees"] is False


@pytest.mark.parametrize("answers_only", [False, True])
@pytest.mark.parametrize(("again", "agrees"), [("oui", True), ("louis", False)])
def test_an_added_oui_is_heard_again_like_any_call(play, opinion, answers_only, again, agrees):
    percepts = reading("parfois", "oui", "jamais", garble=misheard(oui="louis"))
    game, state = play(percepts, answers_only)
    word = next(word for each in percepts if isinstance(each, Speech) for word in each.words if word.text == "louis")
    added = Action("missed", percepts[-1].until, None, {"fault": "oui", "position": word.start})
    state = reduce(game.apply, game.umpire(Thresholds()).act(state, added), state)
    found = opinion(game, state, reading("parfois", "oui", "jamais", garble=misheard(oui=again)))
    assert (found["agrees"], again in found["second"]["heard"]) == (agrees, True)


def test_a_timeout_is_not_about_words(play, opinion):
    silence = talk(f"R: {QUESTIONS[0]}", tail=7)
    game, state = play(silence)
    assert game.moments(state)[-1].call.fault == "timeout"
    assert opinion(game, state, silence)["agrees"] is None


@pytest.mark.parametrize(("again", "agrees"), [("sept de pique", True), ("cette de pic", True), ("six de cœur", False)])
def test_in_knock_it_agrees_if_the_same_card_is_named(opinion, again, agrees):
    table = knock_game.KnockGame(top="9♥")
    table.say("sept de pique")
    call = knock_game.GAME.moments(table.state)[-1].call
    words = knock_game.spoken(again, call.start)
    heard = [Speech(call.start, words[-1].end, words[-1].end + to_samples(0.2), words)]
    assert (call.fault, opinion(knock_game.GAME, table.state, heard)["agrees"]) == ("illegal", agrees)
