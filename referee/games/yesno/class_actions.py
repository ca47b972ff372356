"""What the teacher does with the class: skip a player, mark one absent or back, and stop the game."""

from typing import Literal

from referee.core import values
from referee.core.errors import InputError
from referee.core.game import Action
from referee.games.yesno.rules.classroom import FEWEST_PRESENT, TOO_FEW
from referee.games.yesno.rules.events import RotaChanged, Ruled
from referee.games.yesno.rules.rota import KEEPS_THE_TURN
from referee.games.yesno.rules.rulings import Rulings
from referee.games.yesno.rules.state import State

NAMES: dict[str, Literal["skipped", "absent", "present", "stopped"]] = {
    "skip_player": "skipped",
    "absent": "absent",
    "present": "present",
    "finish": "stopped",
}


def offered(state: State) -> dict[str, bool]:
    if (rota := state.board.rota) is None:
        return {}
    may_leave = len(rota.present) > FEWEST_PRESENT
    return {"skip_player": True, "absent": may_leave, "present": bool(rota.absent), "finish": True}


def perform(rulings: Rulings, action: Action) -> None:
    """N47 and N48. With no `seat` in its details, it is about the answerer, whose open card is then passed."""
    state, kind = rulings.state, NAMES[action.name]
    rota, card = state.board.rota, state.board.card
    if rota is None:
        raise InputError("Cela ne se fait qu'avec une classe.", "That is only for a class.")
    answerer = card.opened.answerer if card else state.next_answerer
    seat = values.whole("seat", action.details.get("seat", answerer), 0, len(state.setup.players) - 1)
    if kind == "skipped" and seat != answerer:  # a second click must not skip the next player too
        name = state.setup.players[seat].name
        raise InputError(f"Ce n'est pas le tour de {name}.", f"It is not {name}'s turn.")
    if kind == ("absent" if seat in rota.absent else "present"):
        return
    if kind == "absent" and len(rota.present) <= FEWEST_PRESENT:
        raise InputError(*TOO_FEW)
    with_card = card is not None and (seat == answerer or kind == "stopped")
    if card and with_card:
        rulings.add(Ruled("passed", KEEPS_THE_TURN, rulings.now, card=card.opened.id))
    rulings.add(RotaChanged(kind, seat, with_card))
