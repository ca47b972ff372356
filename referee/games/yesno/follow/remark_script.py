"""How turns go at a table that talks: a card's script, bent by what each remark tells of its speaker."""

import math
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from referee.core.events import Word
from referee.games.yesno.follow.attribution import Place, Script, Step
from referee.games.yesno.follow.weights import WEIGHTS
from referee.languages.lexicon import Lexicon
from referee.languages.remarks import Kind, Remark, is_cut_off, remarks_in, sentences

_W = WEIGHTS["remark"]

_Moves: TypeAlias = list[tuple[Place, float]]

_WORDS_KEPT = 200
_LONGEST_SENTENCE = 20  # words
_OUTSIDE_THE_GAME = ("report", "prompt", "aside")


class RemarkScript:
    """`known` says whether the card's text can vouch for a reader's words, whatever they sound like."""

    def __init__(self, script: Script, lexicon: Lexicon, known: bool) -> None:
        self._script, self._lexicon, self._known = script, lexicon, known
        self._remarks: dict[int, Remark] = {}  # by the start of each word
        self._follows: dict[int, Kind] = {}  # for the word that comes next after a remark
        self._last: Word | None = None
        self._unfinished: tuple[Word, ...] = ()

    def read(self, words: Sequence[Word], paused: bool) -> None:
        """Before these words are attributed, since the end of a sentence tells who began it."""
        self._remarks = dict(list(self._remarks.items())[-_WORDS_KEPT:])
        heard = (*self._unfinished, *words)
        for remark in remarks_in(heard, self._lexicon):
            self._remarks.update({word.start: remark for word in remark.words})
        self._unfinished = () if paused and not is_cut_off(words[-1]) else [*sentences(heard)][-1][-_LONGEST_SENTENCE:]
        self._follows = {}
        for word in words:
            if self._last and (before := self.remark(self._last)) and before.words[-1].start == self._last.start:
                self._follows[word.start] = before.kind
            self._last = word

    def remark(self, word: Word) -> Remark | None:
        return self._remarks.get(word.start)

    def kind(self, word: Word) -> Kind | None:
        return remark.kind if (remark := self.remark(word)) else None

    def start(self, question: int) -> Place:
        return self._script.start(question)

    def silence(self, place: Place) -> float:
        return self._script.silence(place)

    def moves(self, place: Place, step: Step) -> Iterator[tuple[Place, float]]:
        moves, before = list(self._script.moves(place, step)), self._follows.get(step.word.start)
        asked_anew = self._invites(place, before)
        if asked_anew:
            afresh = self._script.moves(place._replace(role="onlooker", answered=False), step)
            moves += [(move, gain) for move, gain in afresh if move.role == "answerer"]
        if before == "aside" and self._known:
            moves = [(move, gain + _W.reads_again * (move.role == "reader" and not move.aside)) for move, gain in moves]
            if self.kind(step.word) == "question":
                moves = [(move, gain + _W.unlike_them * (move.role == "answerer")) for move, gain in moves]
        if (remark := self.remark(step.word)) is None:
            return iter(moves)
        if remark.words[0].start == step.word.start:
            return self._openings(remark, place, moves, due=asked_anew or not place.answered)
        return self._sequels(remark, place, moves)

    def _openings(self, remark: Remark, place: Place, moves: _Moves, due: bool) -> Iterator[tuple[Place, float]]:
        kind = remark.kind
        jab = kind == "jab" and place.answered and (remark.is_asked or not (due or self._may_be_a_fault(remark)))
        expected = jab or kind in _OUTSIDE_THE_GAME or (kind == "accusation" and not due)
        asks = kind in ("question", "challenge") and self._known and not due
        onlooker = max((gain for move, gain in moves if move.role == "onlooker"), default=-math.inf)
        for move, gain in moves:
            if move.role == "answerer":
                if kind not in _OUTSIDE_THE_GAME or (kind == "report" and due):  # "elle a dit oui" can be an answer
                    yield move, gain + _W.unlike_them * (expected or asks)
            elif move.role == "onlooker":
                yield move, gain + _W.no_surprise * expected
            elif (expected or asks) and (move.aside or (jab and not self._known)):
                as_an_onlooker = onlooker + (_W.reader_jabs if jab else _W.reader_remarks)
                yield move, max(gain, as_an_onlooker) + _W.no_surprise * expected
            elif self._known or kind not in _OUTSIDE_THE_GAME:
                yield move, gain + _W.unlike_them * (kind == "denial")

    def _sequels(self, remark: Remark, place: Place, moves: _Moves) -> Iterator[tuple[Place, float]]:
        """A remark has one speaker, unless it may be the card's, which an answer can cut into."""
        was_cut = place.role == "answerer" and not self._lexicon.replies(remark.words[0].text)
        for move, gain in moves:
            off_card = move.role == "reader" and move.aside
            if move.role == place.role:
                yield move, gain + _W.goes_on * (off_card and place.aside and place.answered)
            elif remark.kind not in _OUTSIDE_THE_GAME:
                cuts_a_jab = remark.kind in ("challenge", "jab") and move.role == "answerer"
                resumes = off_card and was_cut  # the rest of a cut sentence is no remark of its own
                yield move, gain + _W.unlike_them * cuts_a_jab - _W.goes_on * resumes

    def _invites(self, place: Place, before: Kind | None) -> bool:
        """Whether the remark that ended at this place calls for another answer."""
        if place.role == "reader" and not self._known:
            return before == "jab"
        if not place.answered or not (place.role == "onlooker" or (place.role == "reader" and place.aside)):
            return False
        return before in ("jab", "prompt") or (before in ("question", "challenge") and place.role == "reader")

    def _may_be_a_fault(self, jab: Remark) -> bool:
        """With no question mark, "ah oui" is as likely to be the answerer's afterthought."""
        return self._lexicon.is_banned(jab.words[-1].text)
