"""The words of spoken orders, read from a language file, and how near some heard words come to them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from rapidfuzz import fuzz

from referee.core.settings_file import read_toml
from referee.core.text import Language
from referee.languages.spelling import Spelling

# Likenesses of sounds, from 0 to 100.
_LIKE_THE_NAME = 82.0  # one of its sounds may be wrong, and no more: "habite" has two missing
_LIKE_AN_ORDER = 75.0
_LEAD = 10.0  # over the next likeliest order
_NAME_SLACK = 2  # sounds gained or lost


@dataclass(frozen=True, slots=True, eq=False)
class OrderWords:
    spelling: Spelling
    language: Language
    name: str
    determiners: Sequence[str]
    negations: Sequence[str]
    courtesies: Sequence[str]
    orders: Mapping[str, Sequence[str]]
    misheard: Mapping[str, Sequence[str]]

    @property
    def shown(self) -> dict[str, str]:
        """The way to give each order that screens show."""
        return {name: ways[0] for name, ways in self.orders.items()}

    def name_likeness(self, text: str) -> float:
        """Of the start of `text`, however it is cut into words. It is 0 for what is not the name."""
        likeness = self._cut_the_name(text)[0]
        return likeness if likeness >= _LIKE_THE_NAME else 0.0

    def after_the_name(self, text: str) -> str:
        """The sounds that follow it."""
        return self._cut_the_name(text)[1]

    def is_exactly(self, text: str, order: str) -> bool:
        return self._without_courtesies(self.sounds(text)) in map(self.sounds, self.orders[order])

    def nearest(self, sounds: str, phrases: Mapping[str, Sequence[str]]) -> tuple[float, str] | None:
        """The likeness and the key of the phrases that these sounds are, if that is plain."""
        bare = self._without_courtesies(sounds)
        scores = sorted(
            (max(fuzz.ratio(heard, self.sounds(phrase)) for phrase in ways for heard in (sounds, bare)), key)
            for key, ways in phrases.items()
        )
        needed = max([_LIKE_AN_ORDER, *(score + _LEAD for score, _ in scores[:-1])])
        return scores[-1] if scores[-1][0] >= needed else None

    def sounds(self, text: str) -> str:
        return "".join(map(self.spelling.firm_sounds, self.spelling.words(text)))

    def _cut_the_name(self, text: str) -> tuple[float, str]:
        heard, name = self.sounds(text), self.sounds(self.name)
        cuts = range(len(name) - _NAME_SLACK, len(name) + _NAME_SLACK + 1)
        return max((fuzz.ratio(heard[:cut], name), heard[cut:]) for cut in cuts)

    def _without_courtesies(self, sounds: str) -> str:
        for courtesy in map(self.sounds, self.courtesies):
            sounds = sounds.removeprefix(courtesy).removesuffix(courtesy)
        return sounds


def read_order_words(path: Path, spelling: Spelling) -> OrderWords:
    data = read_toml(path)
    return OrderWords(spelling, **{key: value for key, value in data.items() if key != "format"})
