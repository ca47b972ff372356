"""`referee judge`, with the real engine on synthetic speech."""

import json

import numpy as np
import pytest

from referee.cli import main
from referee.core.clock import RATE
from referee.core.paths import bundled
from referee.hearing.engines.spec import EngineSpec
from tests.support.audio import FORMATS, hiss, write_sound
from tests.support.models import quick_whisper
from tests.support.speech import answer, in_a_room

ROUNDS = bundled("fixtures/audio/rounds")
# Phrases that the engine hears easily: accuracy is measured elsewhere.
TALK = in_a_room([answer("mais-oui-bien-sur"), answer("cest-vrai"), answer("non")], gap_s=0.6)


@pytest.fixture(scope="module")
def quick_engine():
    return quick_whisper().load()


@pytest.fixture
def judge(quick_engine, monkeypatch, capsys):
    """Runs the command in this process, on the engine that is already loaded."""
    monkeypatch.setattr(EngineSpec, "load", lambda _: quick_engine)

    def run(*arguments):
        code = main.run(["judge", "--model", quick_engine.model, *map(str, arguments)])
        return code, *capsys.readouterr()

    return run


@pytest.fixture
def verdict(judge):
    def run(*arguments):
        code, out, err = judge("--json", *arguments)
        assert code == 0, err
        return json.loads(out)

    return run


def faults(verdict):
    return [call["fault"] for call in verdict["calls"]]


def test_the_json_of_the_real_program(tmp_path, run_referee):
    model = quick_whisper().model
    talk, silence = write_sound(tmp_path / "Zoé.wav", TALK), write_sound(tmp_path / "silence.wav", np.zeros(9 * RATE))
    done = run_referee("judge", "--json", "--model", model, talk, tmp_path / "absent.wav", silence)
    assert done.returncode == 2
    assert "absent.wav est introuvable" in done.stderr

    spoken, silent = map(json.loads, done.stdout.splitlines())
    lists = {"calls": [], "doubts": [], "sounds": [], "words": [], "misreadings": [], "warnings": ["muted"]}
    assert silent == {"file": str(silence), "seconds": 9, "engine": "whisper", "model": model} | lists
    assert (spoken["file"], faults(spoken)) == (str(talk), ["oui", "non"])
    call = spoken["calls"][0]
    assert list(call) == ["fault", "start", "end", "decided", "confidence", "heard"]
    assert 0.6 < call["start"] < call["end"] <= call["decided"] < 2.5
    assert list(spoken["words"][0]) == ["text", "start", "end", "confidence", "voice"]
    assert "oui" in [word["text"] for word in spoken["words"]]


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_calls(tmp_path, verdict, name):
    assert faults(verdict(FORMATS[name](tmp_path / "a", TALK))) == ["oui", "non"]


@pytest.mark.parametrize(
    ("audio", "kind", "cure"),
    [
        pytest.param(np.clip(TALK * 40, -1, 1), "clipped", "Baissez le volume", id="boosted"),
        pytest.param(TALK * (np.abs(TALK) > 0.003), "gated", "Désactivez la réduction de bruit", id="noise gate"),
        pytest.param(np.full(2 * RATE, 0.25), "muted", "Vérifiez le micro", id="stuck at a constant"),
    ],
)
def test_damaged_sound_is_judged_with_a_warning(tmp_path, judge, audio, kind, cure):
    code, out, err = judge("--json", write_sound(tmp_path / "a.wav", audio))
    assert (code, json.loads(out)["warnings"]) == (0, [kind])
    assert f"a.wav : {cure}" in err


@pytest.mark.parametrize("peak", [0.005, 4], ids=["very quiet", "clipped"])
def test_the_level_does_not_change_the_calls(tmp_path, verdict, peak):
    audio = np.clip(TALK * peak / np.abs(TALK).max(), -1, 1)
    assert faults(verdict(write_sound(tmp_path / "a.wav", audio))) == ["oui", "non"]


def test_a_file_that_ends_in_the_middle_of_a_word(tmp_path, verdict):
    audio = in_a_room([answer("non")])
    last_loud = np.flatnonzero(np.abs(audio) > np.abs(audio).max() / 3)[-1]
    assert faults(verdict(write_sound(tmp_path / "a.wav", audio[:last_loud]))) == ["non"]


@pytest.mark.parametrize("length", [100, 959, 963])
def test_a_file_of_a_few_samples(tmp_path, verdict, length):
    assert faults(verdict(write_sound(tmp_path / "a.wav", hiss(1)[:length], 48000))) == []


@pytest.mark.parametrize("flags", [["--card", ROUNDS / "card-jardin.txt"], ["--reader"]], ids=["card", "reader"])
def test_only_the_answerer_is_judged_when_someone_reads(verdict, flags):
    result = verdict(ROUNDS / "gap-200ms-oui-after-readers-oui.jardin.opus", *flags)
    assert faults(result) == ["oui"]
    assert {word["voice"] for word in result["words"] if word["text"] == "oui"} == {"reader", "answerer"}


def test_house_rules_come_from_flags_and_from_the_file(tmp_path, home, verdict):
    talk = write_sound(tmp_path / "a.wav", in_a_room([answer("bien-entendu")] * 3, gap_s=1.5))
    assert faults(verdict(talk)) == ["repeat"]
    assert faults(verdict(talk, "--no-slang", "--faults-off", "repeat", "--extra-words", "entendu")) == ["word"] * 3
    (home / "house-rules.toml").write_text('faults_off = ["repeat"]', encoding="utf-8")
    assert faults(verdict(talk)) == []


def test_a_saved_recording_can_be_reviewed(tmp_path, verdict, capsys):
    game = verdict(write_sound(tmp_path / "a.wav", TALK), "--save")["game"]
    assert main.run(["replay", game, "--json"]) == 0
    assert faults(json.loads(capsys.readouterr().out)) == ["oui", "non"]


def test_calls_are_written_for_people_too(tmp_path, judge):
    talk, quiet = write_sound(tmp_path / "talk.wav", TALK), write_sound(tmp_path / "quiet.wav", hiss(1))
    code, out, _ = judge("--lang", "en", talk, quiet)
    lines = out.splitlines()
    assert (code, len(lines)) == (0, 4)
    assert lines[0].endswith("2 faults")
    assert [line.split()[1] for line in lines[1:3]] == ["OUI", "NON"]
    assert lines[3] == f"{quiet} (1.0 s): no fault"


def test_bad_input_is_refused_before_any_model_is_looked_for(tmp_path, capsys):
    talk = str(write_sound(tmp_path / "a.wav", TALK))
    for arguments, cause in [
        ([str(tmp_path)], "est un dossier"),
        ([talk, "--card", str(tmp_path / "carte.txt")], "carte.txt"),
        ([talk, "--faults-off", "oui"], "refusal"),
        ([str(tmp_path / "*.wav"), "--profile", "strit"], "strict, normal"),
        ([talk, "--card", talk, "--reader"], "--reader"),
    ]:
        assert main.run(["judge", "--model", "no-such-model", *arguments]) == 2
        complaint = capsys.readouterr().err
        assert cause in complaint
        assert "no-such-model" not in complaint
