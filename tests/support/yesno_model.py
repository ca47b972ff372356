"""Ni oui ni non as the rule book has it, with no events, clock or hearing. It shares no code with the referee."""

from copy import deepcopy
from dataclasses import dataclass, field


@dataclass
class Card:
    opened_at: int  # which also tells it from the others
    reader: int
    answerer: int
    rights: list
    out: set = field(default_factory=set)
    lost: bool = False
    goes_to: int | None = None
    without_fault: tuple = ()  # who it goes to, once it has ended with no fault
    ringers: dict = field(default_factory=dict)  # by fault

    @property
    def may_ring(self):
        return [seat for seat in self.rights if seat not in self.out] or [self.reader] * (self.reader not in self.out)


class Model:
    def __init__(self, players, track):
        self.players, self.track = players, track
        self.log = []  # the cards that are over and, as (seat, its card's `opened_at`), each mistaken ring
        self.card = None
        self.reader = 0
        self.redeemed = {}  # by nod: whose mistaken ring it makes right
        self.cards_of_faults = []  # each card's `opened_at`
        self.standing = set()
        self._before = []

    @property
    def squares(self):
        squares = [0] * self.players
        forgiven = [(card.goes_to, card.opened_at) for card in self.cards if card.lost]
        for entry in self.log:
            if len(self.track) - 1 in squares:
                break
            if not isinstance(entry, Card):
                squares[entry[0]] = max(0, squares[entry[0]] - (entry not in forgiven))
            elif entry.goes_to is not None:
                squares[entry.goes_to] += 1
        return squares

    @property
    def winner(self):
        return next((seat for seat, square in enumerate(self.squares) if self.track[square] == "*"), None)

    @property
    def cards(self):
        return [each for each in (*self.log, self.card) if isinstance(each, Card)]

    @property
    def can_undo(self):
        return bool(self._before)

    def open(self, at):
        self._remember()
        dring = [self.track[square] == "D" for square in self.squares]
        clockwise = [(self.reader + step) % self.players for step in range(1, self.players + 1)]
        others = clockwise[-2::-1]
        answerer = next((seat for seat in others if not dring[seat]), others[0])
        rights = [seat for seat in clockwise if dring[seat] and seat != answerer]
        self.card = Card(at, self.reader, answerer, rights or [self.reader])

    def mistake(self, seat):
        self._remember()
        self.card.out.add(seat)
        self.log.append((seat, self.card.opened_at))

    def end_without_fault(self, survived):
        self._remember()
        self.card.goes_to = self.card.answerer if survived else None
        self.card.without_fault = (self.card.goes_to,)
        self._end_card()

    def fault(self, card, ringer=None):
        self.cards_of_faults.append(card.opened_at)
        self.uphold(len(self.cards_of_faults) - 1, ringer)

    def redeeming_nod(self, seat):
        self.redeemed[len(self.cards_of_faults)] = seat
        self.fault(self.card)

    def unrung_fault(self):
        self.cards_of_faults.append(None)

    def uphold(self, fault, ringer=None):
        card = self._card_of(fault)
        self.standing.add(fault)
        if card is None or card.lost:
            self._follow_nods()
            return
        self._remember()
        self._give(card, fault, ringer)
        if card is self.card:
            self._end_card()
        self._stop_if_won()

    def overturn(self, fault):
        card = self._card_of(fault)
        was_the_last = card and card.lost and self.faults_of(card) == {fault}
        self.standing.discard(fault)
        if not was_the_last:
            self._follow_nods()
            return
        self._remember(fault)
        card.lost, card.goes_to = False, None
        if card is self.cards[-1] and not card.without_fault and self.winner is None:
            self.log.remove(card)
            self.card, self.reader = card, card.reader
        else:
            (card.goes_to,) = card.without_fault = card.without_fault or (card.answerer,)
            self._stop_if_won()

    def undo(self):
        self.log, self.card, self.reader, overturned = self._before.pop()
        self.standing |= overturned
        for card in self.cards:
            if not card.lost:
                self.standing -= self.faults_of(card)
        self._follow_nods()

    def faults_of(self, card):
        return {fault for fault in self.standing if self.cards_of_faults[fault] == card.opened_at}

    def _give(self, card, fault, ringer=None):
        redeemed = self.redeemed.get(fault)
        claims = (ringer, card.ringers.get(fault), *card.may_ring)
        rightful = next((seat for seat in claims if seat in card.may_ring), None)
        card.lost, card.goes_to = True, redeemed if redeemed in (*card.out, *card.may_ring) else rightful
        card.ringers[fault] = card.goes_to

    def _follow_nods(self):
        for card in self.cards:
            faults = sorted(self.faults_of(card))
            nods = [fault for fault in faults if self.redeemed.get(fault) in card.out]
            if card.lost and faults and bool(nods) != (card.goes_to in card.out):
                self._give(card, (nods or faults)[0])
        self._stop_if_won()

    def _card_of(self, fault):
        return next((card for card in self.cards if card.opened_at == self.cards_of_faults[fault]), None)

    def _end_card(self):
        self.log.append(self.card)
        self.card, self.reader = None, (self.card.reader + 1) % self.players

    def _stop_if_won(self):
        if self.winner is not None:
            self.card = None

    def _remember(self, *overturned):
        self._before.append(deepcopy((self.log, self.card, self.reader, set(overturned))))
