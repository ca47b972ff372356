"""K9 and K15: whether a player who is left with one card has knocked in time."""

from collections import deque
from dataclasses import replace

from referee.core.clock import to_samples
from referee.core.events import Call
from referee.core.text import Text
from referee.games.knock.play.rulings import Rulings
from referee.games.knock.rules.events import Announcement, KnockedAhead, Reviewed
from referee.games.knock.rules.moves import Drew, Knocked, KnockOutcome, Move, Played, Refilled
from referee.games.knock.rules.state import Round, State

EARLY = to_samples(2.5)  # "just before" the last card but one is announced
_LONGEST_WAIT_REPLAYED = to_samples(30)

MADE = Text("a toqué à temps", "knocked in time")
FORGOTTEN = Text("n'a pas toqué", "did not knock")


class KnockWatch:
    """Remembers the latest knocks heard, since one may come before the words that make it due."""

    def __init__(self) -> None:
        self.hearing_since: int | None = None  # with no gap
        self._recent: deque[Announcement] = deque(maxlen=32)

    def take(self, rulings: Rulings, knock: Announcement) -> None:
        """A knock or its key, in its turn among the announcements. One that nobody needs changes nothing."""
        if knock.kind == "knock":
            self._recent.append(knock)
            self._excuse(rulings, knock)
            self.credit(rulings)
            return
        state = rulings.state
        due = state.position.last_but_one
        if due and knock.seat in (None, due.seat):
            rulings.enter(Knocked(knock.start, due.seat, "made"))
        elif seats := tuple(sorted(each for each in may_knock(state.round) if knock.seat in (None, each))):
            rulings.add(KnockedAhead(knock.start, seats))

    def hand_over(self, rulings: Rulings, waiting: Announcement) -> list[Announcement]:
        """The knocks that may go with an announcement which has to wait. They wait with it."""
        knocks = [each for each in self._unused(rulings) if each.start >= waiting.start - EARLY]
        self.forget()
        return knocks

    def forget(self) -> None:
        self._recent.clear()

    def credit(self, rulings: Rulings) -> None:
        """Enter the knock that is awaited, if there has been one."""
        due = rulings.state.position.last_but_one
        if due is None:
            return
        if ahead := knocked_ahead(rulings.state.round, due.seat):
            rulings.enter(Knocked(ahead.at, due.seat, "made"))
        elif knock := next((each for each in self._unused(rulings) if each.start >= due.at - EARLY), None):
            rulings.enter(_made(rulings, due, knock))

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

    def _unused(self, rulings: Rulings) -> list[Announcement]:
        return [each for each in self._recent if not _is_used(rulings.state.round, each.start)]

    def _excuse(self, rulings: Rulings, knock: Announcement) -> None:
        """Hearing runs behind the keys: a knock may be reported after a tap has closed its window."""
        for entry, play, knocked in knocks_ruled(rulings.state.round.moves):
            if knocked.verdict != "made" and play.at - EARLY <= knock.start <= knocked.at:
                if knocked.moment is not None:
                    rulings.add(Reviewed(knocked.moment, "overturned"))
                revise(rulings, entry, _made(rulings, play, knock))
                self._recent.remove(knock)
                return


def may_knock(current: Round) -> set[int]:
    """Whoever has just played their last card but one, or may be about to, and has not knocked yet."""
    position = current.position
    turns = (position.turn, position.passed().turn)
    about_to_play = {each for each in turns if position.sizes[each] == 2 and not knocked_ahead(current, each)}
    return about_to_play | ({position.last_but_one.seat} if position.last_but_one else set())


def knocked_ahead(current: Round, seat: int) -> KnockedAhead | None:
    """The key that stands for this player's coming card, or for the one that now awaits a knock."""
    pressed = next((each for each in reversed(current.knocked_ahead) if seat in each.seats), None)
    if pressed is None or _is_used(current, pressed.at):
        return None
    own = (move for move in current.moves if isinstance(move, Played | Drew) and move.seat == seat)
    return None if any(move.at > pressed.at and move != current.position.last_but_one for move in own) else pressed


def _is_used(current: Round, at: int) -> bool:
    """One knock serves one player."""
    return any(isinstance(move, Knocked) and move.at == at for move in current.moves)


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


def _made(rulings: Rulings, play: Played, knock: Announcement) -> Knocked:
    call = Call("knock", knock.start, knock.end, rulings.now, knock.confidence, "")
    return Knocked(knock.start, play.seat, "made", rulings.note(play.seat, call, "called", MADE, play.at))
