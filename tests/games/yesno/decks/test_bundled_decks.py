import re
from collections import Counter

import pytest

from referee.games.yesno.decks.check import check_deck
from referee.games.yesno.decks.deck import BUNDLED, available_decks, load_deck
from referee.languages.fr import FRENCH
from tests.support.scripted.talk import card_judge, rulings, talk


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


def jabs(card):
    return [index for index, text in enumerate(card.questions) if len(text.removesuffix(" ?").split()) <= 3]


def test_every_card_has_a_quick_jab(cards):
    assert [card.title for card in cards if not jabs(card)] == []


def test_a_fault_on_a_jab_is_called_and_the_jab_itself_is_not(cards):
    """A jab is as short as an answer, so it could be taken for one."""
    for card in cards[::10]:
        before, jab, after = (*card.questions, "Et ensuite ?")[jabs(card)[0] - 1 :][:3]
        turns = (f"R: {before}", "A: peut-être", f"R: {jab}", "A: oui", f"R: {after}", "A: je crois")
        assert rulings(card_judge((before, jab, after)), talk(*turns)) == ["oui"], jab
