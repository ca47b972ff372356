import re
from collections import Counter

import pytest

from referee.games.yesno.decks.check import check_deck
from referee.games.yesno.decks.deck import BUNDLED, available_decks, load_deck
from referee.languages.fr import FRENCH


@pytest.fixture
def cards():
    return [card for name in BUNDLED for card in load_deck(name).cards]


@pytest.mark.parametrize("name", BUNDLED)
def test_55_titled_cards_of_about_ten_questions(name):
    deck = load_deck(name)
    assert len(deck.cards) == 55
    assert [card for card in deck.cards if not (card.title and 9 <= len(card.questions) <= 11)] == []


def test_no_title_or_question_appears_twice(cards):
    counts = Counter(text.casefold() for card in cards for text in (card.title, *card.questions))
    assert [text for text, count in counts.items() if count > 1] == []


def test_both_decks_together_pass_the_check(tmp_path):
    """Both are on the table at once, so no first question may resemble one of the other deck."""
    child, adult = (available_decks()[name].read_text(encoding="utf-8") for name in BUNDLED)
    both = tmp_path / "both.txt"
    both.write_text(child + adult.removeprefix("format: 1"), encoding="utf-8")
    report = check_deck(both, FRENCH.spelling)
    assert (report.cards, report.problems) == (110, ())


def test_questions_are_written_as_they_are_heard(cards):
    """A recogniser spells numbers out, and a banned first word could pass for the end of the answer before it."""
    questions = [question for card in cards for question in card.questions]
    assert [text for text in questions if re.search(r"\d|^(Oui|Non|Si)\b", text) or not text.endswith(" ?")] == []
