"""What is heard and what is called. Times are sample positions (see `clock`).

Recorded games store these by class and field name: add fields with defaults, and never rename one.
"""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, TypeAlias

from referee.core.text import USUAL_SPEECH

Voice: TypeAlias = Literal["reader", "answerer", "unknown", "referee"]
SoundKind: TypeAlias = Literal["bell", "knock"]

TIMBRE_LENGTH = 38  # a count of voiced frames, a pitch, then cepstra


@dataclass(frozen=True, slots=True)
class Rival:
    """Another reading of the same stretch of sound."""

    text: str
    probability: float


@dataclass(frozen=True, slots=True)
class Word:
    text: str  # lowercase, with no punctuation but apostrophes and hyphens
    start: int
    end: int
    confidence: float
    rivals: tuple[Rival, ...] = ()  # other readings, the watched words above all; empty if the engine cannot tell
    timbre: tuple[float, ...] = ()  # how the voice sounded; empty if there was too little of it
    above_noise_db: float = 60.0  # how far its utterance rose above the room's noise
    ending: str = ""  # ",", "." or "?" if the engine heard a phrase end here: a hint that the judges can do without
    calibrated: bool = False  # its scores come from weighing whole readings, and need little correcting
    # A learnt measure of the voice, if the engine has one. It identifies a person, so no game writes it down.
    voiceprint: tuple[float, ...] = field(default=(), repr=False, metadata={"stored": False})


@dataclass(frozen=True, slots=True)
class Speech:
    """Words that will not be withdrawn. With no words, it is a sound that could not be made out."""

    start: int
    end: int
    decided: int  # how much audio had been heard by then
    words: tuple[Word, ...]
    paused: bool = True  # False while the talk runs on into the next Speech


@dataclass(frozen=True, slots=True)
class Sound:
    """A real bell or a knock. The referee's own bell is never reported."""

    kind: SoundKind
    start: int
    end: int
    confidence: float
    decided: int = 0  # how much audio had been heard by then


@dataclass(frozen=True, slots=True)
class Mark:
    """Hearing has reported everything that began before `until`. Presses and timeouts are ruled on behind it."""

    until: int
    decided: int
    last: bool = False  # the stream ends here, so whatever was being said is over


@dataclass(frozen=True, slots=True)
class LostAudio:
    """A stretch in which the referee was deaf (a dead microphone, a pause, a crash). It is never silence."""

    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Playback:
    """The referee's own speaker was sounding."""

    kind: Literal["bell", "replay"]
    start: int
    end: int


Percept: TypeAlias = Speech | Sound | Mark | LostAudio


def part_from(percept: Percept, since: int) -> Percept | None:
    """What is left of a percept once all that came before `since` is dropped."""
    match percept:
        case Mark(until):
            return percept if until >= since else None
        case LostAudio(start, end):
            return LostAudio(max(start, since), end) if end > since else None
        case Speech(start=start, words=words) if start < since:
            kept = tuple(word for word in words if word.start + word.end >= 2 * since)
            return replace(percept, start=kept[0].start, words=kept) if kept else None
    return percept if percept.start >= since else None


@dataclass(frozen=True, slots=True)
class Call:
    """A judge's finding that a fault was made. A doubtful one is shown to the table and never rung."""

    fault: str
    start: int
    end: int
    decided: int
    confidence: float
    heard: str
    doubtful: bool = False


@dataclass(frozen=True, slots=True)
class Spoken:
    """Words, and who a judge holds to have said them."""

    voice: Voice
    words: tuple[Word, ...]


@dataclass(frozen=True, slots=True)
class Expectation:
    """What a game listens for. It is fixed for the whole game, so that hearing never depends on the state of play."""

    watched: tuple[tuple[str, ...], ...] = ()  # the spellings of each word worth scoring; the first names the Rival
    phrases: tuple[str, ...] = ()  # what is likely to be said, as a hint that never binds the recogniser
    closed: bool = False  # little is said but the words of the phrases, in new combinations
    answers: tuple[str, ...] = ()  # short sentences worth scoring whole; the Rival goes on the first word written
    kin: tuple[tuple[str, ...], ...] = ()  # watched words that mean the same
    lead_in: Path | None = None  # a short 16 kHz recording in the language, for an engine that cannot be told it
    speech: str = USUAL_SPEECH  # the code of the language's pack
