"""Saving decks: the text reads back as it was typed, and no change loses what was there."""

import errno

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.core import disk
from referee.core.errors import InputError, RefereeError
from referee.games.yesno.decks import library
from referee.games.yesno.decks.deck import Card, available_decks, card_of, load_deck
from referee.games.yesno.decks.formats.reader import read_bytes
from referee.games.yesno.decks.writing import DeckText
from referee.languages.fr import FRENCH
from tests.support.deck_files import CARDS, CAT, ROWS, STATION, as_xlsx

FIRST, SECOND = DeckText([CAT]).data, DeckText(CARDS).data


def opened(name):
    return name, library.stamp_of(library.file_of(name).read_bytes())


def earlier(file):
    return [library.version_file(file, version).read_bytes() for version in library.versions_of(file)]


def remarks(*cards):
    return [
        (each.card, each.question, each.is_error, each.text.en) for each in DeckText(cards).remarks(FRENCH.spelling)
    ]


def test_a_deck_is_written_in_format_1_without_what_was_left_empty():
    text = DeckText([Card(" Thé ", ("Tu  viens ?", "", "Où ?")), Card("", ("",)), Card("", ("Il pleut",))]).data
    assert text.decode() == "format: 1\n\n# Thé\nTu viens ?\nOù ?\n\n#\nIl pleut\n"


@pytest.mark.parametrize(
    ("question", "is_error", "said"),
    [
        ("# Un titre ?", True, "would not be read"),
        ("Carte 3", True, "would not be read"),
        ("???", True, "would not be read"),
        ("format: 2", True, "format 2"),
        ("Tu " + "a" * 300 + " ?", True, "300 characters"),
        ("4. Tu viens ?", False, 'become "Tu viens ?"'),
        ("Tu viens", False, 'no "?"'),
    ],
)
def test_a_remark_stands_at_its_question_however_many_are_empty(question, is_error, said):
    [(*place, text)] = remarks(Card("", ()), CAT, Card("Gare", (*STATION.questions, "", question)))
    assert (place, said in text) == ([2, 4, is_error], True)


def test_a_title_alone_is_an_error_and_a_like_card_is_named_by_its_number():
    lone, alike = remarks(STATION, CAT, Card("Vide", ("",)), CAT)
    assert (lone[:3], alike[:3], "on card 2" in alike[3]) == ((2, None, True), (3, 0, False), True)


TYPED = st.lists(
    st.sampled_from(["Tu viens ?", "Mot", "#", "1. ", "---", "Titre :", "format: 1", ";", ",", "\t", "\n", '"', "<b>"])
    | st.text(max_size=2),
    max_size=3,
).map("".join)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(st.builds(Card, TYPED, st.lists(TYPED.map("{} ?".format) | TYPED, max_size=3).map(tuple)), max_size=3))
def test_whatever_is_typed_is_refused_or_keeps_every_question_on_its_card(cards):
    text = DeckText(cards)
    if not text.errors():
        drafts, problems = read_bytes(text.data, "deck.txt")
        written = [block.split("\n")[1:] for block in text.data.decode().strip().split("\n\n")[1:]]
        read = [card_of(draft).questions for draft in drafts]
        assert (list(map(len, read)), problems) == (list(map(len, written)), [])
        changed = sum(a != b for one, other in zip(read, written, strict=True) for a, b in zip(one, other, strict=True))
        assert changed == sum(at is not None and "will become" in said for _, at, _, said in remarks(*cards))


def test_saving_renaming_and_deleting_each_keep_what_was_there():
    assert library.save("  Noël  2 ", FIRST) == "Noël 2"
    for _ in range(2):
        library.save("Noël 2", SECOND, opened("Noël 2"))
    assert (load_deck("Noël 2").cards, earlier("Noël 2.txt")) == (CARDS, [FIRST])
    library.save("noel 2", FIRST, opened("Noël 2"))
    assert (list(available_decks())[3:], earlier("noel 2.txt")) == (["noel 2"], [SECOND, FIRST])
    assert library.deleted_files() == []
    library.delete("noel 2")
    assert (list(available_decks())[3:], library.deleted_files()) == ([], ["noel 2.txt"])
    assert earlier("noel 2.txt") == [FIRST, SECOND, FIRST]


def test_only_the_oldest_versions_are_dropped(monkeypatch):
    monkeypatch.setattr(library, "VERSIONS_KEPT", 2)
    library.save("a", b"0")
    for data in (b"1", b"2", b"3"):
        library.save("a", data, opened("a"))
    assert earlier("a.txt") == [b"2", b"1"]


def test_a_deck_that_was_changed_meanwhile_is_not_written_over():
    library.save("a", FIRST)
    stale = opened("a")
    library.save("a", SECOND, stale)
    with pytest.raises(InputError, match="changed elsewhere"):
        library.save("a", FIRST, stale)
    library.save("b", FIRST, stale)
    assert (load_deck("a").cards, load_deck("b").cards) == (CARDS, (CAT,))


@pytest.mark.parametrize("failing", [0, 1], ids=["the copy", "the deck"])
def test_a_full_disk_leaves_the_deck_as_it_was(monkeypatch, failing):
    library.save("a", FIRST)
    writes, write_all = iter(range(2)), disk.write_all

    def write(file, data):
        if next(writes) == failing:
            raise OSError(errno.ENOSPC, "full")
        write_all(file, data)

    monkeypatch.setattr(disk, "write_all", write)
    with pytest.raises(RefereeError, match="the disk is full"):
        library.save("b", SECOND, opened("a"))
    assert (list(available_decks())[3:], load_deck("a").cards) == (["a"], (CAT,))


@pytest.mark.parametrize(
    "name",
    ["", " ", "../a", "a\\b", "Qui ?", ".a", "a.", "~$a", "-a", "NUL", "a\0", "a" * 61, "CHILD", "Enfants", "ete"],
)
def test_a_name_that_is_unfit_or_taken_is_refused(home, name):
    library.save("Été", FIRST)
    with pytest.raises(InputError, match=r"suits a file|already called"):
        library.save(name, SECOND)
    assert [path.name for path in home.rglob("*.txt")] == ["Été.txt"]


def test_a_bundled_deck_and_a_spreadsheet_are_never_rewritten(home):
    (home / "decks").mkdir()
    (home / "decks" / "classe.xlsx").write_bytes(as_xlsx(ROWS))
    for name in ("child", "classe"):
        with pytest.raises(InputError, match="Make a copy"):
            library.save(name, FIRST, opened(name))
    with pytest.raises(InputError, match="Make a copy"):
        library.delete("child")
