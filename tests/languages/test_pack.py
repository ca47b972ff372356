"""The games hear by the pack that they are given, and by no other."""

import pytest

from referee.core.events import Call, Mark, Speech, Word
from referee.core.thresholds import Thresholds
from referee.games.knock.rules.cards import Card
from referee.games.knock.speech.utterances import Utterances
from referee.games.yesno.judge.scene import Scene
from referee.games.yesno.lone_card import LoneCard
from referee.languages.fr import FRENCH
from referee.languages.pack import LanguagePack
from referee.languages.spelling import Spelling
from referee.session.pipeline import to_events

WORD, TURN = 4000, 32000


@pytest.fixture
def german(tmp_path):
    lexicon, cards = tmp_path / "de.toml", tmp_path / "cards.toml"
    lexicon.write_text('refusals = ["weiter"]\n[faults.ja]\nwords = ["ja"]\n', encoding="utf-8")
    cards.write_text(FRENCH.card_words_file.read_text(encoding="utf-8").replace('"roi"', '"könig"'), encoding="utf-8")
    spelling = Spelling({3: "drei"}.__getitem__, frozenset({"drei"}), word_sounds=str, firm_sounds=str)
    return LanguagePack(spelling, lexicon, cards)


def speech(text, at=0):
    words = tuple(Word(word, at + n * WORD, at + (n + 1) * WORD, 0.95) for n, word in enumerate(text.split()))
    return Speech(at, words[-1].end, words[-1].end, words)


def faults(pack, *answers):
    game, end = LoneCard(pack), len(answers) * TURN
    percepts = [*(speech(text, n * TURN) for n, text in enumerate(answers)), Mark(end, end, last=True)]
    outcomes = to_events(percepts, game, game.umpire(Thresholds()), game.opened(Scene()))
    return [event.fault for outcome in outcomes for event in outcome.events if isinstance(event, Call)]


@pytest.mark.parametrize(
    ("answers", "in_german", "in_french"),
    [
        (["ja"], ["ja"], []),
        (["oui"], [], ["oui"]),
        (["weiter"], ["refusal"], []),
        (["3", "drei", "3"], ["repeat"], []),
        (["mer", "mère", "maire"], [], ["repeat"]),
    ],
)
def test_words_numbers_and_sounds_are_the_packs(german, answers, in_german, in_french):
    assert (faults(german, *answers), faults(FRENCH, *answers)) == (in_german, in_french)


def test_card_names_are_the_packs(german):
    def sure_cards(pack):
        found = Utterances(pack.card_words).hear(speech("könig"), ("Ana", "Luc"), counting=True)
        return [each.cards for each in found if each.sure]

    assert (sure_cards(german), sure_cards(FRENCH)) == ([(Card("K"),)], [])
