"""Joins hearing and the keys to the rules."""

from collections.abc import Sequence

from referee.core.clock import to_samples
from referee.core.errors import InputError
from referee.core.events import LostAudio, Mark, Percept, Sound, Speech
from referee.core.game import Action, Event, Order
from referee.games.knock import orders
from referee.games.knock.play import counting
from referee.games.knock.play.actions import Actions
from referee.games.knock.play.announcements import Announcements
from referee.games.knock.play.knocks import KnockWatch
from referee.games.knock.play.rulings import Rulings
from referee.games.knock.rules.events import Announcement, KnockTested, Undone
from referee.games.knock.rules.state import State
from referee.games.knock.speech.utterances import Utterances
from referee.languages.card_words import CardWords
from referee.languages.orders import OrderWords

_MOVES = ("play", "draw", "knock")
_DOUBLE_PRESS = range(to_samples(0.03), to_samples(0.4))  # keys that come faster were pasted or piped


class KnockUmpire:
    def __init__(self, card_words: CardWords, order_words: OrderWords | None = None) -> None:
        self.order_words = order_words
        self._card_words = card_words
        self._now = 0
        self._last_action: Action | None = None
        self._knocks = KnockWatch()
        self._utterances = Utterances(self._card_words)

    def hear(self, state: State, percept: Percept) -> Sequence[Event]:
        self._now = max(self._now, percept.decided if isinstance(percept, Speech | Mark) else percept.end)
        rulings = Rulings(state, self._now)
        match percept:
            case LostAudio():
                self._knocks.hearing_since, self._utterances = percept.end, Utterances(self._card_words)
            case Mark() if self._knocks.hearing_since is None:
                self._knocks.hearing_since = percept.until
            case Sound(kind="knock"):
                if state.phase == "playing" or (state.phase == "between" and state.board.held.waiting):
                    knock = Announcement("knock", percept.start, percept.end, confidence=percept.confidence)
                    Announcements(rulings, self._knocks).take(knock)
                if state.phase == "between" and not state.knock_tested:
                    return [KnockTested(percept.start), *rulings.events]
            case Speech():
                self._follow(rulings, percept)
        return rulings.events

    def act(self, state: State, action: Action) -> Sequence[Event]:
        self._now = max(self._now, action.at)
        if self._last_action and _repeats(self._last_action, action):
            return []
        events = self._perform(state, action)
        self._last_action = action
        return events

    def interpret(self, state: State, order: Order) -> Action:
        return orders.action_for(state, order)

    def _perform(self, state: State, action: Action) -> Sequence[Event]:
        if action.name == "undo":
            if not state.history:
                raise InputError("Il n'y a rien à annuler.", "There is nothing to undo.")
            self._knocks.forget()
            return [Undone(action.at)]
        rulings = Rulings(state, self._now)
        Actions(rulings, self._knocks, action, self._card_words).perform()
        return rulings.events

    def _follow(self, rulings: Rulings, speech: Speech) -> None:
        state = rulings.state
        in_count = state.phase == "counting" or counting.runs_on(state, speech.start) is not None
        if in_count or (state.setup.mode == "cards" and state.phase != "over"):
            for announcement in self._utterances.hear(speech, state.setup.players, in_count):
                Announcements(rulings, self._knocks).take(announcement)


def _repeats(first: Action, second: Action) -> bool:
    """A move that is pressed twice is made once, or the second would be the next player's."""
    same = (first.name, first.seat, first.details) == (second.name, second.seat, second.details)
    return same and first.name in _MOVES and second.at - first.at in _DOUBLE_PRESS
