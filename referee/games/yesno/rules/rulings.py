"""The rule book's decisions: each turns a situation into events. Nothing here hears or waits."""

from dataclasses import replace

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
from referee.games.yesno.rules.recount import recount, with_ruling
from referee.games.yesno.rules.state import Reading, State

LATE = to_samples(2.0)  # after this, a bell would fall on another question
_CONTEXT = to_samples(3.0)  # replayed before a call whose question was not heard
_LONGEST_CONTEXT = to_samples(10.0)


class Rulings:
    """Collects the events of one step, at the position `now`. `state` always includes those made so far.

    `afterwards` is for a recorded game, where nobody is at the table to race or to be asked.
    """

    def __init__(self, state: State, now: int, *, afterwards: bool = False) -> None:
        self._afterwards = afterwards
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
        parts = (state.next_reader, state.next_answerer, state.next_rights, state.next_is_aloud)
        self.add(CardOpened(state.openings + 1, at, deck, text, *parts, state.setup.pawns if state.board.rota else ()))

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
        self,
        card: Reading,
        call: Call,
        status: Status,
        *,
        rung: bool = False,
        late: bool = False,
        void: bool = False,
        redeems: int | None = None,
    ) -> int:
        asking = card.asked_by(call.start)
        question, asked = (asking.question, asking.start) if asking else (0, call.start - _CONTEXT)
        context = min(call.start, max(asked, call.start - _LONGEST_CONTEXT, card.opened.at))
        moment, opened = len(self.state.moments), card.opened
        text = asking.text if asking and opened.aloud else card.text_of(question)  # it may be a jab
        noted = Noted(moment, opened.id, call, status, opened.answerer, question, text, context, rung, late, void)
        self.add(replace(noted, redeems=redeems))
        return moment

    def punish(self, moment: int, *, race: bool, ringer: int | None = None) -> None:
        """End the open card for a fault. Among several who may ring and none who did, open a race or ask who rang."""
        ringers = self.card.ringers
        if ringer is not None or len(ringers) <= 1 or self._afterwards:
            self.award(self.card, moment, ringer if ringer is not None else next(iter(ringers), None))
        elif race:
            self.add(RaceOpened(moment, self.now + to_samples(self.state.setup.rules.race_window)))
        else:
            self.add(Asked("who", self.now, moment))

    def award(self, card: Reading, moment: int, ringer: int | None) -> None:
        """N13, N14, N16 and N18."""
        if self.state.setup.is_solo:
            rule = "N32"
        elif card.in_class:
            rule = "N45" if ringer is None else "N46"
        elif ringer is None:
            rule = "N16"
        elif card.opened.reader is None:
            rule = "N34"
        elif self.state.setup.rules.travel:
            rule = "N18"
        else:
            rule = "N14" if ringer == card.opened.reader else "N13"
        ruled = Ruled("fault", rule, self.now, self._step(ringer, 1), card.opened.id, ringer, moment)
        self.add(self._in_place_of(card.ending, ruled) if card.ending or ringer in card.out else ruled)

    def mistake(self, ringer: int | None) -> None:
        """N15, N16 and N19. The real bell is put down to the one player who may ring; otherwise the table is asked."""
        card = self.card
        if ringer is None and len(card.ringers) != 1:
            self.add(Asked("who", self.now))
            return
        seat = card.ringers[0] if ringer is None else ringer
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
        rule = "N44" if opened.pawns else "N19" if self.state.setup.rules.travel else "N17"
        self.add(Ruled("survived", rule, self.now, self._step(opened.answerer, 1), opened.id, opened.answerer))

    def cut_short(self, last: Answered | None) -> None:
        """The players left the card before its end. Nobody moves unless they uphold the doubt on its last answer."""
        card = self.card
        if last is not None:
            self.note(card, Call("missed", last.start, last.end, self.now, 0.5, last.text, doubtful=True), "doubtful")
        self.add(Ruled("passed", "N6", self.now, card=card.opened.id))

    def uphold(self, moment: int) -> None:
        noted = self.state.moments[moment]
        if noted.status in ("doubtful", "overturned") and moment not in self.state.unrung:
            self.enforce(moment)
        if self.state.moments[moment].status not in ("upheld", "added"):
            self.add(Reviewed(moment, "upheld"))

    def enforce(self, moment: int, ringer: int | None = None) -> None:
        """The table finds a fault that was not rung, or was overturned: then whoever had rung for it wins it again."""
        card = self.state.reading(self.state.moments[moment].card)
        if card is None or card.race or (card.ending and card.ending.kind == "fault"):
            return
        ringer = self._claimant(card, moment, ringer)
        was_rung = card.ask is not None and card.ask.kind == "fault"
        if card.ending or (card.in_class and not was_rung):
            self.award(card, moment, card.default_ringer if ringer is None else ringer)
        else:
            self.punish(moment, race=self.state.setup.rules.mode == "auto" and not card.ask, ringer=ringer)

    def overturn(self, moment: int) -> None:
        """N22. A card stays lost for as long as one of its faults stands."""
        card_id = self.state.moments[moment].card
        card = self.state.reading(card_id)
        if card and card.ending and card.ending.kind == "fault" and self.state.faults_on(card_id) == (moment,):
            self._give_back(card, moment)
            return
        self.add(Reviewed(moment, "overturned"))
        if card and card.ask and card.ask.moment == moment and card.ask.kind == "fault":
            self.mistake(card.ask.ringer)
        elif card and (waiting := card.ask or card.race) and waiting.moment == moment:
            self.add(Resumed(self.now))
            if others := self.state.faults_on(card_id):
                self.enforce(others[0])

    def withdraw_dropped_faults(self, before: State) -> None:
        """A fault whose ruling, race or question has just been dropped no longer stands."""
        board = self.state.board
        for card in (*board.played, board.card):
            was = card and before.reading(card.opened.id)
            if card and not card.is_lost and (was is None or was.is_lost):
                for moment in self.state.faults_on(card.opened.id):
                    self.add(Reviewed(moment, "overturned"))

    def settle_redeemed_rings(self) -> None:
        """On a card that is lost to several faults, a mistaken ring is forgiven for as long as its nod stands."""
        for card in self.state.board.played:
            faults = self.state.faults_on(card.opened.id) if card.out and card.is_lost else ()
            nods = [moment for moment in faults if self.state.moments[moment].redeems in card.out]
            if faults and bool(nods) != card.is_redeemed:
                moment = (nods or faults)[0]
                ringer = self._claimant(card, moment, None)
                self.award(card, moment, card.default_ringer if ringer is None else ringer)

    def _claimant(self, card: Reading, moment: int, ringer: int | None) -> int | None:
        redeemed = self.state.moments[moment].redeems
        if redeemed in card.out:
            return redeemed
        rang_before = (each.seat for each in reversed(card.caught) if each.moment == moment)
        claims = (redeemed, ringer, *rang_before, card.ask.ringer if card.ask else None)
        return next((seat for seat in claims if seat in card.may_ring), None)

    def _give_back(self, card: Reading, moment: int) -> None:
        """The reading resumes if the fault cut it short and nothing has happened since."""
        assert card.ending is not None
        board, opened, faultless = self.state.board, card.opened, card.faultless_ending
        resumed = self._in_place_of(card.ending, Ruled("resumed", "N22", self.now, (), opened.id, None, moment))
        is_last = board.card is None and card is board.played[-1]
        may_resume = is_last and faultless is None and self._is_still_there(card)
        if may_resume and apply(self.state, resumed).phase != "over":
            self.add(resumed)
        else:
            seat = faultless.seat if faultless else opened.answerer
            self.add(self._in_place_of(card.ending, replace(resumed, kind="overturned", seat=seat)))

    def _is_still_there(self, card: Reading) -> bool:
        """The answerer, to take the card up again. A class whose game is being reviewed has gone."""
        rota = self.state.board.rota
        return rota is None or not (self._afterwards or rota.stopped or card.opened.answerer in rota.absent)

    def _in_place_of(self, ending: Ruled | None, ruled: Ruled) -> Ruled:
        """With the moves that put each pawn where it would be, had the card ended so. Those that go back come first."""
        board = self.state.board
        squares = recount(self.state.setup, with_ruling(board.standing, ruled, ending))
        moves = [Move(seat, board.squares[seat], squares[seat]) for seat in self.state.setup.pawn_seats]
        moves = [move for move in moves if move.origin != move.target]
        return replace(ruled, moves=tuple(sorted(moves, key=lambda move: move.target > move.origin)))

    def _step(self, seat: int | None, squares: int) -> tuple[Move, ...]:
        if seat is None or self.state.setup.is_solo:
            return ()
        origin = self.state.board.squares[seat]
        target = min(max(origin + squares, 0), self.state.setup.goal)
        return (Move(seat, origin, target),) if target != origin else ()
