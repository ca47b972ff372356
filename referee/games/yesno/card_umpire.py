"""The umpire's work during one card: a judge's findings and the players' rings become rulings."""

from dataclasses import dataclass, replace

from referee.core.clock import to_samples
from referee.core.events import Call, LostAudio, Percept, Sound, Speech, Spoken, part_from
from referee.core.lines import Recital
from referee.core.thresholds import Thresholds
from referee.games.yesno.aloud.follower import AloudFollower
from referee.games.yesno.aloud.pace import pace_of
from referee.games.yesno.follow.follower import Start
from referee.games.yesno.follow.speakers.table_voices import TableVoices
from referee.games.yesno.judge.candidates import AnswerScorer
from referee.games.yesno.judge.findings import Answered, Asking, CardFinished, Finding, Misreading, Waiting
from referee.games.yesno.judge.judge import Judge
from referee.games.yesno.judge.scene import Scene
from referee.games.yesno.opening.card_finder import NextCardDetector
from referee.games.yesno.presses import JUDGE_DELAY, RING_WINDOW, Presses, Stretches
from referee.games.yesno.rules.events import Pressed, VoicesAlike
from referee.games.yesno.rules.rulings import Rulings
from referee.games.yesno.rules.setup import Setup
from referee.games.yesno.rules.state import Reading, State
from referee.languages.lexicon import Lexicon

_SHORTEST_WORD = to_samples(0.15)  # less lost audio than this hides no answer
_SETTLING = to_samples(1.0)  # a replay may still be sounding when the reading resumes
_BETWEEN_CARDS = to_samples(1.5)  # a bell this long after a harmless answer is not about it
_LONGEST_WAIT = to_samples(3.0)  # for the end of an answer that a press or a key came upon
_LAST_CHANCE = to_samples(1.0)  # in a race, the time left to ring after the last answer


def scene_of(card: Reading, setup: Setup) -> Scene:
    """The referee's own voice is not in the audio."""
    bans = setup.bans(card.opened.answerer)
    return Scene(bans=bans) if setup.answers_only or card.opened.aloud else Scene(card.questions, True, bans)


@dataclass(frozen=True, slots=True)
class _End:
    at: int
    heard: bool = False  # and not merely keyed: the judge has nothing more to hear
    last_answer: int | None = None  # where that ended, if the end was heard


class CardUmpire:
    """`from_its_start` is False for one made in the middle of a card, which takes it up where the state has it."""

    def __init__(
        self,
        state: State,
        thresholds: Thresholds,
        lexicon: Lexicon,
        voices: TableVoices,
        heard_until: int,
        *,
        from_its_start: bool,
    ) -> None:
        card, setup = state.board.card, state.setup
        assert card is not None
        opened = card.opened
        self.card_id = opened.id
        self.presses = Presses()
        self._setup = setup
        self._bans = setup.bans(opened.answerer)
        at = max(heard_until, card.asked[-1].start) if card.asked else opened.at
        self._voices = voices
        teachers = int(opened.reader is None and not opened.aloud)  # whose voice is learnt in a seat after the last
        reader = len(setup.players) if teachers else None if opened.aloud else opened.reader
        voices.begin_card(reader, opened.answerer, len(setup.players) + teachers)
        start = Start(at, card.question, state.voices_of(opened), setup.is_child(opened.reader), voices)
        self.aloud: AloudFollower | None = None
        if opened.aloud and card.questions:
            start = replace(start, table=None) if setup.is_solo else start
            self.aloud = AloudFollower(card.questions, self._bans, lexicon, start, pace_of(state))
            self._judge = Judge(self.aloud, AnswerScorer(self._bans, lexicon), thresholds)
        else:
            self._judge = scene_of(card, setup).judge(thresholds, lexicon, start)
        self._next_card = None if setup.answers_only or self.aloud else NextCardDetector(state, lexicon)
        self._since = self._deaf_from = opened.at  # N9
        self._answers: list[Answered] = []  # those that the rules were given
        self._lost = Stretches()
        self._missed_its_start = not from_its_start
        self._heard_answer = False
        self._last_call_end: int | None = None
        self._end: _End | None = None

    @property
    def is_ending(self) -> bool:
        return self._end is not None

    @property
    def is_busy(self) -> bool:
        """With the card's end, or with a ring that is yet to be ruled on."""
        return self.is_ending or bool(self.presses.waiting)

    @property
    def over_at(self) -> int:
        """Once the card has ended: from where the next one may be listened for."""
        end = (self._end.last_answer or self._end.at) if self._end else 0
        return max(self._since + 1, self.presses.rung_until, self._last_call_end or 0, end)

    def close(self, at: int) -> None:
        """By key. The card ends once hearing has caught up, since a fault may still be on its way."""
        self._end = self._end or _End(at)

    def resume(self, question: int, at: int) -> None:
        """What was said while the table argued does not count."""
        self._since, self._deaf_from, self._end = at, at + _SETTLING, None
        self.presses.waiting.clear()
        self._judge.follower.rewind(question, at)

    def spoke(self, rulings: Rulings, recital: Recital) -> None:
        if self.aloud and rulings.state.phase == "reading":
            for finding in self.aloud.spoke(recital):
                self._take(rulings, finding)

    def hear(self, rulings: Rulings, percept: Percept, heard_until: int) -> None:
        if rulings.state.phase == "reading" and (part := part_from(percept, self._since)):
            self._listen(rulings, part)
        if rulings.state.phase in ("reading", "race"):
            out = rulings.card.out
            self.presses.settle(rulings, heard_until, self._judged_until(heard_until))
            if rulings.state.phase == "reading" and rulings.card.out != out and self._has_more_to_read(rulings.card):
                self._judge.follower.rewind(rulings.card.question, heard_until)  # a mistaken ring cut the question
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
        if self._heard_the_end:
            return
        if self._next_card and (next_card := self._next_card.hear(percept)) is not None:
            self._leave_for(rulings, next_card)
            return
        # A misreading comes first, because it may void a call of the same breath (N11).
        for finding in sorted(self._judge.hear(percept), key=lambda each: not isinstance(each, Misreading)):
            if rulings.state.phase == "reading" or isinstance(finding, Spoken):
                self._take(rulings, finding)

    def _take(self, rulings: Rulings, finding: Finding) -> None:
        match finding:
            case Call(fault, start, end):
                if self._is_before_the_end(end if fault == "timeout" else start):
                    self._last_call_end = end
                    rulings.hear_call(finding)
                return
            case Misreading() if self._setup.rules.misreading == "off":
                return
            case Spoken("answerer", words):
                self._heard_answer |= any(self._is_before_the_end(word.start) for word in words)
            case Waiting(deadline=int(deadline)):
                self.presses.pause_begins(deadline - to_samples(self._bans.answer_timeout_s))
            case Answered(start=start):
                self.presses.pause_ends(start)
                self._answers.append(finding)
                self._tell_of_like_voices(rulings)
            case Asking(start=start):
                self.presses.pause_ends(start)
            case CardFinished(at):
                self._hear_the_end(at)
        rulings.add(finding)

    def _tell_of_like_voices(self, rulings: Rulings) -> None:
        """In a class there are many, so only the answerer's is worth a word."""
        card = rulings.card
        for seats in self._voices.alike():
            matters = not card.in_class or card.opened.answerer in seats
            if matters and all(told.seats != seats for told in rulings.state.alike):
                rulings.add(VoicesAlike(self.card_id, seats))

    def _hear_bell(self, rulings: Rulings, at: int) -> None:
        """In a race the bell is a ring, but it also opens cards (N9): this one, and the next after the last answer."""
        card, racing = rulings.card, self._setup.rules.mode == "race"
        asking = card.asked_by(at)
        begun = self._heard_answer if self._setup.answers_only else asking is not None and asking.start >= self._since
        after_a_call = self._last_call_end is not None and at <= self._last_call_end + RING_WINDOW
        settled = self._answer_or_remark_end
        well_after_an_answer = settled is not None and at >= settled + _BETWEEN_CARDS
        if card.questions is None and not self._setup.answers_only and well_after_an_answer and not after_a_call:
            self._hear_the_end(at)  # nothing else says that an unknown card is over
        elif racing and (after_a_call or (begun and self._is_before_the_end(at))):
            self.presses.add(rulings, Pressed(None, at))

    def _leave_for(self, rulings: Rulings, next_card: int) -> None:
        """Another card is being read. If this one was cut short, its last answer may hold a fault that went unheard."""
        card = rulings.card
        last = next((answer for answer in reversed(self._answers) if answer.end <= next_card), None)
        self._end, self._last_call_end = _End(next_card, heard=True), None
        self.presses.waiting.clear()
        if last and card.questions and last.question == len(card.questions) - 1 and not self._was_deaf(rulings):
            rulings.survive()
        else:
            rulings.cut_short(last)

    def _hear_the_end(self, at: int) -> None:
        self._end = _End(self._end.at if self._end else at, heard=True, last_answer=self._answer_or_remark_end)

    @property
    def _heard_the_end(self) -> bool:
        return self._end is not None and self._end.heard

    @property
    def _answer_end(self) -> int | None:
        """Of the current question's answer, unless the table has argued since."""
        end = self._judge.follower.progress.last_answer_end
        return end if end is not None and end > self._since else None

    @property
    def _answer_or_remark_end(self) -> int | None:
        return self._answer_end or self._judge.follower.progress.last_remark_end

    def _is_before_the_end(self, position: int) -> bool:
        return self._end is None or position < self._end.at

    def _has_more_to_read(self, card: Reading) -> bool:
        answered_all = self._answer_end is not None and card.question + 1 == len(card.questions or ())
        return not self.is_ending and not answered_all

    def _was_deaf(self, rulings: Rulings) -> bool:
        """What is lost after the last answer of a known card hides nothing."""
        if self.aloud:  # it asks again for what it has missed, and with no ears it has no answer
            return False
        assert self._end is not None
        known_end = self._end.last_answer if rulings.card.questions else None
        until = self._end.at if known_end is None else known_end + JUDGE_DELAY
        return self._missed_its_start or self._lost.overlap(0, until) >= _SHORTEST_WORD

    def _judged_until(self, heard_until: int) -> int:
        """A repeat, a refusal and every doubt are known only once their answer has ended."""
        began = None if self._heard_the_end else self._judge.follower.progress.answer_under_way
        until = heard_until - JUDGE_DELAY
        return until if began is None else max(min(until, began - 1), heard_until - _LONGEST_WAIT)

    def _is_due(self, heard_until: int) -> bool:
        if self._end is None or self.presses.waiting:
            return False
        if self._setup.rules.mode == "race":
            last_ring = 0 if self._last_call_end is None else self._last_call_end + RING_WINDOW
            return heard_until >= max(self._end.at + _LAST_CHANCE, last_ring)
        return self._end.heard or self._judged_until(heard_until) >= self._end.at
