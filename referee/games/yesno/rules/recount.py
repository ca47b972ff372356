"""The score worked out afresh, for a ruling that changes a card which is already over."""

from collections.abc import Sequence

from referee.games.yesno.rules.events import Ruled
from referee.games.yesno.rules.setup import Setup


def with_ruling(standing: tuple[Ruled, ...], ruled: Ruled, replaced: Ruled | None) -> tuple[Ruled, ...]:
    """The rulings that stand, in the order of play. A card's new ending takes the place of its old one."""
    if replaced is None:
        return (*standing, ruled)
    if ruled.kind == "resumed":
        return tuple(each for each in standing if each is not replaced)
    return tuple(ruled if each is replaced else each for each in standing)


def recount(setup: Setup, standing: Sequence[Ruled]) -> tuple[int, ...]:
    """N1: the first pawn in the centre wins, so what was played after it got there moves nobody."""
    goal = setup.goal
    squares = [setup.first_square(seat) for seat in range(len(setup.players))]
    if setup.is_solo:
        return tuple(squares)
    won = {(ruled.card, ruled.seat) for ruled in standing if ruled.kind == "fault"}
    for ruled in standing:
        if ruled.kind == "mistake" and (ruled.card, ruled.seat) in won:  # a nod has made that ring right
            continue
        seat = ruled.seat
        takes_the_win_back = ruled.kind == "placed" and ruled.moves[0].origin == squares[ruled.moves[0].seat] == goal
        if seat is not None and (goal not in squares or takes_the_win_back):
            square = min(max(squares[seat] + _squares_given(ruled), 0), goal)
            for mate in setup.sharing_a_pawn(seat):
                squares[mate] = square
    return tuple(squares)


def _squares_given(ruled: Ruled) -> int:
    if ruled.kind == "placed":
        return ruled.moves[0].target - ruled.moves[0].origin
    return -1 if ruled.kind == "mistake" else 1
