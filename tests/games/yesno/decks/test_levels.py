from pathlib import Path

import pytest

from referee.games.yesno.decks.deck import Card, load_deck
from referee.games.yesno.decks.library import level_in
from referee.games.yesno.decks.writing import DeckText

SAMPLES = Path(__file__).parents[3] / "samples"
CARD = Card("Le goûter", ("Tu prends un goûter à quatre heures ?", "Tu aimes les crêpes ?", "Avec du miel ?"))


def test_a_deck_with_a_level_is_written_as_it_was_read_and_one_without_has_none():
    path = SAMPLES / "deck-v1-level.txt"
    assert (load_deck(path).cards, level_in(path)) == ((CARD,), "beginner")
    assert DeckText([CARD], "beginner").data == path.read_bytes()
    assert level_in(SAMPLES / "deck-v1.txt") is None


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("line", "level"),
    [
        ("Niveau\xa0: Intermédiaire", "intermediate"),
        ("\r\nLEVEL = advanced.", "advanced"),
        ("niveau:debutant", "beginner"),
    ],
)
def test_the_level_is_read_however_it_is_typed_and_is_no_part_of_a_card(tmp_path, line, level, encoding):
    (path := tmp_path / "deck.txt").write_bytes("\r\n".join([line, CARD.title, *CARD.questions]).encode(encoding))
    assert (load_deck(path).cards, level_in(path)) == ((CARD,), level)


def test_a_question_about_a_level_stays_a_question(tmp_path):
    (path := tmp_path / "deck.txt").write_text("Niveau : débutant ?\nTu es sûr ?", encoding="utf-8")
    assert (len(load_deck(path).cards[0].questions), level_in(path)) == (2, None)
