"""One disputed moment with its audio, from a live table or a recorded game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from referee.core.clock import Samples, to_seconds
from referee.core.events import Voice, Word
from referee.core.game import BEFORE_A_REPLAY, Game, Json, Moment, Rehearing
from referee.core.text import Language, Text

_STATUSES = {
    "called": Text("faute", "fault"),
    "doubtful": Text("douteux", "doubtful"),
    "unpunished": Text("faute non sonnée", "fault not rung"),
    "upheld": Text("faute confirmée", "fault upheld"),
    "overturned": Text("annulé", "overturned"),
    "added": Text("faute ajoutée", "fault added"),
}
_VOICES = {
    "referee": Text("L'arbitre", "The referee"),
    "reader": Text("Lecteur", "Reader"),
    "answerer": Text("Joueur", "Answerer"),
    "unknown": Text("?", "?"),
}
_OF_NO_FAULT = {
    "called": Text("entendu", "heard"),
    "upheld": Text("confirmé", "upheld"),
    "added": Text("ajouté", "added"),
}


@dataclass(frozen=True, slots=True)
class Said:
    word: Word
    voice: Voice = "unknown"
    name: str = ""  # of the player whose voice that is

    @property
    def speaker(self) -> Text:
        return Text(self.name, self.name) if self.name else _VOICES[self.voice]

    def as_json(self) -> Json:
        word = self.word
        times = {"start": to_seconds(word.start), "end": to_seconds(word.end)}
        return {
            "text": word.text,
            **times,
            "confidence": round(word.confidence, 3),
            "voice": self.voice,
            "name": self.name,
        }


@dataclass(frozen=True, slots=True, eq=False)
class Dispute:
    game: Game[Any]
    state: Any
    moment: Moment
    start: int
    samples: Samples  # the clip that the table listens to
    earlier: Samples  # what a judge has to hear before it, if anything
    rehearing: Rehearing | None
    words: tuple[Said, ...]

    @property
    def end(self) -> int:
        return self.start + len(self.samples)


def dispute_of(
    game: Game[Any], state: Any, moment: Moment, clip: Callable[[int, int], Samples], words: tuple[Said, ...] = ()
) -> Dispute:
    """`clip` gives the game's audio between two positions."""
    (start, end), rehearing = moment.replay_span, game.rehearing(state, moment.id)
    heard_from = min(start, max(0, rehearing.start - BEFORE_A_REPLAY)) if rehearing else start
    earlier, samples = np.split(clip(heard_from, end), [start - heard_from])
    return Dispute(game, state, moment, start, samples, earlier, rehearing, words)


def status_of(moment: Moment) -> Text:
    return (_STATUSES if moment.is_fault else _STATUSES | _OF_NO_FAULT)[moment.status]


def what_of(moment: Moment) -> Text:
    """The words that were heard or, failing them, the fault's name."""
    heard = moment.call.heard
    return Text(f"« {heard} »", f"“{heard}”") if heard else moment.fault_name or Text("", "")


def moment_json(moment: Moment, language: Language) -> Json:
    call, (start, end) = moment.call, moment.replay_span
    return {
        "id": moment.id,
        "fault": call.fault,
        "start": to_seconds(call.start),
        "end": to_seconds(call.end),
        "decided": to_seconds(call.decided),
        "confidence": round(call.confidence, 3),
        "heard": call.heard,
        "what": what_of(moment).said_in(language),
        "doubtful": call.doubtful,
        "is_fault": moment.is_fault,
        "status": moment.status,
        "label": status_of(moment).said_in(language),
        "who": moment.who,
        "rule": moment.rule.said_in(language),
        "question": moment.question,
        "clip": {"start": to_seconds(start), "end": to_seconds(end)},
    }
