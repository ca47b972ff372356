"""What the referee heard of cards whose text it did not know, as drafts for the players to correct."""

from dataclasses import dataclass

from referee.games.yesno.decks.deck import Card
from referee.games.yesno.rules.state import Reading, State


@dataclass(frozen=True, slots=True)
class HeardCard:
    id: int  # of its opening
    number: int  # as the table counts cards
    card: Card
    cut_short: bool  # a fault ended it, so its last questions may not have been read


def heard_cards(state: State) -> list[HeardCard]:
    """Those that have been played, in order."""
    return [
        HeardCard(reading.opened.id, number, Card("", questions), _is_cut_short(reading))
        for number, reading in enumerate(state.board.played, 1)
        if reading.opened.text is None and (questions := _questions(reading))
    ]


def _questions(reading: Reading) -> tuple[str, ...]:
    """A question is reported again each time more of it has been heard."""
    latest = {asking.question: asking.text for asking in reading.asked}
    return tuple(f"{text[0].upper()}{text[1:]} ?" for _, text in sorted(latest.items()) if text)


def _is_cut_short(reading: Reading) -> bool:
    return reading.ending is None or reading.ending.kind != "survived"
