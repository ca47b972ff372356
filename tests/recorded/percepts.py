"""What a real recogniser heard in each audio fixture, kept in `fixtures/percepts` so that no test waits for it."""

import hashlib
import json
import lzma
from functools import cache
from pathlib import Path
from typing import get_args

from referee.audio.files.reading import read_blocks
from referee.core.events import Percept
from referee.core.thresholds import Thresholds
from referee.games.registry import GAMES
from referee.hearing.listener import LocalListener
from referee.journal.codec import Decoder, encode
from referee.languages.fr import FRENCH
from referee.session.pipeline import as_chunks, to_percepts
from tests.support.models import best_engine

AUDIO = Path(__file__).parents[2] / "fixtures" / "audio"
PERCEPTS = AUDIO.with_name("percepts")
_FILES = [*AUDIO.glob("*/*.wav"), *AUDIO.glob("*/*.opus"), *FRENCH.trial.glob("*.wav")]
FIXTURES = sorted(f"{path.parent.name}/{path.name}" for path in _FILES)

_DECODER = Decoder(get_args(Percept))
_DIGITS = 4  # significant ones, to keep the files small


def path_of(name):
    return (FRENCH.folder if name.startswith("trial/") else AUDIO) / name


def hear(name, engine):
    """The percepts of a fixture, such as "answers/oui.woman1.wav", by the path that every recording takes."""
    game = GAMES["knock" if name.startswith("knock/") else "yesno"]
    listener = LocalListener(engine, Thresholds(), game.expectation)
    return list(to_percepts(as_chunks(read_blocks(path_of(name))), listener))


def recorded(name):
    return [_DECODER.decode(percept) for percept in entry(name)["percepts"]]


def entry(name):
    """A fixture's `percepts`, the `model` that heard it and the `digest` of its audio."""
    return _folder(name.partition("/")[0])[name]


def new_entry(name):
    engine = best_engine()
    exact = json.dumps(encode(hear(name, engine)))
    percepts = json.loads(exact, parse_float=lambda number: float(f"{float(number):.{_DIGITS}g}"))
    return {"model": engine.model, "digest": digest(name), "percepts": percepts}


def digest(name):
    return hashlib.sha256(path_of(name).read_bytes()).hexdigest()


def save(folder, entries):
    (PERCEPTS / f"{folder}.json.xz").write_bytes(lzma.compress(json.dumps(entries, sort_keys=True).encode()))


@cache
def _folder(folder):
    return json.loads(lzma.decompress((PERCEPTS / f"{folder}.json.xz").read_bytes()))
