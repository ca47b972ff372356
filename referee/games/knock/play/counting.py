"""K10: the cards left in each hand become points on the sheet."""

from collections.abc import Sequence

from referee.core.errors import InputError
from referee.games.knock.play.rulings import Rulings
from referee.games.knock.rules.cards import ALL_CARDS, Card, points
from referee.games.knock.rules.events import Announcement, Counted, CounterChosen
from referee.games.knock.rules.state import Round


def count_dealt_hands(rulings: Rulings) -> None:
    position = rulings.state.position
    for seat, hand in enumerate(position.hands):
        if seat != position.out:
            rulings.add(Counted(rulings.now, rulings.round_index, seat, hand, points(hand), done=True))


def take(rulings: Rulings, announcement: Announcement) -> None:
    """A card, a name or "c'est tout", said or tapped during the count."""
    current = rulings.state.round
    seat = current.counter if announcement.seat is None else announcement.seat
    if seat is None or current.score(seat) is not None:
        return
    held = _so_far(current, seat)
    if announcement.kind == "name" and seat != current.counter:
        rulings.add(CounterChosen(seat))
    elif announcement.kind == "card" and len(held) < len(ALL_CARDS):
        write(rulings, seat, (*held, announcement.cards[0]))
    elif announcement.kind == "done" and held:
        write(rulings, seat, held, done=True)


def add(rulings: Rulings, seat: int, cards: Sequence[Card], done: bool | None, afresh: bool) -> None:
    if rulings.state.round.score(seat) is not None:
        raise InputError(
            "Cette main est déjà comptée. Corrigez-la sur la feuille de marque.",
            "This hand has been counted. Correct it on the score sheet.",
        )
    write(rulings, seat, cards if afresh else (*_so_far(rulings.state.round, seat), *cards), done)


def write(rulings: Rulings, seat: int, cards: Sequence[Card], done: bool | None = None) -> None:
    """By default a hand is done once it has as many cards as the referee knows it to hold."""
    state = rulings.state
    if len(cards) > len(ALL_CARDS) or (done and not cards):
        raise InputError(
            f"Une main qui reste a de 1 à {len(ALL_CARDS)} cartes.",
            f"A hand that is left has 1 to {len(ALL_CARDS)} cards.",
        )
    if done is None:
        done = state.round.followed and len(cards) >= state.position.sizes[seat]
    rulings.add(Counted(rulings.now, rulings.round_index, seat, tuple(cards), points(cards), done))


def _so_far(current: Round, seat: int) -> tuple[Card, ...]:
    count = current.counts[seat]
    return count.cards if count else ()
