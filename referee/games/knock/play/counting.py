"""K10: the cards left in each hand become points on the sheet."""

from collections.abc import Sequence
from dataclasses import replace

from referee.core.clock import to_samples
from referee.core.errors import InputError
from referee.games.knock.play.rulings import Rulings
from referee.games.knock.rules.cards import ALL_CARDS, Card, points
from referee.games.knock.rules.events import Announcement, Counted, CounterChosen
from referee.games.knock.rules.state import Round, State

_SAME_LIST = to_samples(2)  # the longest pause between two cards of one hand


def count_dealt_hands(rulings: Rulings) -> None:
    position = rulings.state.position
    for seat, hand in enumerate(position.hands):
        if seat != position.out:
            rulings.add(Counted(rulings.now, rulings.round_index, seat, hand, points(hand), done=True))


def take(rulings: Rulings, announcement: Announcement) -> None:
    """A card, a name or "c'est tout", said during the count."""
    full = runs_on(rulings.state, announcement.start)
    if full and announcement.kind == "card":
        cards = (*full.cards, announcement.cards[0])[: len(ALL_CARDS)]
        rulings.add(replace(full, cards=cards, points=points(cards), said_until=announcement.end))
        return
    if full and announcement.kind in ("name", "done") and announcement.seat != full.seat:
        rulings.add(replace(full, said_until=None))
    current = rulings.state.round
    seat = current.counter if announcement.seat is None else announcement.seat
    if seat is None or current.score(seat) is not None:
        return
    held = _so_far(current, seat)
    if announcement.kind == "name" and seat != current.counter:
        rulings.add(CounterChosen(seat))
    elif announcement.kind == "card" and len(held) < len(ALL_CARDS):
        write(rulings, seat, (*held, announcement.cards[0]), said_until=announcement.end)
    elif announcement.kind == "done" and held and not full:
        write(rulings, seat, held, done=True)


def runs_on(state: State, start: int) -> Counted | None:
    """The hand that seemed full, if words at `start` carry on its list: it may hold more than the referee thinks."""
    for count in state.round.counts if state.board.rounds else ():
        if count and count.said_until is not None and start <= count.said_until + _SAME_LIST:
            return count
    return None


def turn_to(rulings: Rulings, seat: int) -> None:
    """Count this hand next. One that was done is opened again, with its cards."""
    count = rulings.state.round.counts[seat]
    if count and count.done:
        write(rulings, seat, count.cards, done=False)
    rulings.add(CounterChosen(seat))


def add(rulings: Rulings, seat: int, cards: Sequence[Card], done: bool | None, afresh: bool) -> None:
    if rulings.state.round.score(seat) is not None:
        raise InputError(
            "Cette main est déjà comptée. Corrigez-la sur la feuille de marque.",
            "This hand has been counted. Correct it on the score sheet.",
        )
    write(rulings, seat, cards if afresh else (*_so_far(rulings.state.round, seat), *cards), done)


def is_whole_list(state: State, seat: int, cards: Sequence[Card]) -> bool:
    """Several cards typed at once are the hand, unless they are too few. Card by card, one more may always follow."""
    enough = not state.round.followed or len(cards) >= state.position.sizes[seat]
    return len(cards) > 1 and enough and not _so_far(state.round, seat)


def write(
    rulings: Rulings, seat: int, cards: Sequence[Card], done: bool | None = None, said_until: int | None = None
) -> None:
    """By default a hand is done once it has as many cards as the referee knows it to hold."""
    state = rulings.state
    if len(cards) > len(ALL_CARDS) or (done and not cards):
        raise InputError(
            f"Une main qui reste a de 1 à {len(ALL_CARDS)} cartes.",
            f"A hand that is left has 1 to {len(ALL_CARDS)} cards.",
        )
    if done is None:
        done = state.round.followed and len(cards) >= state.position.sizes[seat]
    until = said_until if done else None
    rulings.add(Counted(rulings.now, rulings.round_index, seat, tuple(cards), points(cards), done, until))


def _so_far(current: Round, seat: int) -> tuple[Card, ...]:
    count = current.counts[seat]
    return count.cards if count else ()
