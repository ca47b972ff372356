"""A second opinion: another recogniser hears a disputed call again, and the game's own judge rules on that."""

from collections.abc import Sequence

import numpy as np

from referee.core.clock import to_samples
from referee.core.events import Call, Percept, Speech, Word
from referee.core.thresholds import Thresholds
from referee.hearing.engines.engine import Engine
from referee.hearing.listener import LocalListener
from referee.review.dispute import Dispute
from referee.review.opinions import Opinion
from referee.session.pipeline import as_chunks, to_events, to_percepts

_NEAR = to_samples(0.2)  # two recognisers do not time a word alike
_UNNAMED = "missed"  # the fault of a call added by hand, when nobody said which


def second_opinion(dispute: Dispute, engine: Engine, thresholds: Thresholds) -> Opinion:
    """It changes no ruling, and takes seconds: keep it off a game's loop."""
    audio = np.concatenate([dispute.earlier, dispute.samples])
    listener = LocalListener(engine, thresholds, dispute.game.expectation)
    percepts = list(to_percepts(as_chunks([audio], dispute.end - len(audio)), listener))
    words = [word for each in percepts if isinstance(each, Speech) for word in each.words if word.end > dispute.start]
    first = dispute.moment.call
    heard = " ".join(word.text for word in words if _is_near(word, first))
    calls = _calls_again(dispute, percepts, thresholds)
    second = min(calls or (), key=lambda call: (call.fault != first.fault, call.doubtful), default=None)
    agrees = None if calls is None else _agrees(first, second)
    return Opinion(dispute.moment.id, engine.name, engine.model, heard, tuple(words), second, agrees)


def _calls_again(dispute: Dispute, percepts: Sequence[Percept], thresholds: Thresholds) -> list[Call] | None:
    """Those in the place of the disputed one. None if that is not about words: a silence, a knock."""
    if dispute.rehearing is None:
        return None
    outcomes = to_events(percepts, dispute.game, dispute.rehearing.umpire(thresholds), dispute.state)
    events = (event for outcome in outcomes for event in outcome.events)
    return [event for event in events if isinstance(event, Call) and _is_near(event, dispute.moment.call)]


def _agrees(first: Call, second: Call | None) -> bool | None:
    """A doubt does not bear out a ring."""
    if second is None:
        return None if first.fault == _UNNAMED else False  # it may have been a nod
    return first.fault in (second.fault, _UNNAMED) and (first.doubtful or not second.doubtful)


def _is_near(found: Word | Call, call: Call) -> bool:
    return found.end > call.start - _NEAR and found.start < call.end + _NEAR
