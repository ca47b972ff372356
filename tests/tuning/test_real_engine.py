"""Tuning pays, on a real recogniser: real lone words, heard across a table."""

import json

import soundfile

from bench.conditions import far
from bench.corpus import Corpus
from referee.core.clock import RATE


def test_a_profile_tuned_on_some_noisy_recordings_beats_the_default_on_others(corpus, run_referee, tmp_path):
    recordings, others = Corpus(), {}
    short = [clip for clip in recordings.clips("clean") if clip.seconds < 1.5]
    for number, clip in enumerate([*recordings.clips("word")[::2], *short[:: len(short) // 45]]):
        is_other = number % 3 == 2  # so that each share of the rest has the two minutes that tuning asks for
        folder = tmp_path / ("tuning", "others")[is_other] / min(clip.faults, default="other")
        folder.mkdir(parents=True, exist_ok=True)
        soundfile.write(path := folder / f"{number}.wav", far(clip.audio(), clip, recordings)[0], RATE)
        if is_other:
            others[str(path)] = bool(clip.faults)
    assert run_referee("tune", tmp_path / "tuning", "--model", "base", "--save", "far").returncode == 0

    def errors(profile):
        lines = run_referee("judge", "--json", "--model", "base", "--profile", profile, *others).stdout.splitlines()
        assert len(lines) == len(others)
        return sum(bool(verdict["calls"]) != others[verdict["file"]] for verdict in map(json.loads, lines))

    assert errors("far") < errors("normal")
