"""Joins hearing and the keys to the rules."""

from collections.abc import Sequence

from referee.core.errors import InputError
from referee.core.events import LostAudio, Mark, Percept, Sound, Speech
from referee.core.game import Action, Event
from referee.games.knock.play.actions import Actions
from referee.games.knock.play.announcements import Announcements
from referee.games.knock.play.knocks import KnockWatch
from referee.games.knock.play.rulings import Rulings
from referee.games.knock.rules.events import KnockTested, Undone
from referee.games.knock.rules.state import State
from referee.games.knock.speech.utterances import Utterances
from referee.languages.card_words import CardWords


class KnockUmpire:
    def __init__(self, card_words: CardWords) -> None:
        self._card_words = card_words
        self._now = 0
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
            case Sound(kind="knock") if state.phase == "playing":
                self._knocks.hear(rulings, percept)
            case Sound(kind="knock") if state.phase == "between" and not state.knock_tested:
                return [KnockTested(percept.start)]
            case Speech():
                self._follow(rulings, percept)
        return rulings.events

    def act(self, state: State, action: Action) -> Sequence[Event]:
        self._now = max(self._now, action.at)
        if action.name == "undo":
            if not state.history:
                raise InputError("Il n'y a rien à annuler.", "There is nothing to undo.")
            return [Undone(action.at)]
        rulings = Rulings(state, self._now)
        Actions(rulings, self._knocks, action, self._card_words).perform()
        return rulings.events

    def _follow(self, rulings: Rulings, speech: Speech) -> None:
        state = rulings.state
        counting = state.phase == "counting"
        if counting or (state.setup.mode == "cards" and state.phase != "over"):
            for announcement in self._utterances.hear(speech, state.setup.players, counting):
                Announcements(rulings, self._knocks).take(announcement)
