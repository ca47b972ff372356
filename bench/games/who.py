"""Who gave an order, and what a calibration adds. The players of the unseen games say more lines in their room."""

from collections import Counter
from contextlib import suppress
from pathlib import Path

import numpy as np

from bench.games.heard import Heard, kept, percepts_of
from bench.games.score import outcomes_of
from bench.games.sound import record_apart
from fixtures.audio.maker.voices import say_together
from referee.core.errors import InputError
from referee.core.game import Order
from referee.games.yesno.rules.events import Noted

_ORDER = "Arbitre, annule !"
_CALIBRATION = ["Oui.", "Non.", "Si.", "Louis.", "Huit."]


def report_cancelling(games: list[Heard], folder: Path) -> None:
    """After each ring, each of the three players in turn says "arbitre, annule"."""
    asked, refused = Counter(), Counter()
    for game in games:
        said = _words_by_seat(game, [_ORDER], folder / f"cancel-{game.script.name}.pickle")
        for umpire, outcome in outcomes_of(game, known=True):
            for rung in (each for each in outcome.events if isinstance(each, Noted) and each.rung):
                for seat, words in enumerate(said):
                    who = ("the answerer" if seat == rung.answerer else "another player", game.script.alike)
                    asked[who] += bool(words)
                    refused[who] += bool(words)
                    with suppress(InputError):
                        umpire.interpret(outcome.state, Order("undo", tuple(words)))
                        refused[who] -= bool(words)
    for who, alike in sorted(asked):
        print(f"{who}, {'like' if alike else 'unlike'} voices: {refused[who, alike]} refused of {asked[who, alike]}")


def calibrated(game: Heard, folder: Path) -> tuple[tuple[float, ...], ...]:
    said = _words_by_seat(game, _CALIBRATION, folder / f"calibration-{game.script.name}.pickle")
    return tuple(tuple(np.mean([word.voiceprint for word in words], axis=0)) if words else () for words in said)


def _words_by_seat(game: Heard, texts: list[str], path: Path) -> list[list]:
    def hear():
        lines = [say_together(player.voice, ["Elle répond vite.", *texts])[1:] for player in game.script.players]
        audio, spans = record_apart(game.script, lines)
        words = [word for percept in percepts_of(audio) for word in getattr(percept, "words", ()) if word.voiceprint]
        return [[word for word in words if start <= word.start < end] for start, end in spans]

    return kept(path, hear)
