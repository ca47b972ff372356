"""The rules that a table may change."""

import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from referee.core import values
from referee.core.settings_file import check_keys
from referee.games.yesno.judge.findings import OPTIONAL_FAULTS, Bans
from referee.games.yesno.rules.track import DEFAULT_TRACK, MAX_SQUARES, parse_track
from referee.languages.spelling import written_words

CARDS_TO_WIN = 10
SWITCHABLE_FAULTS = tuple(sorted({*OPTIONAL_FAULTS, "nod"}))
MAX_EXTRA_WORDS = 50
MAX_WORD_LENGTH = 40
PACES = ("calm", "normal", "quick")


@dataclass(frozen=True, slots=True)
class HouseRules:
    """Stored with each game. The fields are named as in the settings file, and times are in seconds."""

    mode: str = "auto"
    travel: bool = False
    track: str = DEFAULT_TRACK
    slang: bool = True
    answer_timeout: float = 4.0
    child_answer_timeout: float = 6.0
    child_head_start: int = 0
    extra_words: tuple[str, ...] = ()
    faults_off: tuple[str, ...] = ()
    misreading: str = "flag"
    race_window: float = 2.0
    pace: str = "normal"  # of the referee, when it reads
    announce: bool = False
    hums: bool = False

    @property
    def goal(self) -> int:
        """The square of the centre or, under the travel rule, the cards to hold."""
        return CARDS_TO_WIN if self.travel else len(self.track) - 1

    def bans(self, *, child: bool = False, also_off: tuple[str, ...] = ()) -> Bans:
        return Bans(
            faults=OPTIONAL_FAULTS.difference(self.faults_off, also_off),
            slang=self.slang,
            hums=self.hums,
            extra_words=self.extra_words,
            answer_timeout_s=self.child_answer_timeout if child else self.answer_timeout,
        )


def parse_rules(given: Mapping[str, Any]) -> HouseRules:
    check_keys(given, _READERS, "rules")
    return HouseRules(**{name: _READERS[name](name, value) for name, value in given.items()})


def parse_faults_off(name: str, value: object) -> tuple[str, ...]:
    return tuple(sorted({values.one_of(name, fault, SWITCHABLE_FAULTS) for fault in values.listed(name, value, 0, 20)}))


def _extra_words(name: str, value: object) -> tuple[str, ...]:
    if isinstance(value, list | tuple) and len(value) > MAX_EXTRA_WORDS:
        values.refuse(name, value, f"{MAX_EXTRA_WORDS} mots au plus", f"{MAX_EXTRA_WORDS} words at most")
    words = []
    for given in values.listed(name, value, 0, MAX_EXTRA_WORDS):
        if len(values.text(name, given)) > MAX_WORD_LENGTH or not written_words(given):
            values.refuse(
                name,
                given,
                f"un mot ou une expression de 1 à {MAX_WORD_LENGTH} lettres entre deux virgules",
                f"a word or a phrase of 1 to {MAX_WORD_LENGTH} letters between commas",
            )
        words.append(" ".join(unicodedata.normalize("NFC", given).lower().split()))
    return tuple(dict.fromkeys(words))


_READERS: dict[str, Callable[[str, Any], Any]] = {
    "mode": lambda name, value: values.one_of(name, value, ("auto", "race")),
    "travel": values.switch,
    "track": lambda name, value: parse_track(values.text(name, value)),
    "slang": values.switch,
    "hums": values.switch,
    "answer_timeout": lambda name, value: values.seconds(name, value, 1, 60),
    "child_answer_timeout": lambda name, value: values.seconds(name, value, 1, 60),
    "child_head_start": lambda name, value: values.whole(name, value, 0, MAX_SQUARES - 2),
    "extra_words": _extra_words,
    "faults_off": parse_faults_off,
    "misreading": lambda name, value: values.one_of(name, value, ("flag", "void", "off")),
    "race_window": lambda name, value: values.seconds(name, value, 0, 10),
    "pace": lambda name, value: values.one_of(name, value, PACES),
    "announce": values.switch,
}
