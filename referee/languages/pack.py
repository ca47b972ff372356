"""All that the games know of the language in which they are played."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from referee.languages.lexicon import Lexicon, read_lexicon


@dataclass(frozen=True, eq=False)
class LanguagePack:
    """Its files are read at first use."""

    lexicon_file: Path

    @cached_property
    def lexicon(self) -> Lexicon:
        return read_lexicon(self.lexicon_file)
