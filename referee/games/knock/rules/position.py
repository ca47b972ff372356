"""How a round stands, and what each move does to it. Whether a move is allowed is for `legality` to say."""

from dataclasses import dataclass, replace
from typing import assert_never

from referee.games.knock.rules.cards import ALL_CARDS, HAND, Card, Suit
from referee.games.knock.rules.moves import (
    Adjusted,
    Drew,
    Knocked,
    Move,
    Named,
    Passed,
    Played,
    Refilled,
    TurnedUp,
    WentOut,
)


@dataclass(frozen=True, slots=True)
class Position:
    sizes: tuple[int, ...]
    turn: int
    direction: int = 1  # 1 is clockwise
    pile: tuple[Card, ...] = ()  # from the bottom up
    hands: tuple[tuple[Card, ...], ...] = ()  # empty with real cards, as is the stock
    stock: tuple[Card, ...] = ()
    demand: Suit | None = None
    naming: int | None = None  # who has played a jack and has yet to name a suit
    debt: int = 0
    drew: Drew | None = None  # the player whose turn it is may still play a card of this draw
    last_but_one: Played | None = None  # the play after which a knock is awaited
    forgot: frozenset[int] = frozenset()
    out: int | None = None

    @classmethod
    def before_round(cls, players: int, index: int) -> "Position":
        """K1, and K12: the first player moves one seat each round."""
        return cls((HAND,) * players, index % players)

    @property
    def top(self) -> Card:
        return self.pile[-1]

    @property
    def stock_size(self) -> int:
        return max(0, len(ALL_CARDS) - sum(self.sizes) - len(self.pile))

    def after(self, seat: int) -> int:
        return (seat + self.direction) % len(self.sizes)

    def passed(self) -> "Position":
        """As it stands for the next player, if the one who drew plays nothing."""
        return replace(self, turn=self.after(self.turn), drew=None) if self.drew else self


def step(position: Position, move: Move) -> Position:
    match move:
        case TurnedUp():  # K14: it has no effect
            return replace(position, pile=(move.card,), hands=move.hands, stock=move.stock)
        case Played():
            return _play(position, move)
        case Named():
            return replace(position, demand=move.suit, naming=None)
        case Refilled():
            return replace(position, pile=position.pile[-1:], stock=position.stock + move.cards)
        case Drew():
            return _draw(position, move)
        case Passed():
            return position.passed()
        case Knocked():
            forgot = position.forgot | {move.seat} if move.verdict == "forgotten" else position.forgot
            return replace(position, last_but_one=None, forgot=forgot)
        case Adjusted():
            return _adjust(position, move)
        case WentOut():
            sizes = _with(position.sizes, move.seat, 0)
            return replace(position, sizes=sizes, out=move.seat, naming=None, debt=0, drew=None, last_but_one=None)
    assert_never(move)


def _play(position: Position, move: Played) -> Position:
    seat, rank, hands = move.seat, move.card.rank, position.hands
    left = position.sizes[seat] - 1
    direction = -position.direction if rank == "K" else position.direction  # K3
    if hands:
        held = list(hands[seat])
        held.remove(move.card)
        hands = (*hands[:seat], tuple(held), *hands[seat + 1 :])
    return Position(
        sizes=_with(position.sizes, seat, left),
        turn=(seat + direction * (2 if rank == "8" else 1)) % len(position.sizes),  # K5
        direction=direction,
        pile=(*position.pile, move.card),
        hands=hands,
        stock=position.stock,
        naming=seat if rank == "J" and left else None,  # K4
        debt=position.debt + 2 if rank == "2" else 0,  # K6
        last_but_one=move if left == 1 else None,  # K9
        forgot=position.forgot - {seat},
        out=None if left else seat,  # K10
    )


def _draw(position: Position, move: Drew) -> Position:
    seat, hands = move.seat, position.hands
    may_play = move.count > 0 and move.kind != "penalty" and position.out is None  # K7, K8, K15
    if hands:
        hands = (*hands[:seat], hands[seat] + position.stock[: move.count], *hands[seat + 1 :])
    return replace(
        position,
        sizes=_with(position.sizes, seat, position.sizes[seat] + move.count),
        turn=seat if may_play else position.after(seat),
        hands=hands,
        stock=position.stock[move.count :],
        naming=None,
        debt=0,
        drew=move if may_play else None,
        last_but_one=None,
        forgot=position.forgot - {seat},
    )


def _adjust(position: Position, move: Adjusted) -> Position:
    same_turn = (move.turn, move.debt) == (position.turn, position.debt)
    awaited = position.last_but_one
    return replace(
        position,
        sizes=move.sizes,
        turn=move.turn,
        direction=move.direction,
        debt=move.debt,
        drew=position.drew if same_turn else None,
        last_but_one=awaited if awaited and move.sizes[awaited.seat] == 1 else None,
        forgot=frozenset(seat for seat in position.forgot if move.sizes[seat] == 1),
    )


def _with(sizes: tuple[int, ...], seat: int, size: int) -> tuple[int, ...]:
    return (*sizes[:seat], size, *sizes[seat + 1 :])
