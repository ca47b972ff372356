"""What a screen shows. The only private part is `hand`, which a phone gets for its own seat."""

from dataclasses import asdict

from referee.core.game import Json
from referee.core.text import Language
from referee.games.knock import wording
from referee.games.knock.names import card_name
from referee.games.knock.play.knocks import knocked_ahead
from referee.games.knock.play.open_actions import open_actions
from referee.games.knock.play.questions import question
from referee.games.knock.rules.cards import RANKS, SUITS, Card
from referee.games.knock.rules.events import Noted
from referee.games.knock.rules.legality import playable
from referee.games.knock.rules.moves import Knocked, Move, Played, TurnedUp
from referee.games.knock.rules.position import Position
from referee.games.knock.rules.state import Round, State

_ON_A_PHONE = 3  # entries


def view(state: State, language: Language, seat: int | None) -> Json:
    setup, rounds, phase = state.setup, state.board.rounds, state.phase
    position = state.opening(len(rounds)) if phase == "between" else state.position
    playing, totals, ranks = phase == "playing", state.totals, state.ranks
    moves = rounds[-1].moves if rounds else ()
    first = 0 if seat is None else max(0, len(moves) - _ON_A_PHONE)
    return {
        "game": "knock",
        "mode": setup.mode,
        "wild_jack": setup.wild_jack,
        "phase": phase,
        "seat": seat,
        "round": len(rounds) + (phase == "between"),
        "rounds": setup.rounds,
        "prompt": wording.prompt(state).said_in(language),
        "players": [
            {"seat": each, "name": name, "total": totals[each], "rank": ranks[each], **_standing(state, position, each)}
            for each, name in enumerate(setup.players)
        ],
        "turn": position.turn if position.naming is None else position.naming,
        "next": position.passed().turn,
        "clockwise": position.direction > 0,
        "top": _card(position.top, language) if position.pile else None,
        "demand": position.demand,
        "naming": position.naming is not None,
        "debt": position.debt,
        "drew": position.drew is not None,
        "stock": position.stock_size,
        "knock_tested": state.knock_tested,
        "hand": _hand(state, seat, language) if playing and setup.dealt and seat is not None else None,
        "counter": state.round.counter if phase == "counting" else None,
        "sheet": [_line(each, language) for each in rounds if each.position.out is not None],
        "log": [_entry(state, entry, moves[entry], language) for entry in range(first, len(moves))],
        "ask": _ask(state, language),
        "waiting": len(state.board.held.moves),
        "refused": _refused(state, state.board.refused, language) if state.board.refused else None,
        "actions": open_actions(state, seat),
        "can_undo": bool(state.history),
        "rematch": asdict(setup) if phase == "over" and seat is None else None,
    }


def _card(card: Card, language: Language) -> Json:
    return {"rank": card.rank, "suit": card.suit, "name": card_name(card).said_in(language)}


def _standing(state: State, position: Position, seat: int) -> Json:
    size, due = position.sizes[seat], position.last_but_one
    followed = state.setup.mode != "sheet" if state.phase == "between" else state.round.followed
    knock = None
    if state.phase == "playing" and size == 1:
        ruled = (move for move in reversed(state.round.moves) if isinstance(move, Knocked) and move.seat == seat)
        knock = "due" if due and due.seat == seat else next((move.verdict for move in ruled), None)
    elif state.phase == "playing" and size == 2 and knocked_ahead(state.round, seat):
        knock = "made"
    return {"cards": size if followed else None, "knock": knock}


def _hand(state: State, seat: int, language: Language) -> list[Json]:
    position = state.position
    hand, mine = position.hands[seat], position.turn == seat and position.naming is None
    allowed = playable(position, state.setup.wild_jack) if mine else ()
    kept = len(hand) - (position.drew.count if mine and position.drew else 0)
    cards = [
        _card(card, language) | {"playable": card in allowed, "drawn": place >= kept} for place, card in enumerate(hand)
    ]
    return sorted(cards, key=lambda card: (card["drawn"], SUITS.index(card["suit"]), RANKS.index(card["rank"])))


def _line(played: Round, language: Language) -> Json:
    cells = [
        {
            "points": played.score(seat),
            "so_far": count.points if count else 0,
            "cards": [_card(card, language) for card in count.cards] if count else [],
        }
        for seat, count in enumerate(played.counts)
    ]
    return {"out": played.position.out, "cells": cells}


def _entry(state: State, entry: int, move: Move, language: Language) -> Json:
    return {
        "entry": entry,
        "kind": type(move).__name__.lower(),
        "text": wording.told(move, state.setup.players).said_in(language),
        "seat": getattr(move, "seat", None),
        "card": _card(move.card, language) if isinstance(move, Played | TurnedUp) else None,
        "moment": move.moment if isinstance(move, Knocked) else None,
    }


def _ask(state: State, language: Language) -> Json | None:
    asked = question(state)
    if asked is None:
        return None
    choices = [
        {"id": each.id, "label": each.label.said_in(language), "card": each.card and _card(each.card, language)}
        for each in asked.choices
    ]
    return {"kind": asked.kind, "text": asked.text.said_in(language), "moment": asked.moment, "choices": choices}


def _refused(state: State, noted: Noted, language: Language) -> Json:
    assert noted.card is not None
    return {
        "moment": noted.moment,
        "who": state.setup.players[noted.seat],
        "card": _card(noted.card, language),
        "text": noted.rule.said_in(language),
        "rung": noted.rung,
        "spoken": bool(noted.call.heard),
    }
