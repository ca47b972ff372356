"""Ni oui ni non, as the table, the journal and the server see it."""

import random
from collections.abc import Mapping
from typing import Any

from referee.core.errors import InputError, about
from referee.core.events import Expectation
from referee.core.game import Chapter, Effect, Event, Json, Moment, Rehearing, Ring
from referee.core.result import Result
from referee.core.text import Language, Text
from referee.core.thresholds import Thresholds
from referee.games.yesno import view, wording
from referee.games.yesno.actions import READERS_ACTIONS
from referee.games.yesno.card_umpire import scene_of
from referee.games.yesno.decks.deck import Deck, load_deck_to_play
from referee.games.yesno.follow.follower import Start
from referee.games.yesno.follow.speakers.known_voices import recall_voiceprints, recall_voices
from referee.games.yesno.judge.scene import Scene
from referee.games.yesno.rehearing import rehearing_of
from referee.games.yesno.rules import fold
from referee.games.yesno.rules.events import EVENT_TYPES, Noted, Started
from referee.games.yesno.rules.setup import parse_setup
from referee.games.yesno.rules.state import State
from referee.games.yesno.umpire import YesNoUmpire
from referee.languages.pack import LanguagePack

MAX_DECKS_CHARACTERS = 1_000_000  # the first event carries them all


class YesNo:
    name = "yesno"
    event_types = EVENT_TYPES
    seat_actions = frozenset({"ring"})
    table_actions = frozenset(READERS_ACTIONS)

    def __init__(self, pack: LanguagePack) -> None:
        self._pack, self.speech, self.title = pack, pack.code, pack.about.title

    @property
    def expectation(self) -> Expectation:
        return self._pack.answers_expectation

    def start(self, setup: Mapping[str, Any], seed: int) -> Started:
        parsed, chance = parse_setup(setup), random.Random(seed)
        with about("decks"):
            decks = [load_deck_to_play(name, self.speech) for name in parsed.decks]
            _check_together(decks)
        piles = tuple(Deck(deck.name, tuple(chance.sample(deck.cards, len(deck.cards)))) for deck in decks)
        names = [player.name for player in parsed.players]
        voices = recall_voices(names, self.speech)
        return Started(parsed, piles, seed, voices if any(voices) else (), recall_voiceprints(names, self.speech))

    def initial(self) -> State:
        return State()

    def apply(self, state: State, event: Event) -> State:
        return fold.apply(state, event)

    def umpire(self, thresholds: Thresholds) -> YesNoUmpire:
        return YesNoUmpire(thresholds, self._pack.lexicon, self._pack.order_words, self._pack.voice_words)

    def effects(self, event: Event) -> tuple[Effect, ...]:
        return (Ring(),) if isinstance(event, Noted) and event.rung else ()

    def players(self, state: State) -> tuple[str, ...]:
        return tuple(player.name for player in state.setup.players)

    def is_over(self, state: State) -> bool:
        return state.phase == "over"

    def needs_phones(self, state: State) -> bool:
        return False

    def result(self, state: State) -> Result:
        board = state.board
        if state.setup.is_solo:
            return Result(self.players(state), (state.run,), (), Text("Questions tenues", "Questions survived"))
        unit = Text("Cartes", "Cards") if state.setup.rules.travel else Text("Cases", "Squares")
        seats = state.setup.pawn_seats
        names, squares = map(state.setup.pawn_name, seats), (board.squares[seat] for seat in seats)
        return Result(tuple(names), tuple(squares), tuple(map(seats.index, state.winners)), unit)

    def view(self, state: State, language: Language, seat: int | None = None) -> Json:
        return view.view(state, language, seat)

    def moments(self, state: State) -> tuple[Moment, ...]:
        return tuple(
            Moment(
                noted.moment,
                noted.call,
                noted.status,
                state.setup.players[noted.answerer].name,
                wording.rule_of(noted),
                noted.question_text,
                noted.context_start,
                fault_name=wording.fault_name(noted.call.fault),
            )
            for noted in state.moments
        )

    def rehearing(self, state: State, moment: int) -> Rehearing | None:
        noted, setup, lexicon = state.moments[moment], state.setup, self._pack.lexicon
        if (card := state.reading(noted.card)) is None:  # its opening was undone
            scene = Scene(None, not setup.answers_only, setup.bans(noted.answerer))
            return rehearing_of(noted, (), scene, Start(noted.context_start), lexicon)
        opening = Start(card.opened.at, 0, state.voices_of(card.opened), setup.is_child(card.opened.reader))
        return rehearing_of(noted, card.asked, scene_of(card, setup), opening, lexicon)

    def chapters(self, state: State) -> tuple[Chapter, ...]:
        return state.chapters


def _check_together(decks: list[Deck]) -> None:
    names = [deck.name for deck in decks]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise InputError(
            f"Deux paquets s'appellent « {twice} » : renommez un des fichiers.",
            f"Two decks are called “{twice}”: rename one of the files.",
        )
    size = sum(len(text) for deck in decks for card in deck.cards for text in (card.title, *card.questions))
    if size > MAX_DECKS_CHARACTERS:
        raise InputError(
            f"Ces paquets dépassent ensemble {MAX_DECKS_CHARACTERS} caractères : jouez avec moins de paquets.",
            f"Together these decks exceed {MAX_DECKS_CHARACTERS} characters: play with fewer decks.",
        )
