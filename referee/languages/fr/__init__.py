"""The French pack."""

from pathlib import Path

from referee.languages.fr.numbers import NUMBER_WORDS, spell_number
from referee.languages.fr.phonetics import firm_sounds, word_sounds
from referee.languages.pack import LanguagePack
from referee.languages.spelling import Spelling

FRENCH = LanguagePack(
    Spelling(spell_number, NUMBER_WORDS, word_sounds, firm_sounds),
    lexicon_file=Path(__file__).with_name("fr.toml"),
    card_words_file=Path(__file__).with_name("cards.toml"),
    orders_file=Path(__file__).with_name("orders.toml"),
    voice_file=Path(__file__).with_name("voice.toml"),
)
