"""The game as a pure function of its events. `rulings` decides what the events are."""

from dataclasses import replace
from typing import Any

from referee.core.clock import to_samples
from referee.core.game import Chapter, Event
from referee.games.yesno.decks.deck import Card, Deck
from referee.games.yesno.judge.findings import Answered, Asking, Misreading, Waiting
from referee.games.yesno.rules.events import (
    AnswererChosen,
    Asked,
    CardDeclined,
    CardOpened,
    DeckChosen,
    Noted,
    RaceOpened,
    ReadingHeard,
    Resumed,
    Reviewed,
    RotaChanged,
    Ruled,
    Started,
    Status,
    Undone,
    VoicesAlike,
)
from referee.games.yesno.rules.recount import with_ruling
from referee.games.yesno.rules.rota import KEEPS_THE_TURN, Rota
from referee.games.yesno.rules.state import Board, Checkpoint, Reading, State

_RULING_SHOWN = to_samples(3.0)  # a quick reader must not wipe a ruling before it is seen


def apply(state: State, event: Event) -> State:
    if state.unopened and isinstance(event, CardOpened | Resumed | RotaChanged | Ruled | Undone):
        state = replace(state, unopened=None)
    board = state.board
    match event:
        case Started(setup, piles, voices=voices, voiceprints=voiceprints):
            squares = tuple(setup.first_square(seat) for seat in range(len(setup.players)))
            board = Board(squares, setup.first_reader, piles, rota=Rota.of(setup))
            return _follow_rota(State(setup, board, voices=voices, voiceprints=voiceprints))
        case DeckChosen(deck):
            return _with_board(state, chosen_deck=deck)
        case AnswererChosen(seat):
            return _with_board(state, chosen_answerer=seat)
        case CardDeclined(deck, undoable):
            if undoable:
                state = replace(_with_board(state, ruling=None), history=(*state.history, Checkpoint(board)))
            return _with_board(state, piles=_put_under(board.piles, deck, None))
        case RotaChanged(with_card=with_card) if board.rota:
            history = state.history if with_card else (*state.history, Checkpoint(board))
            return _follow_rota(_with_board(replace(state, history=history), rota=board.rota.after(event)))
        case ReadingHeard():
            return replace(state, unopened=event)
        case CardOpened():
            return _open(state, event)
        case Noted(moment, status=status):
            unrung = state.unrung | {moment} if status == "unpunished" else state.unrung
            return replace(state, moments=(*state.moments, event), unrung=unrung)
        case VoicesAlike():
            return replace(state, alike=(*state.alike, event))
        case Reviewed(moment, status):
            return _with_status(state, moment, status)
        case Ruled():
            return _turn_chapter(_follow_rota(_rule(state, event)), board.card, event.at)
        case Undone(at) if state.history:
            return _turn_chapter(_undo(state), board.card, at)
    if board.card is None:
        return state
    card = _read_on(board.card, event)
    if _moves_on(board.card, event):
        card = replace(card, redeemable=None)
    if isinstance(event, Asked):
        return _suspend_chapter(_with_board(state, card=card), event.at)
    if board.card.ask and not card.ask:
        return _with_chapter_end(_with_board(state, card=card), None)
    if isinstance(event, Answered) and board.ruling and board.ruling.kind != "mistake":
        return _with_board(state, card=card, ruling=None)
    return state if card is board.card else _with_board(state, card=card)


def _read_on(card: Reading, event: Event) -> Reading:
    match event:
        case Asking(question):
            return replace(card, question=question, asked=(*card.asked, event), answer="", deadline=None)
        case Waiting(deadline=deadline):
            return replace(card, deadline=deadline)
        case Answered(question) if card.asked and question < card.question:  # known only once the next one has begun
            return replace(card, answers=card.answers + 1)
        case Answered(text=text):
            return replace(card, answer=text, answers=card.answers + 1, deadline=None)
        case Misreading():
            return replace(card, misreadings=(*card.misreadings, event))
        case RaceOpened():
            return replace(card, race=event, ask=None, deadline=None)
        case Asked():
            return replace(card, ask=event, race=None, deadline=None)
        case Resumed():
            return replace(card, ask=None, race=None, deadline=None)
    return card


def _moves_on(card: Reading, event: Event) -> bool:
    """From the answer that a mistaken ring was for. That answer may be reported after the ring is ruled on."""
    if card.redeemable is None:
        return False
    if isinstance(event, Asking):
        return event.question != card.question
    return isinstance(event, Answered) and event.start >= card.redeemable.at


def _open(state: State, opened: CardOpened) -> State:
    board = state.board
    piles = _put_under(board.piles, opened.deck, opened.text)
    ruling = board.ruling if board.ruling and opened.at < board.ruling.at + _RULING_SHOWN else None
    after = replace(
        state,
        board=replace(board, card=Reading(opened), piles=piles, ruling=ruling, chosen_deck=None, chosen_answerer=None),
        history=(*state.history, Checkpoint(board)),
        openings=state.openings + 1,
    )
    return _turn_chapter(after, None, opened.at)


def _put_under(piles: tuple[Deck, ...], deck: str | None, text: Card | None) -> tuple[Deck, ...]:
    """N4. With no text it is the top card; a printed card may come from anywhere in its deck."""

    def turned(pile: Deck) -> Deck:
        index = pile.cards.index(text) if text else 0
        return Deck(pile.name, (*pile.cards[:index], *pile.cards[index + 1 :], pile.cards[index]))

    return tuple(turned(pile) if pile.name == deck else pile for pile in piles)


def _rule(state: State, ruled: Ruled) -> State:
    squares = list(state.board.squares)
    for move in ruled.moves:
        for seat in state.setup.sharing_a_pawn(move.seat):
            squares[seat] = move.target
    card = state.reading(ruled.card) if ruled.card is not None else None
    standing = with_ruling(state.board.standing, ruled, card.ending if card else None)
    board = replace(state.board, squares=tuple(squares), standing=standing, ruling=ruled)
    if card:
        board = _settle_card(state, board, card, ruled)
    home = [seat for seat, square in enumerate(squares) if square >= state.setup.goal]
    if state.setup.is_solo and any(each.kind == "fault" for each in standing):
        home = [0]  # N32: the run is over
    # A card that stays lost is no step to undo: who has it follows from the faults that stand.
    changes_hands = card and card.ending and card.ending.kind == ruled.kind == "fault"
    winner = board.winner if board.winner in home else next(iter(home), None)
    after = replace(
        state,
        board=replace(board, winner=winner, card=board.card if winner is None else None),
        history=state.history if changes_hands else (*state.history, _checkpoint(state, ruled)),
        rulings=state.rulings + 1,
    )
    if ruled.moment is None:
        return after
    after = replace(after, unrung=state.unrung - {ruled.moment})
    return _with_status(after, ruled.moment, _status_after(ruled, state.moments[ruled.moment].status))


def _settle_card(state: State, board: Board, card: Reading, ruled: Ruled) -> Board:
    calm = replace(card, race=None, ask=None, deadline=None)
    if ruled.kind == "mistake":
        assert ruled.seat is not None
        # Ringing out of turn does not stop the others' race.
        redeemable = card.redeemable if ruled.rule == "N16" else ruled
        out = card.out.union(state.setup.sharing_a_pawn(ruled.seat))
        return replace(board, card=replace(calm, out=out, race=card.race, redeemable=redeemable))
    if ruled.kind == "resumed":
        assert ruled.moment is not None
        reopened = replace(calm, ending=None, question=state.moments[ruled.moment].question, answer="")
        rota = board.rota and board.rota.after_card(card.opened.answerer, -1)
        return _new_turn(replace(board, card=reopened, played=board.played[:-1], rota=rota), card.opened.turn)
    if ruled.kind == "fault":
        ended = replace(calm, ending=ruled, caught=(*card.caught, ruled), redeemable=None)
    else:
        ended = replace(calm, ending=ruled, faultless_ending=ruled)
    if card is not board.card:
        return replace(board, played=tuple(ended if each is card else each for each in board.played))
    if board.rota and ruled.rule != KEEPS_THE_TURN:
        board = replace(board, rota=board.rota.after_card(card.opened.answerer))
    left_neighbour = (card.opened.turn + 1) % len(board.squares)  # N6
    return _new_turn(replace(board, card=None, played=(*board.played, ended)), left_neighbour)


def _follow_rota(state: State) -> State:
    """In a class, the rota says whose turn it is and when the game is over. An open card is played out first."""
    rota, card = state.board.rota, state.board.card
    if rota is None:
        return state
    winner = state.leaders[0] if rota.is_over and card is None else None
    return _with_board(state, reader=card.opened.turn if card else rota.answerer, winner=winner)


def _new_turn(board: Board, reader: int) -> Board:
    return replace(board, reader=reader, chosen_deck=None, chosen_answerer=None)


def _status_after(ruled: Ruled, status: Status) -> Status:
    if ruled.kind != "fault":
        return "overturned"
    return "called" if status == "unpunished" else "upheld" if status in ("doubtful", "overturned") else status


def _checkpoint(state: State, ruled: Ruled) -> Checkpoint:
    """Undoing a fault withdraws its call, unless it only takes back the table's answer to a question."""
    board, card = state.board, state.board.card
    if card and card.race and ruled.kind == "fault":
        board = replace(board, card=replace(card, race=None))
    if ruled.moment is None:
        return Checkpoint(board)
    status = state.moments[ruled.moment].status
    withdrawn = ruled.kind == "fault" and status != "doubtful" and not (card and card.ask)
    return Checkpoint(board, ruled.moment, "overturned" if withdrawn else status)


def _undo(state: State) -> State:
    checkpoint, now = state.history[-1], state.board.card
    card = checkpoint.board.card
    if card and now and card.opened.id == now.opened.id:  # the questions read since are not read again
        card = replace(now, out=card.out, ask=card.ask, race=None, redeemable=None)
    if card and (card.ask or not now or card.opened.id != now.opened.id):
        card = replace(card, deadline=None)
    board = replace(checkpoint.board, card=card, ruling=None)
    after = replace(state, board=board, history=state.history[:-1])
    if checkpoint.moment is None or checkpoint.status is None:
        return after
    return _with_status(after, checkpoint.moment, checkpoint.status)


def _turn_chapter(state: State, before: Reading | None, at: int) -> State:
    """A card that is taken up again gets a new chapter, so that the talk in between stays private."""
    card, chapters = state.board.card, state.chapters
    if (before and before.opened.id) == (card and card.opened.id):
        return _suspend_chapter(state, at)
    if chapters:
        last = chapters[-1]
        end = max(last.start, at if last.end is None else min(last.end, at))
        chapters = (*chapters[:-1], replace(last, end=end))
    if card:
        seats = (card.opened.reader, card.opened.answerer)
        names = ("" if seat is None else state.setup.players[seat].name for seat in seats)
        chapters = (*chapters, Chapter(card.title or f"#{len(state.board.played) + 1}", at, None, *names))
    return _suspend_chapter(replace(state, chapters=chapters), at)


def _suspend_chapter(state: State, at: int) -> State:
    """While a question waits, the table's talk is private. The chapter goes on if the reading does."""
    if state.board.card is None:
        return state
    last = state.chapters[-1]
    end = max(last.start, at) if last.end is None else last.end
    return _with_chapter_end(state, end if state.board.card.ask else None)


def _with_chapter_end(state: State, end: int | None) -> State:
    return replace(state, chapters=(*state.chapters[:-1], replace(state.chapters[-1], end=end)))


def _with_board(state: State, **changes: Any) -> State:
    return replace(state, board=replace(state.board, **changes))


def _with_status(state: State, moment: int, status: Status) -> State:
    moments = list(state.moments)
    moments[moment] = replace(moments[moment], status=status)
    return replace(state, moments=tuple(moments))
