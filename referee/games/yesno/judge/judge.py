"""From percepts to findings: a follower finds the answers, they are scored, and the thresholds decide."""

from collections.abc import Iterable
from functools import partial

from referee.core.events import Call, Mark, Percept, Speech
from referee.core.thresholds import Thresholds
from referee.games.yesno.follow.answer import Answer
from referee.games.yesno.follow.follower import Follower
from referee.games.yesno.judge.candidates import AnswerScorer, Candidate
from referee.games.yesno.judge.decision import decide, is_worth_a_replay
from referee.games.yesno.judge.findings import Finding


class Judge:
    """For one card. It makes one call an utterance, and goes on after a call."""

    def __init__(self, follower: Follower, scorer: AnswerScorer, thresholds: Thresholds) -> None:
        self.follower = follower
        self._scorer, self._thresholds = scorer, thresholds
        self._last_fault: Candidate | None = None
        self._last_doubt: Candidate | None = None

    def hear(self, percept: Percept) -> list[Finding]:
        decided = percept.decided if isinstance(percept, Speech | Mark) else percept.end
        return self.follower.hear(percept, partial(self._call, decided))

    def possible_rings(self, percepts: Iterable[Percept]) -> list[Candidate]:
        """In place of `hear`: each candidate that it would ring for, were the thresholds low enough."""
        found: list[Candidate] = []
        for percept in percepts:
            self.follower.hear(percept, lambda answer: found.extend(self._scorer.candidates(answer)))
        return [each for each in dict.fromkeys(found) if not each.ambiguous and not each.after_the_card]

    def _call(self, decided: int, answer: Answer) -> Call | None:
        doubts = []
        for candidate in self._scorer.candidates(answer):
            if _is_covered(candidate, self._last_fault):
                continue
            match decide(candidate, self._thresholds):
                case "fault":
                    self._last_fault = candidate
                    return _as_call(candidate, decided, doubtful=candidate.after_the_card)
                case "doubt":
                    doubts.append(candidate)
                case None if answer.accused and is_worth_a_replay(candidate, self._thresholds):
                    doubts.append(candidate)
        # A doubt waits for the end of the answer, which may still bring a plain fault.
        if not answer.over or not doubts or _is_covered(doubts[0], self._last_doubt):
            return None
        self._last_doubt = max(doubts, key=lambda doubt: doubt.score)
        return _as_call(self._last_doubt, decided, doubtful=True)


def _is_covered(candidate: Candidate, called: Candidate | None) -> bool:
    return called is not None and candidate.shares_a_ring_with(called)


def _as_call(candidate: Candidate, decided: int, *, doubtful: bool) -> Call:
    return Call(candidate.fault, candidate.start, candidate.end, decided, candidate.score, candidate.heard, doubtful)
