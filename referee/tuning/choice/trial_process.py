"""Scores a model on the trial's clips. `trial` runs it as a child process."""

import csv
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path

from referee.audio.files.reading import read_blocks
from referee.core.errors import RefereeError
from referee.core.events import Call
from referee.core.text import USUAL_SPEECH
from referee.core.thresholds import Thresholds
from referee.games.yesno.judge.scene import Scene
from referee.hearing.engines.engine import Engine
from referee.hearing.engines.spec import EngineSpec
from referee.languages.packs import pack_named
from referee.review.judging import judge_blocks
from referee.tuning.choice.child import send, send_error
from referee.tuning.choice.trial_result import TrialResult


@dataclass(slots=True)
class _Clip:
    is_spoken: bool
    faults: Counter[str] = field(default_factory=Counter)


def score_model(
    engine: Engine, folder: Path, advance: Callable[[int, int], None], speech: str = USUAL_SPEECH
) -> TrialResult:
    """Judge each clip of a labelled folder by the path of a live game."""
    clips = _read_labels(folder)
    caught = wrong = 0
    times = []
    for done, (name, clip) in enumerate(clips.items()):
        advance(done, len(clips))
        began = time.process_time()
        findings = judge_blocks(read_blocks(folder / name), engine, Thresholds(), Scene(), speech)
        rung = Counter(call.fault for call in findings if isinstance(call, Call) and not call.doubtful)
        if clip.is_spoken:
            times.append(time.process_time() - began)
        caught += (rung & clip.faults).total()
        wrong += (rung - clip.faults).total()
    faults = sum(clip.faults.total() for clip in clips.values())
    return TrialResult(
        len(clips), faults, caught, wrong, round(statistics.median(times), 3), _unknown_words(engine, speech)
    )


def _read_labels(folder: Path) -> dict[str, _Clip]:
    clips: dict[str, _Clip] = {}
    with (folder / "labels.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            clip = clips.setdefault(row["file"], _Clip(is_spoken=bool(row["voice"])))
            if row["expect"]:
                clip.faults[row["expect"]] += 1
    return clips


def _unknown_words(engine: Engine, speech: str) -> tuple[str, ...]:
    knows = getattr(engine, "knows", None)  # only an engine with a closed vocabulary has it
    if knows is None:
        return ()
    words = (
        word for banned in pack_named(speech).lexicon.banned for word in sorted(banned.words) + sorted(banned.slang)
    )
    return tuple(word for word in words if not knows(word))


def main(speech: str, engine: str, model: str, folder: str, checker: str | None = None) -> None:
    clips = pack_named(speech).trial
    assert clips is not None
    try:
        loaded = EngineSpec(engine, model, Path(folder), Path(checker) if checker else None).load()
        send(result=asdict(score_model(loaded, clips, lambda done, total: send(done=done, total=total), speech)))
    except RefereeError as error:
        send_error(error)


if __name__ == "__main__":
    main(*sys.argv[1:])
