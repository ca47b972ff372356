"""Parakeet's percepts for a generated game. Hearing is slow, so they are kept, with each word's raw voice measures."""

import pickle
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from bench.games.script import Script, script_of
from bench.games.sound import Turn, record
from referee.core.events import Percept, Speech, Word
from referee.core.thresholds import Thresholds
from referee.games.registry import GAMES
from referee.hearing.engines.parakeet.engine import ParakeetEngine
from referee.hearing.listener import LocalListener
from referee.hearing.voices.voiceprint import voiceprint
from referee.session.pipeline import as_chunks, to_percepts
from tests.support.models import best_model


@dataclass(frozen=True, eq=False)
class Heard:
    script: Script
    turns: list[Turn]
    percepts: list[Percept]

    def with_voiceprints(self, project=voiceprint) -> "Heard":
        def projected(speech: Speech) -> Speech:
            words = (replace(word, voiceprint=project(np.float32(word.voiceprint))) for word in speech.words)
            return replace(speech, words=tuple(words))

        return replace(self, percepts=[projected(each) if isinstance(each, Speech) else each for each in self.percepts])

    def words(self) -> list[tuple[Turn, Word]]:
        """Those that lie within one player's line, and no other."""
        found = []
        for word in (word for each in self.percepts if isinstance(each, Speech) for word in each.words):
            under = [
                turn for turn in self.turns if turn.line.text and turn.start <= (word.start + word.end) // 2 <= turn.end
            ]
            found += [(turn, word) for turn in under if len(under) == 1]
        return found


def hear(group: str, number: int, folder: Path) -> Heard:
    script = script_of(group, number)

    def play_and_hear():
        audio, turns = record(script)
        return turns, percepts_of(audio, np.float16)

    return Heard(script, *kept(folder / f"{script.name}.pickle", play_and_hear))


def kept(path: Path, make):
    """What `make` returns, worked out only if the file does not hold it yet."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pickle.dumps(make()))
    return pickle.loads(path.read_bytes())


def percepts_of(audio: np.ndarray, project=voiceprint) -> list[Percept]:
    listener = LocalListener(_engine(project), Thresholds(), GAMES["yesno"].expectation)
    return list(to_percepts(as_chunks([audio]), listener))


@cache
def _engine(project) -> ParakeetEngine:
    spec = best_model()
    return ParakeetEngine(spec.folder, spec.model, project=project)
