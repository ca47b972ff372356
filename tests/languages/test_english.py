"""The English pack, on scripted words. They say nothing about accuracy."""

import re
from pathlib import Path

import pytest

from referee.cli.terminal.status import order_lines
from referee.core.events import Speech
from referee.core.game import Order
from referee.core.thresholds import Thresholds
from referee.games.knock.rules.cards import RANKS, SUITS, Card, points
from referee.games.knock.speech.utterances import Utterances
from referee.games.knock.written import read_cards
from referee.games.yesno.judge.findings import Bans
from referee.games.yesno.judge.scene import Scene
from referee.languages.en import ENGLISH
from referee.languages.fr import FRENCH
from referee.session.orders.spotter import OrderSpotter
from referee.session.snapshot import Status
from tests.support.scripted.talk import rulings, talk

MANUAL = (Path(__file__).parents[2] / "docs" / "languages.md").read_text(encoding="utf-8")
ROWS = [[cell.strip() for cell in line.strip("|").split("|")] for line in MANUAL.splitlines() if line.startswith('| "')]
RULES = (Bans(), Bans(slang=False), Bans(hums=True))
CARD = (
    "You like toast, don't you?",
    "Did you just say no?",
    "Yes, but do you like it burnt?",
    "Is there any jam left?",
)


def called(*turns, scene=None, **timing):
    return rulings((scene or Scene()).judge(Thresholds(), ENGLISH.lexicon), talk(*turns, pack=ENGLISH, **timing))


def test_the_manual_has_its_table():
    assert len(ROWS) >= 13


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[0])
def test_each_row_of_the_manual(row):
    for answer in re.findall('"(.*?)"', row[0]):
        ruled = [" ".join(called(*answer.split(" / "), scene=Scene(bans=bans), gap=2)) or "-" for bans in RULES]
        assert ruled == row[1:], answer


@pytest.mark.parametrize(("answer", "expected"), [("know", ["no"]), ("I no", []), ("no vember", [])])
def test_a_recognisers_spelling_is_judged_by_its_sound(answer, expected):
    assert called(answer) == expected


@pytest.mark.parametrize("questions", [CARD, None], ids=["known card", "unknown card"])
@pytest.mark.parametrize(("answer", "expected"), [("I did not", []), ("no", ["no"]), ("yeah, I did", ["yes"])])
def test_the_readers_own_yes_and_no_are_no_faults(questions, answer, expected):
    answers = ("very much", answer, "sometimes", "I think so")
    turns = [turn for pair in zip(CARD, answers, strict=True) for turn in (f"R: {pair[0]}", f"A: {pair[1]}")]
    assert called(*turns, scene=Scene(questions, True)) == expected


@pytest.mark.parametrize(("sound", "expected"), [("um", ["timeout"]), ("uh-huh", []), ("mm-hmm", [])])
def test_a_hum_answers_and_a_hesitation_does_not(sound, expected):
    assert called(f"R: {CARD[0]}", f"A: {sound}", scene=Scene(CARD, True), tail=5) == expected


@pytest.mark.parametrize(
    "remark", ["O: she said yes", "O: go on, say yes", "A: no, after the game", "A: I never said yes"]
)
def test_table_talk_does_not_ring(remark):
    turns = (f"R: {CARD[0]}", "A: very much", 0.8, remark, 0.8, f"R: {CARD[1]}", "A: I did not")
    assert [ruling for ruling in called(*turns, scene=Scene(CARD, True)) if not ruling.endswith("?")] == []


@pytest.mark.parametrize(
    "spellings", ["two too to 2", "eight ate", "know no", "right write", "sea see", "night knight", "plane plain"]
)
def test_homophones_sound_the_same(spellings):
    assert len({ENGLISH.spelling.sounds(spelling) for spelling in spellings.split()}) == 1


@pytest.mark.parametrize(
    "spellings", ["no now nose not nah new", "yes yet eyes yeah yep", "ace eight", "bit bite beat"]
)
def test_other_words_sound_different(spellings):
    assert len({ENGLISH.spelling.sounds(spelling) for spelling in spellings.split()}) == len(spellings.split())


def test_numbers_are_spelt_out():
    assert " ".join(ENGLISH.spelling.words("13, 40, 2021")) == "thirteen forty two thousand twenty one"


def orders_in(text):
    spotter = OrderSpotter(ENGLISH.order_words)
    heard = (each for percept in talk(text, pack=ENGLISH) for each in spotter.hear(percept))
    return [each.name for each in heard if isinstance(each, Order)]


def test_each_order_is_understood_in_every_way():
    assert ENGLISH.order_words.orders.keys() == FRENCH.order_words.orders.keys()
    for name, ways in ENGLISH.order_words.orders.items():
        assert [orders_in(f"referee, {way} please") for way in ways] == [[name]] * len(ways)


@pytest.mark.parametrize(
    "text", ["I prefer, no", "ask the referee, yes", "every pause", "refer, no", "preferably, yes"]
)
def test_an_answer_that_is_like_the_name_is_no_order(text):
    assert orders_in(text) == []


def test_the_terminal_hints_at_the_english_orders():
    statuses = (Status(orders=True, listening=True), Status(awaits_resume=True))
    hint, paused = (order_lines(each, "en", ENGLISH.order_words, asking=False)[0].plain for each in statuses)
    assert hint == "By voice: “referee”, then undo · replay · fault · pause" and "“carry on”" in paused


def announced(text):
    speech = (each for each in talk(text, pack=ENGLISH) if isinstance(each, Speech))
    utterances = Utterances(ENGLISH.card_words)
    return [each for one in speech for each in utterances.hear(one, ("Ann", "Tom"), counting=False)]


def test_all_52_cards_are_told_apart():
    words = ENGLISH.card_words
    for card in (Card(rank, suit) for rank in RANKS for suit in SUITS):
        found = announced(f"{words.ranks[card.rank].said[0]} of {words.suits[card.suit].said[0]}")
        assert [(each.cards, each.sure) for each in found] == [((card,), True)]


@pytest.mark.parametrize(
    ("text", "kinds"),
    [("I draw two", ["draw"]), ("I pass", ["pass"]), ("I ask for clubs", ["suit"]), ("who has the ace of spades", [])],
)
def test_the_calls_of_knock(text, kinds):
    assert [each.kind for each in announced(text)] == kinds


def test_cards_are_typed_in_english():
    hand = read_cards("a king, 8, queen of heart, two aces and 10c", ENGLISH.card_words)
    assert points(hand) == points(read_cards("roi, 8, dame, as, as, 10", FRENCH.card_words))


def test_the_voice_has_every_line_that_the_french_one_has_and_gives_no_order():
    voice = ENGLISH.voice_words
    fields = [
        {name: sorted(re.findall("{.*?}", line)) for name, line in each.lines.items()}
        for each in (voice, FRENCH.voice_words)
    ]
    assert fields[0] == fields[1]
    assert voice.faults.keys() == FRENCH.voice_words.faults.keys() - set(FRENCH.faults) | set(ENGLISH.faults)
    texts = (*voice.jabs, *voice.faults.values(), *voice.lines.values())
    assert not any(ENGLISH.order_words.name_likeness(word) for text in texts for word in text.split())
