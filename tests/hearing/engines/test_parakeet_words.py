"""From Parakeet's likely readings to scored words, on readings written by hand."""

import pytest

from referee.core.clock import RATE
from referee.hearing.engines.parakeet.pieces import Written
from referee.hearing.engines.parakeet.words import Guess, scored_words
from referee.languages.fr import FRENCH


def heard(readings):
    """Each reading's words share ten rows."""

    def guess(text, chance):
        texts = text.split()
        step = 10 // max(1, len(texts))
        return Guess(chance, tuple(Written(word, at * step, (at + 1) * step, "") for at, word in enumerate(texts)))

    words = scored_words([guess(*each) for each in readings.items()], FRENCH.answers_expectation, RATE)
    assert all(0 <= word.start < word.end <= RATE for word in words)
    return [(word.text, {rival.text: rival.probability for rival in word.rivals}) for word in words]


@pytest.mark.parametrize(
    ("readings", "expected"),
    [
        ({"": 1.0}, []),
        ({"huit": 0.7, "oui": 0.2, "ouais": 0.1}, [("huit", {"oui": 0.2, "ouais": 0.1})]),
        ({"je crois": 0.6, "je non": 0.4}, [("je", {}), ("crois", {"non": 0.4})]),
        ({"oui": 0.6, "oui oui": 0.4}, [("oui", {"oui": 1.0, "oui oui": 0.4})]),
        ({"merci": 0.7, "mais si": 0.3}, [("merci", {"mais si": 0.3})]),
    ],
)
def test_a_watched_word_is_scored_where_it_would_stand(readings, expected):
    assert heard(readings) == expected


def test_a_word_that_the_likeliest_reading_leaves_out_is_put_back():
    assert heard({"jamais": 0.6, "non jamais": 0.4}) == [("non", {"non": 0.4}), ("jamais", {})]
    assert heard({"": 0.6, "oui": 0.4}) == [("oui", {"oui": 0.4})]
    assert heard({"jamais": 0.95, "non jamais": 0.05}) == [("jamais", {})]


def test_part_of_a_longer_word_is_no_rival():
    assert heard({"huissier": 0.6, "oui c'est": 0.4}) == [("huissier", {})]


def test_the_same_letters_are_cut_in_the_way_that_the_game_makes_likely():
    assert heard({"non chalant": 0.9, "nonchalant": 0.1}) == [("nonchalant", {})]
    assert heard({"luisi": 0.7, "lui si": 0.3}) == [("lui", {}), ("si", {"si": 1.0})]
    assert heard({"aussi": 0.99, "aus si": 0.01}) == [("aussi", {})]
