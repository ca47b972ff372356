"""With cards that the referee deals: each player acts from their own phone.

A move is refused first for what everyone can see. Only the player whose turn it is ever gets a reason that depends
on a hand, and that hand is their own. Nothing refused is entered, so it reaches no other screen.
"""

from referee.core.errors import InputError
from referee.games.knock.play import counting
from referee.games.knock.play.knocks import KnockWatch
from referee.games.knock.play.rulings import Rulings
from referee.games.knock.rules import consequences
from referee.games.knock.rules.cards import Card
from referee.games.knock.rules.legality import playable, refusal


def play(rulings: Rulings, knocks: KnockWatch, seat: int, card: Card, at: int) -> None:
    knocks.close(rulings, at)
    position, wild_jack = rulings.state.position, rulings.state.setup.wild_jack
    if reason := refusal(position, card, wild_jack):
        raise InputError(f"Non : {reason.fr}.", f"No: {reason.en}.")
    if card not in position.hands[seat]:
        raise InputError("Tu n'as pas cette carte.", "You do not hold this card.")
    if card not in playable(position, wild_jack):
        raise InputError(
            "Après la pioche, tu ne peux jouer qu'une carte piochée.",
            "After drawing, you may only play a card that you drew.",
        )
    rulings.enter(*consequences.play(position, seat, card, at, rulings.seed))
    knocks.credit(rulings)
    if rulings.state.phase == "counting":
        counting.count_dealt_hands(rulings)


def draw(rulings: Rulings, knocks: KnockWatch, seat: int, at: int) -> None:
    knocks.close(rulings, at)
    position = rulings.state.position
    if position.drew:
        raise InputError("Tu as déjà pioché : joue ou passe.", "You have drawn: play or pass.")
    if not position.debt and playable(position, rulings.state.setup.wild_jack):
        raise InputError("On ne pioche que si l'on ne peut pas jouer.", "Draw only when you cannot play.")
    rulings.enter(*consequences.draw(position, seat, at, rulings.seed))
