"""Judging a file and keeping it as a game to review."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from referee.audio.files.reading import read_blocks
from referee.core.clock import Samples, to_seconds
from referee.core.errors import InputError
from referee.core.events import Sound
from referee.core.thresholds import Thresholds
from referee.games.yesno.judge.findings import Finding
from referee.games.yesno.judge.one_card import Scene, judge_blocks
from referee.games.yesno.lone_card import LoneCard
from referee.hearing.engines.engine import Engine
from referee.hearing.engines.spec import EngineSpec
from referee.journal.stored import delete_game
from referee.review.verdict import Verdict, fill_verdict
from referee.session.game_recorder import GameRecorder, start_recording


def judge_and_save(
    path: Path | str, spec: EngineSpec, engine: Engine, thresholds: Thresholds, scene: Scene
) -> tuple[Verdict, GameRecorder]:
    """The recorder comes back closed: it has the game's id, or the trouble that kept it from being saved."""
    game, name = LoneCard(), Path(path).name
    first = game.start({"title": name, "scene": scene}, seed=0)
    chapters = game.chapters(game.apply(game.initial(), first))
    verdict = Verdict(str(path), 0.0, engine.name, engine.model)
    recorder = start_recording(game, first, spec, thresholds, source=name)

    def kept_blocks() -> Iterator[Samples]:
        length = 0
        for block in read_blocks(path):
            recorder.audio(length, block)
            length += len(block)
            yield block
        verdict.seconds = to_seconds(length)

    def kept_findings() -> Iterator[Finding | Sound]:
        for finding in judge_blocks(kept_blocks(), engine, thresholds, scene):
            recorder.events([finding], chapters)
            yield finding

    try:
        with closing(recorder):
            fill_verdict(verdict, kept_findings())
    except InputError:  # the file is broken further in
        if recorder.game_id:
            delete_game(recorder.game_id)
        raise
    return verdict, recorder
