"""Chooses the referee's next line, and lists those that it may soon need."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from referee.core.clock import to_samples
from referee.core.events import Percept, Speech, Word
from referee.core.lines import Line, Recital
from referee.games.yesno.aloud.follower import AloudFollower
from referee.games.yesno.aloud.pace import pace_of
from referee.games.yesno.aloud.remarks import Remark, move_line, remarks_on, turn_line
from referee.games.yesno.decks.deck import Card
from referee.games.yesno.rules.state import Reading, State
from referee.languages.spelling import Spelling
from referee.languages.voice import VoiceWords

_HEAD_START = 4  # questions that are ready before a card opens; the others are made faster than they are asked
_CARDS_AHEAD = 3
_RINGERS = 5  # whose move is ready to be announced: all but those of a class that plays with no teams
_BEFORE_A_CARD_S = 0.6
_LULL, _LONGEST_TALK = to_samples(0.8), to_samples(8.0)
_JAB_WORDS = 3  # a question so short is a jab itself
_LIKELIEST_FAULTS = 2


class Script:
    def __init__(self, words: VoiceWords, spelling: Spelling) -> None:
        self._words, self._spelling = words, spelling
        self._said: set[tuple[object, str]] = set()
        self._silent_since: int | None = None
        self._talk_ended = 0

    def hear(self, percept: Percept) -> None:
        if self._silent_since is None:
            self._silent_since = percept.start if isinstance(percept, Speech) else 0
        if isinstance(percept, Speech) and percept.words:
            self._talk_ended = percept.end

    def spoke(self, state: State, recital: Recital) -> None:
        self._silent_since = recital.end if recital.cut_at is None else recital.cut_at
        if recital.cut_at is None and (remark := self._next_remark(state)) and remark.text == recital.line.text:
            self._said.add((remark.about, remark.text))

    def line_due(
        self, state: State, follower: AloudFollower | None, heard_until: int, is_ready: Callable[[Line], bool]
    ) -> Line | None:
        card, pile = state.board.card, state.offered_pile
        if remark := self._next_remark(state):
            line = Line(remark.text)
            is_due = self._has_waited(state, heard_until, remark.after_s, remark.waits_for_quiet)
            return line if is_due and is_ready(line) else None
        if card and follower and state.phase == "reading":
            return next(filter(is_ready, self._in_a_card(state, card, follower)), None)
        if state.phase == "between" and state.next_is_aloud and pile:
            first = _questions(pile.cards[0], pace_of(state).speed)[:_HEAD_START]
            if self._has_waited(state, heard_until, _BEFORE_A_CARD_S, True) and all(map(is_ready, first)):
                return first[0]
        return None

    def lines_ahead(self, state: State) -> list[str]:
        setup, words, card = state.setup, self._words, state.board.card
        if not (setup.has_cards_read_aloud or setup.rules.announce):
            return []
        pending = [each.text for each in remarks_on(state, words) if (each.about, each.text) not in self._said]
        faults, soon = [*words.faults.values()], [words.line("survived"), words.line("resumed")]
        if state.phase == "over":
            return pending
        soon.append(words.line("faster" if setup.is_solo else "mistake"))
        if setup.rules.announce and card:
            soon += [move_line(state, seat, True, words) for seat in (card.opened.answerer, *card.ringers[:_RINGERS])]
        now, *later = _cards_ahead(state) or [()]
        jabs = [words.line("nudge"), *words.jabs] if setup.has_cards_read_aloud else []
        seats = () if setup.is_solo else islice(state.turns_ahead, _CARDS_AHEAD)
        return [
            *pending,
            *now[:_HEAD_START],
            *faults[:_LIKELIEST_FAULTS],
            *now[_HEAD_START:],
            *jabs[:_HEAD_START],
            *faults[_LIKELIEST_FAULTS:],
            *soon,
            *(turn_line(replace(state, board=replace(state.board, reader=seat)), words) for seat in seats),
            *(text for questions in later for text in questions[:_HEAD_START]),
            *jabs[_HEAD_START:],
            *(words.line("echo", answer=answer) for answer in words.echoed if jabs),
            *(text for questions in later for text in questions[_HEAD_START:]),
        ]

    def _next_remark(self, state: State) -> Remark | None:
        return next(
            (each for each in remarks_on(state, self._words) if (each.about, each.text) not in self._said), None
        )

    def _has_waited(self, state: State, heard_until: int, seconds: float, for_quiet: bool) -> bool:
        """It lets the table finish talking, but not for ever."""
        if self._silent_since is None:  # hearing has yet to start
            return False
        due = max(self._silent_since, state.board.ruling.at if state.board.ruling else 0) + to_samples(seconds)
        return heard_until >= (max(due, min(self._talk_ended + _LULL, due + _LONGEST_TALK)) if for_quiet else due)

    def _in_a_card(self, state: State, card: Reading, follower: AloudFollower) -> Iterator[Line]:
        """The best first: a jab that is not ready is done without."""
        assert card.opened.text is not None
        pace, due = pace_of(state), follower.question_due
        questions = _questions(card.opened.text, pace.speed)
        if (unanswered := follower.nudge_due) is not None:
            yield Line(self._words.line("nudge"), "nudge", unanswered, pace.speed)
        if due is None:
            return
        chance = random.Random(f"{card.opened.id} {questions[due].text}")
        around = [self._spelling.words(line.text) for line in questions[due - 1 : due + 1]]
        if follower.answer_to_jab and all(len(each) > _JAB_WORDS for each in around) and chance.random() < pace.jabs:
            jabs = (*self._echoes(follower.answer_to_jab), *chance.sample(self._words.jabs, len(self._words.jabs)))
            used = {asking.text for asking in card.asked}
            yield from (Line(text, "jab", due - 1, pace.speed) for text in jabs if text not in used)
        yield questions[due]

    def _echoes(self, answer: Sequence[Word]) -> Iterator[str]:
        heard = f" {' '.join(word.text for word in answer)} "
        for phrase in self._words.echoed:
            if f" {' '.join(self._spelling.words(phrase))} " in heard:
                yield self._words.line("echo", answer=phrase)


def _questions(card: Card, speed: float) -> list[Line]:
    return [Line(text, "question", number, speed) for number, text in enumerate(card.questions)]


def _cards_ahead(state: State) -> list[Sequence[str]]:
    """The questions of the open card, then those at the top of the decks, the likeliest deck first."""
    if not state.setup.has_cards_read_aloud:
        return []
    card, offered = state.board.card, state.offered_pile
    piles = sorted(state.board.piles, key=lambda pile: pile is not offered)
    tops = [pile.cards[depth] for depth in range(_CARDS_AHEAD) for pile in piles if depth < len(pile.cards)]
    being_read = [card.questions] if card and card.opened.aloud and card.questions else []
    return [*being_read, *(top.questions for top in tops[:_CARDS_AHEAD])]
