"""Judging one disputed answer again, as it was judged in the game: same card, same voices, same bans."""

from collections.abc import Sequence
from dataclasses import replace

from referee.core.clock import to_samples
from referee.core.events import Call, Percept
from referee.core.game import Action, Rehearing
from referee.games.yesno.follow.follower import Start
from referee.games.yesno.judge.findings import Asking
from referee.games.yesno.judge.judge import Judge
from referee.games.yesno.judge.scene import Scene
from referee.games.yesno.rules.events import Noted
from referee.languages.lexicon import Lexicon

_WORDLESS_FAULTS = ("timeout", "nod")
_REPEATS_WITHIN = to_samples(60)


def rehearing_of(
    noted: Noted, asked: Sequence[Asking], scene: Scene, opening: Start, lexicon: Lexicon
) -> Rehearing | None:
    """From the answer's own question or, since a repeat depends on the earlier answers, from the card's `opening`."""
    if noted.call.fault in _WORDLESS_FAULTS:
        return None
    start = replace(opening, at=noted.context_start, question=noted.question)
    if noted.call.fault == "repeat":
        since = max(opening.at, noted.call.start - _REPEATS_WITHIN)
        first = next((each for each in asked if since <= each.start <= start.at), Asking(start.question, "", since))
        start = replace(start, at=first.start, question=first.question)
    return Rehearing(start.at, lambda thresholds: _CallsOnly(scene.judge(thresholds, lexicon, start)))


class _CallsOnly:
    def __init__(self, judge: Judge) -> None:
        self._judge = judge

    def hear(self, state: object, percept: Percept) -> list[Call]:
        return [finding for finding in self._judge.hear(percept) if isinstance(finding, Call)]

    def act(self, state: object, action: Action) -> list[Call]:
        return []
