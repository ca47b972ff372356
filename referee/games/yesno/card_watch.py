"""The umpire's work during one card: a judge's findings and the players' rings become rulings."""

from dataclasses import replace

from referee.core.clock import to_samples
from referee.core.events import Call, LostAudio, Mark, Percept, Sound, Speech, Spoken
from referee.core.thresholds import Thresholds
from referee.games.yesno.follow.card_finder import NextCardLookout
from referee.games.yesno.judge.answer_judge import AnswerJudge
from referee.games.yesno.judge.card_judge import CardJudge
from referee.games.yesno.judge.findings import Answered, Asking, CardFinished, Finding, Misreading, Waiting
from referee.games.yesno.presses import JUDGE_DELAY, RING_WINDOW, Presses, Stretches
from referee.games.yesno.rules.events import Pressed
from referee.games.yesno.rules.rulings import Rulings
from referee.games.yesno.rules.state import Reading, State

_SHORTEST_WORD = to_samples(0.15)  # less lost audio than this hides no answer
_SETTLING = to_samples(1.0)  # a replay may still be sounding when the reading resumes
_BETWEEN_CARDS = to_samples(1.5)  # a bell this long after a harmless answer is not about it
_LONGEST_WAIT = to_samples(3.0)  # for the end of an answer that a press or a key came upon
_LAST_CHANCE = to_samples(1.0)  # in a race, the time left to ring after the last answer


def part_from(percept: Percept, since: int) -> Percept | None:
    """What is left of a percept once all that came before `since` is dropped."""
    match percept:
        case Mark(until):
            return percept if until >= since else None
        case LostAudio(start, end):
            return LostAudio(max(start, since), end) if end > since else None
        case Speech(start=start, words=words) if start < since:
            kept = tuple(word for word in words if word.start + word.end >= 2 * since)
            return replace(percept, start=kept[0].start, words=kept) if kept else None
    return percept if percept.start >= since else None


class CardWatch:
    def __init__(self, state: State, thresholds: Thresholds, *, from_its_start: bool) -> None:
        assert state.board.card is not None
        opened, setup = state.board.card.opened, state.setup
        self.card_id = opened.id
        self.presses = Presses()
        self._setup = setup
        self._bans = setup.bans(opened.answerer)
        self._judge = (
            AnswerJudge(self._bans, thresholds)
            if setup.answers_only
            else CardJudge(
                state.board.card.questions,
                opened.at,
                self._bans,
                thresholds,
                state.voices_of(opened),
                child_reads=setup.players[opened.reader].child,
            )
        )
        self._lookout = None if setup.answers_only else NextCardLookout(state, thresholds)
        self._since = opened.at  # N9
        self._answers: list[Answered] = []
        self._deaf_from = opened.at
        self._lost = Stretches()
        self._missed_its_start = not from_its_start
        self._answer_end: int | None = None  # of the current question's answer
        self._heard_answer = False
        self._last_call_end: int | None = None
        self._finished = False  # the judge has nothing more to hear
        self._ends_at: int | None = None

    @property
    def over_at(self) -> int:
        """Once the card has ended: from where the next one may be listened for."""
        ends = (self._last_call_end, (self._finished and self._answer_end) or self._ends_at)
        return max(self._since + 1, self.presses.rung_until, *(end or 0 for end in ends))

    def close(self, at: int) -> None:
        """By key. The card ends once hearing has caught up, since a fault may still be on its way."""
        if self._ends_at is None:
            self._ends_at = at

    def resume(self, question: int, at: int) -> None:
        """What was said while the table argued does not count."""
        self._since, self._deaf_from = at, at + _SETTLING
        self._finished, self._ends_at, self._answer_end = False, None, None
        self.presses.waiting.clear()
        if isinstance(self._judge, CardJudge):
            self._judge.resume(question, at)

    def carry_on(self, question: int, at: int) -> None:
        """After a mistaken ring. A card whose last answer is in stays finished."""
        if self._ends_at is None and isinstance(self._judge, CardJudge):
            self._judge.resume(question, at)

    def resume_after_asking(self, question: int, at: int) -> None:
        """As `carry_on`, once the table has talked the ring over."""
        if self._ends_at is None:
            self.resume(question, at)

    def hear(self, rulings: Rulings, percept: Percept, heard_until: int) -> None:
        if rulings.state.phase == "reading" and (part := part_from(percept, self._since)):
            self._listen(rulings, part)
        if rulings.state.phase in ("reading", "race"):
            out = rulings.card.out
            self.presses.settle(rulings, heard_until, self._judged_until(heard_until))
            if rulings.state.phase == "reading" and rulings.card.out != out and not self._is_answered(rulings.card):
                self.carry_on(rulings.card.question, heard_until)
        if rulings.state.phase == "reading" and self._is_due(heard_until):
            heard_answers = self._heard_answer and (self._setup.answers_only or rulings.card.answers > 0)
            rulings.finish(heard_answers=heard_answers, deaf=self._was_deaf(rulings))

    def _listen(self, rulings: Rulings, percept: Percept) -> None:
        match percept:
            case LostAudio(start, end):
                self.presses.unheard.add(start, end)
                if end > self._deaf_from:
                    self._lost.add(max(start, self._deaf_from), end)
            case Speech(start, end, words=()):
                self.presses.unheard.add(start, end)
            case Sound("bell", start):
                self._hear_bell(rulings, start)
        if self._finished:
            return
        if self._lookout and (next_card := self._lookout.hear(percept)) is not None:
            self._give_way(rulings, next_card)
            return
        # A misreading comes first, because it may void a call of the same breath (N11).
        for finding in sorted(self._judge.hear(percept), key=lambda each: not isinstance(each, Misreading)):
            if rulings.state.phase == "reading" or isinstance(finding, Spoken):
                self._take(rulings, finding)

    def _take(self, rulings: Rulings, finding: Finding) -> None:
        match finding:
            case Call(fault, start, end):
                if self._ends_at is None or (end if fault == "timeout" else start) < self._ends_at:
                    self._last_call_end = end
                    rulings.hear_call(finding)
                return
            case Misreading() if self._setup.rules.misreading == "off":
                return
            case Spoken("answerer", words):
                self._heard_answer |= any(self._ends_at is None or word.start < self._ends_at for word in words)
            case Waiting(deadline=int(deadline)):
                self.presses.pause_begins(deadline - to_samples(self._bans.answer_timeout_s))
            case Answered(start=start, end=end):
                self.presses.pause_ends(start)
                self._answer_end = end
                self._answers.append(finding)
            case Asking(start=start):
                self.presses.pause_ends(start)
                self._answer_end = None
            case CardFinished(at):
                self._finished = True
                self.close(at)
        rulings.add(finding)

    def _hear_bell(self, rulings: Rulings, at: int) -> None:
        """In a race the bell is a ring, but it also opens cards (N9): this one, and the next after the last answer."""
        card, racing = rulings.card, self._setup.rules.mode == "race"
        asking = card.asked_by(at)
        begun = self._heard_answer if self._setup.answers_only else asking is not None and asking.start >= self._since
        after_a_call = self._last_call_end is not None and at <= self._last_call_end + RING_WINDOW
        well_after_an_answer = self._answer_end is not None and at >= self._answer_end + _BETWEEN_CARDS
        if card.questions is None and not self._setup.answers_only and well_after_an_answer and not after_a_call:
            self._finished = True  # nothing else says that an unknown card is over
            self.close(at)
        elif racing and (after_a_call or (begun and (self._ends_at is None or at < self._ends_at))):
            self.presses.add(rulings, Pressed(None, at))

    def _give_way(self, rulings: Rulings, next_card: int) -> None:
        """Another card is being read. If this one was cut short, its last answer may hold a fault that went unheard."""
        card = rulings.card
        last = next((answer for answer in reversed(self._answers) if answer.end <= next_card), None)
        self._finished, self._ends_at, self._answer_end, self._last_call_end = True, next_card, None, None
        self.presses.waiting.clear()
        if last and card.questions and last.question == len(card.questions) - 1 and not self._was_deaf(rulings):
            rulings.survive()
        else:
            rulings.cut_short(last)

    def _is_answered(self, card: Reading) -> bool:
        """To its last question, so that there is nothing to read again."""
        return self._answer_end is not None and card.question + 1 == len(card.questions or ())

    def _was_deaf(self, rulings: Rulings) -> bool:
        """What is lost after the last answer of a known card hides nothing."""
        assert self._ends_at is not None
        known_end = self._answer_end if self._finished and rulings.card.questions else None
        until = self._ends_at if known_end is None else known_end + JUDGE_DELAY
        return self._missed_its_start or self._lost.overlap(0, until) >= _SHORTEST_WORD

    def _judged_until(self, heard_until: int) -> int:
        """A repeat, a refusal and every doubt are known only once their answer has ended."""
        began = None if self._finished else self._judge.answer_under_way
        until = heard_until - JUDGE_DELAY
        return until if began is None else max(min(until, began - 1), heard_until - _LONGEST_WAIT)

    def _is_due(self, heard_until: int) -> bool:
        if self._ends_at is None or self.presses.waiting:
            return False
        if self._setup.rules.mode == "race":
            last_ring = 0 if self._last_call_end is None else self._last_call_end + RING_WINDOW
            return heard_until >= max(self._ends_at + _LAST_CHANCE, last_ring)
        return self._finished or self._judged_until(heard_until) >= self._ends_at
