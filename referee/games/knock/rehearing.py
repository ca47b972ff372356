"""Reading a refused announcement again. The card was illegal if it was named, so that is all there is to check."""

from referee.core.events import Call, Percept, Speech
from referee.core.game import Action, Rehearing
from referee.games.knock.rules.events import Noted
from referee.games.knock.speech.utterances import Utterances
from referee.languages.card_words import CardWords


def rehearing_of(noted: Noted, players: tuple[str, ...], card_words: CardWords) -> Rehearing | None:
    if noted.card is None or not noted.call.heard:
        return None
    return Rehearing(noted.context_start, lambda thresholds: _SameCard(noted, players, card_words))


class _SameCard:
    def __init__(self, noted: Noted, players: tuple[str, ...], card_words: CardWords) -> None:
        self._noted, self._players = noted, players
        self._utterances = Utterances(card_words)

    def hear(self, state: object, percept: Percept) -> list[Call]:
        if not isinstance(percept, Speech):
            return []
        fault, card = self._noted.call.fault, self._noted.card
        return [
            Call(fault, each.start, each.end, percept.decided, each.confidence, each.heard, doubtful=not each.sure)
            for each in self._utterances.hear(percept, self._players, counting=False)
            if card in each.cards
        ]

    def act(self, state: object, action: Action) -> list[Call]:
        return []
