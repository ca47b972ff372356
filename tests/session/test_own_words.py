"""What is left of the referee's own voice never reaches a judge."""

from dataclasses import replace

import pytest

from referee.core.clock import to_samples
from referee.core.lines import Line, Recital
from referee.languages.fr import FRENCH
from referee.session.voice.own_words import OwnWords, words_of
from tests.support.scripted.orders import speech

TRAP = Recital(Line("Alors, tu as bien dit oui ?", "jab"), 0, to_samples(1.8))
PLAIN = Recital(Line("Tu aimes les épinards bouillis ?", "question"), 0, to_samples(1.5))


@pytest.mark.parametrize(
    ("recital", "heard", "at_s", "left", "leaks"),
    [
        (TRAP, "oui", 1.5, "", 0),
        (TRAP, "ouais", 1.6, "", 0),
        (TRAP, "oui", 1.85, "oui", 0),
        (TRAP, "non", 0.1, "non", 0),
        (PLAIN, "oui", 1.2, "oui", 0),
        (PLAIN, "tu aimes les oui", 0, "", 1),
        (replace(TRAP, cut_at=to_samples(0.5)), "oui", 1.5, "oui", 0),
    ],
)
def test_only_what_may_be_its_own_echo_is_dropped(recital, heard, at_s, left, leaks):
    own = OwnWords(FRENCH.answers_expectation)
    own.spoke(recital)
    sifted = own.sift(speech(heard, to_samples(at_s)))
    assert (" ".join(word.text for word in sifted.words), own.leaks) == (left, leaks)


def test_a_line_that_was_stopped_has_only_its_first_words_in_the_transcript():
    assert [word.text for word in words_of(replace(PLAIN, cut_at=to_samples(0.3)))] == ["tu", "aimes"]
