"""What other programs get of a judged recording. Times are seconds; the fields are those of `referee judge --json`."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from referee.core import events
from referee.core.clock import to_seconds
from referee.core.game import Event
from referee.games.yesno.judge import findings


@dataclass(frozen=True, slots=True)
class Call:
    fault: str
    start: float
    end: float
    decided: float
    confidence: float
    heard: str

    @classmethod
    def of(cls, call: events.Call) -> "Call":
        start, end, decided = map(to_seconds, (call.start, call.end, call.decided))
        return cls(call.fault, start, end, decided, _rounded(call.confidence), call.heard)


@dataclass(frozen=True, slots=True)
class Sound:
    kind: str
    start: float
    end: float
    confidence: float


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    start: float
    end: float
    confidence: float
    voice: str


@dataclass(frozen=True, slots=True)
class Misreading:
    kind: str
    question: int  # counted from 1, as a person counts the card's lines
    text: str
    start: float


@dataclass(slots=True)
class Verdict:
    file: str
    seconds: float
    engine: str
    model: str
    calls: list[Call] = field(default_factory=list)
    doubts: list[Call] = field(default_factory=list)
    sounds: list[Sound] = field(default_factory=list)
    words: list[Word] = field(default_factory=list)
    misreadings: list[Misreading] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # damage to the sound, as the keys of `audio.flaws.FLAWS`


def fill_verdict(verdict: Verdict, found: Iterable[Event]) -> None:
    for finding in found:
        match finding:
            case events.Call():
                (verdict.doubts if finding.doubtful else verdict.calls).append(Call.of(finding))
            case events.Sound(kind, start, end, confidence):
                verdict.sounds.append(Sound(kind, to_seconds(start), to_seconds(end), _rounded(confidence)))
            case events.Spoken(voice, words):
                verdict.words += (
                    Word(word.text, to_seconds(word.start), to_seconds(word.end), _rounded(word.confidence), voice)
                    for word in words
                )
            case findings.Misreading(change, question, text, start):
                verdict.misreadings.append(Misreading(change, question + 1, text, to_seconds(start)))


def _rounded(confidence: float) -> float:
    return round(float(confidence), 3)
