import json
import sys
from pathlib import Path

from tests.support.audio import tone, write_sound


def test_the_microphone_comes_back_from_a_mute_and_from_a_stall(tmp_path, virtual_mic):
    hum = write_sound(tmp_path / "hum.wav", tone(14, level=0.05))
    done = virtual_mic(hum, [sys.executable, Path(__file__).with_name("portaudio_probe.py")], ECHO=1, TAIL_S=0)
    report = json.loads(done.stdout)
    assert report["mute"] == {"during": "muted", "deaf after": False}
    assert report["stall"] == {"during": "unplugged", "deaf after": False}


def test_a_game_finds_a_microphone_and_a_speaker_that_come_after_its_start(virtual_mic, tmp_path):
    hum = write_sound(tmp_path / "hum.wav", tone(3, level=0.05))
    probe = [sys.executable, "-m", "tests.audio.devices.late_microphone_probe"]
    done = virtual_mic(hum, probe, TAIL_S=0)
    assert json.loads(done.stdout) == [[False, False, False], [True, True, True]]
