import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.core.errors import InputError
from referee.games.knock.names import card_name
from referee.games.knock.rules.cards import PACK, Card, points
from referee.games.knock.written import LONGEST_TEXT, read_card, read_cards
from referee.languages.fr import FRENCH

SYMBOLS = {"spades": "♠", "hearts": "♥\ufe0f", "diamonds": " ♦", "clubs": "♧"}
fuzz = settings(derandomize=True, max_examples=200, deadline=None, database=None)


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("roi, 8, dame de cœur, as", 51),
        ("R K V J D Q", 100),
        ("10♠ ♥9, ♦ 3", 22),
        ("DEUX DE TREFLE; Dame de Coeur et l'as de pique.", 31),
        ("dame-de-cœur + valet cœur", 30),
        ("7p Dca 10t KH 9c", 56),
        ("un roi, une dame, un", 31),
        ("deux rois, 3 dames", 70),
        ("deux, roi", 40),
        ("queen of hearts and ace", 11),
        ("tre\u0300fle 4", 4),
        ("\ufeffroi\u00a0de\u00a0pique\r\n« as »", 21),
        ("", 0),
    ],
)
def test_cards_as_people_write_them(text, total):
    assert points(read_cards(text, FRENCH.card_words)) == total


@pytest.mark.parametrize("unknown", ["Joker", "11", "0", "-3", "3.5", "dame de Trèfe", "pique", "roi de", "10x"])
def test_an_unknown_card_is_named(unknown):
    with pytest.raises(InputError) as refusal:
        read_cards(f"roi, {unknown}, 8", FRENCH.card_words)
    assert f"« {unknown} »" in refusal.value.text.fr


@pytest.mark.parametrize("text", ["as " * 105, " " * (LONGEST_TEXT + 1)], ids=["cards", "characters"])
def test_a_hand_has_a_limit(text):
    with pytest.raises(InputError, match="too long"):
        read_cards(text, FRENCH.card_words)


@pytest.mark.parametrize("given", ["7", "7♠ 8♠", "7c", "", None, 7])
def test_a_card_to_play_is_one_card_with_its_suit(given):
    with pytest.raises(InputError):
        read_card(given, FRENCH.card_words)


def spellings(card):
    names = [card_name(card).fr, card_name(card).en, card.rank + SYMBOLS[card.suit]]
    cased = st.tuples(st.sampled_from(names), st.sampled_from([str.lower, str.upper, str.title]))
    return cased.map(lambda pair: (card, pair[1](pair[0])))


@fuzz
@given(st.lists(st.sampled_from(PACK).flatmap(spellings), max_size=12), st.sampled_from([", ", " ", ";", " et ", "\n"]))
def test_any_written_hand_reads_back(hand, separator):
    assert read_cards(separator.join(text for _, text in hand), FRENCH.card_words) == tuple(card for card, _ in hand)


NEAR_MISSES = st.lists(st.sampled_from([*"♠♥-,.' 01dDpé\x1b", "roi", "rois", " de ", "un", "cœur", "et"])).map("".join)


@fuzz
@given(st.text() | NEAR_MISSES)
def test_any_text_gives_cards_or_a_printable_refusal(text):
    try:
        cards = read_cards(text, FRENCH.card_words)
    except InputError as error:
        assert error.text.fr.isprintable() and len(error.text.fr) < 200
    else:
        assert all(isinstance(card, Card) for card in cards) and points(cards) >= len(cards)
