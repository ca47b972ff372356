"""`referee listen`, with the real engine in its worker process."""

import json
import signal
import subprocess
import sys

import numpy as np
import psutil
import pytest
import soundfile

from referee.audio.files.reading import read_all
from referee.core.clock import to_floats
from tests.support.audio import write_sound
from tests.support.corpus import clips
from tests.support.program import REFEREE
from tests.support.speech import answer, in_a_room


@pytest.fixture
def listen(engine_spec):
    return ["listen", "--json", "--model", engine_spec.model]


def test_a_recording_in_place_of_the_microphone(tmp_path, run_referee, listen, no_portaudio):
    talk = write_sound(tmp_path / "a.wav", in_a_room([answer("je-crois-que-oui"), answer("non")], gap_s=0.6))
    done = run_referee(*listen, "--input", talk)
    assert (done.returncode, [json.loads(line)["fault"] for line in done.stdout.splitlines()]) == (0, ["oui", "non"])
    assert done.stderr.count("La sonnette ne sonnera pas") == 1

    done = run_referee(*listen)
    assert done.returncode == 1
    assert "libportaudio2" in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="no such signal")
def test_each_call_is_printed_at_once_a_crash_is_survived_and_ctrl_c_exits_0(tmp_path, listen, no_portaudio):
    talk = write_sound(tmp_path / "a.wav", in_a_room([answer("je-crois-que-oui")] * 60))
    with subprocess.Popen(
        [*REFEREE, *listen, "--input", talk],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a test run in the background ignores it
    ) as program:
        try:
            assert json.loads(program.stdout.readline())["fault"] == "oui"
            (first,) = psutil.Process(program.pid).children()
            first.kill()
            assert json.loads(program.stdout.readline())["fault"] == "oui"
            (second,) = psutil.Process(program.pid).children()
        finally:
            program.send_signal(signal.SIGINT)
        _, errors = program.communicate(timeout=60)
    assert program.returncode == 0
    assert b"Traceback" not in errors
    assert b"relanc" in errors
    assert not second.is_running()


def test_one_ring_for_each_real_fault_and_none_for_its_own_bell(tmp_path, corpus, virtual_mic, listen):
    words = clips(corpus, "word")[::13][:5]
    assert len(words) == 5
    said = [to_floats(read_all(word["path"])) for word in words]
    gap = np.zeros(2 * 16000, np.float32)  # exact zeros, as behind a noise gate
    room = np.concatenate([part for clip in said for part in (gap, 0.4 * clip / np.abs(clip).max())])

    both_sides = tmp_path / "both_sides.wav"
    done = virtual_mic(write_sound(tmp_path / "room.wav", room), [*REFEREE, *listen], ECHO=1, TAPE=both_sides, TAIL_S=4)
    calls = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, [call["fault"] for call in calls]) == (0, [word["expect"] for word in words])

    recorded, rate = soundfile.read(both_sides)
    sounding = np.flatnonzero(np.abs(recorded[:, 1]) > 0.02)
    rings = np.count_nonzero(np.diff(sounding, prepend=-rate) > rate // 2)
    assert rings == sum(not call["late"] for call in calls) > 0
