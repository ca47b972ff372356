"""The table puts an entry, the state of play or a score right."""

from collections.abc import Mapping
from dataclasses import replace
from functools import reduce
from typing import Any

from referee.core import values
from referee.core.errors import InputError
from referee.games.knock.play import disputes
from referee.games.knock.play.rulings import Rulings
from referee.games.knock.rules import consequences
from referee.games.knock.rules.cards import ALL_CARDS, MOST_POINTS, PACKS, SUITS, points
from referee.games.knock.rules.events import Counted, Entered
from referee.games.knock.rules.moves import Adjusted, Knocked, Move, Named, Played, TurnedUp, WentOut
from referee.games.knock.rules.position import Position, step
from referee.games.knock.written import read_card, read_cards, read_suit
from referee.languages.card_words import CardWords

_LARGEST_DEBT = 2 * PACKS * len(SUITS)


def correct_entry(rulings: Rulings, details: Mapping[str, Any], card_words: CardWords) -> None:
    """Replace entry number `entry` of the last round, `remove` it, or `insert` one before it.

    The new entry is a `card`, a `draw`, a `suit` or a `knock`, by `seat` or else by the player whose turn it was.
    """
    moves = rulings.state.round.moves
    entry = values.whole("entry", details.get("entry"), 0, len(moves) - 1)
    old, inserted = moves[entry], bool(details.get("insert"))
    if isinstance(old, Knocked) and "knock" in details:
        disputes.rule_on_knock(rulings, entry, values.switch("knock", details["knock"]))
        return
    before = rulings.position_before(entry)
    if rulings.state.setup.dealt or before.out is not None or (entry == 0 and (inserted or details.get("remove"))):
        raise InputError(
            "Cette ligne ne se corrige pas ainsi. Annulez plutôt les derniers coups.",
            "This entry cannot be corrected that way. Undo the last moves instead.",
        )
    new = [] if details.get("remove") else _replacement(before, old, details, inserted, card_words)
    kept = entry if inserted else entry + 1
    later = consequences.retell(reduce(step, new, before), rulings.position_before(kept), moves[kept:])
    rulings.rewrite(entry, [*new, *later], keeps_counts=True)


def _replacement(
    before: Position, old: Move, details: Mapping[str, Any], inserted: bool, card_words: CardWords
) -> list[Move]:
    if isinstance(old, TurnedUp):
        return [replace(old, card=read_card(details.get("card"), card_words))]
    usual = old.seat if isinstance(old, Played | WentOut) and not inserted else before.passed().turn
    seat = values.whole("seat", details.get("seat", usual), 0, len(before.sizes) - 1)
    if isinstance(old, WentOut) and not inserted:
        return [replace(old, seat=seat)]
    if not before.pile:
        raise InputError("Cette manche n'a pas de coups à corriger.", "This round has no moves to correct.")
    if "suit" in details and before.naming is not None:
        return [Named(old.at, before.naming, read_suit(details["suit"], card_words))]
    if details.get("draw"):
        return consequences.draw(before, seat, old.at, "")
    return consequences.play(before, seat, read_card(details.get("card"), card_words), old.at, "")


def adjust(rulings: Rulings, details: Mapping[str, Any]) -> None:
    """Set any of `turn`, `clockwise`, `debt` and `sizes`."""
    position = rulings.state.position
    players = len(position.sizes)
    sizes = values.listed("sizes", details.get("sizes", position.sizes), players, players)
    move = Adjusted(
        at=rulings.now,
        turn=values.whole("turn", details.get("turn", position.turn), 0, players - 1),
        direction=1 if values.switch("clockwise", details.get("clockwise", position.direction > 0)) else -1,
        debt=values.whole("debt", details.get("debt", position.debt), 0, max(_LARGEST_DEBT, position.debt)),
        sizes=tuple(values.whole("sizes", size, 1, len(ALL_CARDS)) for size in sizes),
    )
    if sum(move.sizes) >= len(ALL_CARDS):
        raise InputError(
            f"Il n'y a que {len(ALL_CARDS)} cartes, dont une sur la pile.",
            f"There are only {len(ALL_CARDS)} cards, and one is on the pile.",
        )
    # A corrected card can leave a debt on something else than a two, which must not block the other settings.
    if move.debt not in (0, position.debt) and (move.debt % 2 or position.top.rank != "2"):
        raise InputError(
            "On ne doit des cartes qu'après un deux, et par deux.", "Cards are owed only on a two, in twos."
        )
    rulings.enter(move)


def correct_score(rulings: Rulings, details: Mapping[str, Any], card_words: CardWords) -> None:
    """Write `points`, or what `cards` come to, in the cell of `round` (from 0) and `seat`.

    For the player who was thought to have gone out, `out` is the seat of the one who did.
    """
    rounds, last_seat = rulings.state.board.rounds, len(rulings.state.setup.players) - 1
    index = values.whole("round", details.get("round", len(rounds) - 1), 0, len(rounds) - 1)
    seat = values.whole("seat", details.get("seat"), 0, last_seat)
    moves, was_out = rounds[index].moves, rounds[index].position.out
    if was_out is None:
        raise InputError("Cette manche n'est pas finie.", "This round is not over.")
    replaced = seat == was_out and not rulings.state.setup.dealt
    out = values.whole("out", details.get("out", seat), 0, last_seat) if replaced else was_out
    if out == seat:
        raise InputError("Qui finit la manche marque 0.", "Whoever goes out scores 0.")
    cards = read_cards(details["cards"], card_words) if "cards" in details else ()
    total = values.whole("points", points(cards) if cards else details.get("points"), 1, MOST_POINTS)
    rulings.add(Counted(rulings.now, index, seat, cards, total, done=True))
    if replaced:
        first = len(moves) - isinstance(moves[-1], WentOut)
        rulings.add(Entered(index, first, (WentOut(moves[-1].at, out),), keeps_counts=True))
