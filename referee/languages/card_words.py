"""The words of a card game, read from a language file. See that file for what each list means."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from referee.core.events import Expectation
from referee.core.settings_file import read_toml
from referee.languages.spelling import Spelling


@dataclass(frozen=True, slots=True)
class Naming:
    """Of one rank or one suit."""

    said: Sequence[str]
    typed: Sequence[str]
    plural: str = ""
    letters: Sequence[str] = ()
    may_be: str = ""


@dataclass(frozen=True, slots=True, eq=False)
class CardWords:
    spelling: Spelling
    links: Sequence[str]
    hints: Sequence[str]
    ranks: Mapping[str, Naming]
    suits: Mapping[str, Naming]
    typed: Mapping[str, Sequence[str]]
    calls: Mapping[str, Sequence[str]]
    around: Mapping[str, Sequence[str]]

    @property
    def rank_spellings(self) -> dict[str, str]:
        """Each rank by its name and, since a recogniser may write one, by its figure."""
        figures = {rank: rank for rank in self.ranks if rank.isdigit()}
        return {naming.said[0]: rank for rank, naming in self.ranks.items()} | figures

    @property
    def expectation(self) -> Expectation:
        watched = tuple((spelling,) for spelling in self.rank_spellings)
        return Expectation(watched, tuple(self.hints), closed=True)


def read_card_words(path: Path, spelling: Spelling) -> CardWords:
    data = read_toml(path)
    ranks, suits = ({key: Naming(**lists) for key, lists in data[part].items()} for part in ("ranks", "suits"))
    calls, around = (
        {key: _with_elisions(texts, data.get("elided", {})) for key, texts in data[part].items()}
        for part in ("calls", "around")
    )
    lists = (data["links"], data["hints"], ranks, suits, data["typed"], calls, around)
    return CardWords(spelling, *lists)


def _with_elisions(texts: Sequence[str], elided: Mapping[str, str]) -> list[str]:
    short = (re.sub(r"(\w+) ", lambda word: elided.get(word[1], word[0]), text) for text in texts)
    return list(dict.fromkeys([*texts, *short]))
