"""Pasted lists, and those that are remembered."""

import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.core.errors import InputError
from referee.core.values import player_names
from referee.games.yesno.classes import lists
from referee.games.yesno.classes.lists import ClassList, find_list, forget_list, remember_list, remembered_lists
from referee.games.yesno.classes.pasted import pasted_names

FIRST = ["Ana", "Jean-Luc", "Zoé"]
WHOLE = ["Ana Roy", "Jean-Luc Le Gall", "Zoé Petit"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ana\nJean-Luc\nZoé", FIRST),
        ("\ufeffAna\xa0\r\n\r\n  Jean-Luc\u200b\rZoe\u0301\n", FIRST),
        ("Ana, Jean-Luc; Zoé,", FIRST),
        ("Ana,\nJean-Luc,\nZoé", FIRST),
        ("Ana\tJean-Luc\tZoé", FIRST),
        ("Ana, Jean-Luc\nZoé", FIRST),
        ("a, b, c\nd, e, f\ng, h, i", list("abcdefghi")),
        ("1. Ana\n2) Jean-Luc\n10 - Zoé", FIRST),
        ("• Ana\n- Jean-Luc\n* Zoé", FIRST),
        ("•\tAna\n•\tJean-Luc\n•\tZoé", FIRST),
        ("Prénom\nAna\nJean-Luc\nZoé", FIRST),
        ("1\tAna\tRoy\t03/04/2014\n2\tJean-Luc\tLe Gall\n3\tZoé\tPetit\tzoe@example.org", WHOLE),
        ("Ana, Roy\nJean-Luc, Le Gall\nZoé, Petit", WHOLE),
        ('Classe;NOM;Prénom\n5B;Roy;Ana\n5B;"Le Gall";Jean-Luc\n5B;Petit;Zoé\n;;', WHOLE),
        ("Élèves\n5e B, 2026\n\nNom\tPrénom\nRoy\tAna\nLe Gall\tJean-Luc\nPetit\tZoé", WHOLE),
        ("Élève\tSexe\nAna Roy\tF\nJean-Luc Le Gall\tM\nZoé Petit\tF", WHOLE),
        ("Léa\nléa\nLéa 2\n=1+1\n007", ["Léa", "léa 2", "Léa 2 2", "=1+1", "007"]),
        ("DUPONT-MARTIN Marie-Charlotte\nMarie-Charlotte Dupont-Martin", ["D. Marie-Charlotte", "Marie-Charlotte D."]),
        (" \n", []),
    ],
)
def test_a_list_is_read_however_it_was_copied(text, names):
    assert pasted_names(text) == names


@pytest.mark.parametrize(("text", "told"), [("Ana\n" * 41, "41 names: keep 40"), ("a" * 10**6, "20000 characters")])
def test_a_list_past_the_limits_is_refused(text, told):
    with pytest.raises(InputError, match=told):
        pasted_names(text)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.lists(
        st.sampled_from(["\n", "\t", ",", ";", '"', " ", "A" * 30, "nom", "1."]) | st.text(max_size=2), max_size=20
    )
)
def test_whatever_is_pasted_gives_names_that_a_game_takes(pieces):
    names = pasted_names("".join(pieces))
    assert list(player_names(names)) == names


def test_a_list_is_remembered_replaced_and_forgotten_by_its_name(home):
    shutil.copy(Path(__file__).parents[3] / "samples" / "classes-1.json", home / "classes.json")
    remember_list("../4e A", ["Max"])
    assert find_list(" 5E  b") == ClassList("5e B", ("Ana", "Luc", "Zoé"))
    remember_list("5e b", ["Eva", "Tom"])
    assert remembered_lists() == [ClassList("../4e A", ("Max",)), ClassList("5e b", ("Eva", "Tom"))]
    forget_list("5e B")
    with pytest.raises(InputError, match=r"No list is called “5e B”.*4e A"):
        find_list("5e B")


@pytest.mark.parametrize(("stored", "told"), [("{", "damaged"), ("[]", "damaged"), ('{"format": 2}', "newer version")])
def test_a_file_that_cannot_be_read_is_never_written_over(home, stored, told):
    (home / "classes.json").write_text(stored)
    with pytest.raises(InputError, match=told):
        remember_list("5e B", ["Ana"])
    assert (home / "classes.json").read_text() == stored


def test_the_number_of_lists_is_limited(monkeypatch):
    monkeypatch.setattr(lists, "MAX_LISTS", 1)
    remember_list("A", ["Ana"])
    remember_list("A", ["Luc"])
    with pytest.raises(InputError, match="forget one"):
        remember_list("B", ["Ana"])
