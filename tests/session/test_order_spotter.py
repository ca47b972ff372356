"""Which words are orders, and that all others reach the game as they were heard."""

from dataclasses import replace

import pytest

from referee.core.clock import RATE
from referee.core.events import LostAudio, Mark, Sound, Speech
from referee.core.game import Order
from referee.games.yesno.decks.deck import load_deck
from referee.languages.fr import FRENCH
from referee.session.orders.spotter import UNCLEAR, OrderSpotter, ResumeSpotter
from tests.support.scripted.orders import speech

END = Mark(60 * RATE, 60 * RATE)


def spot(*percepts, labels=()):
    """The orders, and the words that are left to the game."""
    spotter = OrderSpotter(FRENCH.order_words, lambda: dict(labels))
    heard = [each for percept in (*percepts, END) for each in spotter.hear(percept)]
    orders = [each.choice or each.name for each in heard if isinstance(each, Order) and each.name != UNCLEAR]
    return orders, " ".join(word.text for each in heard if isinstance(each, Speech) for word in each.words)


def test_each_way_to_give_an_order_is_that_order():
    for name, ways in FRENCH.order_words.orders.items():
        assert [spot(speech(f"arbitre {way}")) for way in ways] == [([name], "")] * len(ways)


@pytest.mark.parametrize(
    ("text", "order", "left"),
    [
        ("arbitres annulent", "undo", ""),
        ("arbitre à new", "undo", ""),
        ("art bitre pose", "pause", ""),
        ("arbitre, annule s'il te plaît", "undo", ""),
        ("mais non, arbitre, annule", "undo", "mais non"),
        ("arbitre, annule, c'est papi", "undo", "c'est papi"),
        ("merci ton ton arbitre pause", "pause", "merci ton ton"),
        ("arbitre, arbitre, faute", "fault", "arbitre"),
    ],
)
def test_an_order_is_found_by_its_sound_among_other_words(text, order, left):
    assert spot(speech(text)) == ([order], left)


@pytest.mark.parametrize(
    "text",
    [
        *("annule", "on fait une pause", "oui", "arbitre", "arbitre de foot", "un arbitre, non?"),
        *(
            "l'arbitre annule le but",
            "arbitre, n'annule pas",
            "arbitre, faute ou pas?",
            "tu y habites, non?",
            "l'arbitre annule",
            "c'est l'arbitre, non?",
            "arbitraire, non",
        ),
    ],
)
def test_talk_is_no_order_and_loses_no_word(text):
    assert spot(speech(text)) == ([], " ".join(word.text for word in speech(text).words))


def test_no_question_of_the_decks_is_an_order():
    questions = [
        question for name in ("child", "adult") for card in load_deck(name).cards for question in card.questions
    ]
    assert [question for question in questions if spot(speech(question.lower().replace(" ?", "?")))[0]] == []


@pytest.mark.parametrize(("gap_s", "paused", "orders"), [(0, False, ["no"]), (1, True, ["no"]), (2, True, [])])
def test_the_order_may_come_a_moment_after_the_name(gap_s, paused, orders):
    name = speech("arbitre", paused=paused)
    start = name.end + gap_s * RATE
    assert spot(name, Mark(start, start), speech("non", start)) == (orders, "" if orders else "arbitre non")


def test_a_fault_is_not_held_back_and_no_mark_passes_what_is():
    spotter, said = OrderSpotter(FRENCH.order_words), speech("oui, arbitre", RATE)
    first, name = said.words
    assert list(spotter.hear(said)) == [replace(said, end=first.end, words=(first,), paused=False)]
    assert list(spotter.hear(Mark(2 * RATE, 2 * RATE))) == [Mark(name.start, 2 * RATE)]
    bell, lost = Sound("bell", 2 * RATE, 3 * RATE, 1), LostAudio(3 * RATE, 4 * RATE)
    assert [*spotter.hear(bell), *spotter.hear(lost)] == [replace(said, start=name.start, words=(name,)), bell, lost]


def test_an_answer_to_the_referees_question_is_named_by_its_label():
    labels = {"0": "Maman", "2": "Léa", "resume": "Reprendre la lecture"}
    said = ("maman", "léa", "reprendre la lecture", "papi")
    assert [spot(speech(f"arbitre {each}"), labels=labels)[0] for each in said] == [["0"], ["2"], ["resume"], []]
    assert spot(speech("arbitre léa"), labels={"0": "Léa", "1": "Léa"})[0] == []


@pytest.mark.parametrize(
    ("text", "resumes"),
    [
        *(("on reprend", True), ("allez on reprend", True), ("j'ai fini. arbitre on reprend", True)),
        *(("on reprend du gâteau", False), ("on prend", False), ("tu comprends", False), ("arbitre annule", False)),
    ],
)
def test_what_ends_a_pause(text, resumes):
    assert (ResumeSpotter(FRENCH.order_words).hear(speech(text)) is not None) == resumes
