"""A call must have the time that a media player shows, on the track that it plays."""

import av
import numpy as np
import pytest

from referee.audio.files.reading import read_all
from referee.core.clock import RATE, to_floats
from tests.support.audio import tone

# Frames of 20 ms. PyAV has no AMR encoder, but any 31 bytes are a frame of sound.
AMR_SECOND_OF_SOUND = b"".join(b"\x3c" + np.random.default_rng(frame).bytes(31) for frame in range(50))
AMR_SECOND_OF_PAUSE = b"\x44" + bytes(5) + b"\x7c" * 49  # a description of the room's noise, then no data


def write_tracks(path, codec, rate, tracks, default=None):
    """Each track is a list of (start in seconds, mono floats)."""
    with av.open(str(path), "w") as container:
        streams = [container.add_stream(codec, rate, layout="mono") for _ in tracks]
        for number, stream in enumerate(streams):
            if number == default:
                stream.disposition = av.stream.Disposition.default
        for stream, parts in zip(streams, tracks, strict=True):
            for start_s, audio in parts:
                for at in range(0, len(audio), rate // 50):
                    frame = av.AudioFrame.from_ndarray(audio[np.newaxis, at : at + rate // 50], "flt", "mono")
                    frame.sample_rate, frame.pts = rate, round(start_s * rate) + at
                    container.mux(stream.encode(frame))
            container.mux(stream.encode(None))
    return path


def loud_half_seconds(path):
    audio = to_floats(read_all(path))
    halves = range(round(len(audio) / RATE * 2))
    return [bool(audio[half * RATE // 2 + 1600 : (half + 1) * RATE // 2 - 1600].std() > 0.002) for half in halves]


@pytest.mark.parametrize("pause_s", [1, 30])
def test_the_pauses_that_a_phone_leaves_out_of_amr_are_kept(tmp_path, pause_s):
    path, sound, pause = tmp_path / "a.amr", AMR_SECOND_OF_SOUND, AMR_SECOND_OF_PAUSE
    path.write_bytes(b"#!AMR\n" + pause + sound + pause * pause_s + sound + pause)
    assert loud_half_seconds(path) == [False] * 2 + [True] * 2 + [False] * 2 * pause_s + [True] * 2 + [False] * 2


def test_a_gap_in_the_timestamps_is_silence(tmp_path):
    second = tone(1, rate=48000)
    path = write_tracks(tmp_path / "a.webm", "libopus", 48000, [[(0, second), (2.5, second)]])
    assert loud_half_seconds(path) == [True] * 2 + [False] * 3 + [True] * 2


def test_a_timestamp_that_jumps_by_hours_adds_nothing(tmp_path):
    second = tone(1, rate=48000)
    path = write_tracks(tmp_path / "a.webm", "libopus", 48000, [[(0, second), (7200, second)]])
    assert loud_half_seconds(path) == [True] * 4


@pytest.mark.parametrize(("default", "hertz"), [(None, 440), (0, 440), (1, 880)])
def test_the_default_track_is_read(tmp_path, default, hertz):
    tracks = [[(0, tone(2, each, 48000))] for each in (440, 880)]
    audio = read_all(write_tracks(tmp_path / "a.mp4", "aac", 48000, tracks, default))
    assert np.abs(np.fft.rfft(audio[RATE // 2 :][:RATE])).argmax() == hertz
