"""A third language, added from outside the package as docs/languages.md shows."""

import json
import re
from pathlib import Path

import pytest

from referee.core.errors import InputError
from referee.core.thresholds import Thresholds
from referee.games.knock.rules.cards import Card
from referee.games.knock.speech.utterances import Utterances
from referee.games.registry import games_in, lone_card_in
from referee.games.yesno.judge.scene import Scene
from referee.languages.en import ENGLISH
from referee.languages.fr import FRENCH
from referee.languages.packs import all_packs, pack_named
from tests.support.models import quick_whisper
from tests.support.scripted.talk import rulings, talk

MANUAL = Path(__file__).parents[2] / "docs" / "languages.md"


@pytest.fixture
def german(home):
    """The manual's own files: each block of code there begins with its path."""
    blocks = re.findall(r"```\w+\n# (languages/de/\S+)\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    for name, text in blocks:
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text, encoding="utf-8")
    return pack_named("de")


def faults(pack, *answers):
    return rulings(Scene().judge(Thresholds(), pack.lexicon), talk(*answers, gap=2, pack=pack))


@pytest.mark.parametrize(
    ("answers", "in_german", "in_french"),
    [
        (["ja"], ["yes"], []),
        (["äh, nö"], ["no"], []),
        (["oui"], [], ["oui"]),
        (["weiter"], ["refusal"], []),
        (["viel", "fiel", "viel"], ["repeat"], []),
        (["mer", "mère", "maire"], [], ["repeat"]),
    ],
)
def test_words_and_sounds_are_the_packs(german, answers, in_german, in_french):
    assert (faults(german, *answers), faults(FRENCH, *answers)) == (in_german, in_french)


def test_card_names_are_the_packs(german):
    def sure_cards(pack):
        speech = next(each for each in talk("könig", pack=pack) if hasattr(each, "words"))
        found = Utterances(pack.card_words).hear(speech, ("Ana", "Luc"), counting=True)
        return [each.cards for each in found if each.sure]

    with pytest.raises(InputError, match=r"cards\.toml"):
        games_in("de")["knock"].start({"players": ["Ana", "Luc"]}, 1)
    english = (ENGLISH.folder / "cards.toml").read_text(encoding="utf-8")
    (german.folder / "cards.toml").write_text(english.replace('"king"', '"könig"'), encoding="utf-8")
    assert (sure_cards(german), sure_cards(FRENCH)) == ([(Card("K"),)], [])


def test_it_is_played_with_decks_of_its_own(german, home):
    (home / "decks").mkdir()
    (home / "decks" / "tiere.txt").write_text("language: de\n\n# Tiere\nHast du einen Hund?\n", encoding="utf-8")
    started = games_in("de")["yesno"].start({"players": ["Ana", "Luc"], "decks": ["tiere"]}, 1)
    assert [card.questions for card in started.piles[0].cards] == [("Hast du einen Hund?",)]
    assert lone_card_in("de").expectation.speech == "de"


def test_the_real_program_hears_with_it_and_keeps_its_language(german, run_referee):
    """German "nein" is said as English "nine", which no other pack rings for."""
    quick_whisper()
    clip = Path(__file__).parents[2] / "fixtures" / "audio" / "en" / "answers" / "nine.en-child1.opus"
    done = run_referee("judge", clip, "--speech", "de", "--model", "tiny", "--json", "--save")
    assert [call["fault"] for call in json.loads(done.stdout)["calls"]] == ["no"]
    assert json.loads(run_referee("replay", "--json").stdout)["speech"] == "de"


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("pack.toml", "format = 1"),
        ("pack.toml", "name = "),
        ("words.toml", '[faults.yes]\nwords = ["ja"]'),
        ("orders.toml", 'nam = "Schiri"'),
        ("spelling.py", "def word_sounds("),
    ],
)
def test_a_broken_pack_is_named_and_stops_no_other(german, file, text):
    (german.folder / file).write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=re.escape(file)):
        german.check()
    assert all_packs() == [FRENCH, ENGLISH]


@pytest.mark.parametrize("code", ["xx", "", "../languages/fr"])
def test_an_unknown_language_is_refused_with_the_choices(german, code):
    with pytest.raises(InputError, match="fr, en, de"):
        pack_named(code)
