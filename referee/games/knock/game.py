"""KNOCK, as the table, the journal and the server see it."""

from collections.abc import Mapping
from typing import Any

from referee.core.events import Expectation
from referee.core.game import Chapter, Effect, Event, Json, Moment, Rehearing, Ring
from referee.core.result import Result
from referee.core.text import Language, Text
from referee.core.thresholds import Thresholds
from referee.games.knock import view, wording
from referee.games.knock.play.open_actions import SEAT_ACTIONS
from referee.games.knock.rehearing import rehearing_of
from referee.games.knock.rules import fold
from referee.games.knock.rules.events import EVENT_TYPES, Noted, Started
from referee.games.knock.rules.setup import parse_setup
from referee.games.knock.rules.state import State
from referee.games.knock.umpire import KnockUmpire
from referee.languages.pack import LanguagePack


class Knock:
    name = "knock"
    title = Text("KNOCK", "KNOCK")
    event_types = EVENT_TYPES
    seat_actions = SEAT_ACTIONS
    table_actions: frozenset[str] = frozenset()

    def __init__(self, pack: LanguagePack) -> None:
        self._pack, self.speech = pack, pack.code

    @property
    def expectation(self) -> Expectation:
        return self._pack.cards_expectation

    def start(self, setup: Mapping[str, Any], seed: int) -> Started:
        _ = self._pack.card_words  # a language that lacks them is refused now
        return Started(parse_setup(setup), seed)

    def initial(self) -> State:
        return State()

    def apply(self, state: State, event: Event) -> State:
        return fold.apply(state, event)

    def umpire(self, thresholds: Thresholds) -> KnockUmpire:
        return KnockUmpire(self._pack.card_words, self._pack.order_words)

    def effects(self, event: Event) -> tuple[Effect, ...]:
        return (Ring(),) if isinstance(event, Noted) and event.rung else ()

    def players(self, state: State) -> tuple[str, ...]:
        return state.setup.players

    def is_over(self, state: State) -> bool:
        return state.phase == "over"

    def needs_phones(self, state: State) -> bool:
        return state.setup.dealt

    def result(self, state: State) -> Result:
        winners = tuple(seat for seat, rank in enumerate(state.ranks) if rank == 1 and self.is_over(state))
        return Result(state.setup.players, state.totals, winners, Text("Points", "Points"))

    def view(self, state: State, language: Language, seat: int | None = None) -> Json:
        return view.view(state, language, seat)

    def moments(self, state: State) -> tuple[Moment, ...]:
        names = state.setup.players
        return tuple(
            Moment(
                noted.moment,
                noted.call,
                noted.status,
                names[noted.seat],
                noted.rule,
                "",
                noted.context_start,
                is_fault=noted.call.fault != "knock",
                fault_name=wording.FAULT_NAMES.get(noted.call.fault),
            )
            for noted in state.board.moments
        )

    def rehearing(self, state: State, moment: int) -> Rehearing | None:
        noted = next(each for each in state.board.moments if each.moment == moment)
        return rehearing_of(noted, state.setup.players, self._pack.card_words)

    def chapters(self, state: State) -> tuple[Chapter, ...]:
        rounds = enumerate(state.board.rounds, 1)
        name = Text("Manche", "Round").said_in(self._pack.about.screens)
        return tuple(Chapter(f"{name} {number}", each.moves[0].at, each.ended) for number, each in rounds)
