import pytest

from referee.core.events import Sound
from referee.games.yesno.decks.deck import load_deck
from referee.games.yesno.opening.card_start import CardStartDetector
from referee.languages.fr import FRENCH
from tests.support.scripted.talk import talk, vosk_slips

CARDS = [card.questions for name in ("child", "adult") for card in load_deck(name).cards]
BELL = Sound("bell", 0, 1600, 0.9)
CHATTER = ("A: oui c'est à toi de lire", "R: tu veux encore du gâteau", "O: non merci je n'ai plus faim", "A: on y va")


def opening(percepts, unknown_cards=False):
    detector = CardStartDetector(CARDS, FRENCH.lexicon, unknown_cards)
    return next(filter(None, map(detector.hear, percepts)), None)


def test_every_card_is_known_by_its_first_question():
    assert [opening(talk(f"R: {card[0]}", tail=0)).card for card in CARDS] == list(range(len(CARDS)))


def test_a_garbled_reading_opens_the_right_card_or_none():
    opened = [
        opening(talk(*(f"R: {question}" for question in card[:2]), tail=0, garble=vosk_slips(index)))
        for index, card in enumerate(CARDS)
    ]
    assert all(found is None or found.card == index for index, found in enumerate(opened))
    assert opened.count(None) <= len(CARDS) // 5


def test_chatter_opens_nothing_and_is_left_out_of_the_card():
    assert opening(talk(*CHATTER), unknown_cards=True) is None
    found = opening(talk(*CHATTER, 1, f"R: {CARDS[7][0]}", 0, "A: jamais"))
    assert (found.card, len(found.percepts)) == (7, 1)
    assert found.at == found.percepts[0].start
    assert found.percepts[0].words[-1].text == "jamais"


@pytest.mark.parametrize(
    ("turns", "opens"),
    [
        (("R: Tu collectionnes les bouchons",), True),
        ((6, "R: Tu collectionnes les bouchons"), False),
        (("O: elle sonne bien cette cloche",), False),
    ],
)
def test_the_bell_opens_an_unknown_card_only_if_a_question_follows(turns, opens):
    assert (opening([BELL, *talk(*turns)], unknown_cards=True) is not None) == opens
    assert opening([BELL, *talk(*turns)]) is None
