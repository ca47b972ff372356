"""`referee tune`, with hums for speech. tests/tuning/test_real_engine.py runs it on a real recogniser."""

import json

import pytest

from referee.cli import model_choice
from referee.cli.main import run
from referee.core.thresholds import Thresholds
from referee.games.yesno.follow.speakers.known_voices import recall_voices
from referee.tuning.profiles import load_thresholds
from tests.support.hums import LOW, HumSpec, calibration_audio, two_speakers, write_hums


@pytest.fixture
def tune(monkeypatch, capsys):
    spec = HumSpec()
    monkeypatch.setattr(model_choice, "choose_asking", lambda engine, model, speech: spec)

    def command(*arguments):
        code = run(["tune", "--lang", "en", *map(str, arguments)])
        return code, *capsys.readouterr()

    command.loads = spec.loads
    return command


def test_it_shows_the_curve_and_the_check_then_saves_without_hearing_again(tune, tmp_path):
    code, printed, _ = tune(two_speakers(tmp_path), "--budget", "0,0")
    assert code == 0
    for wanted in (
        "faults missed (95%)",
        "67% [47–82]",
        "On what was held out",
        "does better on unseen",
        "--save NAME",
    ):
        assert wanted in printed
    assert load_thresholds(None, "whisper") == Thresholds()

    result = json.loads(tune(tmp_path, "--budget", 0, "--json", "--save", "Salon", "--use", "salon")[1])
    assert (result["present"]["fault"]["missed"], result["proposed"]["fault"]["missed"]) == (16, 0)
    assert load_thresholds(None, "whisper") == Thresholds(**result["proposed"]["thresholds"]) != Thresholds()
    assert len(tune.loads) == 1
    assert tune("--list")[1].splitlines() == ["strict", "normal", "lenient", "salon (default)"]
    assert "normal (default)" in tune("--use", "normal", "--list")[1]
    assert tune("--delete", "Salon", "--list")[1].splitlines() == ["strict", "normal (default)", "lenient"]


def test_one_recording_is_too_little_and_its_errors_are_listed(tune, tmp_path):
    write_hums(tmp_path / "a.wav", ("jamais",), ("oui",))
    (tmp_path / "a.txt").write_text("1\t1.4\tnon\n2.4\t2.8\toui", encoding="utf-8")
    _, printed, _ = tune(tmp_path / "a.wav", "--detector")
    for wanted in ("Too little data", "Nothing was checked", "missed  non 0.00", "a.wav 0:01.0  jamais"):
        assert wanted in printed


def test_a_failed_calibration_keeps_nothing(tune, tmp_path, home):
    talk = write_hums(tmp_path / "a.wav", *[("jamais", 0.9, 1.0)] * 5, gap_s=4.5)
    code, printed, error = tune("--calibrate", "--players", "Zoé", "--input", talk)
    assert (code, printed, list(home.iterdir())) == (2, "", [])
    assert "calibration failed" in error


def test_a_calibration_is_put_to_use_and_can_be_forgotten(tune, tmp_path):
    code, printed, prompts = tune(
        "--calibrate", "--players", "Zoé", "--input", calibration_audio(tmp_path / "a.wav", [1])
    )
    assert code == 0
    assert "Zoé, say:  Oui." in prompts and "5/5 ruled right, voice learnt" in printed
    assert load_thresholds(None, "whisper").oui_confidence < LOW
    assert len(recall_voices(["Zoé"])[0]) == 5
    tune("--forget")
    assert recall_voices(["Zoé"]) == ((),)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "No game"),
        (["nowhere"], "not found"),
        (["x" * 5000], "Cannot open"),
        (["--budget", "nan"], "from 0 to 1000"),
        (["--save", "../x"], "cannot name a profile"),
        (["--use", "salon"], "strict, normal, lenient"),
        (["--profile", "salon"], "strict, normal, lenient"),
        (["--calibrate"], "--players"),
        (["--calibrate", "a.wav"], "does not go with --calibrate"),
        (["--players", "Ana"], "only used with --calibrate"),
        (["--page", "--json"], "does not go with --page"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_bad_usage_is_explained_before_any_model_is_loaded(tune, arguments, message):
    code, printed, error = tune(*arguments)
    assert (code, printed, tune.loads) == (2, "", [])
    assert message in error
