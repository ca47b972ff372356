"""The judge for answers alone: every voice is the answerer's, and there is no timeout."""

from referee.core.clock import to_samples
from referee.core.events import Mark, Percept, Speech, Spoken, Word
from referee.core.thresholds import Thresholds
from referee.games.yesno.judge.answer_sheet import AnswerSheet, ends_an_answer
from referee.games.yesno.judge.banned import Answer, single_words
from referee.games.yesno.judge.findings import Answered, Bans, Finding
from referee.languages.answers import is_negative
from referee.languages.lexicon import Lexicon, load_lexicon

_QUESTION_REACH = to_samples(3)  # what was said longer before an answer was not its question
_LONGEST_ANSWER = 40  # words kept of talk that never pauses


class AnswerJudge:
    """With `forget_after_s`, repeats are counted afresh after a call or after that long a silence."""

    def __init__(
        self,
        bans: Bans,
        thresholds: Thresholds,
        lexicon: Lexicon | None = None,
        forget_after_s: float | None = None,
        sheet: AnswerSheet | None = None,
    ) -> None:
        self._lexicon = lexicon or load_lexicon()
        self._sheet = sheet or AnswerSheet(bans, thresholds, self._lexicon)
        self._forget_after = None if forget_after_s is None else to_samples(forget_after_s)
        self._words: list[Word] = []
        self._previous: list[Word] = []
        self._paused = True
        self._called = False
        self._answers = 0

    @property
    def answer_under_way(self) -> int | None:
        """Where an answer began that may yet bring a call."""
        return self._words[0].start if self._words else None

    def hear(self, percept: Percept) -> list[Finding]:
        if isinstance(percept, Mark):
            return self._close(percept.decided) if percept.last else self._close_before(percept.until, percept.decided)
        if not isinstance(percept, Speech):
            return []
        words = single_words(percept.words)
        findings = self._close_before(words[0].start, percept.decided) if words else []
        if words:
            if self._has_been_silent(words[0].start):
                self._sheet.forget()
            self._words = [*self._words, *words][-_LONGEST_ANSWER:]
            findings.append(Spoken("answerer", tuple(words)))
        self._paused = percept.paused
        return findings + self._judge(percept.decided, over=False)

    def _has_been_silent(self, until: int) -> bool:
        last = self._words or self._previous
        return self._forget_after is not None and bool(last) and until - last[-1].end >= self._forget_after

    def _close_before(self, position: int, decided: int) -> list[Finding]:
        over = self._words and ends_an_answer(position - self._words[-1].end, self._paused)
        return self._close(decided) if over else []

    def _close(self, decided: int) -> list[Finding]:
        if not self._words:
            return []
        words = tuple(self._words)
        findings = self._judge(decided, over=True)
        if self._sheet.kind(words) in ("answer", "refusal"):
            text = " ".join(word.text for word in words)
            findings.insert(0, Answered(self._answers, text, words[0].start, words[-1].end))
            self._answers += 1
        if self._called and self._forget_after is not None:
            self._sheet.forget()
        self._previous, self._words, self._called = self._words, [], False
        return findings

    def _judge(self, decided: int, over: bool) -> list[Finding]:
        if not self._words:
            return []
        asked = self._previous and self._words[0].start - self._previous[-1].end < _QUESTION_REACH
        negative = is_negative([word.text for word in self._previous], self._lexicon) if asked else None
        # What came before may be another answer and no question, so only a negative one is a clue.
        call = self._sheet.judge(Answer(tuple(self._words), self._paused, over, negative or None), decided)
        self._called |= call is not None and not call.doubtful
        return [call] if call else []
