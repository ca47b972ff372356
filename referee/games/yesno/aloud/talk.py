"""Sorts what is said while the referee reads into the answerer's words and table talk (N24 to N26)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from referee.core.clock import to_samples
from referee.core.events import Word
from referee.games.yesno.follow.answer import LIKELY_THEIRS
from referee.games.yesno.follow.speakers.table_voices import TableVoices
from referee.languages.lexicon import Lexicon
from referee.languages.remarks import may_become_an_aside, remarks_in, sentences

_GRIEVANCE = to_samples(15)  # for how long an accusation is still denied
_MAY_BE_THEIRS = 0.25
_ODDS_WHEN_EXPECTED = 9.0  # that the answerer is the one who speaks; they are even otherwise
_CHARGES = ("report", "accusation", "challenge")


@dataclass(frozen=True, slots=True)
class Talk:
    judged: tuple[Word, ...]
    theirs: Mapping[int, float]  # as in `Answer`
    contested: tuple[Word, ...]
    is_an_answer: bool
    accuses: bool
    interrupts: bool  # the table is arguing, or has turned to something else
    may_become_an_aside: bool


class TalkSorter:
    def __init__(self, lexicon: Lexicon, voices: TableVoices | None) -> None:
        self._lexicon, self._voices = lexicon, voices
        self._accused_at: int | None = None

    def accuse(self, at: int) -> None:
        self._accused_at = at

    def learn(self, words: Sequence[Word]) -> None:
        for word in words if self._voices else ():
            assert self._voices is not None
            self._voices.learn("answerer", word)

    def sort(self, words: tuple[Word, ...], *, is_due: bool, is_expected: bool) -> Talk:
        """`is_due` says that a question waits for its answer, and `is_expected` that the answerer may well speak."""
        kind = {word: remark.kind for remark in remarks_in(words, self._lexicon) for word in remark.words}
        asides = ("aside",) if is_due else ("aside", "put_off")
        theirs: dict[int, float] = {}
        for sentence in sentences(words):
            theirs |= dict.fromkeys((word.start for word in sentence), self._chance(sentence, is_expected))
        charges = [word for word in words if kind.get(word) in _CHARGES]
        if charges:
            self.accuse(charges[0].start)
        aggrieved = self._accused_at is not None and words[-1].start <= self._accused_at + _GRIEVANCE
        argued = (*_CHARGES, "denial", "protest") if aggrieved else _CHARGES
        judged = tuple(
            word for word in words if kind.get(word) not in (*asides, "prompt") and theirs[word.start] >= _MAY_BE_THEIRS
        )
        contested = tuple(word for word in judged if kind.get(word) in argued)
        return Talk(
            judged,
            theirs,
            contested,
            is_an_answer=any(theirs[word.start] >= LIKELY_THEIRS and word not in contested for word in judged),
            accuses=bool(charges),
            interrupts=bool(charges or contested) or any(each in asides for each in kind.values()),
            may_become_an_aside=may_become_an_aside(words, self._lexicon),
        )

    def _chance(self, sentence: Sequence[Word], is_expected: bool) -> float:
        if self._voices is None:
            return 1.0
        odds = self._voices.answerers_odds(sentence) * (_ODDS_WHEN_EXPECTED if is_expected else 1.0)
        return odds / (1 + odds)
