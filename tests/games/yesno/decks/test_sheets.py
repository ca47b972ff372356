"""The sheets as a real browser lays them out for print."""

import re

import pytest

from referee.games.yesno.decks import parser as parser
from referee.games.yesno.decks.deck import Card, Deck, load_deck
from referee.games.yesno.decks.sheets import render_sheets

OVERFLOWING = """() => [...document.querySelectorAll("h2, ol, footer")]
    .filter(box => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
    .map(box => box.textContent.slice(0, 60))"""


@pytest.fixture(scope="module")
def page(browser):
    page = browser.new_page()
    page.emulate_media(media="print")
    return page


@pytest.mark.parametrize(("name", "cards", "pages"), [("child", 55, 14), ("adult", 55, 14), ("beginner", 30, 8)])
def test_a_bundled_deck_takes_four_cards_a_page(page, name, cards, pages):
    page.set_content(render_sheets(load_deck(name), "fr"))
    assert page.locator("article").count() == cards
    assert page.evaluate(OVERFLOWING) == []
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == pages


@pytest.mark.parametrize("unit", ["Tu aimes les mammouths ? ", "W", "MMMMMMMMMMMMM ", "il "])
@pytest.mark.parametrize("length", [20, 90, parser.MAX_QUESTION_CHARS])
def test_the_longest_cards_go_on_and_lose_nothing(page, unit, length):
    text = unit * 300
    card = Card(text[: min(length, parser.MAX_TITLE_CHARS)], (text[:length],) * parser.MAX_QUESTIONS)
    page.set_content(render_sheets(Deck(text[:200], (card,)), "fr"))
    assert page.locator("li b").all_text_contents() == [str(n) for n in range(1, parser.MAX_QUESTIONS + 1)]
    assert page.evaluate(OVERFLOWING) == []


def test_markup_in_a_deck_stays_text(page):
    markup = "</title><u>Tom&amp;Jerry</u>"
    page.set_content(render_sheets(Deck(markup, (Card(markup, (markup,)),)), "en"))
    assert page.locator("h2, li span, footer span").all_text_contents() == [markup] * 3
    assert page.title() == markup


def test_a_card_with_no_title_gets_its_number():
    assert ">Card 1</h2>" in render_sheets(Deck("mine", (Card("", ("Tu viens ?",)),)), "en")
