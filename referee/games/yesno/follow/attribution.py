"""Who said each word: a search over the ways that the reader, the answerer and onlookers may have taken turns.

A script proposes where each word can lead and at what cost. The voices add their evidence. Scores are log-odds.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol, TypeAlias

from referee.core.clock import RATE
from referee.core.events import Word
from referee.games.yesno.follow.speakers.voices import Voices
from referee.games.yesno.follow.weights import WEIGHTS

_W = WEIGHTS["change"]

Role: TypeAlias = Literal["reader", "answerer", "onlooker"]

_OPEN_WORDS = 8  # the speaker of an older word is settled
_BEAM = 40
_BEAM_WIDTH = 10.0
_SURE = 0.85
_LEARNING_LAG, _BREATH_S = 2, 0.2  # within a breath, the next words may still change who spoke this one


class Place(NamedTuple):
    """Where the card stands after a word."""

    role: Role
    question: int
    progress: int  # through the question: sounds of a known one, words of an unknown one
    answered: bool = False
    aside: bool = False  # the reader's word is not on the card


class Step(NamedTuple):
    """A word with what came just before it."""

    word: Word
    previous: str
    gap_s: float
    ending: str | None  # of the word before; None if the engine marks no phrases

    def change_of_speaker(self) -> float:
        """Log-odds that the speaker changed here, from the gap and the phrasing alone."""
        endings = {"?": _W.after_question, ".": _W.after_stop, ",": _W.after_comma, "": _W.mid_phrase, None: 0.0}
        return _W.glued + _W.paused * min(1.0, self.gap_s / _BREATH_S) + endings[self.ending]


class Script(Protocol):
    def start(self, question: int) -> Place: ...

    def moves(self, place: Place, step: Step) -> Iterator[tuple[Place, float]]: ...

    def silence(self, place: Place) -> float:
        """The cost of nobody speaking after this place."""


@dataclass(frozen=True, slots=True)
class Attributed:
    word: Word
    place: Place
    answerer: float  # the probability that they spoke it


def reading_of(account: list[Attributed], question: int) -> list[Attributed]:
    """All that the reader said during a question."""
    return [said for said in account if said.place.question == question and said.place.role == "reader"]


class _Path(NamedTuple):
    score: float
    place: Place
    open_places: tuple[Place, ...]


class Attribution:
    def __init__(self, script: Script, voices: Voices, question: int = 0) -> None:
        self._script, self._voices = script, voices
        self._paths = [_Path(0.0, script.start(question), ())]
        self._open: list[Word] = []
        self._last: Word | None = None
        self._phrased = False
        self._learnt_until = -1
        self._settled: list[Attributed] = []

    def hear(self, word: Word, then_pause: bool) -> None:
        gap_s = (word.start - self._last.end) / RATE if self._last else 1.0
        self._learn_voices(before=len(self._open) - (_LEARNING_LAG if gap_s < _BREATH_S else 0))
        step = Step(
            word,
            self._last.text if self._last else "",
            gap_s,
            self._last.ending if self._last and self._phrased else None,
        )
        self._phrased |= bool(word.ending)
        ends_phrase = (then_pause or bool(word.ending)) and gap_s < _BREATH_S / 2 and step.ending not in (".", "?")
        pressed = not self._paths[0].place.answered  # after the answer, a higher voice is an onlooker's
        for_reader, for_answerer = self._voices.weigh(word, ends_phrase, pressed)
        voice = {"reader": for_reader, "answerer": for_answerer, "onlooker": 0.0}
        moves = {place: self._likely_moves(place, step) for place in {path.place for path in self._paths}}
        best: dict[tuple[Place, tuple[Role, ...]], _Path] = {}
        for path in self._paths:
            roles = tuple(place.role for place in path.open_places)
            for place, gain in moves[path.place]:
                score, rival = path.score + gain + voice[place.role], best.get((place, roles))
                if rival is None or score > rival.score:
                    best[place, roles] = _Path(score, place, (*path.open_places, place))
        ranked = sorted(best.values(), key=lambda path: -path.score)[:_BEAM]
        self._paths = [path for path in ranked if path.score > ranked[0].score - _BEAM_WIDTH]
        self._open.append(word)
        self._last = word
        if len(self._open) > _OPEN_WORDS:
            self._settle_oldest()

    def _likely_moves(self, place: Place, step: Step) -> list[tuple[Place, float]]:
        moves = list(self._script.moves(place, step))
        floor = max(gain for _, gain in moves) - _BEAM_WIDTH
        return [(move, gain) for move, gain in moves if gain > floor]

    def _learn_voices(self, before: int) -> None:
        """From the open words whose speaker is sure."""
        for said in self._attribute(silent=False)[: max(0, before)]:
            if said.word.start > self._learnt_until and (said.answerer > _SURE or said.answerer < 1 - _SURE):
                self._voices.hear(said.place.role, said.word)
                self._learnt_until = said.word.start

    def account(self, silent: bool) -> list[Attributed]:
        """Every word so far, as now best explained. `silent` says that a long silence followed the last."""
        return [*self._settled, *self._attribute(silent)]

    def forget_before(self, question: int) -> None:
        self._settled = [said for said in self._settled if said.place.question >= question]

    def forget_all_but(self, words: int) -> list[Attributed]:
        """Returns the settled words that were too many."""
        forgotten, self._settled = self._settled[:-words], self._settled[-words:]
        return forgotten

    def _shares(self, silent: bool) -> list[tuple[_Path, float]]:
        """Each path with its probability, likeliest first."""
        scores = [path.score + (self._script.silence(path.place) if silent else 0) for path in self._paths]
        top = max(scores)
        weights = [math.exp(score - top) for score in scores]
        total = sum(weights)
        return sorted(zip(self._paths, (w / total for w in weights), strict=True), key=lambda pair: -pair[1])

    def _attribute(self, silent: bool) -> list[Attributed]:
        shares = self._shares(silent)
        return [
            Attributed(word, place, sum(share for path, share in shares if path.open_places[at].role == "answerer"))
            for at, (word, place) in enumerate(zip(self._open, shares[0][0].open_places, strict=True))
        ]

    def _settle_oldest(self) -> None:
        oldest = self._attribute(silent=False)[0]
        self._settled.append(oldest)
        del self._open[0]
        self._paths = [
            path._replace(open_places=path.open_places[1:])
            for path in self._paths
            if path.open_places[0].role == oldest.place.role
        ]
