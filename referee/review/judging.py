"""Judges a recording or a stream as one card of Ni oui ni non, open from its first sample."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from referee.audio.files.reading import read_blocks
from referee.audio.flaws import FlawWatch
from referee.core.clock import Samples, to_seconds
from referee.core.errors import InputError
from referee.core.events import Sound
from referee.core.game import Event
from referee.core.text import USUAL_SPEECH
from referee.core.thresholds import Thresholds
from referee.games.registry import lone_card_in
from referee.games.yesno.judge.scene import Scene
from referee.games.yesno.lone_card import Judged
from referee.hearing.engines.engine import Engine
from referee.hearing.engines.spec import EngineSpec
from referee.hearing.listener import LocalListener
from referee.journal.stored import delete_game
from referee.review.verdict import Verdict, fill_verdict
from referee.session.game_recorder import GameRecorder, start_recorder
from referee.session.pipeline import as_chunks, to_events, to_percepts


def judge_blocks(
    blocks: Iterable[Samples], engine: Engine, thresholds: Thresholds, scene: Scene, speech: str = USUAL_SPEECH
) -> Iterator[Event]:
    """Each finding, and each bell or knock, as soon as the audio that decides it has been read."""
    game = lone_card_in(speech)
    percepts = to_percepts(as_chunks(blocks), LocalListener(engine, thresholds, game.expectation))
    for outcome in to_events(percepts, game, game.umpire(thresholds), game.opened(scene)):
        if isinstance(outcome.cause, Sound):
            yield outcome.cause
        yield from outcome.events


def judge_file(
    path: Path | str,
    engine: Engine,
    thresholds: Thresholds,
    scene: Scene,
    recorder: GameRecorder | None = None,
    speech: str = USUAL_SPEECH,
) -> Verdict:
    verdict = Verdict(str(path), 0.0, engine.name, engine.model)
    game = lone_card_in(speech)
    chapters = game.chapters(game.opened(scene))

    def blocks() -> Iterator[Samples]:
        length, flaws = 0, FlawWatch()
        for block in read_blocks(path):
            if recorder:
                recorder.audio(length, block)
            length += len(block)
            flaws.feed(block)
            yield block
        verdict.seconds, verdict.warnings = to_seconds(length), [flaw.kind for flaw in flaws.of_recording]

    for event in judge_blocks(blocks(), engine, thresholds, scene, speech):
        if recorder:
            recorder.events([event], chapters)
        fill_verdict(verdict, [event])
    return verdict


def judge_and_save(
    path: Path | str, spec: EngineSpec, engine: Engine, thresholds: Thresholds, scene: Scene
) -> tuple[Verdict, GameRecorder]:
    """The recorder comes back closed: it has the game's id, or the trouble that kept it from being saved."""
    name = Path(path).name
    recorder = start_recorder(lone_card_in(spec.speech), Judged(name, scene), spec, thresholds, source=name)
    try:
        with closing(recorder):
            return judge_file(path, engine, thresholds, scene, recorder, spec.speech), recorder
    except InputError:  # the file is broken further in
        if recorder.game_id:
            delete_game(recorder.game_id)
        raise
