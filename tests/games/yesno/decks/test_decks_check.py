import pytest

from referee.games.yesno.decks.check import check_deck
from referee.languages.fr import FRENCH

REST = "\nVraiment ?\nDepuis quand ?\n"


@pytest.fixture
def problems(tmp_path):
    def check(text):
        path = tmp_path / "deck.txt"
        path.write_text(text, encoding="utf-8")
        return check_deck(path, FRENCH.spelling).problems

    return check


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (f"# Vide\n# Thé\nTu aimes le thé ?{REST}", 1, "no question"),
        ("# Thé\nTu aimes le thé ?", 1, "fewer than 3"),
        (f"Prêt ?{REST}", 1, "too short"),
        (f"Tu aimes le thé ?{REST}Et le café\n", 4, 'no "?"'),
        (f"Tu aimes le thé ?{REST}Et le café ? Le lait ?\n", 4, "several questions"),
        (f"# Thé\nTu aimes le thé ?{REST}\nOù habite ton cousin ?{REST}", 6, "no title"),
        (f"Tu as vu la mer ?{REST}\nTu as vu la mère ?{REST}", 5, "like the one on line 1"),
        (f"Tu aimes le thé ?{REST}\nTu aimes le thé à la menthe bien chaud ?{REST}", 5, "like the one on line 1"),
    ],
)
def test_each_warning_names_its_line(problems, text, line, message):
    (problem,) = problems(text)
    assert (problem.line, problem.is_error) == (line, False)
    assert message in problem.text.en


def test_a_plain_deck_has_no_problem(problems):
    assert not problems(f"Tu aimes le thé ??{REST}\nTu aimes courir sous la pluie ?{REST}")


def test_every_error_is_reported_not_only_the_first(problems):
    long = "a" * 301
    assert [(found.line, found.is_error) for found in problems(f"{long}{REST}{long}")] == [(1, True), (4, True)]
