"""Faults that no virtual device can produce on demand. `test_portaudio` has the others, on real PortAudio."""

import time
from itertools import pairwise

import numpy as np
import pytest

from referee.audio.devices import microphone
from referee.audio.devices.capture import Captured
from referee.audio.devices.portaudio import Device
from referee.audio.source import Block
from referee.core.clock import RATE
from referee.core.events import LostAudio
from tests.support.audio import hiss, tone


class ScriptedCapture:
    def __init__(self, wanted, into):
        self.device = Device(0, "Micro", "ALSA", 1, RATE, default=True)
        self._queue, self._wall_s = into, time.time()

    def record(self, blocks, after_s=0.0, first=False, overflowed=False, level=3e-4, sound=0.0):
        self._wall_s += after_s
        for index in range(blocks):
            self._wall_s += 0.02
            frames = (hiss(0.02, level) + sound)[:, np.newaxis]
            self._queue.put(Captured(RATE, frames, first and not index, overflowed and not index, self._wall_s))

    def close(self):
        pass


@pytest.fixture
def mic(monkeypatch):
    monkeypatch.setattr(microphone, "Capture", ScriptedCapture)
    return microphone.Microphone(start=500)


def drain(mic):
    chunks = []
    for chunk in mic:
        chunks.append(chunk)
        if isinstance(chunk, Block) and chunk.end == mic.position:
            break
    assert all(one.end == other.start for one, other in pairwise(chunks))
    return chunks


def lost_seconds(chunks):
    return [(chunk.end - chunk.start) / RATE for chunk in chunks if isinstance(chunk, LostAudio)]


def test_a_slow_reader_loses_nothing(mic):
    mic._capture.record(3000)
    assert mic.position == 500 + 60 * RATE
    chunks = drain(mic)
    assert (chunks[0].start, chunks[-1].end, lost_seconds(chunks), mic.trouble) == (500, 500 + 60 * RATE, [], None)


def test_an_overflow_is_lost_audio_and_a_passing_warning(mic):
    mic._capture.record(5)
    mic._capture.record(5, after_s=0.3, overflowed=True)
    assert lost_seconds(drain(mic)) == [pytest.approx(0.3, abs=0.03)]
    assert (mic.trouble.kind, mic.trouble.deaf) == ("overflow", False)
    mic._capture.record(300)
    drain(mic)
    assert mic.trouble is None


def test_the_gap_while_portaudio_is_restarted_is_lost_audio(mic):
    mic._capture.record(5, first=True)
    mic._capture.record(5, after_s=0.4, first=True)
    assert (lost_seconds(drain(mic)), mic.trouble) == ([pytest.approx(0.4, abs=0.03)], None)


def test_a_noise_gate_is_pointed_out_and_loses_nothing(mic):
    for _ in range(3):
        mic._capture.record(30, level=0)
        mic._capture.record(30, level=0.1)
    assert (lost_seconds(drain(mic)), mic.trouble.kind, mic.trouble.deaf) == ([], "gated", False)
    mic._capture.record(400, level=0)
    assert (lost_seconds(drain(mic)), mic.trouble) == ([], None)


@pytest.mark.parametrize("healthy_blocks", [0, 53])
def test_a_microphone_stuck_at_a_constant_is_deaf_until_it_works_again(mic, healthy_blocks):
    mic._capture.record(healthy_blocks)
    mic._capture.record(150, level=0, sound=0.25)
    assert isinstance(next(chunk for chunk in mic if mic.trouble), LostAudio)
    assert (mic.trouble.kind, mic.trouble.deaf) == ("muted", True)
    mic._capture.record(50)
    drain(mic)
    assert mic.trouble is None


def test_a_boosted_microphone_is_pointed_out_and_still_heard(mic):
    mic._capture.record(50, sound=np.clip(tone(0.02, hertz=200, level=8), -1, 1))
    assert lost_seconds(drain(mic)) == []
    assert (mic.trouble.kind, mic.trouble.deaf) == ("clipped", False)


def test_a_night_asleep_is_a_few_seconds_of_lost_audio(mic):
    mic._capture.record(5)
    mic._capture.record(5, after_s=8 * 3600)
    assert lost_seconds(drain(mic)) == [5]
    assert mic.trouble.kind == "slept"


def test_the_wall_clock_going_back_loses_nothing(mic):
    mic._capture.record(5)
    mic._capture.record(5, after_s=-3600)
    assert lost_seconds(drain(mic)) == []


def test_a_headset_at_8_khz_is_pointed_out(mic):
    mic._capture.device = Device(0, "Casque", "ALSA", 1, 8000, default=True)
    assert (mic.trouble.kind, mic.trouble.deaf) == ("narrowband", False)


def test_closing_ends_the_stream(mic):
    mic.close()
    assert list(mic) == []
