"""The thresholds as a list of named settings: their ranges, their checks, and a common scale of strictness."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from referee.core.errors import InputError
from referee.core.settings_file import check_keys
from referee.core.text import Text
from referee.core.thresholds import OF_FAULT, Thresholds
from referee.languages.packs import pack_named


@dataclass(frozen=True, slots=True)
class Setting:
    low: float
    high: float
    meaning: str
    whole: bool


SETTINGS = {each.name: Setting(**each.metadata, whole=each.type is int) for each in fields(Thresholds)}

WORDS = tuple(dict.fromkeys(name for fault, name in OF_FAULT.items() if fault != "repeat"))
VOICE = "voice_confidence"

LABELS = {
    "repeat_similarity": Text("Répétitions", "Repeats"),
    VOICE: Text("Qui parle", "Who spoke"),
    "bell_confidence": Text("Sonnette", "Bell"),
    "knock_confidence": Text("Coup sur la table", "Knock"),
}
SWEPT = (*WORDS, *LABELS)  # those that can be tried on audio that was recognised once

_EDGE = 0.005


def words_of(speech: str) -> dict[str, str]:
    """The banned word that each of `WORDS` stands for, if it has one in this language."""
    lexicon = pack_named(speech).lexicon
    return {OF_FAULT[banned.fault]: min(banned.words) for banned in lexicon.banned if banned.fault in OF_FAULT}


def labels_of(speech: str) -> dict[str, Text]:
    return {name: Text(f"« {word} »", f"“{word}”") for name, word in words_of(speech).items()} | LABELS


def with_settings(thresholds: Thresholds, given: Mapping[str, Any], where: object) -> Thresholds:
    """`given` comes from a person: a wrong name or value is refused, with what is allowed."""
    check_keys(given, SETTINGS, where)
    return changed(thresholds, {name: _checked(name, value, where) for name, value in given.items()})


def changed(thresholds: Thresholds, values: Mapping[str, Any]) -> Thresholds:
    return replace(thresholds, **values)


def stricter(thresholds: Thresholds, names: tuple[str, ...], amount: float) -> Thresholds:
    """Moves settings by `amount` in log-odds over their range, so that a step means as much near either end."""
    if amount == 0:
        return thresholds
    values = {}
    for name in names:
        low, high = SETTINGS[name].low, SETTINGS[name].high
        share = 1 / (1 + math.exp(-log_odds((getattr(thresholds, name) - low) / (high - low)) - amount))
        values[name] = round(low + (high - low) * min(max(share, _EDGE), 1 - _EDGE), 3)
    return changed(thresholds, values)


def log_odds(share: float) -> float:
    share = min(max(share, _EDGE), 1 - _EDGE)
    return math.log(share / (1 - share))


LENIENT, STRICT = (stricter(Thresholds(), SWEPT, amount) for amount in (-1, 1))


def _checked(name: str, value: object, where: object) -> float:
    setting = SETTINGS[name]
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    if isinstance(value, int | float) and is_number and setting.low <= value <= setting.high:
        if not setting.whole:
            return float(value)
        if value == int(value):
            return int(value)
    kind = Text("un entier", "a whole number") if setting.whole else Text("un nombre", "a number")
    how = Text("", "") if is_number else Text(", sans guillemets", ", without quotes")
    shown = "…" if isinstance(value, int) and abs(value) > 1e18 else repr(value)[:40]
    raise InputError(
        f"{where} : {name} vaut {shown}. Il faut {kind.fr} de {setting.low:g} à {setting.high:g}{how.fr}.",
        f"{where}: {name} is {shown}. It takes {kind.en} from {setting.low:g} to {setting.high:g}{how.en}.",
    )
