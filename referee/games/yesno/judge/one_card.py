"""Judges a recording or a stream as one card, open from its first sample, by the same path as a live game."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from referee.audio.files.reading import read_blocks
from referee.core.clock import RATE, Samples, to_seconds
from referee.core.events import Percept, Sound
from referee.core.thresholds import Thresholds
from referee.games.yesno.judge.answer_judge import AnswerJudge
from referee.games.yesno.judge.card_judge import CardJudge
from referee.games.yesno.judge.findings import Bans, Finding
from referee.hearing.engines.engine import Engine
from referee.hearing.segmenter import Segmenter
from referee.languages.lexicon import load_lexicon
from referee.review.verdict import Verdict, fill_verdict


@dataclass(frozen=True, slots=True)
class Scene:
    """What a recording holds. With neither `questions` nor `reader`, every voice is an answer."""

    questions: tuple[str, ...] | None = None
    reader: bool = False  # someone reads a card whose text is unknown
    bans: Bans = field(default_factory=Bans)

    def judge(self, thresholds: Thresholds) -> AnswerJudge | CardJudge:
        if self.questions is None and not self.reader:
            return AnswerJudge(self.bans, thresholds)
        return CardJudge(self.questions, 0, self.bans, thresholds)


def judge_blocks(
    blocks: Iterable[Samples], engine: Engine, thresholds: Thresholds, scene: Scene
) -> Iterator[Finding | Sound]:
    """Each finding, and each bell or knock, as soon as the audio that decides it has been read."""
    judge = scene.judge(thresholds)
    for percept in _percepts(blocks, Segmenter(engine, thresholds, load_lexicon().expectation)):
        if isinstance(percept, Sound):
            yield percept
        yield from judge.hear(percept)


def judge_file(path: Path | str, engine: Engine, thresholds: Thresholds, scene: Scene) -> Verdict:
    verdict = Verdict(str(path), 0.0, engine.name, engine.model)

    def timed_blocks() -> Iterator[Samples]:
        length = 0
        for block in read_blocks(path):
            length += len(block)
            yield block
        verdict.seconds = to_seconds(length)

    fill_verdict(verdict, judge_blocks(timed_blocks(), engine, thresholds, scene))
    return verdict


def _percepts(blocks: Iterable[Samples], segmenter: Segmenter) -> Iterator[Percept]:
    for block in blocks:
        for offset in range(0, len(block), RATE):  # a caller's block may be a whole recording
            yield from segmenter.feed(block[offset : offset + RATE])
    yield from segmenter.finish()
