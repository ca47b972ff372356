import re
from collections import Counter

import pytest

from referee.games.yesno.decks.check import check_deck
from referee.games.yesno.decks.deck import BUNDLED, available_decks, load_deck
from referee.games.yesno.decks.library import level_in
from referee.languages.fr import FRENCH
from tests.support.scripted.talk import card_judge, rulings, talk


@pytest.fixture
def cards():
    return [card for name in BUNDLED for card in load_deck(name).cards]


@pytest.mark.parametrize("name", ["child", "adult"])
def test_55_titled_cards_of_about_ten_questions(name):
    deck = load_deck(name)
    assert len(deck.cards) == 55
    assert [card for card in deck.cards if not (card.title and 9 <= len(card.questions) <= 11)] == []


def test_30_titled_cards_of_short_questions_for_a_beginner():
    cards = load_deck("beginner").cards
    assert (len(cards), {len(card.questions) for card in cards if card.title}) == (30, {8})
    assert max(len(question.removesuffix(" ?").split()) for card in cards for question in card.questions) <= 9


def test_each_has_its_level():
    assert [level_in(available_decks()[name]) for name in BUNDLED] == ["intermediate", "advanced", "beginner"]


def test_no_title_or_question_appears_twice(cards):
    counts = Counter(text.casefold() for card in cards for text in (card.title, *card.questions))
    assert [text for text, count in counts.items() if count > 1] == []


def test_the_decks_together_pass_the_check(tmp_path):
    """They may be on the table at once, so no first question may resemble one of another deck."""
    texts = (available_decks()[name].read_text(encoding="utf-8") for name in BUNDLED)
    together = tmp_path / "together.txt"
    together.write_text("\n".join(text[text.index("#") :] for text in texts), encoding="utf-8")
    report = check_deck(together, FRENCH.spelling)
    assert (report.cards, report.problems) == (140, ())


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
