"""What the table does with keys and taps, apart from ringing and closing a card, which wait for hearing."""

from collections.abc import Callable, Sequence

from referee.core import values
from referee.core.clock import to_samples
from referee.core.errors import InputError
from referee.core.events import Call
from referee.core.game import Action
from referee.core.settings_file import check_keys
from referee.games.yesno import class_actions
from referee.games.yesno.judge.findings import ADDABLE_FAULTS, Asking
from referee.games.yesno.presses import may_press
from referee.games.yesno.rules.events import (
    AnswererChosen,
    CardDeclined,
    DeckChosen,
    Move,
    Pressed,
    Resumed,
    Ruled,
    Undone,
)
from referee.games.yesno.rules.rota import KEEPS_THE_TURN
from referee.games.yesno.rules.rulings import Rulings
from referee.games.yesno.rules.state import Reading, State

_REACTION = to_samples(2.0)  # a fault called by key was made within this time before it
_MARKED = to_samples(0.5)  # the length given to a fault that is added at a position
_PROTEST = to_samples(15.0)  # for how long a mistaken ring can be turned into a nod

YES_OR_NO = ("yes", "no")

# An action that is not here has its place in any phase.
PHASES = {
    "open": ("between",),
    "close": ("reading",),
    "skip": ("between", "reading", "asking"),
    "question": ("reading",),
    "deck": ("between",),
    "answerer": ("between",),
    **dict.fromkeys(class_actions.NAMES, ("between", "reading", "asking")),
}
# What the reader may do from a phone, with the details that each takes.
READERS_ACTIONS = {
    "open": (),
    "close": (),
    "skip": (),
    "question": ("step",),
    "deck": ("deck",),
    "answerer": ("seat",),
    "nod": (),
    "decide": ("choice",),
}
_NOT_NOW = {
    "between": ("Aucune carte n'est ouverte.", "No card is open."),
    "reading": ("Une carte est en cours : finissez-la d'abord.", "A card is being read: finish it first."),
    "race": ("La course à la sonnette est en cours.", "The race to the bell is on."),
    "asking": ("Répondez d'abord à la question de l'arbitre.", "Answer the referee's question first."),
    "over": ("La partie est finie.", "The game is over."),
}


def perform(rulings: Rulings, action: Action, presses: Sequence[Pressed]) -> None:
    """`presses` are those not yet ruled on."""
    before = rulings.state
    if action.name in PHASES:
        require(before, *PHASES[action.name])
    if action.name in ("nod", "missed"):
        _call_by_hand(rulings, action, presses)
    elif action.name in class_actions.NAMES:
        class_actions.perform(rulings, action)
    else:
        _ACTIONS[values.one_of("action", action.name, _ACTIONS)](rulings, action)
    rulings.withdraw_dropped_faults(before)
    rulings.settle_redeemed_rings()


def open_actions(state: State, seat: int | None) -> list[str]:
    """Those that would do something, for the laptop or, with `seat`, for that phone."""
    board, card = state.board, state.board.card
    seats = range(len(state.setup.players)) if seat is None else (seat,)
    rings = card is not None and any(may_press(card, each) for each in seats)
    secret = card.opened.id if card and state.setup.rules.mode == "race" else None  # or the list would give it away
    disputable = any(noted.card != secret for noted in state.moments)
    is_open = {
        "open": True,
        "close": True,
        "ring": rings,
        "skip": bool(card or state.offered_pile),
        "question": card is not None and len(card.questions or ()) > 1,
        "deck": any(pile is not state.offered_pile for pile in board.piles),
        "answerer": bool(state.answerer_choices),
        "nod": _may_call(state, "nod"),
        "missed": _may_call(state, "missed"),
        "decide": state.phase == "asking" or state.unopened is not None,
        "place": not state.setup.is_solo,
        "uphold": disputable,
        "overturn": disputable,
        "undo": bool(state.history),
        **class_actions.offered(state),
    }
    names = [name for name in is_open if is_open[name] and (name not in PHASES or state.phase in PHASES[name])]
    return [name for name in names if seat is None or name == "ring" or _is_for_reader(state, name, seat)]


def check_sender(state: State, action: Action) -> None:
    """An action with a seat is that player's own. The card may have changed hands since their screen was drawn."""
    if action.seat is None or action.name not in READERS_ACTIONS:
        return
    if not _is_for_reader(state, action.name, action.seat):
        raise InputError("Ce n'est pas à toi de lire.", "It is not your turn to read.")
    check_keys(action.details, READERS_ACTIONS[action.name], action.name)


def _is_for_reader(state: State, name: str, seat: int) -> bool:
    """A nod on the last answer is often called once the card has ended: that stays with whoever read it."""
    card = _latest_card(state) if name == "nod" else state.board.card
    reader = card.opened.reader if card else state.next_reader
    return name in READERS_ACTIONS and seat == reader and state.phase != "over"


def require(state: State, *phases: str) -> None:
    if state.phase not in phases:
        raise InputError(*_NOT_NOW[state.phase])


def seat_of(state: State, given: object) -> int:
    return values.whole("seat", given, 0, len(state.setup.players) - 1)


def choices(card: Reading) -> tuple[str, ...]:
    """The answers that the table may give to the referee's question. A number is a seat."""
    assert card.ask is not None
    if card.ask.kind == "who":
        return (*map(str, card.ringers), "resume")
    faultless, fault = ("yes", "no") if card.ask.kind == "survived" else ("no", "yes")
    return (faultless, fault, "resume")  # screens give out their keys in this order


def _open(rulings: Rulings, action: Action) -> None:
    pile = rulings.state.offered_pile
    rulings.open(action.at, pile.name if pile else None, pile.cards[0] if pile else None)


def _skip(rulings: Rulings, action: Action) -> None:
    state = rulings.state
    if state.board.card:
        rule = KEEPS_THE_TURN if state.board.rota else "N6"
        rulings.add(Ruled("passed", rule, rulings.now, card=state.board.card.opened.id))
    elif state.offered_pile:
        rulings.add(CardDeclined(state.offered_pile.name, undoable="spoken" in action.details))


def _question(rulings: Rulings, action: Action) -> None:
    card = rulings.card
    question = rulings.state.shown_question + values.whole("step", action.details.get("step", 1), -1, 1)
    if card.questions and 0 <= question < len(card.questions):
        rulings.add(Asking(question, card.questions[question], action.at))
        if not rulings.state.setup.answers_only:
            rulings.add(Resumed(rulings.now))


def _deck(rulings: Rulings, action: Action) -> None:
    names = [pile.name for pile in rulings.state.board.piles]
    rulings.add(DeckChosen(values.one_of("deck", action.details.get("deck"), names)))


def _answerer(rulings: Rulings, action: Action) -> None:
    seat = seat_of(rulings.state, action.details.get("seat"))
    if seat not in rulings.state.answerer_choices:
        raise InputError(
            "On ne choisit qui répond, parmi les autres joueurs, que s'ils sont tous sur DRING.",
            "The reader picks among the other players only when they are all on DING.",
        )
    rulings.add(AnswererChosen(seat))


def _place(rulings: Rulings, action: Action) -> None:
    state = rulings.state
    if state.setup.is_solo:
        raise InputError("En solo, il n'y a pas de pion.", "A lone player has no pawn.")
    seat = seat_of(state, action.details.get("seat"))
    square = values.whole("square", action.details.get("square"), 0, state.setup.goal)
    if state.board.winner not in (None, seat) and not state.board.rota:  # only the win itself can still be put right
        raise InputError(*_NOT_NOW["over"])
    if square != state.board.squares[seat]:
        rulings.add(Ruled("placed", "", rulings.now, (Move(seat, state.board.squares[seat], square),), seat=seat))


def _undo(rulings: Rulings, action: Action) -> None:
    card = rulings.state.board.card
    if card and card.race:
        rulings.overturn(card.race.moment)
    elif card and card.ask:
        rulings.add(Resumed(rulings.now))
    elif rulings.state.history:
        rulings.add(Undone(rulings.now))
    else:
        raise InputError("Il n'y a rien à annuler.", "There is nothing to undo.")


def _decide(rulings: Rulings, action: Action) -> None:
    card = rulings.state.board.card
    if unopened := rulings.state.unopened:
        if values.one_of("choice", str(action.details.get("choice")), YES_OR_NO) == "yes":
            rulings.open(unopened.start, None, None)
        else:
            rulings.add(Resumed(rulings.now))
        return
    if card is None or card.ask is None:
        raise InputError("L'arbitre n'a posé aucune question.", "The referee has asked nothing.")
    ask, choice = card.ask, values.one_of("choice", str(action.details.get("choice")), choices(card))
    if choice == "resume":
        rulings.add(Resumed(rulings.now))
    elif ask.kind == "who" and ask.moment is not None:
        rulings.award(card, ask.moment, int(choice))
    elif ask.kind == "who":
        rulings.mistake(int(choice))
    elif (ask.kind, choice) == ("survived", "yes"):
        rulings.survive()
    elif (ask.kind, choice) == ("fault", "no"):
        if ask.moment is None:
            rulings.mistake(ask.ringer)
        else:
            rulings.overturn(ask.moment)
    elif ask.moment is not None:
        rulings.uphold(ask.moment)
    else:
        rulings.enforce(_add_moment(rulings, card, "missed", ask.at - _REACTION, ask.at))


def _moment_of(state: State, action: Action) -> int:
    if not state.moments:
        raise InputError("Aucune faute n'a encore été relevée.", "No call has been made yet.")
    last = len(state.moments) - 1
    given = action.details.get("moment")
    return last if given is None else values.whole("moment", given, 0, last)


def _call_by_hand(rulings: Rulings, action: Action, presses: Sequence[Pressed]) -> None:
    """A nod, which no microphone sees, or a fault that the referee missed. Between cards it is for the last one."""
    state, position = rulings.state, action.details.get("position")
    named = "nod" if action.name == "nod" else action.details.get("fault") or "missed"
    fault = values.one_of("fault", named, ADDABLE_FAULTS)
    ringer = None if action.seat is None else seat_of(state, action.seat)
    if position is not None:
        position = values.whole("position", position, 0, 2**40)
    card = _card_at(state, position)
    if not state.setup.counts(fault, card.opened.answerer):
        raise InputError("Cette faute ne compte pas pour ce joueur.", "This fault is off for this player.")
    if position is not None:
        rulings.enforce(_add_moment(rulings, card, fault, position, position + _MARKED), ringer)
        return
    if card.is_rung:
        return
    at = min(action.at, card.ending.at) if card.ending else action.at
    if card.asks_who_caught:
        require(state, "reading")
    redeems = None
    if fault == "nod" and (mistake := _redeemable(rulings, card)):
        redeems, at = mistake.seat, mistake.at
    elif first := min((each for each in presses if each.seat in card.may_ring), key=lambda each: each.at, default=None):
        ringer = first.seat
    rung = state.setup.rules.mode == "auto" and card.ending is None
    rulings.enforce(_add_moment(rulings, card, fault, at - _REACTION, at, rung=rung, redeems=redeems), ringer)


def _redeemable(rulings: Rulings, card: Reading) -> Ruled | None:
    """The mistaken ring that a nod, called now, makes right after all: one for that same answer."""
    mistake, state = card.redeemable, rulings.state
    if mistake is None or rulings.now > mistake.at + _PROTEST:
        return None
    # A card ends by itself soon after its last answer. Any other ruling since then has closed the matter.
    since = (mistake, card.ending) if card.ending and card.ending.kind == "survived" else (mistake,)
    return mistake if state.board.standing[-len(since) :] == since else None


def _latest_card(state: State) -> Reading | None:
    return state.board.card or next(reversed(state.board.played), None)


def _may_call(state: State, fault: str) -> bool:
    card = _latest_card(state)
    if card is None or card.is_lost:
        return False
    return state.setup.counts(fault, card.opened.answerer)


def _card_at(state: State, position: int | None) -> Reading:
    cards = (state.board.card, *reversed(state.board.played))
    card = next((each for each in cards if each and (position is None or each.opened.at <= position)), None)
    if card is None:
        raise InputError("Aucune carte n'était ouverte à ce moment.", "No card was open at that moment.")
    return card


def _add_moment(
    rulings: Rulings, card: Reading, fault: str, start: int, end: int, *, rung: bool = False, redeems: int | None = None
) -> int:
    start = max(start, card.opened.at)
    call = Call(fault, start, max(end, start + 1), max(end, start + 1), 1.0, "")
    return rulings.note(card, call, "added", rung=rung, redeems=redeems)


_ACTIONS: dict[str, Callable[[Rulings, Action], None]] = {
    "open": _open,
    "skip": _skip,
    "question": _question,
    "deck": _deck,
    "answerer": _answerer,
    "place": _place,
    "undo": _undo,
    "decide": _decide,
    "uphold": lambda rulings, action: rulings.uphold(_moment_of(rulings.state, action)),
    "overturn": lambda rulings, action: rulings.overturn(_moment_of(rulings.state, action)),
}
