"""The moves that a deal, a play or a draw comes to."""

import random
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from referee.games.knock.rules.cards import ALL_CARDS, HAND, Card
from referee.games.knock.rules.moves import DrawKind, Drew, Knocked, Move, Named, Passed, Played, Refilled, TurnedUp
from referee.games.knock.rules.position import Position, step


def deal(players: int, at: int, seed: str) -> TurnedUp:
    """K1. The same seed gives the same deal, so undoing one is no way to a better hand."""
    cards = tuple(random.Random(seed).sample(ALL_CARDS, len(ALL_CARDS)))
    dealt = players * HAND
    return TurnedUp(at, cards[dealt], tuple(cards[seat:dealt:players] for seat in range(players)), cards[dealt + 1 :])


def play(position: Position, seat: int, card: Card, at: int, seed: str) -> list[Move]:
    move = Played(at, seat, card)
    if card.rank != "2" or position.sizes[seat] > 1:
        return [move]
    after = step(position, move)
    return [move, *draw(after, after.turn, at, seed)]  # K16: a last two is still paid


def draw(position: Position, seat: int, at: int, seed: str) -> list[Move]:
    """K16: the stock is refilled when it runs short, and what cannot be drawn even then is forgiven."""
    owed, stock, spare = position.debt or 1, position.stock_size, position.pile[:-1]
    kind: DrawKind = "debt" if position.debt else "penalty" if seat in position.forgot else "one"
    if owed <= stock or not spare:
        return [Drew(at, seat, min(owed, stock), kind)]
    order = random.Random(seed).sample(spare, len(spare)) if position.hands else ()
    return [Refilled(at, tuple(order)), Drew(at, seat, min(owed, stock + len(spare)), kind)]


def retell(position: Position, mistaken: Position, moves: Sequence[Move]) -> list[Move]:
    """What came after a corrected entry, with real cards. `mistaken` is the position that they first came after.

    The cards stand as they were announced, but who played them and how many were drawn follow from the correction.
    """
    retold: list[Move] = []
    for move in moves:
        if position.out is not None:
            break
        following = _retold(position, mistaken, move)
        position, mistaken = reduce(step, following, position), step(mistaken, move)
        retold += following
    return retold


def _retold(position: Position, mistaken: Position, move: Move) -> list[Move]:
    following = position.passed().turn
    match move:
        case Played():
            # A card that the table gave to a player out of turn stays with that player.
            seats = {mistaken.turn: position.turn, mistaken.passed().turn: following}
            return play(position, seats.get(move.seat, move.seat), move.card, move.at, "")
        case Drew():
            return draw(position, following, move.at, "")
        case Named():
            return [] if position.naming is None else [replace(move, seat=position.naming)]
        case Passed():
            return [replace(move, seat=position.turn)] if position.drew else []
        case Knocked():
            return [replace(move, seat=position.last_but_one.seat)] if position.last_but_one else []
        case Refilled():
            return []
    return [move]
