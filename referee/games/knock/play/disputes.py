"""The table's word on a moment. It changes the play only in the last round; elsewhere it is kept for the record."""

from collections.abc import Mapping
from typing import Any

from referee.core import values
from referee.core.clock import to_samples
from referee.core.errors import InputError
from referee.core.events import Call
from referee.core.text import Text
from referee.games.knock.names import card_name
from referee.games.knock.play import knocks
from referee.games.knock.play.rulings import Rulings
from referee.games.knock.rules.events import Noted, Reviewed
from referee.games.knock.rules.moves import Knocked, Played
from referee.games.knock.rules.state import State

FAULTS = ("illegal", "knock", "no_knock")

_MARKED = to_samples(0.5)
_ANNOUNCED = to_samples(1.5)


def moment_of(state: State, details: Mapping[str, Any]) -> Noted:
    """The last one by default."""
    wanted = details.get("moment")
    for noted in reversed(state.board.moments):
        if wanted is None or noted.moment == wanted:
            return noted
    raise InputError("L'arbitre n'a rien relevé de tel.", "The referee has made no such call.")


def review(rulings: Rulings, noted: Noted, upheld: bool) -> None:
    """To uphold is to agree with the call: the card was illegal, there was a knock, or there was none."""
    rulings.add(Reviewed(noted.moment, "upheld" if upheld else "overturned"))
    for entry, _, knocked in knocks.knocks_ruled(rulings.state.round.moves):
        if knocked.moment == noted.moment:
            knocks.rule(rulings, entry, "made" if upheld == (noted.call.fault == "knock") else "forgotten")


def rule_on_knock(rulings: Rulings, entry: int, made: bool) -> None:
    knocked = rulings.state.round.moves[entry]
    assert isinstance(knocked, Knocked)
    if knocked.moment is None:
        knocks.rule(rulings, entry, "made" if made else "forgotten")
    else:
        noted = moment_of(rulings.state, {"moment": knocked.moment})
        review(rulings, noted, upheld=made == (noted.call.fault == "knock"))


def missed(rulings: Rulings, details: Mapping[str, Any]) -> None:
    """What the referee did not notice, at `position` or just now: by default a knock if one was due, else a card."""
    marked = details.get("position")
    at = rulings.now if marked is None else values.whole("position", marked, 0, 2**40)
    rounds = rulings.state.board.rounds
    index = next((index for index in reversed(range(len(rounds))) if rounds[index].moves[0].at <= at), None)
    moves = () if index is None else rounds[index].moves
    plays = [(entry, move) for entry, move in enumerate(moves) if isinstance(move, Played) and move.at <= at]
    if index is None or not plays:
        raise InputError("Aucune carte n'avait été jouée à ce moment.", "No card had been played by then.")
    due = rounds[index].position.last_but_one
    known = [(None, due, None)] if due and due.at - knocks.EARLY <= at else []
    windows = [*(each for each in knocks.knocks_ruled(moves) if each[1].at - knocks.EARLY <= at), *known]
    entry, play, knocked = windows[-1] if windows else (None, None, None)
    awaited = play is not None and (
        knocked is None or (knocked.verdict != "made" and (at <= knocked.at or marked is None))
    )
    fault = values.one_of("fault", details.get("fault") or ("knock" if awaited else "illegal"), FAULTS)
    if fault == "illegal":
        _missed_card(rulings, index, *plays[-1])
    elif play is None:
        raise InputError("Personne n'avait à toquer à ce moment.", "Nobody had to knock at that moment.")
    else:
        _missed_knock(rulings, index, entry, play, play.at if marked is None else at, made=fault == "knock")


def _missed_card(rulings: Rulings, index: int, entry: int, play: Played) -> None:
    name = card_name(play.card)
    rule = Text(f"{name.fr} : refusé par la table", f"{name.en}: refused by the table")
    call = Call("illegal", play.at, play.at + _ANNOUNCED, rulings.now, 1.0, "")
    rulings.note(play.seat, call, "added", rule, play.at, round_index=index)
    state = rulings.state
    last = not any(isinstance(move, Played) for move in state.round.moves[entry + 1 :])
    if index == rulings.round_index and state.round.ended is None and last:
        rulings.rewrite(entry, ())


def _missed_knock(rulings: Rulings, index: int, entry: int | None, play: Played, at: int, made: bool) -> None:
    call = Call("knock" if made else "no_knock", at, at + _MARKED, rulings.now, 1.0, "")
    moment = rulings.note(play.seat, call, "added", knocks.MADE if made else knocks.FORGOTTEN, play.at, None, index)
    new = Knocked(at, play.seat, "made" if made else "forgotten", moment)
    if entry is None:
        rulings.enter(new)
        return
    old = rulings.state.board.rounds[index].moves[entry]
    if isinstance(old, Knocked) and old.moment is not None and old.verdict != new.verdict:
        rulings.add(Reviewed(old.moment, "upheld" if (old.verdict, made) == ("unsure", False) else "overturned"))
    if index == rulings.round_index:
        knocks.revise(rulings, entry, new)
