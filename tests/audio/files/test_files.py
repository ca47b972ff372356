import contextlib
import os
import socket
import sys
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.audio.files.reading import read_all, read_blocks
from referee.core.clock import RATE, to_floats, to_pcm
from referee.core.errors import InputError
from tests.support.audio import FORMATS, hiss, set_wav_sizes, tone, write_sound

BURST = np.concatenate([np.zeros(RATE // 2, np.float32), tone(1), np.zeros(RATE // 2, np.float32)])
NOISE = to_pcm(hiss(3, level=0.3))


def loudness(audio):
    return np.sqrt(np.mean(np.square(audio)))


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_keeps_time_pitch_and_level(tmp_path, name):
    audio = to_floats(read_all(FORMATS[name](tmp_path / "a", BURST)))
    assert len(audio) / RATE == pytest.approx(2, abs=0.05)
    assert np.argmax(np.abs(audio) > 0.15) / RATE == pytest.approx(0.5, abs=0.03)
    middle = audio[3 * RATE // 4 : 5 * RATE // 4]
    assert np.abs(np.fft.rfft(middle)).argmax() * 2 == 440
    assert loudness(middle) == pytest.approx(loudness(tone()), rel=0.1)


@pytest.mark.parametrize(
    ("suffix", "subtype"),
    [("wav", "PCM_16"), ("wav", "PCM_24"), ("wav", "PCM_32"), ("flac", "PCM_16"), ("aiff", "PCM_16"), ("rf64", None)],
)
def test_16_khz_audio_passes_bit_for_bit(tmp_path, suffix, subtype):
    extremes = np.append(NOISE, np.int16([-32768, 32767]))
    assert np.array_equal(read_all(write_sound(tmp_path / f"a.{suffix}", extremes, subtype=subtype)), extremes)


@pytest.mark.parametrize("subtype", ["DOUBLE", "ULAW", "ALAW", "IMA_ADPCM", "MS_ADPCM"])
def test_rarer_wav_encodings(tmp_path, subtype):
    audio = to_floats(read_all(write_sound(tmp_path / "a.wav", tone(), subtype=subtype)))
    assert loudness(audio[:RATE] - tone()) < 0.02


@pytest.mark.parametrize("declared", [0, 4096, 2**31 - 2, 2**32 - 1])
def test_an_unfinished_header_loses_nothing(tmp_path, declared):
    assert np.array_equal(read_all(set_wav_sizes(write_sound(tmp_path / "a.wav", NOISE), declared)), NOISE)


@pytest.mark.parametrize("subtype", ["PCM_U8", "PCM_24", "FLOAT"])
def test_an_unfinished_header_reads_like_a_finished_one(tmp_path, subtype):
    path = write_sound(tmp_path / "a.wav", np.stack([BURST, BURST / 2], axis=1), subtype=subtype)
    finished = read_all(path)
    assert np.array_equal(read_all(set_wav_sizes(path, 0)), finished)


@pytest.mark.parametrize("tags", [b"LIST\x0c\0\0\0INFOINAM\0\0\0\0", b"TAG" + b"title".ljust(125, b"\0")])
def test_tags_after_the_audio_are_not_audio(tmp_path, tags):
    path = write_sound(tmp_path / "a.wav", NOISE)
    path.write_bytes(path.read_bytes() + tags)
    assert np.array_equal(read_all(path), NOISE)


@pytest.mark.parametrize("name", ["48 kHz float", "flac", "ogg", "opus", "mp3"])
def test_a_file_cut_short_is_read_as_far_as_it_goes(tmp_path, name):
    path = FORMATS[name](tmp_path / "a", hiss(10, level=0.1))
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2 + 1])
    assert 3.5 < len(read_all(path)) / RATE < 5.5


def test_damage_in_the_middle_does_not_end_the_file(tmp_path):
    path = FORMATS["flac"](tmp_path / "a", hiss(10, level=0.1))
    data = bytearray(path.read_bytes())
    data[len(data) // 2 : len(data) // 2 + 500] = bytes(500)
    path.write_bytes(data)
    assert len(read_all(path)) / RATE > 9.5


def test_floats_that_are_not_numbers_spoil_only_themselves(tmp_path):
    audio = tone(1, rate=48000)
    audio[[100, 200, 300, 400]] = np.nan, np.inf, -np.inf, 1e30
    heard = to_floats(read_all(write_sound(tmp_path / "a.wav", np.stack([audio, audio], axis=1), 48000, "FLOAT")))
    assert loudness((heard - tone())[1000:-1000]) < 1e-3


def test_two_speakers_on_two_channels_are_both_kept(tmp_path):
    silence = np.zeros(2 * RATE, np.float32)
    left, right = np.concatenate([tone(2), silence]), np.concatenate([silence, tone(2, level=0.03)])
    heard = to_floats(read_all(write_sound(tmp_path / "a.wav", np.stack([left, right], axis=1))))
    assert loudness(heard[-RATE:]) >= 0.49 * loudness(right[-RATE:])


def test_recordings_joined_end_to_end_may_change_rate(tmp_path):
    parts = [write_sound(tmp_path / f"{rate}.mp3", tone(2, rate=rate), rate).read_bytes() for rate in (44100, 22050)]
    (tmp_path / "a.mp3").write_bytes(b"".join(parts))
    assert len(read_all(tmp_path / "a.mp3")) / RATE == pytest.approx(4, abs=0.3)


@pytest.mark.parametrize("name", ["a.mp3", "a.raw", "no suffix", "Zoé dit oui.WAV", "100%d.wav"])
def test_the_name_does_not_matter(tmp_path, name):
    assert np.array_equal(read_all(write_sound(tmp_path / "a.wav", NOISE).rename(tmp_path / name)), NOISE)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
@pytest.mark.parametrize("suffix", ["wav", "flac"])
@pytest.mark.parametrize("name", [os.fsdecode(b"Zo\xe9") if sys.platform == "linux" else "", "concat:a|b", "-"])
def test_a_name_that_a_library_could_misread(tmp_path, monkeypatch, name, suffix):
    write_sound(tmp_path / f"a.{suffix}", NOISE).rename(tmp_path / name)
    monkeypatch.chdir(tmp_path)
    assert np.array_equal(read_all(name), NOISE)


@pytest.mark.parametrize("suffix", ["wav", "flac"])
def test_memory_does_not_grow_with_the_file(tmp_path, suffix):
    path = write_sound(tmp_path / f"a.{suffix}", np.tile(NOISE, 100))
    next(read_blocks(path))
    tracemalloc.start()
    try:
        length = sum(map(len, read_blocks(path)))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert length == 100 * len(NOISE)
    assert peak < NOISE.nbytes * 10


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "was not found"),
        (lambda path: path.mkdir(), "is a folder"),
        (lambda path: path.touch(), "is empty"),
        (lambda path: path.write_bytes(b"Tu aimes les frites ?\n" * 100), "holds no audio"),
        (lambda path: path.write_bytes(b"RIFF\0\0\0\0WAVEfm"), "holds no audio"),
        (lambda path: write_sound(path, np.zeros(0)), "holds no audio"),
        (lambda path: write_sound(path, NOISE, 10), "the limits are"),
    ],
)
def test_an_unusable_file_is_named_with_its_cause(tmp_path, make, cause, capfd):
    make(tmp_path / "a.wav")
    with pytest.raises(InputError, match=cause) as refusal:
        read_all(tmp_path / "a.wav")
    assert "a.wav" in refusal.value.text.fr
    assert not capfd.readouterr().err


def test_an_m4a_cut_short_is_said_to_be_incomplete(tmp_path):
    path = FORMATS["m4a"](tmp_path / "a", hiss(3, level=0.1))
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(InputError, match="cut short"):
        read_all(path)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes here")
def test_a_pipe_is_refused_rather_than_waited_for(tmp_path):
    os.mkfifo(tmp_path / "a.wav")
    with pytest.raises(InputError, match="not an ordinary file"):
        read_all(tmp_path / "a.wav")


@pytest.mark.parametrize(
    "playlist",
    [
        "ffconcat version 1.0\nfile other.mp3\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nother.mp3\n#EXT-X-ENDLIST\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nhttp://127.0.0.1:{port}/a.mp3\n#EXT-X-ENDLIST\n",
    ],
)
def test_a_playlist_is_never_followed(tmp_path, monkeypatch, playlist):
    monkeypatch.chdir(tmp_path)
    write_sound(tmp_path / "other.mp3", tone())
    with socket.create_server(("127.0.0.1", 0)) as server:
        (tmp_path / "a.m3u8").write_text(playlist.format(port=server.getsockname()[1]), encoding="utf-8")
        with pytest.raises(InputError, match="holds no audio"):
            read_all("a.m3u8")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("formats")
    names = ["44 kHz stereo", "unfinished header", "flac", "ogg", "mp3", "m4a"]
    return folder, [FORMATS[name](folder / "a", tone(0.2)).read_bytes() for name in names]


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(which=st.integers(0, 5), changes=st.dictionaries(st.integers(-600, 120), st.integers(0, 255), max_size=8))
def test_a_damaged_file_gives_audio_or_a_plain_refusal(samples, which, changes):
    folder, originals = samples
    data = bytearray(originals[which])
    for at, byte in changes.items():
        data[at] = byte
    (folder / "damaged").write_bytes(data)
    with contextlib.suppress(InputError):
        audio = read_all(folder / "damaged")
        assert (audio.dtype, audio.ndim) == (np.int16, 1)
