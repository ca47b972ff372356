"""A model proves itself on the bundled French clips before it judges, in a process that it is free to crash."""

import hashlib
import json
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Generator
from contextlib import closing, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from referee.core.errors import InputError, RefereeError
from referee.core.paths import bundled
from referee.core.text import Text
from referee.hearing.engines.spec import EngineSpec
from referee.models import cache
from referee.models.folders import broken_model
from referee.models.progress import Progress, Report
from referee.tuning.choice.trial_result import TrialResult

CLIPS = bundled("fixtures/audio/proof")
VERSION = 2  # raise it when a change to hearing or judging could change a verdict
STALLED_AFTER_S = 180.0  # for loading or for one clip

# The judge lies in a layer above this one, so it is started by name.
TRIAL_PROCESS = [sys.executable, "-m", "referee.tuning.choice.trial_process"]

_PACKAGE_PARENT = Path(__file__).resolve().parents[3]
_STOPPED_FROM_OUTSIDE = {-1, -2, -9, -15, 0xC000013A}  # hang-up, Ctrl-C, kill, terminate, and Windows' Ctrl-C
_PYTHON_FAILED = 1


def kept_result(spec: EngineSpec) -> TrialResult | None:
    return _recall(_key(spec))


def result_of(spec: EngineSpec, report: Report) -> TrialResult:
    """The kept verdict, or a new one. Raises RefereeError when the proof fails for a reason that may pass."""
    key = _key(spec)
    if result := _recall(key):
        return result
    with cache.turn(key, report):
        return _recall(key) or run_trial(spec, report)


def run_trial(spec: EngineSpec, report: Report) -> TrialResult:
    """Run the proof now, and keep its verdict in place of any other."""
    step = Text(f"Essai de {spec.model} sur des extraits en français", f"Trying {spec.model} on French clips")
    key, result = _key(spec), None
    report(Progress(step))
    with closing(_run_process(spec)) as messages:
        for message in messages:
            if "error" in message:
                raise (InputError if message["is_input"] else RefereeError)(*message["error"])
            if "verdict" in message:
                result = _as_result(message["verdict"])
                break
            report(Progress(step, message["done"], message["total"]))
    assert result is not None
    cache.remember("verdicts", key, asdict(result))
    return result


def _run_process(spec: EngineSpec) -> Generator[dict[str, Any], None, None]:
    """The examiner's messages. If it dies or hangs, the last is a verdict that says so."""
    try:
        child = subprocess.Popen(
            [*TRIAL_PROCESS, spec.engine, spec.model, *map(str, spec.folders)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=_PACKAGE_PARENT,  # -m imports from the working folder first
        )
    except OSError as error:
        raise _interrupted(spec, str(error)) from error
    lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_pass_on, args=(child, lines), name="proof", daemon=True).start()
    last_words = ""
    try:
        while line := lines.get(timeout=STALLED_AFTER_S):
            if line.startswith(b'{"'):
                yield json.loads(line)
            else:
                last_words = line.decode(errors="replace").strip()[:200] or last_words
        code = child.wait()
    except queue.Empty:
        yield {"verdict": {"crash": f"timeout, {STALLED_AFTER_S:g} s"}}
    else:
        ending = ": ".join(filter(None, (_name_of(code), last_words)))
        if code == _PYTHON_FAILED or code in _STOPPED_FROM_OUTSIDE:  # not the model's doing
            raise _interrupted(spec, ending)
        yield {"verdict": {"crash": ending}}
    finally:
        child.kill()
        child.wait()


def _pass_on(child: subprocess.Popen[bytes], lines: queue.SimpleQueue[bytes]) -> None:
    assert child.stdout is not None
    with child.stdout:
        for line in child.stdout:
            lines.put(line)
    lines.put(b"")


def _name_of(code: int) -> str:
    with suppress(ValueError):
        return signal.Signals(-code).name
    return f"code {code}"


def _interrupted(spec: EngineSpec, cause: str) -> RefereeError:
    return RefereeError(
        f"L'essai de {spec.model} n'a pas abouti ({cause}). Relancez, ou voyez « referee doctor ».",
        f"The trial of {spec.model} did not finish ({cause}). Start again, or see `referee doctor`.",
    )


def _recall(key: str) -> TrialResult | None:
    with suppress(TypeError, ValueError):
        note = cache.recall("verdicts", key)
        return _as_result(note) if note else None
    return None


def _as_result(fields: dict[str, Any]) -> TrialResult:
    blank = asdict(TrialResult())
    return TrialResult(**{name: type(blank[name])(value) for name, value in fields.items() if name in blank})


def _key(spec: EngineSpec) -> str:
    """Changes with the model's content and with the proof, but not with the model's name or place."""
    return cache.short_digest(" ".join([str(VERSION), *map(_content, (CLIPS, *spec.folders))]))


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
