"""Hears a take once, and keeps what was heard so that every later sweep is quick."""

import gzip
import hashlib
import json
import zlib
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import TypeVar

from referee.audio.source import Block
from referee.core import paths
from referee.core.disk import replace_private
from referee.core.events import Mark, Percept, Sound, Speech
from referee.core.thresholds import Thresholds
from referee.games.yesno.judge.candidates import Candidate
from referee.hearing.engines.engine import Engine
from referee.hearing.engines.spec import EngineSpec
from referee.hearing.listener import LocalListener
from referee.hearing.sounds.detector import SoundDetector
from referee.journal.codec import Decoder, encode
from referee.languages.packs import pack_named
from referee.session.pipeline import as_chunks, to_percepts
from referee.tuning.labelled.takes import Take
from referee.tuning.settings import SWEPT
from referee.tuning.sweep.spots import candidates_of

CACHE_CAP_BYTES = 200_000_000
FAINTEST_SOUND = 0.05

_FILES = "heard-*.json.gz"
_DECODER = Decoder((Speech, Sound, Mark, Candidate))
_Item = TypeVar("_Item")


@dataclass(frozen=True, slots=True)
class Heard:
    percepts: tuple[Percept, ...]
    candidates: tuple[Candidate, ...]
    end: int


class Hearer:
    """The model is loaded only if some take has not been heard before."""

    def __init__(self, spec: EngineSpec, keep: bool = True) -> None:
        self.spec = spec
        self._keep, self._pack = keep, pack_named(spec.speech)

    def hear(self, take: Take, thresholds: Thresholds, advance: Callable[[], None] = lambda: None) -> Heard:
        """Bells and knocks come with their confidence, however low. `advance` is called for each second of audio."""
        key = self._key(take, thresholds) if self._keep else ""
        percepts = self._kept(take, key, lambda: self._recognise(take, thresholds, advance))
        # Following a reader through a card is slow too.
        judging = encode(
            (
                key,
                (self._pack.folder / "words.toml").read_text(encoding="utf-8"),
                _code_version("games/yesno", "languages", "tuning"),
                take.scene,
                take.judged,
                take.question,
                take.voices,
            )
        )
        candidates = self._kept(take, json.dumps(judging), lambda: candidates_of(take, percepts, self._pack.lexicon))
        last = percepts[-1]
        assert isinstance(last, Mark)
        return Heard(percepts, candidates, last.until)

    def _kept(self, take: Take, key: str, compute: Callable[[], Sequence[_Item]]) -> tuple[_Item, ...]:
        if not self._keep:
            return tuple(compute())
        # What was said in a game stays in its folder, and is deleted with it.
        path = (take.game or _folder()) / _FILES.replace("*", hashlib.sha256(key.encode()).hexdigest()[:32])
        with suppress(OSError, ValueError, EOFError, TypeError, zlib.error):
            return tuple(map(_DECODER.decode, json.loads(gzip.decompress(path.read_bytes()))))
        items = tuple(compute())
        with suppress(OSError):  # a full disk only costs time
            if take.game is None or take.game.is_dir():
                replace_private(path, gzip.compress(json.dumps(encode(items)).encode()))
        return items

    @cached_property
    def _engine(self) -> Engine:
        return self.spec.load()

    @cached_property
    def _model(self) -> str:
        files = sorted(path for folder in self.spec.folders for path in folder.rglob("*") if path.is_file())
        return repr((self.spec, [(path.name, path.stat().st_size, path.stat().st_mtime) for path in files]))

    def _key(self, take: Take, thresholds: Thresholds) -> str:
        of_hearing = {name: float(value) for name, value in asdict(thresholds).items() if name not in SWEPT}
        del of_hearing["doubt_confidence"]
        hearing = _code_version("hearing"), self._pack.answers_expectation
        digest = hashlib.sha256(repr((hearing, self._model, of_hearing, take.start, take.scene is None)).encode())
        for block in take.audio(take.start, take.end):
            digest.update(block.tobytes())
        return digest.hexdigest()

    def _recognise(self, take: Take, thresholds: Thresholds, advance: Callable[[], None]) -> list[Percept]:
        faint_bells = replace(thresholds, bell_confidence=FAINTEST_SOUND, knock_confidence=1.0)
        # A detector of their own, because what passes for a faint bell is not tried as a knock.
        knocks = SoundDetector(replace(Thresholds(), knock_confidence=FAINTEST_SOUND), take.start)
        sounds: list[Sound] = []
        end = take.start

        def chunks() -> Iterator[Block]:
            nonlocal end
            for chunk in as_chunks(take.audio(take.start, take.end), take.start):
                yield chunk
                sounds.extend(knocks.feed(chunk.samples))
                end = chunk.end
                advance()

        percepts: list[Percept] = []
        if take.scene:
            percepts += to_percepts(chunks(), LocalListener(self._engine, faint_bells, self._pack.answers_expectation))
        else:
            deque(chunks(), maxlen=0)  # only its knocks are wanted
        percepts = percepts or [Mark(end, end, last=True)]
        kept = [each for each in percepts if not isinstance(each, Sound) or each.kind == "bell"]
        return [*(sound for sound in (*sounds, *knocks.finish()) if sound.kind == "knock"), *kept]


def trim_cache(cap_bytes: int = CACHE_CAP_BYTES) -> None:
    """The oldest go first."""
    with suppress(OSError):
        for path in sorted(_folder().glob(_FILES), key=lambda path: -path.stat().st_mtime):
            cap_bytes -= path.stat().st_size
            if cap_bytes < 0:
                path.unlink()


def _folder() -> Path:
    """These are people's words, so they are kept with the games and not with the models."""
    return paths.home() / "heard"


@cache
def _code_version(*packages: str) -> str:
    """Any change to these makes what was kept stale."""
    digest, root = hashlib.sha256(), Path(__file__).parents[2]
    for path in sorted(path for package in packages for path in (root / package).rglob("*")):
        if path.suffix in (".py", ".toml"):
            digest.update(path.read_bytes())
    return digest.hexdigest()
