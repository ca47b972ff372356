"""Follows one card, with a reader and an answerer on one microphone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from referee.core.clock import to_samples
from referee.core.events import LostAudio, Mark, Percept, Sound, Speech, Spoken, Voice, Word
from referee.games.yesno.follow.answer import ANSWER_GAP, LIKELY_THEIRS, Answer, ends_an_answer, single_words, text_of
from referee.games.yesno.follow.attribution import Attributed, Attribution, reading_of
from referee.games.yesno.follow.countdown import Countdown
from referee.games.yesno.follow.follower import JudgeAnswer, Progress, Start
from referee.games.yesno.follow.known_card import KnownCard
from referee.games.yesno.follow.misreading import ReadingCheck
from referee.games.yesno.follow.remark_script import RemarkScript
from referee.games.yesno.follow.speakers.voices import Voices
from referee.games.yesno.follow.table_talk import TableTalk
from referee.games.yesno.follow.unknown_card import UnknownCard
from referee.games.yesno.judge.findings import Answered, Asking, Bans, CardFinished, Finding
from referee.languages.answers import is_negative, kind_of
from referee.languages.lexicon import Lexicon
from referee.languages.questions import breaks_off, is_a_question, is_closing_remark, with_question_mark
from referee.languages.remarks import may_become_an_aside

_MAY_BE_THEIRS = 0.25  # from this probability a word is judged as the answerer's, if only to be doubted
_AFTERTHOUGHT = to_samples(1.2)  # the last answer may still end in a fault
_RUNG_FOR_IT = to_samples(1.5)  # a later bell may be the next card's
_TIME_TO_REPLY = to_samples(2.5)  # to a jab that follows the last answer
_QUESTIONS_STOPPED_S = 1.0  # beyond the time allowed for an answer
_SHORTEST_STOP_S, _CHILDS_STOP_S = 5.0, 7.0  # however little time is allowed for an answer
_CHATTER = to_samples(15)  # talk that holds no question for this long is no longer the card
_HALTING = to_samples(1.0)  # a reader who stops this long within a question may only be stopping again
_NEW_TURN = to_samples(0.15)
_WORDS_KEPT = 120  # of talk that brings no new question


class CardFollower:
    """`questions` is None for a card whose text is unknown. From `sure_voice`, a word is shown as the answerer's."""

    def __init__(
        self, questions: Sequence[str] | None, bans: Bans, lexicon: Lexicon, start: Start, sure_voice: float
    ) -> None:
        self.progress = Progress()
        self._questions, self._bans, self._lexicon, self._sure_voice = questions, bans, lexicon, sure_voice
        self._card = KnownCard(questions, lexicon) if questions else None
        self._voices = Voices(start.table)
        start.voices.prime(self._voices)
        shortest_stop_s = _CHILDS_STOP_S if start.child_reads else _SHORTEST_STOP_S
        self._stop = to_samples(max(bans.answer_timeout_s + _QUESTIONS_STOPPED_S, shortest_stop_s))
        self._asked_again: list[int] = []  # where such questions first began; to answer anew is not to repeat oneself
        self._read_from(start.question, start.at)

    def rewind(self, question: int, at: int) -> None:
        self._read_from(question, at)
        self._talk.hear_ring(at)

    def _read_from(self, question: int, at: int) -> None:
        question = min(question, len(self._questions) - 1) if self._questions else question
        if (asking := self.progress.asking) and asking.question == question:
            self._asked_again.append(asking.start)
        self.progress = Progress(self.progress.answers, self.progress.last_answer_end)
        self._script = RemarkScript(self._card or UnknownCard(self._lexicon), self._lexicon, bool(self._card))
        self._attribution = Attribution(self._script, self._voices, question)
        self._talk = TableTalk(self._script, self._lexicon, bool(self._card))
        self._last_answer: Answer | None = None
        self._countdown = Countdown(self._bans.answer_timeout_s)
        self._check = ReadingCheck(self._questions or (), self._lexicon, question)
        self._account: list[Attributed] = []
        self._sentence: list[Word] = []
        self._from = self._closed = self._reported = at
        self._last_question_end: int | None = None
        self._sound_until = -1  # of what had no words
        self._paused = self._silent = True

    def hear(self, percept: Percept, judge: JudgeAnswer) -> list[Finding]:
        if self.progress.finished and self._card:
            return []
        if isinstance(percept, Mark):
            return self._mark(percept, judge)
        if isinstance(percept, LostAudio) or (isinstance(percept, Speech) and not percept.words):
            self._countdown.hear_sound(percept.start, percept.end)
            self._check.excuse(percept.start, percept.end)
            self._sound_until = max(self._sound_until, percept.end)
        if isinstance(percept, Sound) and percept.kind == "bell":
            return self._hear_bell(percept.start, judge)
        if not isinstance(percept, Speech):
            return []
        # An utterance holds no long silence, so a hole between its words is speech that the recogniser dropped.
        edges = [percept.start, *(edge for word in percept.words for edge in (word.start, word.end)), percept.end]
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            self._check.excuse(start, end)
        self._paused = percept.paused
        words = [word for word in single_words(percept.words, self._lexicon.spelling) if word.end > self._from]
        if not words:
            return []
        self._script.read(words, percept.paused)
        for word in words:
            self._attribution.hear(
                word if self._card else self._punctuated(word), then_pause=percept.paused and word is words[-1]
            )
        self._silent = False
        return self._review(judge)

    def _hear_bell(self, at: int, judge: JudgeAnswer) -> list[Finding]:
        """Rung on an answer, it accuses as words would. Elsewhere it may be only a glass."""
        answered = self.progress.last_answer_end
        if answered is not None and self._account and at <= answered + _RUNG_FOR_IT:
            self._talk.argue(at)
            return self._look_again(judge)
        if self.progress.answer_ends:
            self._talk.hear_ring(at)
        return []

    def _look_again(self, judge: JudgeAnswer) -> list[Finding]:
        doubt = self._last_answer and judge(replace(self._last_answer, accused=True, forget_since=None))
        return [doubt] if doubt else []

    def _punctuated(self, word: Word) -> Word:
        sentence = [*self._sentence[-_WORDS_KEPT:], word]
        self._sentence = [] if word.ending in (".", "?") else sentence
        return with_question_mark(sentence, self._lexicon)

    def _mark(self, mark: Mark, judge: JudgeAnswer) -> list[Finding]:
        if not self._account:
            return []
        findings: list[Finding] = []
        stops = mark.last or ends_an_answer(mark.until - self._account[-1].word.end, self._paused)
        if not self._silent and (stops or mark.until >= self._end_of_card() > 0):
            self._silent = True
            findings += self._review(judge)
        if timeout := self._countdown.run_out(mark.until, mark.decided, self._is_surely_waiting):
            findings.append(timeout)
        if not self.progress.finished and mark.until >= (end := self._end_of_card()) > 0:
            self.progress.finished, self.progress.answer_under_way = True, None
            findings += [*self._transcribe(self._account), *self._check.before(self._question + 1, self._account)]
            findings.append(CardFinished(end, self.progress.answers))
        return findings

    @property
    def _question(self) -> int:
        return self._account[-1].place.question

    def _review(self, judge: JudgeAnswer) -> list[Finding]:
        self._account = self._attribution.account(self._silent)
        findings: list[Finding] = [*self._follow_reader()]
        runs = list(_runs([said for said in self._account if said.word.start >= self._closed]))
        self.progress.answer_under_way = None
        for run in runs:
            over = self._silent or run is not runs[-1]
            if self._talk.accuses(run):
                findings += self._look_again(judge)
            if run[0].answerer >= _MAY_BE_THEIRS:
                findings += self._hand_over(run, over, judge)
                self.progress.answer_under_way = None if over or self.progress.finished else run[0].word.start
            elif run[-1].place.role == "onlooker":
                self._countdown.hear_sound(run[0].word.start, run[-1].word.end)
            if over:
                findings += self._transcribe(run)
                self._closed = run[-1].word.start + 1
        if self._card and runs and self._card.unread(self._account[-1].place) == 0:
            findings += self._check.before(self._question, self._account)
        self._attribution.forget_before(min(self._check.checked, self._question) if self._card else self._question - 1)
        if forgotten := self._attribution.forget_all_but(_WORDS_KEPT):
            findings += self._transcribe(forgotten)
            self._check.excuse(self._from, self._account[-1].word.end)
        self.progress.last_remark_end = self._account[-1].word.end if self._ends_in_a_remark() else None
        if "timeout" in self._bans.faults:
            findings += self._countdown.start(self._question, self._waiting_since())
        return findings

    def _hand_over(self, run: list[Attributed], over: bool, judge: JudgeAnswer) -> Iterator[Finding]:
        words, question, progress = _words(run), run[0].place.question, self.progress
        answered, last = question in progress.answer_ends, bool(self._card and question >= self._card.last)
        standing = self._talk.standing(self._account, run, answered, last)
        if standing.aside or (not over and (standing.may_become_an_aside or self._needs_its_sequel(words))):
            return
        answer = Answer(
            words,
            over or self._paused,
            over,
            is_negative(self._words_of(question), self._lexicon),
            {said.word.start: said.answerer for said in run},
            self._may_follow_the_card(run),
            min(self._asked_again, default=None),
            standing.contested,
        )
        self._asked_again.clear()
        if self._card and (over or self._paused):
            yield from self._check.improvised(question, standing.improvised)
        if call := judge(answer):
            yield from self._lead_up_to(run)
        kind = kind_of([said.word for said in run if said.answerer >= LIKELY_THEIRS], self._lexicon)
        if kind == "hesitation" and kind_of(words, self._lexicon) != "hesitation":
            self._countdown.hear_sound(words[0].start, words[-1].end)  # whoever spoke, it was no silence
        if over and kind == "clarification":
            progress.clarified.setdefault(question, words[-1].end)
        elif over and kind != "hesitation" and not (answered and standing.contested):
            self._last_answer = answer
            progress.answers += question not in progress.answer_ends
            progress.answer_ends.setdefault(question, words[-1].end)
            progress.last_answer_end = words[-1].end
            yield Answered(question, text_of(words), words[0].start, words[-1].end)
        if call:
            yield call

    def _needs_its_sequel(self, words: Sequence[Word]) -> bool:
        """Speech goes on, and may make an aside of them, or the reader's "oui, mais tu...?" of their last word."""
        if self._paused:
            return False
        *answer, last = words
        harmless = bool(answer) and not any(self._lexicon.is_banned(word.text) for word in answer)
        may_open_a_question = harmless and answer[-1].ending == "." and last.text in self._lexicon.tags
        so_far = [said.word for said in self._account if said.word.start >= words[0].start]
        return may_open_a_question or may_become_an_aside(so_far, self._lexicon)

    def _lead_up_to(self, run: list[Attributed]) -> Iterator[Finding]:
        """A call may end the card, so the words and the misreadings before it cannot wait."""
        question = run[0].place.question
        yield from self._transcribe([said for said in self._account if said.word.start <= run[-1].word.start])
        reading = self._reading(question)
        cut_short = bool(self._card and reading and self._card.unread(reading[-1].place))
        yield from self._check.before(question + 1, self._account, cut_short)

    def _may_follow_the_card(self, run: list[Attributed]) -> bool:
        """Whether the players may hold the card to be over, and be cheering or chatting."""
        question, start = run[0].place.question, run[0].word.start
        answered = self.progress.answer_ends.get(question)
        if self._card and question < self._card.last:
            return False
        if (
            self._card is None
            and self.progress.answers
            and is_closing_remark(_words(self._reading(question)), self._lexicon)
        ):
            return True
        if answered is None:
            return False
        before = [said.word for said in self._account if said.word.start < start]
        if self._card is None and before and start - before[-1].end >= _AFTERTHOUGHT:
            return True
        since = [word for word in before if word.start >= answered]
        return is_closing_remark([*since, *_words(run)], self._lexicon) or is_closing_remark(since, self._lexicon)

    def _reading(self, question: int) -> list[Attributed]:
        return reading_of(self._account, question)

    def _words_of(self, question: int) -> list[str]:
        if self._questions:
            return self._lexicon.spelling.words(self._questions[question])
        return [said.word.text for said in self._reading(question)]

    def _follow_reader(self) -> Iterator[Asking]:
        if not (reading := self._reading(self._question)):
            return
        text = self._questions[self._question] if self._questions else " ".join(self._words_of(self._question))
        if is_a_question(_words(reading), self._lexicon):
            self._last_question_end = reading[-1].word.end
        progress = self.progress
        if progress.asking is None or (progress.asking.question, progress.asking.text) != (self._question, text):
            progress.asking, progress.last_answer_end = Asking(self._question, text, reading[0].word.start), None
            yield progress.asking

    def _waiting_since(self) -> int | None:
        """When the answer fell due: never while the reader still has words to read."""
        reading = self._reading(self._question)
        if not reading or not self._paused or self._question in self.progress.answer_ends:
            return None
        if self._card and self._card.unread(reading[-1].place):
            return None
        if self._talk.is_arguing or self._is_interrupted() or self.progress.last_remark_end is not None:
            return None
        pending = _words([said for said in self._account if said.word.start >= self._closed and said not in reading])
        if pending and kind_of(pending, self._lexicon) != "hesitation":
            return None
        return max(reading[-1].word.end, self.progress.clarified.get(self._question, 0))

    def _ends_in_a_remark(self) -> bool:
        """With no text to go by, a word on the last answer ("allez, à toi") passes for the next question."""
        if self._card or not self.progress.answers or self._question in self.progress.answer_ends:
            return False
        return self._talk.is_a_comment(_words(self._reading(self._question)))

    def _is_interrupted(self) -> bool:
        return self._talk.is_interrupted(self._account, self._question in self.progress.answer_ends)

    def _is_surely_waiting(self) -> bool:
        reading = self._reading(self._question)
        if not reading or any(said.answerer >= LIKELY_THEIRS for said in reading[-3:]):
            return False
        words = _words(reading)
        if self._card:  # a title, or any remark, may happen to end as the question does
            heard = sum(len(self._lexicon.spelling.word_sounds(word.text)) for word in words)
            return 2 * heard >= reading[-1].place.progress and not _ends_off_the_card(reading)
        halting = words[-1].ending != "?" and any(b.start - a.end >= _HALTING for a, b in pairwise(words))
        return is_a_question(words, self._lexicon) and not halting and not self._is_in_mid_question()

    def _is_in_mid_question(self) -> bool:
        reading = self._reading(self._question)
        if self._question in self.progress.answer_ends:
            return False
        if self._card:
            return not reading or self._card.unread(reading[-1].place) > 0
        return self._last_question_end is None or breaks_off(_words(reading), self._lexicon)

    def _end_of_card(self) -> int:
        """When the card is over unless more is heard, or 0 if it cannot be yet."""
        if self._card and self._question < self._card.last:
            return 0
        last_word = self._account[-1].word.end
        patience = max(self._stop, _CHATTER)
        interrupted = self._is_interrupted()
        stop = patience if interrupted or self._is_in_mid_question() else self._stop  # a child may be stuck on a word
        if self._card is None:
            if interrupted:
                return last_word + stop
            asked = self._account[0].word.end if self._last_question_end is None else self._last_question_end
            return min(max(last_word, self._sound_until) + stop, asked + patience)
        if self._question not in self.progress.answer_ends:
            return last_word + stop + _AFTERTHOUGHT
        on_card = [said.word.end for said in self._reading(self._question) if not said.place.aside]
        if jabbed := self._talk.last_jab(self._account):
            jab, reply = jabbed
            return reply.end + _AFTERTHOUGHT if reply else jab.end + _TIME_TO_REPLY
        return max([self.progress.answer_ends[self._question], *on_card]) + _AFTERTHOUGHT

    def _transcribe(self, account: list[Attributed]) -> Iterator[Spoken]:
        fresh = [said for said in account if said.word.start >= self._reported]
        for voice, run in groupby(fresh, self._voice):
            words = tuple(said.word for said in run)
            self._reported = words[-1].start + 1
            yield Spoken(voice, words)

    def _voice(self, said: Attributed) -> Voice:
        if said.answerer >= self._sure_voice:
            return "answerer"
        return "reader" if said.place.role == "reader" and said.answerer < _MAY_BE_THEIRS else "unknown"


def _words(account: list[Attributed]) -> tuple[Word, ...]:
    return tuple(said.word for said in account)


def _ends_off_the_card(reading: list[Attributed]) -> bool:
    """What the reader seems to add after a pause may have been the answer, in a like voice."""
    on_card = max((at for at, said in enumerate(reading) if not said.place.aside), default=0)
    return any(b.word.start - a.word.end >= _NEW_TURN for a, b in pairwise(reading[on_card:]))


def _runs(account: list[Attributed]) -> Iterator[list[Attributed]]:
    """The words cut into what may be answers, and what lies between."""
    run: list[Attributed] = []
    for said in account:
        if run and (
            (said.answerer >= _MAY_BE_THEIRS) != (run[-1].answerer >= _MAY_BE_THEIRS)
            or said.word.start - run[-1].word.end >= ANSWER_GAP
        ):
            yield run
            run = []
        run.append(said)
    if run:
        yield run
