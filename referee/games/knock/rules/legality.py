"""Which cards may go on the pile, and why the others may not."""

from referee.core.text import Text
from referee.games.knock.names import a_rank, a_suit, card_name
from referee.games.knock.rules.cards import PACKS, Card
from referee.games.knock.rules.position import Position


def may_play(position: Position, card: Card, wild_jack: bool) -> bool:
    return _broken_rule(position, card, wild_jack) is None


def refusal(position: Position, card: Card, wild_jack: bool) -> Text | None:
    """Why the player whose turn it is may not play this card. It tells only what the whole table knows."""
    rule = _broken_rule(position, card, wild_jack)
    return None if rule is None else _reason(rule, position, card)


def playable(position: Position, wild_jack: bool) -> tuple[Card, ...]:
    """In a dealt game, what the player whose turn it is may play: after a draw, only cards just drawn (K7, K8)."""
    hand = position.hands[position.turn]
    cards = hand[-position.drew.count :] if position.drew else hand
    return tuple(card for card in cards if may_play(position, card, wild_jack))


def _broken_rule(position: Position, card: Card, wild_jack: bool) -> str | None:
    top = position.top
    if position.turn in position.forgot:
        return "K9"
    if position.debt:
        rule = None if card.rank == "2" else "K6"
    elif position.drew and position.drew.kind == "debt":
        rule = None if card.suit == top.suit else "K7"
    elif position.demand:
        rule = None if card.suit == position.demand or card.rank == "J" else "K4"
    else:
        rule = None if card.suit == top.suit or card.rank == top.rank or (wild_jack and card.rank == "J") else "K2"
    # With a dealt hand there can be no third copy, and the pile is long to search.
    return rule or ("K1" if not position.hands and position.pile.count(card) >= PACKS else None)


def _reason(rule: str, position: Position, card: Card) -> Text:
    top, debt = position.top, position.debt
    needed, either = Text("il faut ", "it takes "), Text(" ou ", " or ")
    assert top.suit is not None
    match rule:
        case "K1":
            name = card_name(card)
            return Text(
                f"les deux exemplaires de cette carte ({name.fr}) sont déjà sur la pile",
                f"both copies of the {name.en} are already on the pile",
            )
        case "K6":
            return Text(f"il faut un deux, ou piocher {debt} cartes", f"it takes a two, or drawing {debt} cards")
        case "K7":
            return Text("après cette pioche, ", "after that draw, ") + needed + a_suit(top.suit)
        case "K9":
            return Text(
                "sans avoir toqué, il faut piocher au lieu de finir", "with no knock, draw instead of going out"
            )
    return needed + a_suit(position.demand or top.suit) + either + a_rank(top.rank)
