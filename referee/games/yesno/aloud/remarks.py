"""What the referee has to say of a state, besides the questions: why it rang, who moves and whose turn it is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from referee.games.yesno import wording
from referee.games.yesno.aloud.pace import pace_of
from referee.games.yesno.rules.events import Ruled
from referee.games.yesno.rules.state import State
from referee.languages.voice import VoiceWords

_BELL_S, _BREATH_S = 0.7, 0.25
_SENTENCE_END = re.compile(r"(?<=[.?!]) (?!»)")


@dataclass(frozen=True, slots=True)
class Remark:
    about: object  # it is said once for this
    text: str
    after_s: float = _BREATH_S  # of silence, since the last line or ruling
    waits_for_quiet: bool = False


def remarks_on(state: State, words: VoiceWords) -> Iterator[Remark]:
    """In the order in which they are said."""
    setup, board, announces = state.setup, state.board, state.setup.rules.announce
    reads = board.card.opened.aloud if board.card else state.next_is_aloud
    if state.phase == "race" or (state.phase == "reading" and not reads and not state.board.ruling):
        return
    if reads and state.phase in ("between", "reading"):
        yield Remark(None, words.line("welcome_alone" if setup.is_solo else "welcome"))
    if ruled := board.ruling:
        card = None if ruled.card is None else state.reading(ruled.card)
        is_stale = board.card is not None and card is not board.card
        if not is_stale and (announces or (card and card.opened.aloud)):
            yield from _on_ruling(state, ruled, words)
    if state.unopened and announces:
        yield Remark(state.unopened, wording.NO_BELL.said_in(words.language))
    elif board.card and board.card.ask and (announces or reads):
        question = wording.ask_text(state, board.card, board.card.ask).said_in(words.language)
        yield from (Remark(board.card.ask, sentence) for sentence in _SENTENCE_END.split(question))
    elif board.winner is not None and (announces or setup.has_cards_read_aloud):
        result = words.line("tie" if len(state.winners) > 1 else "wins", name=setup.pawn_name(board.winner))
        yield Remark(state.rulings, run_line(state.run, words) if setup.is_solo else result)
    elif state.phase == "between" and not setup.is_solo and (announces or reads):
        rest_s = pace_of(state).rest_s if board.played else _BREATH_S
        yield Remark(state.openings, turn_line(state, words), rest_s, waits_for_quiet=True)


def turn_line(state: State, words: VoiceWords) -> str:
    answerer = state.setup.players[state.next_answerer].name
    if state.next_is_aloud or state.next_reader is None:
        return words.line("turn", answerer=answerer)
    return words.line("reads", reader=state.setup.players[state.next_reader].name, answerer=answerer)


def run_line(count: int, words: VoiceWords) -> str:
    return words.line({0: "no_run", 1: "run_of_one"}.get(count, "run"), count=count)


def move_line(state: State, seat: int, forward: bool, words: VoiceWords) -> str:
    names = ("returns_card", "takes_card") if state.setup.rules.travel else ("back", "forward")
    return words.line(names[forward], name=state.setup.pawn_name(seat))


def _on_ruling(state: State, ruled: Ruled, words: VoiceWords) -> Iterator[Remark]:
    if ruled.kind == "fault" and ruled.moment is not None:
        fault = state.moments[ruled.moment].call.fault
        yield Remark(state.rulings, words.faults.get(fault, words.faults["missed"]), _BELL_S)
    elif ruled.kind == "survived":
        yield Remark(state.rulings, words.line("faster" if pace_of(state) != pace_of(state, -1) else "survived"))
    elif ruled.kind == "mistake":
        yield Remark(state.rulings, words.line("mistake"), _BELL_S)
    elif ruled.kind in ("resumed", "overturned"):
        yield Remark(state.rulings, words.line("resumed"))
    for move in ruled.moves if state.setup.rules.announce else ():
        yield Remark(state.rulings, move_line(state, move.seat, move.target > move.origin, words))
