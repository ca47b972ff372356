"""Plays what was heard in a generated game with no key pressed, and marks each of its cards."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bench.games.heard import Heard
from bench.games.script import answerer_of
from bench.games.sound import Turn
from referee.core.clock import to_samples, to_seconds
from referee.core.events import Call
from referee.core.thresholds import Thresholds
from referee.games.registry import GAMES
from referee.games.yesno.decks.deck import Card, Deck
from referee.games.yesno.rules.events import CardOpened, Noted, Ruled, Started
from referee.games.yesno.rules.setup import parse_setup
from referee.session.pipeline import to_events

_SETUP = {"players": ["Ana", "Luc", "Zoé"], "rules": {"track": "........*"}}  # no DRING square changes the answerer
_SLACK, _LATE = to_samples(0.15), to_samples(1.5)


@dataclass(frozen=True)
class Mark:
    error: str  # empty for a card that was ruled right
    wrong_person: bool = False  # the bell rang for the reader's word or an onlooker's, or against another player


def play(heard: Heard, known: bool, voiceprints=()) -> list[object]:
    return [event for _, outcome in outcomes_of(heard, known, voiceprints) for event in outcome.events]


def outcomes_of(heard: Heard, known: bool, voiceprints=()):
    """Each with the umpire as it then is."""
    cards = [Card("", player.card) for player in heard.script.players]
    random.Random(heard.script.name).shuffle(cards)
    game, setup = GAMES["yesno"], parse_setup(_SETUP | ({"decks": ["bench"]} if known else {"own_cards": True}))
    state = game.apply(
        game.initial(), Started(setup, (Deck("bench", tuple(cards)),) if known else (), 0, (), voiceprints)
    )
    umpire = game.umpire(Thresholds())
    return ((umpire, outcome) for outcome in to_events(heard.percepts, game, umpire, state))


def marks(turns: Sequence[Turn], events: Sequence[object]) -> Iterator[Mark]:
    """A card's stretch runs from its bell to the next card's, so the teasing after it counts against it."""
    cards = [[turn for turn in turns if turn.card == card] for card in range(turns[-1].card + 1)]
    starts = [card[0].start - _SLACK for card in cards]
    for card, start, end in zip(cards, starts, [*starts[1:], float("inf")], strict=True):
        opened = [each for each in events if isinstance(each, CardOpened) and start <= each.at < end]
        rung = [each for each in events if isinstance(each, Noted) and each.rung and start <= each.call.start < end]
        ids = {each.id for each in opened}
        yield _mark(card, opened, rung, [each.kind for each in events if isinstance(each, Ruled) and each.card in ids])


def _mark(turns: list[Turn], opened: list[CardOpened], rung: list[Noted], rulings: list[str]) -> Mark:
    answerer = answerer_of(turns[0].card)
    fault = next((turn for turn in turns if turn.line.kind in ("oui", "non")), None)
    for noted in rung:
        call, under = noted.call, [turn for turn in turns if _lies_on(noted.call, turn)]
        theirs = call.fault == "timeout" or not under or any(turn.line.seat == answerer for turn in under)
        if fault not in under or call.fault != fault.line.kind or noted.answerer != answerer:
            said = " / ".join(f"{turn.line.kind}: {turn.line.text}" for turn in under)
            error = f"wrong ring at {to_seconds(call.start):.1f} s, {call.fault} ({said})"
            return Mark(error, not theirs or noted.answerer != answerer)
    if [each.answerer for each in opened] != [answerer]:
        return Mark(f"opened for the seats {[each.answerer for each in opened]}")
    if fault and not rung:
        return Mark(f"missed at {to_seconds(fault.start):.1f} s ({fault.line.text})")
    if fault and rung[0].call.decided > fault.end + _LATE:
        return Mark("rung late")
    return Mark("" if rulings == ["fault" if fault else "survived"] else f"ruled {rulings}")


def _lies_on(call: Call, turn: Turn) -> bool:
    return turn.start - _SLACK <= (call.start + call.end) // 2 <= turn.end + _SLACK
