import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from referee.core.errors import InputError, RefereeError
from referee.hearing.engines.paired import PairedEngine
from referee.hearing.engines.spec import EngineSpec
from referee.models import cache as model_cache
from referee.models.progress import Notice, silent
from referee.tuning.choice import trial
from referee.tuning.choice.choose import choose
from referee.tuning.choice.trial import kept_result, result_of, run_trial
from referee.tuning.choice.trial_result import TrialResult
from tests.support.models import HOLLOW_VOSK, HOLLOW_WHISPER, KOREAN, quick_whisper, write_folder


@pytest.fixture(scope="module")
def base():
    return quick_whisper()


def hollow(folder, conduct=""):
    return EngineSpec("vosk", folder.name, write_folder(folder, HOLLOW_VOSK | {"conduct": conduct.encode()}))


@pytest.mark.slow
def test_the_korean_model_fails_and_whisper_passes_in_its_place(base, cache, monkeypatch):
    shutil.copytree(base.folder, cache / "models" / base.model)
    monkeypatch.setattr(TrialResult, "keeps_up", True)
    monkeypatch.setenv("VOSK_MODEL_PATH", str(KOREAN))
    reports = []
    chosen = choose(None, None, reports.append)

    korean, whisper = kept_result(EngineSpec("vosk", "korean", KOREAN)), kept_result(chosen)
    assert (korean.passed, korean.crash, korean.caught) == (False, "", 0)
    assert {"oui", "non"} <= set(korean.unknown_words)
    assert (chosen.engine, whisper.passed) == ("whisper", True)
    assert whisper.clips >= 24
    assert whisper.answer_cpu_s > 0
    [line] = [news.text.en for news in reports if isinstance(news, Notice)]
    assert "uses Whisper" in line
    assert f"faults caught: 0 of {korean.faults}" in line


@pytest.mark.parametrize(("engine", "files"), [("vosk", HOLLOW_VOSK), ("whisper", HOLLOW_WHISPER)])
def test_files_that_the_real_library_rejects_get_a_cause_and_a_cure(cache, tmp_path, engine, files):
    with pytest.raises(InputError, match=r"is broken.*Copy it again"):
        run_trial(EngineSpec(engine, "hollow", write_folder(tmp_path / "hollow", files)), silent)


def test_a_result_follows_the_content_of_the_model_and_the_version_of_the_trial(cache, trials, monkeypatch, tmp_path):
    assert result_of(hollow(tmp_path / "first"), silent).passed
    assert result_of(hollow(tmp_path / "copy"), silent).passed
    assert trials() == ["first"]
    assert not result_of(hollow(tmp_path / "copy", "deaf"), silent).passed
    monkeypatch.setattr(trial, "VERSION", trial.VERSION + 1)
    result_of(hollow(tmp_path / "first"), silent)
    assert trials() == ["first", "copy", "first"]


def test_a_model_found_slow_is_tried_once_more_at_a_later_start(cache, trials, monkeypatch, tmp_path):
    spec, counts = hollow(tmp_path / "model", "slow"), []
    for now in (0, 5, 3600, 10**9):
        monkeypatch.setattr(trial, "time", SimpleNamespace(time=lambda now=now: now))
        assert not result_of(spec, silent).keeps_up
        counts.append(len(trials()))
    assert counts == [1, 1, 2, 2]


def test_a_crash_is_kept_with_its_last_words(cache, trials, tmp_path):
    spec = hollow(tmp_path / "model", "abort")
    result_of(spec, silent)
    assert "ASSERTION_FAILED" in kept_result(spec).crash


def test_a_model_that_hangs_is_stopped_and_fails(cache, trials, monkeypatch, tmp_path):
    monkeypatch.setattr(trial, "STALLED_AFTER_S", 0.5)
    result = result_of(hollow(tmp_path / "model", "hang"), silent)
    assert not result.passed
    assert "timeout" in result.crash


def test_a_failure_that_is_not_the_models_is_not_held_against_it(cache, trials, tmp_path):
    spec = hollow(tmp_path / "model", "raise")
    with pytest.raises(RefereeError, match=r"did not finish.*MemoryError"):
        result_of(spec, silent)
    assert kept_result(spec) is None


@pytest.mark.parametrize("damage", [b"", b"[]", b"\xff{", b'{"format": 1, "caught": "many"}', b'{"format": 99}'])
def test_a_damaged_result_is_worked_out_again(cache, trials, tmp_path, damage):
    spec = hollow(tmp_path / "model")
    result_of(spec, silent)
    [kept] = (cache / "verdicts").iterdir()
    kept.write_bytes(damage)
    assert result_of(spec, silent).passed
    assert len(trials()) == 2


def test_a_result_of_format_1_is_still_read(cache, trials, tmp_path):
    spec = hollow(tmp_path / "model")
    result_of(spec, silent)
    [kept] = (model_cache.writable_root() / "verdicts").iterdir()
    shutil.copyfile(Path(__file__).parents[2] / "samples/model-verdict-v1.json", kept)
    assert kept_result(spec) == TrialResult(36, 18, 15, 1, 0.25, ("ouep",))


@pytest.mark.parametrize(
    ("caught", "wrong", "passed"), [(18, 0, True), (8, 7, True), (7, 0, False), (18, 8, False), (0, 0, False)]
)
def test_the_pass_mark_tolerates_an_imperfect_model(caught, wrong, passed):
    assert TrialResult(clips=36, faults=18, caught=caught, wrong=wrong).passed == passed


def test_the_default_whisper_is_a_pair_that_has_passed(default_whisper):
    engine = default_whisper.load()
    assert isinstance(engine, PairedEngine)
    assert engine.model == default_whisper.model
    assert kept_result(default_whisper).passed
