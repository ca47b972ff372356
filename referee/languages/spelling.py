"""Brings a card's text and a recogniser's words to one spelling, and from there to sounds."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from referee.languages.normalise import plain

_WORD = re.compile(r"\d+|[^\W\d_]+(?:'[^\W\d_]+)*'?")
_LONGEST_NUMBER = 6


def written_words(text: str) -> list[str]:
    """Lowercase, with no punctuation, and split at hyphens."""
    return _WORD.findall(plain(text))


@dataclass(frozen=True, slots=True, eq=False)
class Spelling:
    """The part of a language pack that is code."""

    spell_number: Callable[[int], str]
    number_words: frozenset[str]
    word_sounds: Callable[[str], str]  # of one of `words`, with one letter for one sound
    firm_sounds: Callable[[str], str]  # likewise, without the sounds that a speaker may drop

    def words(self, text: str) -> list[str]:
        """The written words, with their numbers spelt out."""
        words: list[str] = []
        for word in written_words(text):
            if word.isdecimal() and len(word) <= _LONGEST_NUMBER:
                words += self.spell_number(int(word)).split()
            else:
                words.append(word.rstrip("'") if len(word) > 3 else word)
        return words

    def sounds(self, text: str) -> str:
        return "".join(map(self.word_sounds, self.words(text)))
