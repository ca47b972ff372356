"""What a spoken order means in Ni oui ni non: the key that it stands for."""

from collections.abc import Callable

from referee.core.errors import InputError
from referee.core.game import Action, Order
from referee.games.yesno import actions
from referee.games.yesno.rules.rulings import Rulings
from referee.games.yesno.rules.state import State


def action_for(state: State, order: Order) -> Action:
    card = state.board.card or next(reversed(state.board.played), None)
    match order.name:
        case "fault" | "nod" if card and card.is_lost:
            raise InputError("La faute est déjà comptée.", "The fault is counted already.")
        case "undo":
            moment = _call_in_dispute(state)
            if moment is None:
                return Action("undo", order.end)
            return Action("overturn", order.end, None, {"moment": moment})
        case "fault":
            return Action("missed", order.start)
        case "nod":
            return Action("nod", order.start)
        case "next":
            return _next_card(state, order)
    return Action("decide", order.end, None, {"choice": order.choice})


def check_giver(state: State, action: Action, is_given_by: Callable[[int], bool]) -> None:
    """N31: nobody cancels their own fault, unless they play alone. A voice that is not plainly theirs is obeyed."""
    if state.setup.is_solo or action.name not in ("undo", "overturn", "decide", "skip"):
        return
    trial, card = Rulings(state, action.at), state.board.card
    actions.perform(trial, action, ())
    asked_about = card.ask.moment if card and card.ask else None
    for before, after in zip(state.moments, trial.state.moments, strict=False):
        stood = before.moment in state.faults_on(before.card)
        is_dropped = before.moment == asked_about and after.status in ("doubtful", "overturned")
        if (is_dropped or (stood and after.status == "overturned")) and is_given_by(before.answerer):
            name = state.setup.players[before.answerer].name
            raise InputError(
                f"{name} ne peut pas annuler sa propre faute : c'est à un autre joueur de le dire.",
                f"{name} cannot cancel their own fault: another player has to say so.",
            )


def _call_in_dispute(state: State) -> int | None:
    """A fault that is on the screen is overturned (N22): unlike an undo, that can itself be undone."""
    card, ruling = state.board.card, state.board.ruling
    if state.phase in ("race", "asking"):
        return None
    if ruling and ruling.kind == "fault":
        return ruling.moment
    last = state.moments[-1] if state.moments else None
    if card and last and (last.status, last.card, last.question) == ("doubtful", card.opened.id, card.question):
        return last.moment
    return None


def _next_card(state: State, order: Order) -> Action:
    """Where the referee cannot follow the text, the order takes the place of the key that opens and closes a card."""
    card = state.board.card
    if state.phase == "reading" and card and (card.questions is None or state.setup.answers_only):
        return Action("close", order.start)
    if state.phase == "between" and (state.offered_pile is None or state.setup.answers_only):
        return Action("open", order.end)
    return Action("skip", order.end)
