"""The rule book's decisions: each turns a situation into events. Nothing here hears or waits."""

from referee.core.clock import to_samples
from referee.core.events import Call
from referee.core.game import Event
from referee.games.yesno.decks.deck import Card
from referee.games.yesno.judge.findings import Answered
from referee.games.yesno.rules.events import (
    Asked,
    CardOpened,
    Move,
    Noted,
    RaceOpened,
    Resumed,
    Reviewed,
    Ruled,
    Status,
)
from referee.games.yesno.rules.fold import apply
from referee.games.yesno.rules.state import Reading, State

LATE = to_samples(2.0)  # after this, a bell would fall on another question
_CONTEXT = to_samples(3.0)  # replayed before a call whose question was not heard
_LONGEST_CONTEXT = to_samples(10.0)


class Rulings:
    """Collects the events of one step, at the position `now`. `state` always includes those made so far."""

    def __init__(self, state: State, now: int) -> None:
        self.state = state
        self.now = now
        self.events: list[Event] = []

    def add(self, event: Event) -> None:
        self.events.append(event)
        self.state = apply(self.state, event)

    @property
    def card(self) -> Reading:
        assert self.state.board.card is not None
        return self.state.board.card

    def open(self, at: int, deck: str | None, text: Card | None) -> None:
        """N9. The rights to ring are fixed here (N20)."""
        state = self.state
        self.add(
            CardOpened(state.openings + 1, at, deck, text, state.board.reader, state.next_answerer, state.next_rights)
        )

    def hear_call(self, call: Call) -> None:
        """In `auto` a sure call is rung. In `race` it waits, unshown, for a player to ring."""
        rules, card = self.state.setup.rules, self.card
        if not self.state.setup.counts(call.fault, card.opened.answerer):
            return
        asking = card.asked_by(call.start)
        misread = asking and any(each.question == asking.question for each in card.misreadings)
        if misread and rules.misreading == "void":
            self.note(card, call, "doubtful", void=True)
        elif call.doubtful:
            self.note(card, call, "doubtful")
        elif rules.mode == "race" and card.may_ring:
            self.note(card, call, "unpunished")
        else:
            late = call.decided - call.end > LATE
            self.punish(self.note(card, call, "called", rung=rules.mode == "auto" and not late, late=late), race=True)

    def note(
        self, card: Reading, call: Call, status: Status, *, rung: bool = False, late: bool = False, void: bool = False
    ) -> int:
        asking = card.asked_by(call.start)
        question, asked = (asking.question, asking.start) if asking else (0, call.start - _CONTEXT)
        context = min(call.start, max(asked, call.start - _LONGEST_CONTEXT, card.opened.at))
        moment, opened, text = len(self.state.moments), card.opened, card.text_of(question)
        self.add(Noted(moment, opened.id, call, status, opened.answerer, question, text, context, rung, late, void))
        return moment

    def punish(self, moment: int, *, race: bool, ringer: int | None = None) -> None:
        """End the open card for a fault. Among several who may ring and none who did, open a race or ask who rang."""
        may_ring = self.card.may_ring
        if ringer is not None or len(may_ring) <= 1:
            self.award(self.card, moment, ringer if ringer is not None else next(iter(may_ring), None))
        elif race:
            self.add(RaceOpened(moment, self.now + to_samples(self.state.setup.rules.race_window)))
        else:
            self.add(Asked("who", self.now, moment))

    def award(self, card: Reading, moment: int, ringer: int | None) -> None:
        """N13, N14, N16 and N18."""
        if ringer is None:
            rule = "N16"
        elif self.state.setup.rules.travel:
            rule = "N18"
        else:
            rule = "N14" if ringer == card.opened.reader else "N13"
        self.add(Ruled("fault", rule, self.now, self._hand_over(card, ringer), card.opened.id, ringer, moment))

    def mistake(self, ringer: int | None) -> None:
        """N15, N16 and N19. The real bell is put down to the one player who may ring; otherwise the table is asked."""
        card = self.card
        if ringer is None and len(card.may_ring) != 1:
            self.add(Asked("who", self.now))
            return
        seat = card.may_ring[0] if ringer is None else ringer
        rule = "N16" if seat not in card.may_ring else "N19" if self.state.setup.rules.travel else "N15"
        self.add(Ruled("mistake", rule, self.now, self._step(seat, -1), card.opened.id, seat))

    def finish(self, *, heard_answers: bool, deaf: bool) -> None:
        """The card has reached its end. Silence is no proof that the answerer got through."""
        if deaf or not heard_answers:
            self.add(Asked("survived", self.now, deaf=deaf))
        else:
            self.survive()

    def survive(self) -> None:
        """N17 and N19."""
        opened = self.card.opened
        rule = "N19" if self.state.setup.rules.travel else "N17"
        self.add(Ruled("survived", rule, self.now, self._step(opened.answerer, 1), opened.id, opened.answerer))

    def cut_short(self, last: Answered | None) -> None:
        """The players left the card before its end. Nobody moves unless they uphold the doubt on its last answer."""
        card = self.card
        if last is not None:
            self.note(card, Call("missed", last.start, last.end, self.now, 0.5, last.text, doubtful=True), "doubtful")
        self.add(Ruled("passed", "N6", self.now, card=card.opened.id))

    def uphold(self, moment: int) -> None:
        noted = self.state.moments[moment]
        if noted.status in ("doubtful", "overturned"):
            self.enforce(moment)
        if self.state.moments[moment].status not in ("upheld", "added"):
            self.add(Reviewed(moment, "upheld"))

    def enforce(self, moment: int, ringer: int | None = None) -> None:
        """The table finds a fault that was not rung. On a card that is over, the answerer gives back what it won."""
        card = self.state.reading(self.state.moments[moment].card)
        if card is None:
            return
        if card.ending is not None:
            if card.ending.kind != "fault":
                self.award(card, moment, ringer if ringer in card.may_ring else next(iter(card.may_ring), None))
        elif card.race is None:
            if ringer not in card.may_ring:
                ringer = card.ask.ringer if card.ask else None
            self.punish(moment, race=self.state.setup.rules.mode == "auto" and not card.ask, ringer=ringer)

    def overturn(self, moment: int) -> None:
        """N22."""
        board, card = self.state.board, self.state.reading(self.state.moments[moment].card)
        if card and card.ending and card.ending.kind == "fault" and card.ending.moment == moment:
            if board.card is None and card is board.played[-1]:
                self.add(Ruled("resumed", "N22", self.now, self._hand_over(card, None), card.opened.id, None, moment))
            else:
                answerer = card.opened.answerer
                moves = self._hand_over(card, answerer)
                self.add(Ruled("overturned", "N22", self.now, moves, card.opened.id, answerer, moment))
            return
        self.add(Reviewed(moment, "overturned"))
        if card and card.ask and card.ask.moment == moment and card.ask.kind == "fault":
            self.mistake(card.ask.ringer)
        elif card and (waiting := card.ask or card.race) and waiting.moment == moment:
            self.add(Resumed(self.now))

    def _hand_over(self, card: Reading, winner: int | None) -> tuple[Move, ...]:
        """The square that this card gives goes to `winner`, from whoever had won it."""
        holder = card.ending.seat if card.ending else None
        return () if holder == winner else self._step(holder, -1) + self._step(winner, 1)

    def _step(self, seat: int | None, squares: int) -> tuple[Move, ...]:
        if seat is None:
            return ()
        origin = self.state.board.squares[seat]
        target = min(max(origin + squares, 0), self.state.setup.rules.goal)
        return (Move(seat, origin, target),) if target != origin else ()
