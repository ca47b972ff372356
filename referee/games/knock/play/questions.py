"""What the referee is asking the table, if anything."""

from dataclasses import dataclass

from referee.core.text import Text
from referee.games.knock.names import SUIT_NAMES, card_name, the_card
from referee.games.knock.play.knocks import open_doubt
from referee.games.knock.rules.cards import Card
from referee.games.knock.rules.events import Announcement
from referee.games.knock.rules.state import State

_YES, _NO = Text("Oui", "Yes"), Text("Non", "No")


@dataclass(frozen=True, slots=True)
class Choice:
    id: str
    label: Text
    card: Card | None = None


@dataclass(frozen=True, slots=True)
class Question:
    kind: str  # confirm, who, suit or knock. Play goes on during the last
    text: Text
    choices: tuple[Choice, ...]
    moment: int | None = None


def question(state: State) -> Question | None:
    held, names = state.board.held, state.setup.players
    if held.question == "confirm":
        return _confirmation(state, held.waiting[0])
    if held.question == "who":
        card, seats = the_card(held.waiting[0].cards[0]), (state.position.turn, state.position.passed().turn)
        players = (Choice(str(seat), Text(names[seat], names[seat])) for seat in seats)
        text = Text(f"Qui a joué {card.fr} ?", f"Who played {card.en}?")
        return Question("who", text, (*players, Choice("none", Text("Personne", "Nobody"))))
    if state.phase == "playing" and state.position.naming is not None and not state.setup.dealt:
        name = names[state.position.naming]
        text = Text(f"Quelle couleur demande {name} ?", f"Which suit does {name} name?")
        return Question("suit", text, tuple(Choice(suit, label) for suit, label in SUIT_NAMES.items()))
    if doubt := open_doubt(state):
        text = Text(f"Est-ce que {names[doubt.seat]} a toqué ?", f"Did {names[doubt.seat]} knock?")
        return Question("knock", text, (Choice("yes", _YES), Choice("no", _NO)), doubt.moment)
    return None


def _confirmation(state: State, unsure: Announcement) -> Question:
    yes_or_no = (Choice("0", _YES), Choice("none", _NO))
    if unsure.kind == "draw":
        name = state.setup.players[state.position.passed().turn]
        return Question("confirm", Text(f"Est-ce que {name} a pioché ?", f"Did {name} draw?"), yes_or_no)
    if len(unsure.cards) > 1:
        cards = (Choice(str(number), card_name(card), card) for number, card in enumerate(unsure.cards))
        text = Text("Quelle carte était-ce ?", "Which card was that?")
        return Question("confirm", text, (*cards, Choice("none", Text("Aucune", "None"))))
    card = the_card(unsure.cards[0])
    if state.phase == "playing" and unsure.cards[0] == state.position.top:
        return Question("confirm", Text(f"Encore {card.fr} ?", f"Was that {card.en} again?"), yes_or_no)
    return Question("confirm", Text(f"Était-ce {card.fr} ?", f"Was that {card.en}?"), yes_or_no)
