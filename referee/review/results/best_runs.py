"""A player's best runs alone (N32)."""

from typing import NamedTuple

from referee.review.results.recorded import Selection, read_results

_SHOWN = 5


class Run(NamedTuple):
    questions: int
    game: str
    started: str


def best_runs(name: str) -> list[Run]:
    """The longest first and, of two as long, the earlier."""
    games = read_results(Selection(player=name)).games
    runs = [Run(each.solo_run, game.id, game.started) for game in games for each in game.players if each.solo_run]
    return sorted(runs, key=lambda run: -run.questions)[:_SHOWN]
