"""The voices that a calibration learnt, so that a card's judge knows its two speakers from the first word."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any, TypeAlias

from referee.core import paths
from referee.core.disk import replace_private
from referee.core.errors import InputError
from referee.core.events import TIMBRE_LENGTH
from referee.core.text import USUAL_SPEECH
from referee.core.textfile import read_text
from referee.games.yesno.follow.speakers.voices import Voices

Timbres: TypeAlias = tuple[tuple[float, ...], ...]  # one for each of a player's words
Voiceprint: TypeAlias = tuple[float, ...]  # the mean of a player's words; empty with an engine that gives none

FORMAT = 2  # format 1 has no voiceprints. They mean nothing under another projection, which so takes a new format.
KEPT_DAYS = 30  # later, the name may be another guest's
_MOST_WORDS = 20
_MOST_PLAYERS = 50
_LIMIT_BYTES = 1_000_000


@dataclass(frozen=True, slots=True)
class CardVoices:
    reader: Timbres = ()
    answerer: Timbres = ()

    def prime(self, voices: Voices) -> None:
        for who, timbres in (("reader", self.reader), ("answerer", self.answerer)):
            for timbre in timbres:
                if len(timbre) == TIMBRE_LENGTH:  # or another version measured it
                    voices.learn(who, timbre)


def recall_voices(names: Sequence[str], speech: str = USUAL_SPEECH) -> tuple[Timbres, ...]:
    """For each name; empty for a voice that is not known."""
    known = _read(speech)
    return tuple(tuple(map(tuple, known.get(name.casefold(), {}).get("words", ()))) for name in names)


def recall_voiceprints(names: Sequence[str], speech: str = USUAL_SPEECH) -> tuple[Voiceprint, ...]:
    known = _read(speech)
    return tuple(tuple(known.get(name.casefold(), {}).get("voiceprint", ())) for name in names)


def remember_voices(
    voices: Mapping[str, Timbres], voiceprints: Mapping[str, Voiceprint] | None = None, speech: str = USUAL_SPEECH
) -> None:
    today = date.today().isoformat()
    fresh = {
        name.casefold(): {"day": today, "words": words[-_MOST_WORDS:], "voiceprint": (voiceprints or {}).get(name, ())}
        for name, words in voices.items()
    }
    older = {name: voice for name, voice in _read(speech).items() if name not in fresh}
    kept = dict([*older.items(), *fresh.items()][-_MOST_PLAYERS:])
    replace_private(_file(speech), json.dumps({"format": FORMAT, "voices": kept}).encode())


def forget_voices() -> None:
    """In every language, even one whose pack has gone."""
    for path in (_file(USUAL_SPEECH), *paths.home().glob(str(_file("*").relative_to(paths.home())))):
        path.unlink(missing_ok=True)


def _read(speech: str) -> dict[str, Any]:
    """A file that cannot be read is done without: the judge then learns the voices as the card goes."""
    with suppress(InputError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        stored = json.loads(read_text(_file(speech), _LIMIT_BYTES))
        if stored["format"] in (1, FORMAT):
            return {name: voice for name, voice in stored["voices"].items() if _is_usable(voice)}
    return {}


def _is_usable(voice: Any) -> bool:
    words = voice["words"]
    recent = (date.today() - date.fromisoformat(voice["day"])).days <= KEPT_DAYS
    measured = all(len(word) > 2 and word[0] >= 1 for word in words)
    numbers = (x for measures in (*words, voice.get("voiceprint", ())) for x in measures)
    return recent and measured and len(words) <= _MOST_WORDS and all(abs(x) < 1e4 for x in numbers)


def _file(speech: str) -> Path:
    return paths.home_of(speech) / "voices.json"
