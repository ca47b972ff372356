"""What the talk around an answer makes of it (N23 to N26): an answer still, a matter for the table, or none at all."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise, takewhile

from referee.core.clock import to_samples
from referee.core.events import Word
from referee.games.yesno.follow.answer import ANSWER_GAP
from referee.games.yesno.follow.attribution import Attributed, reading_of
from referee.games.yesno.follow.remark_script import RemarkScript
from referee.languages.lexicon import Lexicon
from referee.languages.questions import is_a_question, is_closing_remark
from referee.languages.remarks import Kind

_GRIEVANCE = to_samples(15)  # for how long an accusation is still denied
_FEWEST_WORDS = 3  # fewer, from another voice, may be the stray end of the reader's question
_ASIDES = ("aside", "put_off")
_QUOTES = ("report", "challenge")


@dataclass(frozen=True, slots=True)
class Standing:
    """Of what may be an answer."""

    aside: bool = False  # it is not judged
    may_become_an_aside: bool = False  # so far it is a bare "non", which no question of the card called for
    contested: tuple[Word, ...] = ()  # these are doubts at most
    improvised: tuple[Word, ...] = ()  # the reader's own question, which it answers


class TableTalk:
    """For one card. An `account` is all that has been said of late, and a `run` one voice's part of it."""

    def __init__(self, script: RemarkScript, lexicon: Lexicon, known: bool) -> None:
        self._script, self._lexicon, self._known = script, lexicon, known
        self._accused_at: int | None = None
        self._arguing_since: int | None = None  # until the card is read on

    @property
    def is_arguing(self) -> bool:
        return self._arguing_since is not None

    def hear_ring(self, at: int) -> None:
        self._accused_at = max(at, self._accused_at or 0)

    def argue(self, at: int) -> None:
        self.hear_ring(at)
        self._arguing_since = at

    def accuses(self, run: Sequence[Attributed]) -> bool:
        """Takes note of an accusation, or of the end of an argument. True for an accusation not seen before."""
        fresh = [said for said in run if self._accused_at is None or said.word.start > self._accused_at]
        charges = [said for said in fresh if self._is_a_charge(said)]
        if charges:
            self._accused_at = charges[-1].word.start
        if arguments := [said for said in charges if not self._is_a_trap(said)]:
            self._arguing_since = arguments[-1].word.start
        elif self._arguing_since is not None and self._reads_on(run, self._arguing_since):
            self._arguing_since = None
        return bool(arguments)

    def standing(
        self, account: Sequence[Attributed], run: Sequence[Attributed], answered: bool, last: bool
    ) -> Standing:
        """`answered` says that the question has had its answer, and `last` that the card has no other."""
        quoted = tuple(said.word for said in run if self._script.kind(said.word) in _QUOTES)
        run = next((turn for turn in reversed(_turns(run)) if turn[0].place.role == "answerer"), run)
        words, kinds = _words(run), self._kinds(run)
        before = [said for said in account if said.word.start < words[0].start]
        since = _since_the_reading(before)
        cue = _last_other_turn(since)
        earlier = since[: since.index(cue[0])] if cue else []
        # Someone spoke between their answer and this. After an aside, the card's question may be what waits.
        resumes = bool(cue) and self._script.kind(cue[-1].word) in _ASIDES
        follows_up = not resumes and any(self._is_an_answer(said) for said in earlier)
        answered |= follows_up
        jabbed, improvised = self._is_a_jab(cue), self._is_improvised(cue)
        invited = jabbed or (improvised and not last)
        # Once someone else has answered the onlooker, it is the card's question that waits.
        interrupted = self._is_an_outsiders_question(cue) and self._script.kind(cue[-1].word) == "question"
        due = jabbed or not (answered or interrupted)
        bare = all(self._lexicon.is_banned(word.text) or word.text in self._lexicon.fillers for word in words)
        put_off = "put_off" in kinds and not due
        if put_off or kinds == {"aside"} or (bare and self._leads_to_an_aside(account, words[-1])):
            return Standing(aside=True)
        stray = not invited and (interrupted or follows_up)
        if stray or self._argues(before, run, unasked=answered and not invited):
            return Standing(contested=(*quoted, *words), may_become_an_aside=bare)
        asked = _words(cue) if answered and invited and all(said.place.role == "reader" for said in cue) else ()
        return Standing(may_become_an_aside=bare and not due, contested=quoted, improvised=asked)

    def is_interrupted(self, account: Sequence[Attributed], answered: bool) -> bool:
        """Whether the table has turned to something else since the last question."""
        since = _since_the_reading(account)
        others = [turn for turn in _turns(since) if turn[0].place.role != "answerer"]
        if any(not self._kinds(turn).isdisjoint(_ASIDES) for turn in others):
            return True
        return not answered and any(self._is_an_outsiders_question(turn) for turn in others)

    def is_a_comment(self, words: Sequence[Word]) -> bool:
        """On the answer or on the card, and no question of the card's."""
        remark = self._script.remark(words[0]) if words else None
        if remark and remark.words[-1].start == words[-1].start:
            stated = remark.words[-1].ending == "." or not any(self._lexicon.asks(word.text) for word in words)
            if remark.kind == "jab" or (stated and remark.kind in ("challenge", "accusation")):
                return True
        return is_closing_remark(words, self._lexicon)

    def last_jab(self, account: Sequence[Attributed]) -> tuple[Word, Word | None] | None:
        """The last word of the latest jab since the card was read, and that of its answer if one has come."""
        turns = _turns(_since_the_reading(account))
        at = max((at for at, turn in enumerate(turns) if self._is_a_jab(turn)), default=None)
        if at is None:
            return None
        reply = [said.word for turn in turns[at + 1 : at + 2] for said in turn if said.place.role == "answerer"]
        breaks = (first for first, second in pairwise(reply) if second.start - first.end >= ANSWER_GAP)
        return turns[at][-1].word, next(breaks, reply[-1] if reply else None)

    def _argues(self, before: Sequence[Attributed], run: Sequence[Attributed], unasked: bool) -> bool:
        kinds, accused = self._kinds(run), self._accused_at
        arguing = self._arguing_since is not None and self._arguing_since < run[-1].word.end
        if arguing or (unasked and not kinds.isdisjoint(("denial", *_QUOTES))):
            return True
        if "denial" in kinds and not self._known and not self._ends_in_a_question(before):
            return True  # an accusation that was not made out passes for the reader's turn
        if "denial" in kinds and any(self._is_anothers_fault(said) for said in _since_the_reading(before)):
            return True  # they deny the "oui" that the whole table has just heard
        if accused is None or run[0].word.start > accused + _GRIEVANCE:
            return False
        return "denial" in kinds or ("protest" in kinds and not self._reads_on(before, accused))

    def _ends_in_a_question(self, account: Sequence[Attributed]) -> bool:
        return bool(account) and is_a_question(
            _words(reading_of(list(account), account[-1].place.question)), self._lexicon
        )

    def _is_an_answer(self, said: Attributed) -> bool:
        return said.place.role == "answerer" and said.word.text not in self._lexicon.fillers

    def _is_anothers_fault(self, said: Attributed) -> bool:
        return said.place.role != "answerer" and self._lexicon.is_banned(said.word.text)

    def _is_a_charge(self, said: Attributed) -> bool:
        if said.place.role == "answerer" or (self._known and _is_read(said)):
            return False
        return self._script.kind(said.word) in ("accusation", *_QUOTES)

    def _is_a_trap(self, said: Attributed) -> bool:
        """The reader's "tu as dit oui ?" is the oldest question of the game."""
        remark = self._script.remark(said.word)
        asked = remark is not None and remark.kind == "challenge" and (remark.is_asked or not self._known)
        return asked and said.place.role == "reader"

    def _reads_on(self, account: Sequence[Attributed], since: int) -> bool:
        read = [said.word for said in account if said.word.start > since and _is_read(said)]
        if self._known:
            return bool(read)
        read = [word for word in read if self._script.kind(word) in (None, "question")]
        return len(read) >= _FEWEST_WORDS or is_a_question(read, self._lexicon)

    def _is_a_jab(self, turn: Sequence[Attributed]) -> bool:
        kinds = self._kinds(turn)
        return "prompt" in kinds or kinds == {"jab"}

    def _is_improvised(self, turn: Sequence[Attributed]) -> bool:
        asks = is_a_question(_words(turn), self._lexicon) or "jab" in self._kinds(turn[-1:])
        return asks and turn[-1].place.role == "reader"

    def _is_an_outsiders_question(self, turn: Sequence[Attributed]) -> bool:
        asked = [said for said in turn if said.place.role == "onlooker" and self._script.kind(said.word) == "question"]
        remark = self._script.remark(asked[0].word) if asked else None
        return remark is not None and len(asked) >= _FEWEST_WORDS and remark.words[0].start == asked[0].word.start

    def _leads_to_an_aside(self, account: Sequence[Attributed], word: Word) -> bool:
        following = next((said.word for said in account if said.word.start > word.start), None)
        return (
            following is not None
            and following.start - word.end < ANSWER_GAP
            and self._script.kind(following) == "aside"
        )

    def _kinds(self, account: Sequence[Attributed]) -> set[Kind | None]:
        return {self._script.kind(said.word) for said in account}


def _is_read(said: Attributed) -> bool:
    return said.place.role == "reader" and not said.place.aside


def _since_the_reading(account: Sequence[Attributed]) -> list[Attributed]:
    return [*takewhile(lambda said: not _is_read(said), reversed(account))][::-1]


def _turns(account: Sequence[Attributed]) -> list[list[Attributed]]:
    """The answerer's, and in between those of everyone else."""
    return [list(turn) for _, turn in groupby(account, lambda said: said.place.role == "answerer")]


def _last_other_turn(account: Sequence[Attributed]) -> list[Attributed]:
    return next((turn for turn in reversed(_turns(account)) if turn[0].place.role != "answerer"), [])


def _words(account: Sequence[Attributed]) -> tuple[Word, ...]:
    return tuple(said.word for said in account)
