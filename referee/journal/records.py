"""What a journal holds besides a game's own events, and how it is laid out in lines."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from referee.core.events import Call, LostAudio, Mark, Playback, Sound, Speech, Spoken
from referee.core.game import Action, Event
from referee.core.lines import Recital
from referee.core.text import USUAL_SPEECH
from referee.journal.codec import encode

FORMAT = 1
JOURNAL = "journal.jsonl"
INCOMPLETE = "incomplete"  # an empty file, which even a full disk takes: some of the game's events were never written
AUDIO_DELETED = "audio-deleted"  # an empty file: the audio went to make room
LINE_LIMIT_BYTES = 8_000_000  # the first event holds the text of every deck in play
JOURNAL_LIMIT_BYTES = 100_000_000


@dataclass(frozen=True, slots=True)
class Header:
    """The first line. The set-up and the seed follow it, in the game's first event."""

    game: str
    started: str  # ISO 8601, local time with its offset
    source: str | None = None  # the name of the recording, if the game was not played live
    format: int = FORMAT
    speech: str = USUAL_SPEECH  # the language that it was played in


@dataclass(frozen=True, slots=True)
class Hearing:
    """What the game is heard with from here on."""

    engine: str | None  # None: keys alone
    model: str | None
    thresholds: Mapping[str, float]


@dataclass(frozen=True, slots=True)
class Unrecorded:
    """The referee heard this stretch and ruled on it, but the disk did not take its audio."""

    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Entry:
    at: int  # how much audio had come in when the event was recorded
    event: Event


COMMON_TYPES = (Action, Call, Hearing, LostAudio, Mark, Playback, Recital, Sound, Speech, Spoken, Unrecorded)


def header_line(header: Header) -> bytes:
    return _line(encode(header))


def entry_line(entry: Entry) -> bytes:
    return _line({"at": int(entry.at), "event": encode(entry.event)})


def _line(data: object) -> bytes:
    # A lone surrogate, as in a badly encoded file name, comes out as the JSON escape for it.
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode("utf-8", "backslashreplace") + b"\n"
