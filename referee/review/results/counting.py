"""What each player did in one game. It reads the game as it now stands, so an overturned call is no fault."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from referee.core.clock import to_samples, to_seconds
from referee.core.events import LostAudio
from referee.core.game import Game, Moment
from referee.core.lines import Recital
from referee.games.yesno.judge.findings import Answered, Waiting
from referee.games.yesno.rules.events import Asked, Noted, Ruled
from referee.games.yesno.rules.state import Reading, State
from referee.journal.reader import readers_word_ends
from referee.journal.stored import StoredGame
from referee.languages.answers import gist
from referee.languages.lexicon import Lexicon
from referee.languages.packs import pack_named
from referee.review.results.figures import FAULT_KINDS, Fault, Performance

_STANDING = ("called", "upheld", "added", "unpunished")


@dataclass(slots=True)
class Heard:
    """The answers to one card. The game's state keeps only their number."""

    answers: list[Answered] = field(default_factory=list)
    waits: dict[int, int] = field(default_factory=dict)  # by question: from its end to its first answer


def heard_in(stored: StoredGame) -> dict[int, Heard]:
    """By card."""
    heard: dict[int, Heard] = defaultdict(Heard)
    word_ends, breaks = _ends_of_speech(stored), _breaks(stored)
    counted_from: dict[tuple[int, int], int] = {}
    for step in stored.steps:
        event, card = stored.entries[step.index].event, step.state.board.card
        if card is None:
            continue
        if isinstance(event, Waiting) and event.deadline is not None and not card.opened.aloud:
            allowed = to_samples(step.state.setup.bans(card.opened.answerer).answer_timeout_s)
            counted_from[card.opened.id, event.question] = event.deadline - allowed
        elif isinstance(event, Answered):
            of_card = heard[card.opened.id]
            is_first = all(each.question != event.question for each in of_card.answers)
            of_card.answers.append(event)
            if is_first and (asking := card.asked_by(event.start)):
                # An answer that follows at once starts no countdown.
                spoken = bisect_right(word_ends, event.start)
                ends = (word_ends[spoken - 1] if spoken else 0, counted_from.get((card.opened.id, event.question), 0))
                end = max((each for each in ends if asking.start < each <= event.start), default=None)
                if end is not None and bisect_right(breaks, end) == bisect_right(breaks, event.start):
                    of_card.waits[event.question] = event.start - end
    return heard


def _ends_of_speech(stored: StoredGame) -> list[int]:
    """Of each word of a reader, and of each question of the referee's. Its "alors ?" restarts no wait."""
    recitals = (entry.event for entry in stored.entries if isinstance(entry.event, Recital))
    return sorted([*readers_word_ends(stored.folder), *(each.end for each in recitals if each.line.kind != "nudge")])


def _breaks(stored: StoredGame) -> list[int]:
    """Where play stopped. A wait that spans one says nothing of the player."""
    events = [entry.event for entry in stored.entries]
    stops = [event.at for event in events if isinstance(event, Asked | Ruled)]
    return sorted(stops + [event.start for event in events if isinstance(event, LostAudio)])


def performances(game: Game[State], state: State, heard: Mapping[int, Heard]) -> list[Performance]:
    """A card counts once it is won or lost: one that is still open, or was passed with no fault, does not."""
    calls: dict[int, list[Noted]] = defaultdict(list)
    for noted in sorted(state.moments, key=lambda noted: noted.call.start):
        calls[noted.card].append(noted)
    turns: dict[int, list[_Turn]] = defaultdict(list)
    for card in state.board.played:
        turn = _Turn(card, calls[card.opened.id], heard.get(card.opened.id, Heard()))
        if turn.survived or turn.faults:
            turns[card.opened.answerer].append(turn)
    moments = game.moments(state)
    return [_performance(state, seat, turns[seat], moments, pack_named(game.speech).lexicon) for seat in sorted(turns)]


@dataclass(frozen=True, slots=True)
class _Turn:
    card: Reading
    calls: list[Noted]
    heard: Heard

    @property
    def faults(self) -> list[Noted]:
        return [noted for noted in self.calls if noted.status in _STANDING]

    @property
    def survived(self) -> bool:
        ending = self.card.ending
        return ending is not None and ending.kind in ("survived", "overturned") and ending.seat is not None

    @property
    def questions(self) -> int:
        """How many were put. With keys alone no answer is heard, but a card that was got through had them all."""
        read_through = self.card.faultless_ending and self.card.faultless_ending.kind == "survived"
        if read_through and self.card.questions:
            return len(self.card.questions)
        answered = len({answer.question for answer in self.heard.answers})
        return max([answered, *(self.questions_before(noted) + 1 for noted in self.calls)])

    def questions_before(self, noted: Noted) -> int:
        if self.card.asked:
            return noted.question
        return len({answer.question for answer in self.heard.answers if answer.end <= noted.call.start})

    def own_words(self) -> Iterator[str]:
        """Without the answers in which a banned word was heard, rightly or not."""
        banned = [noted.call for noted in self.calls if noted.call.heard and noted.call.fault != "repeat"]
        for answer in self.heard.answers:
            if not any(call.start < answer.end and answer.start < call.end for call in banned):
                yield answer.text


def _performance(
    state: State, seat: int, turns: Sequence[_Turn], moments: Sequence[Moment], lexicon: Lexicon
) -> Performance:
    waits = [wait for turn in turns for wait in turn.heard.waits.values()]
    return Performance(
        seat=seat,
        name=state.setup.players[seat].name,
        team="" if state.setup.players[seat].team is None else state.setup.pawn_name(seat),
        cards=len(turns),
        survived=sum(turn.survived for turn in turns),
        longest_run=_longest_run(turns),
        timed_answers=len(waits),
        seconds_waited=to_seconds(sum(waits)),
        answers=_counted([text for turn in turns for text in turn.own_words()], lexicon),
        faults=[_fault(moments[noted.moment]) for turn in turns for noted in turn.faults],
        solo_run=state.run if state.setup.is_solo else None,
    )


def _longest_run(turns: Sequence[_Turn]) -> int:
    """It goes on from one of the player's cards to the next."""
    longest = run = 0
    for turn in turns:
        faulty = {turn.questions_before(noted) for noted in turn.faults}
        for question in range(turn.questions):
            run = 0 if question in faulty else run + 1
            longest = max(longest, run)
    return longest


def _counted(answers: Sequence[str], lexicon: Lexicon) -> dict[str, int]:
    """Each in its commonest wording: "euh je ne sais pas" and "chais pas" are one answer."""
    wordings: dict[str, Counter[str]] = defaultdict(Counter)
    for answer in answers:
        words = answer.split()
        if sounds := gist(words, lexicon).sounds:
            wordings[sounds][" ".join(word for word in words if word not in lexicon.hesitations)] += 1
    return {alike.most_common(1)[0][0]: alike.total() for alike in wordings.values()}


def _fault(moment: Moment) -> Fault:
    call, (start, end) = moment.call, moment.replay_span
    kind = call.fault if call.fault in FAULT_KINDS else "missed"
    return Fault(moment.id, kind, call.heard, moment.question, to_seconds(start), to_seconds(end))
