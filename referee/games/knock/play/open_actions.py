"""When each action has its place, and which ones a screen offers to the table or to a seat."""

from referee.core.errors import InputError
from referee.core.text import Text
from referee.games.knock.play.knocks import may_knock
from referee.games.knock.play.questions import question
from referee.games.knock.rules.legality import playable
from referee.games.knock.rules.moves import Played
from referee.games.knock.rules.state import Phase, State

SEAT_ACTIONS = frozenset({"play", "draw", "pass", "suit", "knock", "deal", "count"})

# By action, then by way of playing. An action that is not here depends on neither.
_PHASES: dict[str, dict[str, tuple[Phase, ...]]] = {
    "play": {"cards": ("between", "playing"), "phones": ("playing",)},
    **{name: {"cards": ("playing",), "phones": ("playing",)} for name in ("draw", "pass", "suit", "knock")},
    "deal": {"phones": ("between",)},
    **{name: {"cards": ("counting",), "sheet": ("counting",)} for name in ("count", "counter")},
    "out": {"cards": ("between", "playing"), "sheet": ("between", "playing")},
    "adjust": {"cards": ("playing",)},
}
_NOT_NOW: dict[Phase, Text] = {
    "between": Text("La manche n'a pas commencé.", "The round has not begun."),
    "playing": Text("La manche est en cours.", "The round is being played."),
    "counting": Text("Il faut d'abord compter les points.", "The points must be counted first."),
    "over": Text("La partie est finie.", "The game is over."),
}


def require_phase(state: State, name: str) -> None:
    if name not in _PHASES:
        return
    if state.setup.mode not in _PHASES[name]:
        raise InputError("Cela ne sert pas dans cette façon de jouer.", "That has no use in this way of playing.")
    if not _in_phase(state, name):
        reason = _NOT_NOW[state.phase]
        raise InputError(reason.fr, reason.en)


def _in_phase(state: State, name: str) -> bool:
    """While the card turned up is in question, the table may be playing already."""
    waits = name == "knock" and state.phase == "between" and bool(state.board.held.waiting)
    return ("playing" if waits else state.phase) in _PHASES[name].get(state.setup.mode, ())


def knocks_now(state: State, seat: int | None) -> bool:
    """While announcements wait, the referee cannot yet tell who has to knock."""
    if state.board.held.waiting:
        return True
    knockers = may_knock(state.round)
    return bool(knockers) and seat in (None, *knockers)


def acts_for(state: State, seat: int | None, *seats: int) -> bool:
    """The laptop, which has no seat, acts for whoever is to play, unless the hands are on phones."""
    return seat in seats or (seat is None and not state.setup.dealt)


def movers(state: State) -> tuple[int, ...]:
    """K16: with real cards, the next player need not wait for the one who drew to pass. The last one may draw."""
    position = state.position
    return (position.turn,) if state.setup.dealt else (position.turn, position.passed().turn)


def open_actions(state: State, seat: int | None) -> list[str]:
    """For the laptop or, with `seat`, for that phone. They depend on no hand but that seat's own."""
    board = state.board
    is_open = {name: _in_phase(state, name) for name in _PHASES}
    if state.phase == "playing":
        is_open |= {name: is_open[name] and allowed for name, allowed in _moves(state, seat).items()}
    if seat is not None:
        is_open["play"] &= state.phase == "playing"  # the laptop is told which card was turned up
        is_open["count"] = is_open["count"] and state.round.score(seat) is None
        return [name for name in is_open if is_open[name] and name in SEAT_ACTIONS]
    is_open |= {
        "decide": question(state) is not None,
        "allow": board.refused is not None,
        "correct": bool(board.rounds),
        "score": any(each.position.out is not None for each in board.rounds),
        "missed": bool(board.rounds) and any(isinstance(move, Played) for move in state.round.moves),
        "uphold": bool(board.moments),
        "overturn": bool(board.moments),
        "undo": bool(state.history),
    }
    return [name for name in is_open if is_open[name]]


def _moves(state: State, seat: int | None) -> dict[str, bool]:
    position, dealt = state.position, state.setup.dealt
    # What the laptop enters while a suit is awaited queues behind that question.
    goes_on = position.naming is None or seat is None
    draws = goes_on and acts_for(state, seat, movers(state)[-1])
    if draws and dealt:  # K8
        draws = not position.drew and bool(position.debt or not playable(position, state.setup.wild_jack))
    return {
        "play": goes_on and acts_for(state, seat, *movers(state)),
        "draw": draws,
        "pass": position.drew is not None and acts_for(state, seat, position.turn),
        "suit": position.naming is not None and acts_for(state, seat, position.naming),
        "knock": knocks_now(state, seat),
    }
