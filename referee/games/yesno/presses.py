"""Rings by the players: keys, buzzers and the real bell, each judged by what had been said when it was made."""

from referee.core.clock import to_samples
from referee.core.events import Call
from referee.games.yesno.rules.events import Asked, Noted, Pressed
from referee.games.yesno.rules.rulings import Rulings
from referee.games.yesno.rules.state import Reading

RING_WINDOW = to_samples(3.0)  # how long after its end a fault may still be rung
_SLOWEST_BUZZER = to_samples(0.35)  # an earlier press may still be on its way from a phone
JUDGE_DELAY = to_samples(0.3)  # a judge may want to hear what follows a word before calling it
_LONG_PAUSE = to_samples(2.0)
_REFLEX = to_samples(1.0)  # a hand that has started for the bell cannot be stopped at once


def may_press(card: Reading, seat: int | None) -> bool:
    """N14 to N16: whether a press is ruled on. One with no right to ring is, as a mistake, but not in a class."""
    if card.in_class and seat is not None and seat not in card.may_ring:
        return False
    return card.ask is None and seat != card.opened.answerer and seat not in card.out and bool(card.may_ring)


class Stretches:
    """Spans of audio, added in order."""

    def __init__(self) -> None:
        self._spans: list[tuple[int, int]] = []

    def add(self, start: int, end: int) -> None:
        if self._spans and start <= self._spans[-1][1]:
            start = self._spans.pop()[0]
        self._spans.append((start, end))

    def overlap(self, since: int, until: int) -> int:
        return sum(max(min(end, until) - max(start, since), 0) for start, end in self._spans)


class Presses:
    """The presses of one card that wait for a ruling, and the stretches in which the referee cannot be sure."""

    def __init__(self) -> None:
        self.waiting: list[Pressed] = []
        self.rung_until = 0  # the noise of the last ring lasts until then
        self.unheard = Stretches()  # lost audio, and sounds that could not be made out
        self._pauses: list[tuple[int, int | None]] = []

    def add(self, rulings: Rulings, press: Pressed) -> None:
        card = rulings.card
        if not may_press(card, press.seat):
            return
        if press.at < card.opened.at or any(press.seat == other.seat for other in self.waiting):
            return
        if press.seat is None and press.at < self.rung_until:
            return  # several hands on one bell
        rulings.add(press)
        self.waiting.append(press)

    def pause_begins(self, at: int) -> None:
        self.pause_ends(at)
        self._pauses.append((at, None))

    def pause_ends(self, at: int) -> None:
        if self._pauses and self._pauses[-1][1] is None:
            self._pauses[-1] = (self._pauses[-1][0], at)

    def settle(self, rulings: Rulings, heard_until: int, judged_until: int) -> None:
        """Rule on the presses that hearing has passed, earliest first, and end a race that nobody ran.

        A press is found wrong only behind `judged_until`, before which no call can still come.
        """
        while self.waiting and rulings.state.phase in ("reading", "race"):
            press = min(self.waiting, key=lambda each: each.at)
            if rulings.now < press.at + _SLOWEST_BUZZER or not self._rule_on(rulings, press, heard_until, judged_until):
                return
            self.waiting.remove(press)
            self.rung_until = press.at + _REFLEX
        self.waiting.clear()  # N20: those who pressed later pay nothing
        card = rulings.state.board.card
        if card and card.race and rulings.now >= card.race.until + _SLOWEST_BUZZER:
            rulings.award(card, card.race.moment, next(iter(card.may_ring), None))

    def _rule_on(self, rulings: Rulings, press: Pressed, heard_until: int, judged_until: int) -> bool:
        """False if it is too early to tell."""
        card = rulings.card
        if press.seat in card.out:  # N46: a team pays once, however many of its hands were wrong
            return True
        if card.race:
            if press.at > card.race.until:
                return True
            if press.seat in card.may_ring and press.at >= rulings.state.moments[card.race.moment].call.start:
                rulings.award(card, card.race.moment, press.seat)
            elif press.seat is not None:
                rulings.mistake(press.seat)
            return True
        if heard_until < press.at:
            return False
        if press.seat is not None and press.seat not in card.may_ring:
            rulings.mistake(press.seat)
        elif fault := _fault_behind(rulings, press, "unpunished"):
            rulings.punish(fault.moment, race=False, ringer=press.seat)
        elif judged_until < press.at:
            return False
        elif doubt := _fault_behind(rulings, press, "doubtful"):
            rulings.add(Asked("fault", rulings.now, doubt.moment, press.seat))
        elif (pause := self._long_pause(rulings, press)) is not None:
            moment = rulings.note(card, Call("timeout", pause, press.at, rulings.now, 0.5, "", True), "doubtful")
            rulings.add(Asked("fault", rulings.now, moment, press.seat))
        elif self.unheard.overlap(press.at - RING_WINDOW, press.at - JUDGE_DELAY):  # the ring's own noise aside
            rulings.add(Asked("fault", rulings.now, None, press.seat, deaf=True))
        elif card.may_ring:
            rulings.mistake(press.seat)
        return True

    def _long_pause(self, rulings: Rulings, press: Pressed) -> int | None:
        """Where the pause began that this press may be for."""
        setup, answerer = rulings.state.setup, rulings.card.opened.answerer
        if not setup.counts("timeout", answerer):
            return None
        long = min(_LONG_PAUSE, to_samples(setup.bans(answerer).answer_timeout_s / 2))
        for start, end in reversed(self._pauses):
            until = press.at if end is None else min(end, press.at)
            if until - start >= long and press.at <= until + _REFLEX:
                return start
        return None


def _fault_behind(rulings: Rulings, press: Pressed, status: str) -> Noted | None:
    for noted in reversed(rulings.state.moments):
        call = noted.call
        made = call.end if call.fault == "timeout" and not call.doubtful else call.start  # a silence must run out
        if (noted.card, noted.status) == (
            rulings.card.opened.id,
            status,
        ) and made <= press.at <= call.end + RING_WINDOW:
            return noted
    return None
