"""Follows a card that the referee reads. It knows when each question is asked, and has only the answers to find."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.core.clock import to_samples
from referee.core.events import LostAudio, Mark, Percept, Speech, Spoken, Word
from referee.core.lines import Recital
from referee.games.yesno.aloud.pace import Pace
from referee.games.yesno.aloud.talk import TalkSorter
from referee.games.yesno.follow.answer import ANSWER_GAP, Answer, ends_an_answer, single_words, text_of
from referee.games.yesno.follow.countdown import Countdown
from referee.games.yesno.follow.follower import JudgeAnswer, Progress, Start
from referee.games.yesno.judge.findings import Answered, Asking, Bans, CardFinished, Finding
from referee.languages.answers import is_negative, kind_of
from referee.languages.lexicon import Lexicon
from referee.languages.questions import breaks_off
from referee.languages.remarks import is_cut_off

_CONFIRMED_PAUSE = to_samples(0.2)  # hearing has waited this long before it reports a pause
_UNFINISHED = to_samples(0.8)  # is left for the rest of an answer that breaks off
_AFTERTHOUGHT = to_samples(1.0)
_AFTER_A_NUDGE = to_samples(1.5)  # is always left to answer
_JAB_IGNORED = to_samples(3.0)
_INTERRUPTION = to_samples(3.0)  # of silence after an aside or an argument
_LONGEST_ANSWER = 40  # words kept of talk that never pauses


@dataclass(slots=True)
class _Turn:
    """A question or a jab, and what has become of it."""

    asked: Recital
    due_since: int
    nudged: bool = False
    answer: tuple[Word, ...] = ()
    over_at: int | None = None  # once hearing has passed this, the referee speaks again
    ask_again: bool = False


class AloudFollower:
    def __init__(self, questions: Sequence[str], bans: Bans, lexicon: Lexicon, start: Start, pace: Pace) -> None:
        self.progress = Progress()
        self._count, self._bans, self._lexicon = len(questions), bans, lexicon
        self._gap = to_samples(pace.gap_s)
        self._sorter = TalkSorter(lexicon, start.table)
        self._turn: _Turn | None = None
        self._last_answer: Answer | None = None
        self._forget_since: int | None = None
        self._deaf: LostAudio | None = None  # the latest stretch
        self._read_from(start.question, start.at)

    @property
    def question_due(self) -> int | None:
        """The question that the referee should be asking by now."""
        turn = self._turn
        if turn is None:
            return self._first if self._is_quiet_since(self.since) else None
        if turn.over_at is None or not self._is_quiet_since(turn.over_at):
            return None
        due = turn.asked.line.question + (not turn.ask_again)
        return due if due < self._count else None

    @property
    def answer_to_jab(self) -> tuple[Word, ...]:
        """The answer just given to one of the card's own questions."""
        turn = self._turn
        return turn.answer if turn and turn.asked.line.kind == "question" and not turn.ask_again else ()

    @property
    def nudge_due(self) -> int | None:
        """The question that has had no answer in half of its time. One may have been lost under the referee's voice."""
        turn = self._turn
        if turn is None or turn.nudged or turn.over_at is not None or turn.asked.line.kind != "question":
            return None
        halfway = turn.due_since + to_samples(self._bans.answer_timeout_s / 2)
        return turn.asked.line.question if self._is_quiet_since(halfway) and not self._was_always_deaf else None

    def rewind(self, question: int, at: int) -> None:
        if self._turn and self._turn.asked.line.question == question:
            self._forget_since = self._turn.asked.start  # to answer anew is not to repeat oneself
        self._read_from(question, at)
        self._sorter.accuse(at)

    def spoke(self, recital: Recital) -> list[Finding]:
        line, turn = recital.line, self._turn
        if line.kind == "nudge":
            if turn:
                least = recital.end + _AFTER_A_NUDGE - to_samples(self._bans.answer_timeout_s)
                turn.nudged, turn.due_since = True, max(turn.due_since, least)
            return []
        if recital.cut_at is not None:
            if turn and turn.asked.start == recital.start:
                turn.over_at, turn.ask_again = recital.cut_at, line.kind == "question"
            return []
        self._turn, self._countdown = _Turn(recital, recital.end), Countdown(self._bans.answer_timeout_s)
        self.progress.asking, self.progress.last_answer_end = Asking(line.question, line.text, recital.start), None
        return [self.progress.asking]

    def hear(self, percept: Percept, judge: JudgeAnswer) -> list[Finding]:
        match percept:
            case Speech():
                return self._hear_speech(percept, judge)
            case Mark():
                return self._mark(percept, judge)
            case LostAudio():
                self._hear_nothing(percept)
        return []

    def _read_from(self, question: int, at: int) -> None:
        self.progress = Progress(self.progress.answers)
        self.since = self._heard_until = at
        self._first = min(question, self._count - 1)
        self._turn = None
        self._countdown = Countdown(self._bans.answer_timeout_s)
        self._words: list[Word] = []
        self._paused = True

    def _is_quiet_since(self, position: int) -> bool:
        return self._heard_until >= position and not self._words

    @property
    def _was_always_deaf(self) -> bool:
        turn, deaf = self._turn, self._deaf
        return turn is not None and deaf is not None and deaf.start <= turn.asked.start < deaf.end

    def _hear_nothing(self, lost: LostAudio) -> None:
        """After a pause or a replay the question is asked again. With no ears at all, the referee just reads on."""
        self._deaf = replace(self._deaf, end=lost.end) if self._deaf and self._deaf.end >= lost.start else lost
        self._countdown.hear_sound(self._deaf.start, lost.end)
        if (turn := self._turn) and not turn.answer and lost.end > turn.asked.start and not self._was_always_deaf:
            turn.over_at, turn.ask_again = lost.end, turn.asked.line.kind == "question"

    def _hear_speech(self, speech: Speech, judge: JudgeAnswer) -> list[Finding]:
        findings: list[Finding] = []
        if words := single_words(speech.words, self._lexicon.spelling):
            if self._words and ends_an_answer(words[0].start - self._words[-1].end, self._paused):
                findings += self._hand_over(judge, over=True)
            self._words = [*self._words, *words][-_LONGEST_ANSWER:]
            self.progress.answer_under_way = self._words[0].start
        else:
            self._countdown.hear_sound(speech.start, speech.end)
        self._paused = speech.paused
        if speech.paused:
            self._heard_until = max(self._heard_until, speech.end + _CONFIRMED_PAUSE)
        return findings + self._hand_over(judge, over=self._has_stopped(self._heard_until))

    def _mark(self, mark: Mark, judge: JudgeAnswer) -> list[Finding]:
        self._heard_until = max(self._heard_until, mark.until)
        findings = self._hand_over(judge, over=True) if mark.last or self._has_stopped(mark.until) else []
        if (turn := self._turn) is None or self.progress.finished:
            return findings
        question = turn.asked.line.question
        waits = turn.over_at is None and not self._words and mark.decided >= turn.asked.end
        if waits and turn.asked.line.kind == "jab" and mark.until >= turn.asked.end + _JAB_IGNORED:
            turn.over_at = mark.until
        timed = waits and turn.asked.line.kind == "question" and "timeout" in self._bans.faults
        findings += self._countdown.start(question, turn.due_since if timed else None)
        if timeout := self._countdown.run_out(mark.until, mark.decided, lambda: True):
            turn.over_at = mark.until + _AFTERTHOUGHT
            findings += [] if self._was_always_deaf else [timeout]
        is_last = question == self._count - 1 and turn.over_at is not None and not turn.ask_again
        answered = turn.answer[-1].end if turn.answer else 0
        if is_last and self._is_quiet_since(end := max(turn.over_at or 0, answered + _AFTERTHOUGHT)):
            self.progress.finished = True
            findings.append(CardFinished(end, self.progress.answers))
        return findings

    def _has_stopped(self, heard_until: int) -> bool:
        if not self._words:
            return False
        silence = heard_until - self._words[-1].end
        if not self._paused:
            return ends_an_answer(silence, paused=False)
        unfinished = is_cut_off(self._words[-1]) or breaks_off(self._words, self._lexicon)
        return silence >= (_UNFINISHED if unfinished else min(self._gap, ANSWER_GAP))

    def _hand_over(self, judge: JudgeAnswer, over: bool) -> list[Finding]:
        words, turn = tuple(self._words), self._turn
        if not words:
            return []
        # What ends in the first half of a question is the rest of the last answer, or no answer at all.
        is_due = turn is not None and not turn.answer and 2 * words[-1].end >= turn.asked.start + turn.asked.end
        goes_on = self._last_answer is not None and words[0].start - self._last_answer.words[-1].end < _AFTERTHOUGHT
        talk = self._sorter.sort(words, is_due=is_due, is_expected=is_due or goes_on)
        findings: list[Finding] = []
        if over:
            self._words, self.progress.answer_under_way = [], None
        if talk.accuses and self._last_answer and (doubt := judge(replace(self._last_answer, accused=True))):
            findings.append(doubt)
        call, answers = None, over and is_due and talk.is_an_answer
        if talk.judged and (over or not talk.may_become_an_aside):
            negative = is_negative(self._lexicon.spelling.words(turn.asked.line.text), self._lexicon) if turn else None
            answer = Answer(talk.judged, over or self._paused, over, negative, talk.theirs, contested=talk.contested)
            # Only what answers a question can be a refusal or a repeat.
            call = judge(replace(answer, forget_since=self._forget_since, accused=over and not is_due))
            self._forget_since, self._last_answer = None, answer if over else self._last_answer
        if over or call:
            findings.append(Spoken("answerer" if talk.judged == words else "unknown", words))
        if turn and answers:
            findings += self._take_answer(turn, talk.judged)
        elif turn and over:
            self._countdown.hear_sound(words[0].start, words[-1].end)
            if talk.interrupts:
                turn.over_at, turn.ask_again = words[-1].end + _INTERRUPTION, not turn.answer
            elif turn.over_at is not None and goes_on:
                turn.over_at = max(turn.over_at, words[-1].end + self._gap)
        return [*findings, call] if call else findings

    def _take_answer(self, turn: _Turn, words: tuple[Word, ...]) -> list[Finding]:
        kind, question, progress = kind_of(words, self._lexicon), turn.asked.line.question, self.progress
        if kind == "clarification" and question not in progress.clarified:
            progress.clarified[question] = words[-1].end
            turn.over_at, turn.ask_again = words[-1].end, True
        if kind in ("hesitation", "clarification"):
            return []
        turn.answer, turn.over_at, turn.ask_again = words, words[-1].end + self._gap, False
        self._sorter.learn(words)
        progress.answers += question not in progress.answer_ends
        progress.answer_ends.setdefault(question, words[-1].end)
        progress.last_answer_end = words[-1].end
        return [Answered(question, text_of(words), words[0].start, words[-1].end)]
