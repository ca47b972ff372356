"""The clips of a game on which a person's review teaches the tuning most."""

from referee.core.thresholds import Thresholds
from referee.games.yesno.judge.candidates import Candidate
from referee.tuning.labelled.takes import NO_FAULT, UNSURE
from referee.tuning.settings import log_odds
from referee.tuning.sweep.scores import Scores
from referee.tuning.sweep.spots import FAULT, Spot

REVIEW_LENGTH = 10


def most_doubtful(scores: Scores) -> list[Spot]:
    """In the order of play. What was overturned or left in doubt is taken first, then what was nearest a threshold."""
    spots = [spot for spot in scores.spots if spot.family in (FAULT, UNSURE) and spot.candidates]
    chosen = sorted(spots, key=lambda spot: (not _is_disputed(spot), _margin(spot, scores.heard_with)))[:REVIEW_LENGTH]
    return [spot for spot in spots if spot in chosen]


def _is_disputed(spot: Spot) -> bool:
    return any(label.kind in (NO_FAULT, UNSURE) and label.touches(spot.start, spot.end) for label in spot.take.labels)


def _margin(spot: Spot, thresholds: Thresholds) -> float:
    def over(candidate: Candidate) -> float:
        by_score = log_odds(candidate.score) - log_odds(thresholds.of(candidate.fault))
        return min(by_score, log_odds(candidate.voice) - log_odds(thresholds.voice_confidence))

    return abs(max(map(over, spot.candidates)))
