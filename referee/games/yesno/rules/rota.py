"""Whose turn it is in a class. A pawn is a team's, or that of a player who plays alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.games.yesno.rules.events import RotaChanged
from referee.games.yesno.rules.setup import Setup

KEEPS_THE_TURN = "N49"  # the rule under which a card is passed and its answerer gets another


@dataclass(frozen=True, slots=True)
class Rota:
    pawns: tuple[int, ...]  # by seat
    in_teams: bool
    rounds: int
    first: int  # the seat from which the list is gone through
    absent: frozenset[int]
    turns: tuple[int, ...]  # by seat: answered or skipped
    cards: tuple[int, ...]  # by pawn: played or given up
    skipped: frozenset[int] = frozenset()  # for the card that is due
    stopped: bool = False

    @classmethod
    def of(cls, setup: Setup) -> "Rota | None":
        if setup.classroom is None:
            return None
        absent = frozenset(seat for seat, player in enumerate(setup.players) if player.absent)
        turns, cards = (0,) * len(setup.players), (0,) * len(setup.pawn_seats)
        return cls(setup.pawns, bool(setup.teams), setup.classroom.rounds, setup.first_reader, absent, turns, cards)

    @property
    def present(self) -> list[int]:
        """In the order of play."""
        count = len(self.pawns)
        return [seat for step in range(count) if (seat := (self.first + step) % count) not in self.absent]

    @property
    def answerer(self) -> int:
        """N42: the pawn that has had the fewest cards, and of its players the one who has had the fewest turns."""
        present = self.present
        pawn = min((self.pawns[seat] for seat in present), key=self.cards.__getitem__)
        mates = [seat for seat in present if self.pawns[seat] == pawn]
        return min(mates, key=lambda seat: (seat in self.skipped, self.turns[seat]))

    @property
    def round(self) -> int:
        """From 1."""
        return min(self.rounds, min(self.turns[seat] for seat in self.present) + 1)

    @property
    def is_over(self) -> bool:
        """N43: everyone has had their turns, and no team has had a card more than another."""
        present = self.present
        is_even = not self.in_teams or len({self.cards[self.pawns[seat]] for seat in present}) == 1
        return self.stopped or (is_even and all(self.turns[seat] >= self.rounds for seat in present))

    @property
    def cards_each(self) -> int:
        """How many cards each pawn will have had by the end, as things stand."""
        cards = list(self.cards)
        for seat in self.present:
            cards[self.pawns[seat]] += max(0, self.rounds - self.turns[seat])
        return max(cards)

    def after_card(self, seat: int, cards: int = 1) -> "Rota":
        """A card that is taken up again counts -1."""
        return replace(
            self,
            turns=_raised(self.turns, seat, cards),
            cards=_raised(self.cards, self.pawns[seat], cards),
            skipped=frozenset(),
        )

    def after(self, change: RotaChanged) -> "Rota":
        match change.kind:
            case "skipped":
                return self._after_skipping(change.seat)
            case "absent":
                return replace(self, absent=self.absent | {change.seat})
            case "present":
                return self._after_return(change.seat)
        return replace(self, stopped=True)

    def _after_skipping(self, seat: int) -> "Rota":
        """N47: the card goes to a team-mate, and is given up when there is none left."""
        skipped = self.skipped | {seat}
        if all(other in skipped for other in self.present if self.pawns[other] == self.pawns[seat]):
            return self.after_card(seat)
        return replace(self, turns=_raised(self.turns, seat, 1), skipped=skipped)

    def _after_return(self, seat: int) -> "Rota":
        """N48: whoever comes back joins the round under way, and is owed nothing from those before."""
        pawn, others = self.pawns[seat], self.present
        missed_turns = min(self.turns[other] for other in others) - self.turns[seat]
        missed_cards = min(self.cards[self.pawns[other]] for other in others) - self.cards[pawn]
        return replace(
            self,
            absent=self.absent - {seat},
            turns=_raised(self.turns, seat, max(0, missed_turns)),
            cards=_raised(self.cards, pawn, max(0, missed_cards)),
        )


def _raised(counts: Sequence[int], index: int, by: int) -> tuple[int, ...]:
    return tuple(count + by * (each == index) for each, count in enumerate(counts))
