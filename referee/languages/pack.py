"""All that the games know of the language in which they are played."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from referee.languages.card_words import CardWords, read_card_words
from referee.languages.lexicon import Lexicon, read_lexicon
from referee.languages.orders import OrderWords, read_order_words
from referee.languages.spelling import Spelling
from referee.languages.voice import VoiceWords, read_voice_words


@dataclass(frozen=True, eq=False)
class LanguagePack:
    """Its files are read at first use."""

    spelling: Spelling
    lexicon_file: Path
    card_words_file: Path
    orders_file: Path | None = None  # with none, no order is taken by voice
    voice_file: Path | None = None  # with none, the referee does not speak

    @cached_property
    def lexicon(self) -> Lexicon:
        return read_lexicon(self.lexicon_file, self.spelling)

    @cached_property
    def card_words(self) -> CardWords:
        return read_card_words(self.card_words_file, self.spelling)

    @cached_property
    def order_words(self) -> OrderWords | None:
        return read_order_words(self.orders_file, self.spelling) if self.orders_file else None

    @cached_property
    def voice_words(self) -> VoiceWords | None:
        return read_voice_words(self.voice_file) if self.voice_file else None
