"""A model is tried on its language's clips before it judges, in a process that it is free to crash."""

import hashlib
import os
import queue
import sys
import time
from contextlib import closing, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from referee.core.errors import RefereeError
from referee.core.text import Text
from referee.hearing.engines.folders import broken_model
from referee.hearing.engines.spec import EngineSpec
from referee.languages.packs import pack_named
from referee.models import cache
from referee.models.progress import Progress, Report
from referee.tuning.choice import trial_process
from referee.tuning.choice.child import Child
from referee.tuning.choice.trial_result import TrialResult

VERSION = 2  # raise it when a change to hearing or judging could change a result
_RESULTS = "verdicts"  # the folder of the cache that holds them
STALLED_AFTER_S = 180.0  # for loading or for one clip
SECOND_CHANCE_AFTER_S = 600.0  # for a model found slow: the computer may have been busy, hot or saving its battery

TRIAL_PROCESS = [sys.executable, "-m", trial_process.__name__]

_STOPPED_FROM_OUTSIDE = {-1, -2, -9, -15, 0xC000013A}  # hang-up, Ctrl-C, kill, terminate, and Windows' Ctrl-C
_PYTHON_FAILED = 1


def kept_result(spec: EngineSpec) -> TrialResult | None:
    return _recall(_key(spec))


def result_of(spec: EngineSpec, report: Report, beside_game: bool = False) -> TrialResult:
    """The kept result, or a new one. Raises RefereeError when the trial fails for a reason that may pass."""
    key = _key(spec)
    if result := _recall(key):
        return result
    with cache.turn(key, report):
        return _recall(key) or run_trial(spec, report, beside_game)


def run_trial(spec: EngineSpec, report: Report, beside_game: bool = False) -> TrialResult:
    """Run the trial now, and keep its result in place of any other.

    Beside a game it may be starved or given a slow core, so only a good result is kept.
    """
    if pack_named(spec.speech).trial is None:
        return TrialResult(on_trust=True)
    key = _key(spec)
    # onnxruntime's threads spin while they wait for each other, so a busy computer would seem a slow one.
    threads = {"OMP_NUM_THREADS": "1"} if spec.engine == "parakeet" else {}
    try:
        child = Child(
            [*TRIAL_PROCESS, spec.speech, spec.engine, spec.model, *map(str, spec.folders)], env=os.environ | threads
        )
    except OSError as error:
        raise _interrupted(spec, str(error)) from error
    with closing(child):
        result = _follow(child, spec, report)
    if not beside_game or (result.passed and result.keeps_up):
        is_first_slow = not result.keeps_up and not cache.recall(_RESULTS, key)
        expiry = {"until": time.time() + SECOND_CHANCE_AFTER_S} if is_first_slow else {}
        cache.remember(_RESULTS, key, asdict(result) | expiry)
    return result


def _follow(child: Child, spec: EngineSpec, report: Report) -> TrialResult:
    name = pack_named(spec.speech).about.name
    step = Text(
        f"Essai de {spec.model} sur des extraits en {name.fr.lower()}", f"Trying {spec.model} on {name.en} clips"
    )
    report(Progress(step))
    try:
        for message in child.messages(STALLED_AFTER_S):
            if "result" in message:
                return _as_result(message["result"])
            report(Progress(step, message["done"], message["total"]))
    except queue.Empty:
        return TrialResult(crash=f"timeout, {STALLED_AFTER_S:g} s")
    code, ending = child.ending()
    if code == _PYTHON_FAILED or code in _STOPPED_FROM_OUTSIDE:  # not the model's doing
        raise _interrupted(spec, ending)
    return TrialResult(crash=ending)


def _interrupted(spec: EngineSpec, cause: str) -> RefereeError:
    return RefereeError(
        f"L'essai de {spec.model} n'a pas abouti ({cause}). Relancez, ou voyez « referee doctor ».",
        f"The trial of {spec.model} did not finish ({cause}). Start again, or see `referee doctor`.",
        on_page=Text(
            f"L'essai de {spec.model} n'a pas abouti. Réessayez.",
            f"The trial of {spec.model} did not finish. Try again.",
        ),
    )


def _recall(key: str) -> TrialResult | None:
    with suppress(TypeError, ValueError):
        note = cache.recall(_RESULTS, key)
        has_expired = "until" in note and note["until"] < time.time()
        return _as_result(note) if note and not has_expired else None
    return None


def _as_result(fields: dict[str, Any]) -> TrialResult:
    blank = asdict(TrialResult())
    return TrialResult(**{name: type(blank[name])(value) for name, value in fields.items() if name in blank})


def _key(spec: EngineSpec) -> str:
    """Changes with the model's content and with the trial, but not with the model's name or place."""
    folders = filter(None, (pack_named(spec.speech).trial, *spec.folders))
    return cache.short_digest(" ".join([str(VERSION), *map(_content, folders)]))


def _content(folder: Path) -> str:
    """A digest of every byte, worked out again only when a file has changed."""
    try:
        stamp = cache.stamp(folder)
        if kept := cache.recall("digests", stamp).get("digest"):
            return str(kept)
        whole = hashlib.sha256()
        for path in cache.files_of(folder):
            with path.open("rb") as file:
                whole.update(hashlib.file_digest(file, "sha256").digest())
    except OSError as error:
        raise broken_model(folder, f"{error.filename} est illisible", f"{error.filename} is unreadable") from error
    cache.remember("digests", stamp, {"digest": whole.hexdigest()})
    return whole.hexdigest()
