"""The fold: a state and an event give the next state."""

from dataclasses import replace
from functools import reduce

from referee.core.game import Event
from referee.games.knock.rules.events import (
    Checkpoint,
    Counted,
    CounterChosen,
    Entered,
    Held,
    KnockedAhead,
    KnockTested,
    Noted,
    Reviewed,
    Started,
    Undone,
)
from referee.games.knock.rules.position import step
from referee.games.knock.rules.state import Board, Round, State

UNDO_DEPTH = 300


def apply(state: State, event: Event) -> State:
    match event:
        case Started():
            return State(event.setup, event.seed)
        case KnockTested():
            return replace(state, knock_tested=True)
        case Checkpoint():
            return replace(state, history=(*state.history[1 - UNDO_DEPTH :], state.board))
        case Undone():
            return replace(state, board=state.history[-1], history=state.history[:-1])
        case Noted():
            refused = event if event.card else state.board.refused
            board = replace(state.board, moments=(*state.board.moments, event), refused=refused)
            return replace(state, board=board, next_moment=event.moment + 1)
        case Entered():
            return replace(state, board=_enter(state, event))
        case Held() | KnockedAhead() | Counted() | CounterChosen() | Reviewed():
            return replace(state, board=_mark(state.board, event))
    return state


def _enter(state: State, event: Entered) -> Board:
    board, opening = state.board, state.opening(event.round)
    uncounted = (None,) * len(opening.sizes)
    old = board.rounds[event.round] if event.round < len(board.rounds) else Round((), opening, uncounted)
    moves = old.moves[: event.first] + event.moves
    appended = event.first == len(old.moves)
    position = reduce(step, event.moves, old.position) if appended else reduce(step, moves, opening)
    new = replace(old, moves=moves, position=position)
    if position.out is None or (position.out != old.position.out and not event.keeps_counts):
        new = replace(new, counts=uncounted, chosen_counter=None, ended=None)
    elif position.out != old.position.out:
        new = _with_another_out(new)
    return Board(_with_round(board, event.round, new), board.held, board.moments)


def _with_another_out(old: Round) -> Round:
    """The count opens again if a hand is now missing from it."""
    new = replace(old, counts=tuple(None if seat == old.position.out else each for seat, each in enumerate(old.counts)))
    if new.counter is not None:
        return replace(new, ended=None)
    return new if new.ended is not None else replace(new, ended=max(each.at for each in new.counts if each))


def _mark(board: Board, event: Held | KnockedAhead | Counted | CounterChosen | Reviewed) -> Board:
    match event:
        case Held():
            return replace(board, held=event)
        case KnockedAhead():
            last = board.rounds[-1]
            return replace(
                board, rounds=(*board.rounds[:-1], replace(last, knocked_ahead=(*last.knocked_ahead, event)))
            )
        case Counted():
            return replace(board, rounds=_with_round(board, event.round, _count(board.rounds[event.round], event)))
        case CounterChosen():
            return replace(board, rounds=(*board.rounds[:-1], replace(board.rounds[-1], chosen_counter=event.seat)))
        case Reviewed():
            moments = tuple(
                replace(noted, status=event.status) if noted.moment == event.moment else noted
                for noted in board.moments
            )
            settled = board.refused and board.refused.moment == event.moment
            return replace(board, moments=moments, refused=None if settled else board.refused)


def _count(old: Round, event: Counted) -> Round:
    new = replace(old, counts=(*old.counts[: event.seat], event, *old.counts[event.seat + 1 :]))
    return replace(new, ended=event.at) if new.ended is None and new.counter is None else new


def _with_round(board: Board, index: int, new: Round) -> tuple[Round, ...]:
    return (*board.rounds[:index], new, *board.rounds[index + 1 :])
