"""What the referee says of a move and of the state of play. None of it tells what a hand holds."""

from typing import assert_never

from referee.core.text import Text
from referee.games.knock.names import SUIT_NAMES, a_rank, a_suit, so_many_cards, the_card
from referee.games.knock.rules.moves import (
    Adjusted,
    Drew,
    Knocked,
    Move,
    Named,
    Passed,
    Played,
    Refilled,
    TurnedUp,
    WentOut,
)
from referee.games.knock.rules.state import State

FAULT_NAMES = {
    "illegal": Text("carte interdite", "illegal card"),
    "knock": Text("toc", "knock"),
    "no_knock": Text("toc oublié", "forgotten knock"),
}
_KNOCKS = {
    "made": Text(" a toqué", " knocked"),
    "forgotten": Text(" a oublié de toquer", " forgot to knock"),
    "unsure": Text(" : aucun toc entendu", ": no knock was heard"),
}


def told(move: Move, names: tuple[str, ...]) -> Text:
    match move:
        case TurnedUp():
            return Text("On retourne ", "Turned up: ") + the_card(move.card)
        case Refilled():
            return Text("La pile devient la pioche", "The pile becomes the stock")
        case Adjusted():
            return Text("La table corrige l'arbitre", "The table corrects the referee")
    return Text(names[move.seat], names[move.seat]) + _deed(move)


def _deed(move: Played | Named | Drew | Passed | Knocked | WentOut) -> Text:
    match move:
        case Played():
            return Text(" joue ", " plays ") + the_card(move.card)
        case Named():
            return Text(" demande ", " names ") + SUIT_NAMES[move.suit]
        case Drew() if not move.count:
            return Text(" n'a rien à piocher", " has nothing to draw")
        case Drew():
            why = Text(" pour le toc oublié", " for the forgotten knock") if move.kind == "penalty" else ""
            return Text(" pioche ", " draws ") + so_many_cards(move.count) + why
        case Passed():
            return Text(" passe", " passes")
        case Knocked():
            return _KNOCKS[move.verdict]
        case WentOut():
            return Text(" a fini", " is out")
    assert_never(move)


def prompt(state: State) -> Text:
    """What the table is to do next."""
    names, mode = state.setup.players, state.setup.mode
    if state.phase == "playing":
        return _needed(state)
    if state.phase == "over":
        first = [name for name, rank in zip(names, state.ranks, strict=True) if rank == 1]
        if len(first) == 1:
            return Text(f"{first[0]} a gagné !", f"{first[0]} wins!")
        others = ", ".join(first[:-1])
        return Text(f"{others} et {first[-1]} ont gagné !", f"{others} and {first[-1]} win!")
    if state.phase == "counting":
        name = names[state.round.counter or 0]
        return Text(f"{name}, quelles cartes te reste-t-il ?", f"{name}, which cards have you left?")
    return {
        "cards": Text(
            "Donnez 7 cartes, puis annoncez la carte retournée.", "Deal 7 cards, then say the card turned up."
        ),
        "sheet": Text("Jouez la manche. Qui a fini ?", "Play the round. Who went out?"),
        "phones": Text("Tout le monde a son téléphone ? Distribuez !", "Has everyone a phone? Deal!"),
    }[mode]


def _needed(state: State) -> Text:
    position = state.position
    top, either = position.top, Text(" ou ", " or ")
    assert top.suit is not None
    if position.naming is not None:
        return Text("Choisis une couleur", "Name a suit")
    if position.turn in position.forgot:
        return Text("Toc oublié : pioche ", "No knock: draw ") + so_many_cards(position.debt or 1)
    if position.debt:
        return Text("Joue un deux ou pioche ", "Play a two or draw ") + so_many_cards(position.debt)
    if position.drew and position.drew.kind == "debt":
        return Text("Joue ", "Play ") + a_suit(top.suit) + Text(" pioché, ou passe", " that you drew, or pass")
    if position.drew:
        return Text("Joue la carte piochée, ou passe", "Play the card you drew, or pass")
    wanted = a_suit(position.demand or top.suit)
    if state.setup.wild_jack and top.rank != "J":
        return Text("Joue ", "Play ") + wanted + ", " + a_rank(top.rank) + either + a_rank("J")
    return Text("Joue ", "Play ") + wanted + either + a_rank(top.rank)
