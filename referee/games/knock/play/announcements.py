"""With real cards: what players say or tap becomes moves, a ring or a question.

While a question is open, announcements and knocks queue behind it, so the table loses nothing by playing on.
"""

from dataclasses import replace

from referee.core.clock import to_samples
from referee.core.errors import InputError
from referee.core.events import Call
from referee.core.text import Text
from referee.games.knock.names import card_name
from referee.games.knock.play import counting
from referee.games.knock.play.knocks import KnockWatch
from referee.games.knock.play.rulings import Rulings
from referee.games.knock.rules import consequences
from referee.games.knock.rules.cards import Card
from referee.games.knock.rules.events import Announcement, Held
from referee.games.knock.rules.legality import may_play, refusal
from referee.games.knock.rules.moves import Drew, Named, Passed, Played, TurnedUp
from referee.games.knock.rules.position import Position
from referee.games.knock.rules.state import State

MOST_WAITING = 30
_MOST_WITH_KNOCKS = 3 * MOST_WAITING
_RINGING_CONFIDENCE = 0.75  # players seldom play an illegal card, so a faint one was more likely misheard
_ANSWER_WITHIN = to_samples(20)  # a later "oui" is about something else
_CONTEXT = to_samples(2)


class Announcements:
    def __init__(self, rulings: Rulings, knocks: KnockWatch) -> None:
        self._rulings = rulings
        self._knocks = knocks

    @property
    def _state(self) -> State:
        return self._rulings.state

    def take(self, new: Announcement) -> None:
        held = self._state.board.held
        if new.is_knock and held.waiting:
            if len(held.waiting) < _MOST_WITH_KNOCKS:
                self._rulings.add(replace(held, waiting=(*held.waiting, new)))
        elif (choice := _answer(self._state, new)) is not None:
            self.decide(choice)
        elif held.question == "confirm" and new.sure and (not new.heard or _says_again(held.waiting[0], new)):
            self._go_on(_superseded(held, new))
        elif held.question is None and (new.kind == "suit" or not held.waiting):
            self._go_on([new, *held.waiting])
        elif new.kind in ("card", "suit", "draw", "pass", "done") and len(held.moves) < MOST_WAITING:
            self._rulings.add(replace(held, waiting=(*held.waiting, new)))
        elif not new.heard:
            raise InputError("Répondez d'abord à la question de l'arbitre.", "Answer the referee's question first.")

    def decide(self, choice: int) -> None:
        """The answer to the open question: a seat, or the number of what was announced, or -1 for nothing."""
        held = self._state.board.held
        first, *rest = held.waiting
        if choice < 0:
            unfounded = [each for each in held.moves[1:2] if (first.kind, each.kind) == ("draw", "pass")]
            self._go_on([each for each in rest if each not in unfounded])
        elif held.question == "who":
            self._go_on([replace(first, seat=choice), *rest])
        else:
            self._go_on([replace(first, cards=first.cards[choice : choice + 1], sure=True, heard=""), *rest])

    def carry_on(self) -> None:
        """After a correction, the question may no longer arise."""
        self._go_on(list(self._state.board.held.waiting))

    def put_down(self, seat: int, card: Card, start: int, end: int) -> None:
        self._knocks.close(self._rulings, end)
        self._rulings.enter(*consequences.play(self._state.position, seat, card, start, self._rulings.seed))
        self._knocks.credit(self._rulings)

    def _go_on(self, waiting: list[Announcement]) -> None:
        held = Held(())
        while waiting and not held.waiting:
            if stop := self._follow(waiting.pop(0)):
                knocks = self._knocks.hand_over(self._rulings, stop.waiting[0])
                held = replace(stop, waiting=(*stop.waiting, *knocks, *waiting))
        if held != self._state.board.held:
            self._rulings.add(held)

    def _follow(self, new: Announcement) -> Held | None:
        """Returns what has to wait, if this cannot be settled now."""
        phase = self._state.phase
        if phase == "playing":
            return self._in_play(new)
        if not new.sure:
            return Held((new,), "confirm") if new.kind == "card" and phase != "over" else None
        if phase == "counting" or (new.start < new.end and counting.runs_on(self._state, new.start)):  # no tap
            counting.take(self._rulings, new)
        elif phase == "between" and new.kind == "card" and new.cards[0].suit and self._state.setup.mode == "cards":
            self._rulings.open_round(TurnedUp(new.start, new.cards[0]))
        return None

    def _in_play(self, new: Announcement) -> Held | None:
        position = self._state.position
        if new.is_knock:
            self._knocks.take(self._rulings, new)
        if new.kind == "suit" and new.suit and new.sure and position.naming is not None:
            self._rulings.enter(Named(new.start, position.naming, new.suit))
        if new.kind not in ("card", "draw", "pass") or (new.kind == "card" and new.cards[0].suit is None):
            return None
        if position.naming is not None:
            again = new.cards[:1] == (position.top,) and new.heard
            return None if again else Held((new,))
        if new.kind == "card":
            return self._card(new, position)
        if new.kind == "pass":
            return self._pass(new, position) if new.sure else None
        if not new.sure:
            return Held((new,), "confirm")
        self._knocks.close(self._rulings, new.end)
        seat = position.passed().turn
        self._rulings.enter(*consequences.draw(self._state.position, seat, new.start, self._rulings.seed))
        return None

    def _pass(self, new: Announcement, position: Position) -> Held | None:
        if position.drew:
            self._rulings.enter(Passed(new.start, position.turn))
            return None
        last = next((move for move in reversed(self._state.round.moves) if isinstance(move, Played | Drew)), None)
        if isinstance(last, Drew) and (last.kind == "penalty" or not last.count):
            return None
        if isinstance(last, Played) and last.card.rank == "8":
            return None  # said by the player who misses a turn
        return Held((replace(new, kind="draw", sure=False), new), "confirm")

    def _card(self, new: Announcement, position: Position) -> Held | None:
        card, seats = new.cards[0], self._who_may_play(new, new.cards[0])
        # Two packs allow the same card twice running, but it is more often an echo.
        echo = bool(new.heard) and card == position.top
        if (echo or not new.sure) and any(self._who_may_play(new, each) for each in new.cards):
            return Held((replace(new, cards=new.cards[:1] if new.sure else new.cards, sure=False),), "confirm")
        if position.last_but_one and seats == [position.last_but_one.seat]:
            # Between two players an eight gives the turn back, so going out is itself what ends the time to knock.
            self._knocks.close(self._rulings, new.end)
            position, seats = self._state.position, self._who_may_play(new, card)
        if len(seats) > 1:
            return Held((new,), "who")
        if seats:
            self.put_down(seats[0], card, new.start, new.end)
        elif not echo:
            self._refuse(new, position)
        return None

    def _who_may_play(self, new: Announcement, card: Card) -> list[int]:
        wild_jack = self._state.setup.wild_jack
        return [each.turn for each in _chances(self._state.position, new.seat) if may_play(each, card, wild_jack)]

    def _refuse(self, new: Announcement, position: Position) -> None:
        card, facing = new.cards[0], (_chances(position, new.seat) or [position])[-1]
        reason = refusal(facing, card, self._state.setup.wild_jack) or Text("pas son tour", "out of turn")
        name = card_name(card)
        sure = new.sure and (new.confidence >= _RINGING_CONFIDENCE or not new.heard)
        call = Call("illegal", new.start, new.end, self._rulings.now, new.confidence, new.heard, doubtful=not sure)
        rule = Text(f"{name.fr} : ", f"{name.en}: ") + reason
        self._rulings.note(facing.turn, call, "called" if sure else "doubtful", rule, new.start - _CONTEXT, card)


def _chances(position: Position, seat: int | None) -> list[Position]:
    """The round as each player who could act sees it: after a draw there are two (K16)."""
    both = [position, position.passed()] if position.drew else [position]
    return [each for each in both if seat in (None, each.turn)]


def _superseded(held: Held, new: Announcement) -> list[Announcement]:
    """What is to be followed when a tap or a clear repeat takes the place of an unsure announcement."""
    first, *rest = held.waiting
    if len(held.moves) > 1:
        return [*rest, new]
    if _says_again(first, new):
        return [replace(new, start=first.start, end=first.end), *rest]
    return [*rest, replace(new, start=min(first.start, new.start))]  # it may have been talk: a knock is not late for it


def _says_again(unsure: Announcement, new: Announcement) -> bool:
    return new.kind == unsure.kind and (new.kind != "card" or new.cards[0] in unsure.cards)


def _answer(state: State, new: Announcement) -> int | None:
    """What `Announcements.decide` is to be given, if this is a spoken answer to the open question."""
    held = state.board.held
    if held.question is None or not new.sure or new.start > held.moves[-1].end + _ANSWER_WITHIN:
        return None
    if held.question == "who":
        return new.seat if new.kind == "name" and _chances(state.position, new.seat) else None
    if new.kind == "yes" and len(held.waiting[0].cards) <= 1:
        return 0
    return -1 if new.kind == "no" else None
