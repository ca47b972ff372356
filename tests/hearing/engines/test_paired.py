"""How two engines' opinions are joined, with scripted ones."""

import numpy as np
import pytest

from referee.core.clock import RATE
from referee.core.events import Expectation, Rival, Word
from referee.hearing.engines.paired import PairedEngine


class Says:
    name = model = "scripted"

    def __init__(self, *words):
        self.words, self.asked = words, 0

    def begin(self, expectation):
        pass

    def feed(self, samples):
        pass

    def anticipate(self):
        pass

    def finish(self):
        self.asked += 1
        return self.words


def word(text, confidence=0.5, **rivals):
    return Word(text, 0, 4000, confidence, tuple(Rival(*rival) for rival in rivals.items()))


def hear(strong, quick, seconds=1, expectation=None):
    pair = PairedEngine(strong, quick)
    pair.begin(expectation or Expectation())
    pair.feed(np.zeros(seconds * RATE, np.int16))
    return [{rival.text: rival.probability for rival in heard.rivals} for heard in pair.finish()]


def test_a_plain_word_never_waits_for_the_strong_engine():
    strong = Says(word("huit"))
    assert hear(strong, Says(word("oui", oui=0.8))) == [{"oui": 0.8}]
    assert strong.asked == 0


def test_a_doubtful_word_needs_both():
    assert hear(Says(word("oui", oui=0.9)), Says(word("oui", oui=0.1))) == [{"oui": pytest.approx(0.3)}]
    (alone,) = hear(Says(word("non", non=0.9)), Says(word("mort")))
    assert alone["non"] < 0.1
    assert "mort" in alone


def test_a_word_after_a_guess_needs_the_quick_engine_to_have_heard_its_sound():
    strong = Says(word("ah", confidence=0.2), word("non", non=0.9))
    assert hear(strong, Says(word("anon")))[1] == {"non": 0.9}
    assert hear(strong, Says(word("un"), word("an")))[1] == {"non": pytest.approx(0.18)}


def test_a_sentence_is_the_strong_engines_alone():
    quick = Says(word("non", non=0.9))
    assert hear(Says(word("mon"), word("nom")), quick, seconds=3) == [{}, {}]
    assert quick.asked == 0


def test_a_closed_set_is_the_strong_engines_alone():
    strong, quick = Says(word("roi", roi=0.9), word("de"), word("carreau")), Says(word("quatre", quatre=0.8))
    assert hear(strong, quick, expectation=Expectation(closed=True)) == [{"roi": 0.9}, {}, {}]
    assert quick.asked == 0


def test_two_spellings_of_one_meaning_agree():
    kin = Expectation(kin=(("ouais", "oui"),))
    (heard,) = hear(Says(word("oui", oui=0.3)), Says(word("ouais", ouais=0.3)), expectation=kin)
    assert heard["oui"] + heard["ouais"] == pytest.approx(0.3)


def test_a_whole_answer_is_scored_by_the_strong_engine_alone():
    scored = Expectation(answers=("mais si",))
    quick = Says(word("mais"), word("si"))
    assert hear(Says(word("merci", **{"mais si": 0.2})), quick, expectation=scored) == [{"mais si": 0.2}]
    assert hear(Says(word("merci")), quick, expectation=scored) == [{}]
