"""Fits the voiceprints' projection and the weights that decide who spoke, and writes both into the package."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from bench.games.heard import Heard
from bench.games.score import marks, play
from bench.games.script import answerer_of
from referee.core.events import Spoken
from referee.games.yesno.follow import weights
from referee.hearing.voices import voiceprint

_DIMENSIONS, _DISCRIMINANTS = 128, 24
_OTHER_DIRECTIONS = 0.4  # real voices also differ in ways that these few synthetic ones do not
_SHRINKAGE = 0.15  # a few thousand words cannot tell two thousand variances apart
_HELD_OUT = 7  # one game in so many
_STEP = 1.5
_WRONG_CARD, _WRONG_RING = 3, 6  # a word given to the wrong person costs 1
_LEAST_GAIN = 4  # less is luck


def fit_projection(games: Sequence[Heard]) -> None:
    """Stresses the directions in which the players of one game differ, and one player's words do not."""
    held_out = games[::_HELD_OUT]
    mean, within, between, spread = _scatters([game for game in games if game not in held_out])
    variances, axes = np.linalg.eigh(np.corrcoef(within.T))
    whitening = axes / np.sqrt(variances + _SHRINKAGE) / within.std(axis=0)[:, None]
    discriminants = np.linalg.svd(between @ whitening, full_matrices=False)[2][:_DISCRIMINANTS].T
    stressed = whitening @ np.hstack([discriminants, _OTHER_DIRECTIONS * np.eye(len(axes))])
    projection = stressed @ np.linalg.svd(spread @ stressed, full_matrices=False)[2][:_DIMENSIONS].T
    projection /= (_scatters(held_out)[1] @ projection).std()  # the words that it was fitted on scatter less
    np.save(voiceprint.FILE, np.vstack([mean, projection.T]).astype(np.float16))


def _scatters(games: Sequence[Heard]) -> tuple[np.ndarray, ...]:
    """The mean measures; then words less their speaker, speakers less their table, and words less their table."""
    means, within, between, spread = [], [], [], []
    for game in games:
        seats = np.array([turn.line.seat for turn, _ in game.words()])
        measures = np.array([word.voiceprint for _, word in game.words()], float)
        centres = np.array([measures[seats == seat].mean(axis=0) for seat in range(len(game.script.players))])
        means.append(centres.mean(axis=0))
        within.append(measures - centres[seats])
        between.append(centres - means[-1])
        spread.append(measures - means[-1])
    return np.mean(means, axis=0), *map(np.vstack, (within, between, spread))


def fit_weights(games: Sequence[Heard], pattern: str) -> Iterator[str]:
    """Moves each weight whose `table.name` matches, for as long as the cost plainly falls. Yields what changed."""
    lowest = cost(games)
    for table, values in weights.WEIGHTS.items():
        for name in [name for name in vars(values) if re.search(pattern, f"{table}.{name}")]:
            first = getattr(values, name)
            for step in (_STEP, 1 / _STEP):
                while True:
                    kept = getattr(values, name)
                    setattr(values, name, float(f"{kept * step:.2g}"))
                    if (tried := cost(games)) > lowest - _LEAST_GAIN:
                        setattr(values, name, kept)
                        break
                    lowest = tried
                if kept != first:
                    _write(table, name, kept)
                    yield f"{table}.{name}: {first} to {kept}, cost {lowest}"
                    break


def cost(games: Sequence[Heard]) -> int:
    return sum(_cost(game, play(game, known)) for game in games for known in (True, False))


def _cost(game: Heard, events: Sequence[object]) -> int:
    spoken = (each for each in events if isinstance(each, Spoken))
    voices = {word.start: each.voice for each in spoken for word in each.words}
    slips = sum(
        (voices[word.start] == "answerer") != (turn.line.seat == answerer_of(turn.card))
        for turn, word in game.words()
        if word.start in voices and turn.line.kind not in ("teasing", "regret", "between", "protest")
    )
    errors = [mark.error for mark in marks(game.turns, events) if mark.error]
    return slips + sum(_WRONG_RING if error.startswith("wrong ring") else _WRONG_CARD for error in errors)


def _write(table: str, name: str, value: float) -> None:
    """The comments stay."""
    text = weights.FILE.read_text(encoding="utf-8")
    text = re.sub(rf"(?ms)(^\[{table}\].*?^{name} = )\S+", rf"\g<1>{value}", text, count=1)
    weights.FILE.write_text(text, encoding="utf-8", newline="\n")
