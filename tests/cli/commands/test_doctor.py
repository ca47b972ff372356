import re

import numpy as np
import pytest
import soundfile

from referee.core.clock import RATE
from tests.support.models import HOLLOW_VOSK, quick_whisper, write_folder
from tests.support.program import REFEREE


@pytest.fixture(scope="module")
def base():
    return quick_whisper()


@pytest.mark.slow
def test_without_portaudio_it_names_the_package_and_still_tries_the_engine(run_referee, base, tmp_path):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')", encoding="utf-8")
    done = run_referee("doctor", "--model", base.model, env={"PYTHONPATH": str(tmp_path), "REFEREE_LANG": "en"})
    assert done.returncode == 0
    assert "libportaudio2" in done.stdout
    assert re.search(rf"✓ whisper {base.model}: trial passed, faults caught: \d+ of \d+", done.stdout)
    assert re.search(r"\d\.\d\d s of processor time", done.stdout)


def test_it_measures_a_real_microphone_and_rings_a_real_speaker(virtual_mic, tmp_path):
    room, both_sides = tmp_path / "room.wav", tmp_path / "both_sides.wav"
    soundfile.write(room, np.random.default_rng(0).uniform(-0.1, 0.1, 8 * RATE), RATE)
    half = write_folder(tmp_path / "half", {"am/final.mdl": HOLLOW_VOSK["am/final.mdl"]})
    done = virtual_mic(room, [*REFEREE, "doctor", "--model", half], TAPE=both_sides, REFEREE_LANG="en")
    assert -21 <= int(re.search(r"peak at (-\d+) dB. The level is good", done.stdout)[1]) <= -12
    assert "the bell was played" in done.stdout
    assert np.abs(soundfile.read(both_sides)[0][:, 1]).max() > 0.1
    assert "mfcc.conf is missing" in done.stderr
    assert done.returncode == 2
