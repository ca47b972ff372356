"""What a spoken order means in KNOCK: the key that it stands for."""

from referee.core.errors import InputError
from referee.core.game import Action, Order
from referee.games.knock.rules.moves import Knocked, Played
from referee.games.knock.rules.state import State


def action_for(state: State, order: Order) -> Action:
    match order.name:
        case "undo":
            return Action("undo", order.end)
        case "fault":
            return Action("missed", order.start, None, {"fault": "no_knock" if _had_to_knock(state) else "illegal"})
        case "decide":
            return Action("decide", order.end, None, {"choice": order.choice})
    raise InputError("Cet ordre ne sert pas au KNOCK.", "That order has no use in KNOCK.")


def _had_to_knock(state: State) -> bool:
    """Whether the last card was its player's last but one."""
    if not state.board.rounds:
        return False
    last = next((move for move in reversed(state.round.moves) if isinstance(move, Played | Knocked)), None)
    return state.position.last_but_one is not None or isinstance(last, Knocked)
