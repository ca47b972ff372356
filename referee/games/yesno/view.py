"""A game as the page and the terminal show it. Times are in seconds of audio."""

from itertools import islice

from referee.core.clock import to_seconds
from referee.core.game import Json
from referee.core.text import Language, Text
from referee.games.yesno import wording
from referee.games.yesno.actions import YES_OR_NO, choices, open_actions
from referee.games.yesno.rules.setup import COLOURS
from referee.games.yesno.rules.state import Reading, State


def view(state: State, language: Language, seat: int | None = None) -> Json:
    setup, board, card = state.setup, state.board, state.board.card
    reader = card.opened.reader if card else state.next_reader
    aloud = card.opened.aloud if card else state.next_is_aloud
    answerer = card.opened.answerer if card else state.next_answerer
    between, offered = state.phase == "between", state.offered_pile
    sees_card = seat is None or seat == reader
    players, absent = _players(state, reader, answerer), board.rota.absent if board.rota else ()
    return {
        "game": "yesno",
        "phase": state.phase,
        "mode": setup.rules.mode,
        "travel": setup.rules.travel,
        "own_cards": setup.own_cards,
        "answers_only": setup.answers_only,
        "shared_screen": setup.shared_screen,
        "solo": setup.is_solo,
        "run": state.run if setup.is_solo else None,
        "aloud": aloud,
        "track": "" if setup.rules.travel or setup.classroom else setup.rules.track,
        "goal": max(board.rota.cards_each, *board.squares) if board.rota else setup.goal,
        "seat": seat,
        "players": players,
        "classroom": _classroom(state, players),
        "reader": reader,
        "answerer": answerer,
        "answerer_choices": list(state.answerer_choices) if between else [],
        "decks": [
            {
                "name": pile.name,
                "label": wording.DECK_LABELS.get(pile.name, Text(pile.name, pile.name)).said_in(language),
                "offered": pile.name == card.opened.deck if card else pile is offered,
            }
            for pile in board.piles
        ],
        "card": None if state.phase == "over" else _card(state, answerer, aloud) | ({} if sees_card else _HIDDEN),
        "race": _race(state, card, language),
        "ask": _ask(state, card, language),
        "ruling": _ruling(state, language, with_question=seat is None),
        "notes": _notes(state, language) if seat is None else [],
        "actions": open_actions(state, seat),
        "can_undo": bool(state.history),
        "winner": board.winner,
        "rematch": setup.rematch(absent) if state.phase == "over" and seat is None else None,
    }


_HIDDEN: Json = {"title": "", "questions": None, "text": ""}


def _players(state: State, reader: int | None, answerer: int) -> list[Json]:
    card, over = state.board.card, state.phase == "over"
    may_ring = () if over else card.may_ring if card else state.next_rights
    return [
        {
            "seat": seat,
            "name": player.name,
            "colour": player.colour,
            "child": player.child,
            "square": state.board.squares[seat],
            "on_dring": state.on_dring(seat),
            "role": None if over else {reader: "reader", answerer: "answerer"}.get(seat),
            "may_ring": seat in may_ring,
            "out": card is not None and seat in card.out,
            "absent": state.board.rota is not None and seat in state.board.rota.absent,
        }
        for seat, player in enumerate(state.setup.players)
    ]


def _classroom(state: State, players: list[Json]) -> Json | None:
    """`pawns` are drawn as players are. Each has its first player's seat, and a key if there are enough for all."""
    setup, rota = state.setup, state.board.rota
    if rota is None or setup.classroom is None:
        return None
    pawns, seats = [], setup.pawn_seats
    for number, seat in enumerate(seats, start=1):
        mates = [players[mate] for mate in range(len(players)) if rota.pawns[mate] == rota.pawns[seat]]
        here = [mate for mate in mates if not mate["absent"]]
        pawns.append(
            players[seat]
            | {
                "name": setup.pawn_name(seat),
                "seats": [mate["seat"] for mate in mates],
                "ringer": (here or mates)[0]["seat"],
                "key": number if len(seats) <= len(COLOURS) else None,
                "role": "answerer" if any(mate["role"] == "answerer" for mate in mates) else None,
                "may_ring": any(mate["may_ring"] for mate in mates),
                "absent": not here,
                "done": state.phase != "over" and all(rota.turns[mate["seat"]] >= rota.round for mate in here),
            }
        )
    return {
        "name": setup.classroom.name,
        "in_teams": rota.in_teams,
        "round": rota.round,
        "rounds": rota.rounds,
        "next": next(islice(state.turns_ahead, 1, None), None),
        "pawns": pawns,
        "winners": list(state.winners),
    }


def _card(state: State, answerer: int, aloud: bool) -> Json:
    """Of a card that the referee reads, nobody sees a question before it is asked."""
    card, pile = state.board.card, state.offered_pile
    text = card.opened.text if card else pile.cards[0] if pile else None
    question = state.shown_question
    timed = card is not None and card.deadline is not None and state.setup.counts("timeout", answerer)
    shown = card.text_of(question) if card else text.questions[0] if text else ""
    if aloud:
        shown = card.asked[-1].text if card and card.asked else ""
    return {
        "number": len(state.board.played) + 1,
        "open": card is not None,
        "title": text.title if text else "",
        "deck": card.opened.deck if card else pile.name if pile else None,
        "questions": list(text.questions) if text and not aloud else None,
        "count": len(text.questions) if text else None,
        "question": question,
        "text": shown,
        "answer": card.answer if card and state.setup.rules.mode == "auto" else "",  # it would give a race away
        "deadline": to_seconds(card.deadline or 0) if card and timed else None,
        "timeout": state.setup.bans(answerer).answer_timeout_s,
    }


def _race(state: State, card: Reading | None, language: Language) -> Json | None:
    if card is None or card.race is None:
        return None
    word = wording.headline(state.moments[card.race.moment].call.fault)
    return {"until": to_seconds(card.race.until), "word": word.said_in(language)}


def _ask(state: State, card: Reading | None, language: Language) -> Json | None:
    if state.unopened:
        labels = [{"id": each, "label": wording.OPEN_IT[each].said_in(language), "seat": None} for each in YES_OR_NO]
        return {"kind": "unopened", "text": wording.NO_BELL.said_in(language), "moment": None, "choices": labels}
    if card is None or card.ask is None:
        return None
    return {
        "kind": card.ask.kind,
        "text": wording.ask_text(state, card, card.ask).said_in(language),
        "moment": card.ask.moment,
        "choices": [
            {
                "id": choice,
                "label": wording.choice_label(state, card.ask, choice).said_in(language),
                "seat": int(choice) if choice.isdigit() else None,
            }
            for choice in choices(card)
        ],
    }


def _ruling(state: State, language: Language, *, with_question: bool) -> Json | None:
    ruled = state.board.ruling
    if ruled is None:
        return None
    noted = None if ruled.moment is None else state.moments[ruled.moment]
    fault = noted if ruled.kind == "fault" else None
    return {
        "id": state.rulings,
        "kind": ruled.kind,
        "word": wording.headline(fault.call.fault).said_in(language) if fault else "",
        "text": wording.ruling_text(state, ruled).said_in(language),
        "rule": ruled.rule,
        "moment": ruled.moment,
        "question": noted.question_text if noted and with_question else "",
        "late": bool(fault and fault.late),
        "moves": [{"seat": move.seat, "from": move.origin, "to": move.target} for move in ruled.moves],
    }


def _notes(state: State, language: Language) -> list[Json]:
    """Of the open card, and of the last one while its ruling is up."""
    board = state.board
    ruled = board.ruling.card if board.ruling else None
    shown = [last for last in board.played[-1:] if board.card is None or last.opened.id == ruled]
    return [note for card in (*shown, board.card) if card for note in _notes_of(state, card, language)]


def _notes_of(state: State, card: Reading, language: Language) -> list[Json]:
    """In a race the referee keeps what it heard to itself until the card ends."""
    notes: list[Json] = [
        {"kind": "voices", "text": wording.alike_note(state, each.seats).said_in(language), "moment": None}
        for each in state.alike
        if each.card == card.opened.id
    ]
    notes += [
        {"kind": "misreading", "text": wording.misreading_note(state, card, each).said_in(language), "moment": None}
        for each in card.misreadings
    ]
    if card.ending or state.setup.rules.mode == "auto":
        notes += [
            {"kind": noted.status, "text": wording.moment_note(state, noted).said_in(language), "moment": noted.moment}
            for noted in state.moments
            if noted.card == card.opened.id and noted.status in ("doubtful", "unpunished")
        ]
    return notes
