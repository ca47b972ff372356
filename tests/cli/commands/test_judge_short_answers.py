"""`referee judge` with Parakeet, on short answers that Whisper mishears once their sound is altered."""

import json

import numpy as np
import pytest

from referee.cli import main
from referee.hearing.engines.spec import EngineSpec
from tests.support.audio import FORMATS, write_sound
from tests.support.speech import answer, in_a_room

TALK = in_a_room([answer("ben-oui"), answer("mon-nom"), answer("ah-non")], gap_s=0.6)
RINGS_ON_NOM = pytest.mark.xfail(reason="so heavily clipped, « mon nom » rings as « non »")


@pytest.fixture
def faults(engine, monkeypatch, capsys):
    monkeypatch.setattr(EngineSpec, "load", lambda _: engine)

    def judge(*arguments):
        assert main.run(["judge", "--json", "--engine", "parakeet", *map(str, arguments)]) == 0
        return [call["fault"] for call in json.loads(capsys.readouterr().out)["calls"]]

    return judge


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_calls(tmp_path, faults, name):
    assert faults(FORMATS[name](tmp_path / "a", TALK)) == ["oui", "non"]


@pytest.mark.parametrize("peak", [0.005, pytest.param(8, marks=RINGS_ON_NOM)], ids=["very quiet", "clipped"])
def test_the_level_does_not_change_the_calls(tmp_path, faults, peak):
    audio = np.clip(TALK * peak / np.abs(TALK).max(), -1, 1)
    assert faults(write_sound(tmp_path / "a.wav", audio)) == ["oui", "non"]


def test_a_file_that_ends_in_the_middle_of_a_word(tmp_path, faults):
    audio = in_a_room([answer("ah-non")])
    last_loud = np.flatnonzero(np.abs(audio) > np.abs(audio).max() / 3)[-1]
    assert faults(write_sound(tmp_path / "a.wav", audio[:last_loud])) == ["non"]


@pytest.mark.parametrize(
    ("said", "fault", "flags"), [("ouais", "oui", ["--no-slang"]), ("mais-si", "si", ["--faults-off", "si"])]
)
def test_house_rules_spare_one_word_and_ban_another(tmp_path, faults, said, fault, flags):
    talk = write_sound(tmp_path / "a.wav", in_a_room([answer(said), answer("un-chat")]))
    assert faults(talk) == [fault]
    assert faults(talk, *flags, "--extra-words", "chat") == ["word"]
