"""One disputed moment with its audio, from a live table or a recorded game, and a second opinion on it."""

from collections.abc import Iterable
from dataclasses import dataclass

from rapidfuzz import fuzz

from referee.core.clock import Samples, to_samples, to_seconds
from referee.core.events import Call, Expectation, Speech, Voice, Word
from referee.core.game import Json, Moment
from referee.core.text import Language, Text
from referee.core.thresholds import Thresholds
from referee.hearing.engines.engine import Engine
from referee.hearing.listener import LocalListener
from referee.review.clips import replay_span
from referee.session.pipeline import as_chunks, to_percepts

_STATUSES = {
    "called": Text("faute", "fault"),
    "doubtful": Text("douteux", "doubtful"),
    "unpunished": Text("faute non sonnée", "fault not rung"),
    "upheld": Text("faute confirmée", "fault upheld"),
    "overturned": Text("annulé", "overturned"),
    "added": Text("faute ajoutée", "fault added"),
}
_OF_NO_FAULT = {
    "called": Text("entendu", "heard"),
    "upheld": Text("confirmé", "upheld"),
    "added": Text("ajouté", "added"),
}

_NEAR = to_samples(0.2)  # two recognisers do not time a word alike
_SAME_WORDS = 85


@dataclass(frozen=True, slots=True)
class Said:
    word: Word
    voice: Voice = "unknown"

    def as_json(self) -> Json:
        word = self.word
        times = {"start": to_seconds(word.start), "end": to_seconds(word.end)}
        return {"text": word.text, **times, "confidence": round(word.confidence, 3), "voice": self.voice}


@dataclass(frozen=True, slots=True, eq=False)
class Dispute:
    """At a live table: `start, end = replay_span(moment)`, then `Dispute(moment, start, clip(start, end))`."""

    moment: Moment
    start: int
    samples: Samples
    words: tuple[Said, ...] = ()

    @property
    def end(self) -> int:
        return self.start + len(self.samples)


def status_of(moment: Moment) -> Text:
    return (_STATUSES if moment.is_fault else _STATUSES | _OF_NO_FAULT)[moment.status]


def moment_json(moment: Moment, language: Language) -> Json:
    call, (start, end) = moment.call, replay_span(moment)
    return {
        "id": moment.id,
        "fault": call.fault,
        "start": to_seconds(call.start),
        "end": to_seconds(call.end),
        "decided": to_seconds(call.decided),
        "confidence": round(call.confidence, 3),
        "heard": call.heard,
        "doubtful": call.doubtful,
        "is_fault": moment.is_fault,
        "status": moment.status,
        "label": status_of(moment).said_in(language),
        "who": moment.who,
        "rule": moment.rule.said_in(language),
        "question": moment.question,
        "clip": {"start": to_seconds(start), "end": to_seconds(end)},
    }


def second_opinion(dispute: Dispute, engine: Engine, expectation: Expectation) -> Json:
    """Both readings of the clip, side by side. It changes no ruling, and takes seconds: keep it off a game's loop."""
    listener = LocalListener(engine, Thresholds(), expectation)
    percepts = to_percepts(as_chunks([dispute.samples], dispute.start), listener)
    words = [word for percept in percepts if isinstance(percept, Speech) for word in percept.words]
    call = dispute.moment.call
    near = [word.text for word in words if word.end > call.start - _NEAR and word.start < call.end + _NEAR]
    return {
        "moment": dispute.moment.id,
        "first": _reading(call.heard, dispute.words),
        "second": {"engine": engine.name, "model": engine.model, **_reading(" ".join(near), map(Said, words))},
        "agrees": _agrees(call, near),
    }


def _reading(heard: str, words: Iterable[Said]) -> Json:
    return {"heard": heard, "words": [said.as_json() for said in words]}


def _agrees(call: Call, near: list[str]) -> bool | None:
    """Whether the disputed words were heard again. None for a call that is not about words: a silence, a knock."""
    from referee.languages.normalise import split_words
    from referee.languages.phonetics import sounds

    again, first = split_words(" ".join(near).replace("-", " ")), split_words(call.heard.replace("-", " "))
    if call.fault in again:
        return True
    if not first:
        return None
    return call.fault not in first and fuzz.ratio(sounds(" ".join(first)), sounds(" ".join(again))) >= _SAME_WORDS
