"""What the tuning page works on: labelled audio that was heard, or a calibration. Its methods block."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import date
from typing import Any, TypeVar

from referee.audio.devices.microphone import Microphone
from referee.audio.source import FileSource, Source
from referee.core.clock import Samples, to_samples
from referee.core.errors import InputError
from referee.core.game import Json
from referee.core.thresholds import Thresholds
from referee.games.yesno.follow.speakers.known_voices import remember_voices
from referee.games.yesno.judge.scene import Scene
from referee.hearing.engines.spec import EngineSpec
from referee.tuning import profiles
from referee.tuning.calibration import prompter
from referee.tuning.calibration.calibrate import Calibration, calibrate
from referee.tuning.choice.choose import choose
from referee.tuning.labelled.games import add_reviewed_label, reviewed_labels
from referee.tuning.labelled.sources import gather
from referee.tuning.labelled.takes import NO_FAULT, UNSURE, Label
from referee.tuning.settings import with_settings
from referee.tuning.sweep import study
from referee.tuning.sweep.doubts import most_doubtful
from referee.tuning.sweep.percepts import Hearer
from referee.tuning.sweep.scores import Scores
from referee.tuning.sweep.spots import Spot, likeliest_word
from referee.web.backend.backend import Backend
from referee.web.routes.job import Job

MOST_ERRORS = 200

_BEFORE, _AFTER, _LONGEST_CLIP = to_samples(1.5), to_samples(0.7), to_samples(30)
_Result = TypeVar("_Result")


@dataclass(frozen=True, slots=True)
class Studied:
    spec: EngineSpec
    scores: Scores
    first_number: int  # of its spots: a page left open on an earlier study must not label another clip


@dataclass(frozen=True, slots=True)
class Calibrated:
    spec: EngineSpec
    found: Calibration


class TuningWorkspace:
    def __init__(self, backend: Backend) -> None:
        self.job: Job | None = None
        self._backend = backend
        self._numbers = itertools.count(step=10**6)

    def study(self, game: str | None) -> None:
        """Of one game, or else of what the command line named, or else of the latest games."""

        def work(job: Job) -> Studied:
            launch, speech = self._backend.launch, self._backend.speech
            named = () if game or speech != (launch.speech or speech) else launch.takes
            takes = named or gather([game] if game else [], Scene(), job.report, speech)
            spec, present = self._hearing(job)
            return Studied(spec, study.score_takes(takes, Hearer(spec), [present], job.report)[0], next(self._numbers))

        self._start(work)

    def calibrate(self, players: Sequence[object]) -> None:
        steps, launch = prompter.script(players, self._backend.speech), self._backend.launch

        def work(job: Job) -> Calibrated:
            spec, present = self._hearing(job)
            source: Source = (
                FileSource(launch.input, real_time=True)
                if launch.input
                else Microphone(self._backend.sound.chosen["input"])
            )
            with closing(source):
                answers = prompter.record(
                    steps, source, lambda at: job.prompt(steps[at], at / len(steps), source.level_db)
                )
            return Calibrated(spec, calibrate(answers, Hearer(spec, keep=False), present, job.report))

        self._start(work)

    def result(self, kind: type[_Result]) -> _Result:
        if self.job and isinstance(result := self.job.result, kind):
            return result
        raise _out_of_date()

    def try_out(self, given: Mapping[str, Any]) -> Json:
        scores = self.result(Studied).scores
        thresholds = with_settings(scores.heard_with, given, "thresholds")
        errors = scores.errors(thresholds)
        return study.counts_json(scores, thresholds) | {
            "errors": self._numbered(errors[:MOST_ERRORS]),
            "more_errors": max(0, len(errors) - MOST_ERRORS),
        }

    def doubts(self) -> list[Json]:
        scores = self.result(Studied).scores
        spots = [spot for spot in most_doubtful(scores) if spot.take.game]
        return [each | {"answer": _answer(spot)} for spot, each in zip(spots, self._numbered(spots), strict=True)]

    def review(self, number: int, answer: str) -> None:
        spot = self._spot(number)
        kinds = {"fault": likeliest_word(spot), "fine": NO_FAULT, "unsure": UNSURE}
        if spot.take.game is None or answer not in kinds:
            raise _out_of_date()
        add_reviewed_label(spot.take.game, Label(kinds[answer], spot.start, spot.end))

    def clip(self, number: int) -> Samples:
        spot = self._spot(number)
        return spot.take.clip(spot.start - _BEFORE, min(spot.end + _AFTER, spot.start + _LONGEST_CLIP))

    def save(self, name: str, given: Mapping[str, Any] | None) -> None:
        """With no thresholds given, the calibration's."""
        if given is None:
            done = self.result(Calibrated)
            origin = f"Calibrated on {date.today()} with {done.spec.model}."
            profiles.save_profile(name, done.spec.engine, done.found.thresholds, origin, done.spec.speech)
            remember_voices(done.found.voices, done.found.voiceprints, done.spec.speech)
        else:
            studied = self.result(Studied)
            origin = f"Tuned on {date.today()} with {studied.spec.model}."
            thresholds = with_settings(studied.scores.heard_with, given, "thresholds")
            profiles.save_profile(name, studied.spec.engine, thresholds, origin, studied.spec.speech)

    def _start(self, work: Callable[[Job], object]) -> None:
        snapshot = self._backend.snapshot
        if snapshot.game and not snapshot.game.is_over(snapshot.state):
            raise InputError(
                "Une partie est en cours : finissez-la ou quittez-la d'abord.",
                "A game is being played: finish it or leave it first.",
            )
        self.job = Job(work, self.job)

    def _hearing(self, job: Job) -> tuple[EngineSpec, Thresholds]:
        launch, ready, speech = self._backend.launch, self._backend.preparation, self._backend.speech
        engine = profiles.engine_for(ready.profile, launch.engine, launch.model, speech)
        spec = ready.engine or choose(engine, launch.model, job.report, lambda _: False, speech)
        return spec, profiles.load_thresholds(ready.profile, spec.engine, speech)

    def _spot(self, number: int) -> Spot:
        studied = self.result(Studied)
        if not 0 <= (index := number - studied.first_number) < len(studied.scores.spots):
            raise _out_of_date()
        return studied.scores.spots[index]

    def _numbered(self, spots: Sequence[Spot]) -> list[Json]:
        studied = self.result(Studied)
        numbers = {spot: number for number, spot in enumerate(studied.scores.spots, studied.first_number)}
        return [study.spot_json(spot) | {"number": numbers[spot]} for spot in spots]


def _answer(spot: Spot) -> str | None:
    """What was said of it in an earlier review."""
    assert spot.take.game is not None
    kinds = [label.kind for label in reviewed_labels(spot.take.game) if label.touches(spot.start, spot.end)]
    return {NO_FAULT: "fine", UNSURE: "unsure"}.get(kinds[0], "fault") if kinds else None


def _out_of_date() -> InputError:
    return InputError("Cette page n'est plus à jour : rechargez-la.", "This page is out of date: reload it.")
