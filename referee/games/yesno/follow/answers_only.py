"""The simplest follower: nobody reads, so every voice is the answerer's, and there is no timeout."""

from referee.core.clock import to_samples
from referee.core.events import Mark, Percept, Speech, Spoken, Word
from referee.games.yesno.follow.answer import Answer, ends_an_answer, single_words, text_of
from referee.games.yesno.follow.follower import JudgeAnswer, Progress
from referee.games.yesno.judge.findings import Answered, Finding
from referee.languages.answers import is_negative, kind_of
from referee.languages.lexicon import Lexicon

_QUESTION_REACH = to_samples(3)  # what was said longer before an answer was not its question
_LONGEST_ANSWER = 40  # words kept of talk that never pauses


class AnswersOnly:
    """With `forget_after_s`, repeats are counted afresh after a call or after that long a silence."""

    def __init__(self, lexicon: Lexicon, forget_after_s: float | None = None) -> None:
        self.progress = Progress()
        self._lexicon = lexicon
        self._forget_after = None if forget_after_s is None else to_samples(forget_after_s)
        self._words: list[Word] = []
        self._previous: list[Word] = []
        self._paused = True
        self._called = self._afresh = False

    def hear(self, percept: Percept, judge: JudgeAnswer) -> list[Finding]:
        if isinstance(percept, Mark):
            return self._close(judge) if percept.last else self._close_before(percept.until, judge)
        if not isinstance(percept, Speech):
            return []
        findings: list[Finding] = []
        if words := single_words(percept.words, self._lexicon.spelling):
            findings += self._close_before(words[0].start, judge)
            self._afresh |= self._has_been_silent(words[0].start)
            self._words = [*self._words, *words][-_LONGEST_ANSWER:]
            self.progress.answer_under_way = self._words[0].start
            findings.append(Spoken("answerer", tuple(words)))
        self._paused = percept.paused
        return findings + self._hand_over(judge, over=False)

    def rewind(self, question: int, at: int) -> None:
        """There is no place in a text to go back to."""

    def _has_been_silent(self, until: int) -> bool:
        last = self._words or self._previous
        return self._forget_after is not None and bool(last) and until - last[-1].end >= self._forget_after

    def _close_before(self, position: int, judge: JudgeAnswer) -> list[Finding]:
        over = self._words and ends_an_answer(position - self._words[-1].end, self._paused)
        return self._close(judge) if over else []

    def _close(self, judge: JudgeAnswer) -> list[Finding]:
        words, progress = self._words, self.progress
        if not words:
            return []
        findings = self._hand_over(judge, over=True)
        if kind_of(words, self._lexicon) in ("answer", "refusal"):
            findings.insert(0, Answered(progress.answers, text_of(words), words[0].start, words[-1].end))
            progress.answers += 1
            progress.last_answer_end = words[-1].end
        self._afresh = self._called and self._forget_after is not None
        self._previous, self._words, self._called, progress.answer_under_way = words, [], False, None
        return findings

    def _hand_over(self, judge: JudgeAnswer, over: bool) -> list[Finding]:
        if not self._words:
            return []
        asked = self._previous and self._words[0].start - self._previous[-1].end < _QUESTION_REACH
        # What came before may be another answer and no question, so only a negative one is a clue.
        negative = (asked and is_negative([word.text for word in self._previous], self._lexicon)) or None
        call = judge(Answer(tuple(self._words), self._paused, over, negative, forget_since=0 if self._afresh else None))
        self._afresh = False
        self._called |= call is not None and not call.doubtful
        return [call] if call else []
