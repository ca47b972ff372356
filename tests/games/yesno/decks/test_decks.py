import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.core.errors import InputError
from referee.games.yesno.decks import parser as parser
from referee.games.yesno.decks.deck import Card, Deck, available_decks, load_deck, read_card

SAMPLE = Path(__file__).parents[3] / "samples" / "deck-v1.txt"
PICNIC = (
    "Tu as pensé à prendre la nappe ?",
    "Et les œufs durs ?",
    "Ce n'est pas une fourmi, sur ton éclair ?",
    "On s'installe près de l'étang, non ?",
)
LIBRARY = (
    "Vous rapportez ce livre avec trois ans de retard ?",
    "Il vous a plu, au moins ?",
    "Où est passée la dernière page ?",
)
CARDS = (Card("Le pique-nique", PICNIC), Card("La bibliothèque", LIBRARY))


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        path = tmp_path / "deck.txt"
        path.write_bytes(text.encode(encoding))
        return path

    return save


def typed(title="# {}\n", question="{}\n", between="\n"):
    return between.join(
        title.format(card.title) + "".join(question.format(text, n=n) for n, text in enumerate(card.questions, 1))
        for card in CARDS
    )


def test_a_version_1_deck_is_read():
    assert load_deck(SAMPLE) == Deck("deck-v1", CARDS)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252", "mac-roman"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_deck_saved_by_notepad_or_textedit(saved, encoding, line_end):
    text = SAMPLE.read_text(encoding="utf-8").replace("'", "’").replace(" ?", "\xa0?").replace("\n", line_end)
    assert load_deck(saved(text, encoding)).cards == CARDS


@pytest.mark.parametrize("between", ["", "\n", " \n\t\n\n", "\n-----\n\n"])
@pytest.mark.parametrize("title", ["# {}\n", "#{}\n\n", "  ## {} ##\n", "Titre : {}\n"])
@pytest.mark.parametrize("question", ["{}\n", "{}\n\n", "\t{}  \n"])
def test_titles_divide_cards_whatever_the_blank_lines(saved, title, question, between):
    assert load_deck(saved(typed(title, question, between))).cards == CARDS


@pytest.mark.parametrize(
    "bullet",
    ["- ", "-", "* ", "•\t", "\uf0b7\t", "— ", "{n}. ", "{n}.", "{n}) ", "{n} - ", "({n}) ", "{n}\t", "Q{n} : "],
)
def test_bullets_and_numbers_are_not_part_of_a_question(saved, bullet):
    assert load_deck(saved(typed(question=bullet + "{}\n"))).cards == CARDS


@pytest.mark.parametrize(
    "question",
    [
        "3 ou 4 ?",
        "1.5 litre ?",
        "2 - 1, ça fait 1 ?",
        "-5 degrés ?",
        "10:30, ça va ?",
        "Format : A4 ?",
        "Carte 3 ou 4 ?",
    ],
)
def test_what_only_looks_like_markup_stays_a_question(saved, question):
    assert read_card(saved(question)) == (question,)


@pytest.mark.parametrize("title", ["{}\n", "{} :\n", "{}\n\n", "{}\n=====\n", "**{}**\n"])
def test_a_title_typed_without_its_mark(saved, title):
    assert load_deck(saved(typed(title))).cards == CARDS


def test_a_first_question_that_lacks_its_mark_is_not_taken_for_a_title(saved):
    assert read_card(saved("Tu aimes le thé\nAvec du lait ?\nDu sucre ?"))[0] == "Tu aimes le thé"


@pytest.mark.parametrize(("question", "between"), [("{}\n", "\n"), ("{}\n\n", "\n"), ("{}\n", "***\n")])
def test_without_titles_the_wider_gaps_divide_cards(saved, question, between):
    assert load_deck(saved(typed("", question, between))).cards == (Card("", PICNIC), Card("", LIBRARY))


def test_a_stray_blank_line_does_not_cut_a_titled_card(saved):
    assert load_deck(saved(typed().replace("nappe ?\n", "nappe ?\n\n"))).cards == CARDS


def test_a_card_whose_title_was_forgotten_stays_apart(saved):
    assert load_deck(saved(typed().replace("# La bibliothèque\n", ""))).cards == (CARDS[0], Card("", LIBRARY))


@pytest.mark.parametrize("heading", ["Mon paquet\n\n", "Mon paquet\nÉcrit en juillet\n\n", "# Mon paquet\n\n"])
@pytest.mark.parametrize("declaration", ["", "format: 1\n"])
def test_a_heading_above_the_deck_is_not_a_card(saved, heading, declaration):
    assert load_deck(saved(heading + declaration + typed())).cards == CARDS


def test_a_card_file_is_one_card_whatever_its_blank_lines(saved):
    assert read_card(saved("\n".join(PICNIC) + "\n\n\n" + "\n".join(LIBRARY))) == PICNIC + LIBRARY


def test_a_card_file_needs_no_punctuation(saved):
    assert read_card(saved("il fait beau\net demain\n")) == ("il fait beau", "et demain")


def test_a_whole_deck_is_refused_as_a_card_file():
    with pytest.raises(InputError, match="line 9: a second card"):
        read_card(SAMPLE)


REFUSED = {
    "line 2: format 2 is newer": "\nFormat : 2\nÇa va ?",
    "line 1: unknown format": "format: " + "9" * 5000,
    "line 1: no question": "# Rien\n\n",
    "line 2: this line is over 300": "Ça va ?\n" + "a" * 301,
    "line 1: this title is over 100": "# " + "a" * 101 + "\nÇa va ?",
    "line 51: more than 50 questions": "Ça va ?\n" * 51,
    "line 2001: more than 1000 cards": "# T\nÇa va ?\n" * 1001,
    "more than 60000 lines": "a\n" * 400_000,
    "too large": "a" * (parser.MAX_BYTES + 1),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_bad_deck_is_refused_with_its_cause(saved, message):
    with pytest.raises(InputError, match=re.escape(message)):
        load_deck(saved(REFUSED[message]))


@pytest.mark.parametrize("filler", ["#", "# ", "- ", "1.", "carte 1", " ", "?"])
def test_one_enormous_line_is_refused(saved, filler):
    with pytest.raises(InputError, match="characters"):
        load_deck(saved(filler * (900_000 // len(filler)) + "x" * 400 + "\nÇa va ?"))


def test_a_deck_at_the_limits_of_cards_and_questions_is_read(saved):
    deck = load_deck(saved(("# T\n" + "Ça va ?\n" * parser.MAX_QUESTIONS + "\n") * parser.MAX_CARDS))
    assert [len(card.questions) for card in deck.cards] == [parser.MAX_QUESTIONS] * parser.MAX_CARDS


def test_own_decks_follow_the_bundled_ones_and_never_hide_them(home):
    (home / "decks").mkdir()
    for name in ("Noël 1.2.TXT", "child.txt", "._child.txt", "notes.pdf"):
        (home / "decks" / name).write_bytes(SAMPLE.read_bytes())
    assert list(available_decks())[:2] == ["child", "adult"]
    assert set(available_decks()) == {"child", "adult", "beginner", "child.txt", "Noël 1.2"}
    assert load_deck("Noël 1.2").cards == load_deck("child.txt").cards == CARDS
    assert load_deck("child").cards != CARDS


@pytest.mark.parametrize("name", ["enfant", "", "x" * 5000], ids=["unknown", "empty", "endless"])
def test_an_unknown_name_lists_the_decks(name):
    with pytest.raises(InputError, match="child, adult"):
        load_deck(name)


PIECES = st.sampled_from(
    ["\n", "\n\n", "# ", "- ", "1. ", "---", "format: ", "1", "Titre :", "Tu viens ?", "Mot", "\t"]
)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(PIECES | st.text(max_size=4), max_size=40).map("".join), st.booleans())
def test_any_text_gives_cards_or_an_error(text, one_card):
    drafts, problems = parser.parse(text, one_card=one_card)
    assert drafts or any(problem.is_error for problem in problems)
    assert all(draft.questions for draft in drafts)
    lines = [line for draft in drafts for line in draft.questions]
    assert all(line.text and line.text == line.text.strip() for line in lines)
    assert [line.number for line in lines] == sorted({line.number for line in lines})
    assert all(1 <= problem.line <= text.count("\n") + 1 for problem in problems)


WORDS = st.text("abcéœ' ", max_size=20).map(lambda text: " ".join(f"Z{text}z".split()))


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.lists(st.tuples(WORDS, st.lists(WORDS.map("{} ?".format), min_size=1, max_size=6)), min_size=1, max_size=5))
def test_a_well_formed_deck_loses_nothing(cards):
    drafts, problems = parser.parse("\n\n".join("\n".join([f"# {title}", *lines]) for title, lines in cards))
    assert [(draft.title.text, [line.text for line in draft.questions]) for draft in drafts] == cards
    assert not problems
