"""K9 and K15: whether a player who is left with one card has knocked in time."""

from collections import deque
from dataclasses import dataclass, replace

from referee.core.clock import to_samples
from referee.core.errors import InputError
from referee.core.events import Call, Sound
from referee.core.text import Text
from referee.games.knock.play.rulings import Rulings
from referee.games.knock.rules.events import Reviewed
from referee.games.knock.rules.moves import Drew, Knocked, KnockOutcome, Move, Played, Refilled
from referee.games.knock.rules.position import Position
from referee.games.knock.rules.state import State

EARLY = to_samples(2.5)  # "just before" the last card but one is announced
_LONGEST_WAIT_REPLAYED = to_samples(30)

MADE = Text("a toqué à temps (K9)", "knocked in time (K9)")
FORGOTTEN = Text("n'a pas toqué (K9)", "did not knock (K9)")


@dataclass(frozen=True, slots=True)
class _Knock:
    at: int
    sound: Sound | None = None  # None for the key
    seat: int | None = None


class KnockWatch:
    """Remembers the latest knocks, since one may come before the words that make it due."""

    def __init__(self) -> None:
        self.hearing_since: int | None = None  # with no gap
        self._recent: deque[_Knock] = deque(maxlen=32)

    def hear(self, rulings: Rulings, sound: Sound) -> None:
        self._recent.append(_Knock(sound.start, sound))
        self._excuse(rulings, self._recent[-1])
        self.credit(rulings)

    def press(self, rulings: Rulings, seat: int | None, at: int) -> None:
        seats = may_knock(rulings.state.position)
        if not seats or seat not in (None, *seats):
            raise InputError(
                "On toque en jouant son avant-dernière carte, avant que quelqu'un d'autre ne joue (K15).",
                "Knock as you play your last card but one, before anyone else acts (K15).",
            )
        self._recent.append(_Knock(at, seat=seat))
        self.credit(rulings)

    def credit(self, rulings: Rulings) -> None:
        """Enter the knock that is awaited, if there has been one."""
        due = rulings.state.position.last_but_one
        if due is None:
            return
        # A knock that came before this play is not this player's if it was someone else's.
        taken = {move.at for move in rulings.state.round.moves[-6:] if isinstance(move, Knocked)}
        for knock in self._recent:
            early = due.at - EARLY <= knock.at < due.at and knock.at not in taken
            if (early or knock.at >= due.at) and knock.seat in (None, due.seat):
                rulings.enter(_made(rulings, due, knock))
                return

    def close(self, rulings: Rulings, at: int) -> None:
        """Someone acts, so it is too late to knock. Silence is held against a player only if it can be trusted."""
        state = rulings.state
        due = state.position.last_but_one
        if due is None:
            return
        listened = state.knock_tested and self.hearing_since is not None and self.hearing_since <= due.at
        sure = listened or state.setup.dealt  # there, each phone has its button
        end = max(due.at + 1, min(at, due.at + _LONGEST_WAIT_REPLAYED))
        call = Call("no_knock", due.at, end, rulings.now, float(sure), "", doubtful=not sure)
        moment = rulings.note(due.seat, call, "called" if sure else "doubtful", FORGOTTEN, due.at - EARLY)
        rulings.enter(Knocked(at, due.seat, "forgotten" if sure else "unsure", moment))

    def _excuse(self, rulings: Rulings, knock: _Knock) -> None:
        """Hearing runs behind the keys: a knock may be reported after a tap has closed its window."""
        for entry, play, knocked in knocks_ruled(rulings.state.round.moves):
            if knocked.verdict != "made" and play.at - EARLY <= knock.at <= knocked.at:
                if knocked.moment is not None:
                    rulings.add(Reviewed(knocked.moment, "overturned"))
                revise(rulings, entry, _made(rulings, play, knock))


def may_knock(position: Position) -> set[int]:
    """Whoever has just played their last card but one, or may be about to."""
    about_to_play = {each for each in (position.turn, position.passed().turn) if position.sizes[each] == 2}
    return about_to_play | ({position.last_but_one.seat} if position.last_but_one else set())


def knocks_ruled(moves: tuple[Move, ...]) -> list[tuple[int, Played, Knocked]]:
    """Each knock made or forgotten, with its number and the play that called for it."""
    found, plays = [], {}
    for entry, move in enumerate(moves):
        if isinstance(move, Played):
            plays[move.seat] = move
        elif isinstance(move, Knocked) and move.seat in plays:
            found.append((entry, plays[move.seat], move))
    return found


def open_doubt(state: State) -> Knocked | None:
    """The knock that the table is being asked about. The question lapses once that player has drawn."""
    if state.phase not in ("playing", "counting"):
        return None
    drew = set()
    for move in reversed(state.round.moves):
        if isinstance(move, Drew):
            drew.add(move.seat)
        elif isinstance(move, Knocked) and move.verdict == "unsure" and move.seat not in drew:
            return move
    return None


def rule(rulings: Rulings, entry: int, outcome: KnockOutcome) -> None:
    old = rulings.state.round.moves[entry]
    assert isinstance(old, Knocked)
    if old.verdict != outcome:
        revise(rulings, entry, replace(old, verdict=outcome))


def revise(rulings: Rulings, entry: int, new: Knocked) -> None:
    """Change an outcome. What it caused or allowed is taken back if nobody has played since; other moves stand."""
    state = rulings.state
    later = list(state.round.moves[entry + 1 :])
    own = next((at for at, move in enumerate(later) if isinstance(move, Played | Drew) and move.seat == new.seat), None)
    if own is not None and state.round.ended is None:
        move = later[own]
        if isinstance(move, Drew) and move.kind == "penalty" and new.verdict == "made" and own == len(later) - 1:
            del later[own - isinstance(later[own - 1], Refilled) :]
        elif isinstance(move, Played) and state.position.out == new.seat and new.verdict == "forgotten":
            del later[own:]
    rulings.rewrite(entry, [new, *later])


def _made(rulings: Rulings, play: Played, knock: _Knock) -> Knocked:
    if knock.sound is None:
        return Knocked(knock.at, play.seat, "made")
    call = Call("knock", knock.sound.start, knock.sound.end, rulings.now, knock.sound.confidence, "")
    return Knocked(knock.at, play.seat, "made", rulings.note(play.seat, call, "called", MADE, play.at))
