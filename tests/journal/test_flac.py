import numpy as np
import pytest
import soundfile

from referee.core.errors import InputError
from referee.journal.audio import DiskAudio, RecentAudio, audio_path, join
from referee.journal.flac import GrowingFlac, sample_count

NOISE = np.random.default_rng(0).integers(-32768, 32768, 200_000).astype(np.int16)


def write(folder, start, samples):
    flac = GrowingFlac(audio_path(folder, start))
    flac.write(samples)
    flac.finish(len(samples))
    return audio_path(folder, start)


def test_the_file_is_playable_and_lossless_after_every_sync(tmp_path):
    path = tmp_path / "growing.flac"
    flac = GrowingFlac(path)
    for end in range(5000, 50_000, 5000):
        flac.write(NOISE[end - 5000 : end])
        flac.sync()
        read, _ = soundfile.read(path, dtype="int16")
        assert end - 4096 <= len(read) == sample_count(path)
        assert np.array_equal(read, NOISE[: len(read)])
    flac.close()


@pytest.mark.parametrize("length", [1, 4096, 4097, 8192, 30_001])
def test_a_finished_file_holds_every_sample(tmp_path, length):
    assert np.array_equal(soundfile.read(write(tmp_path, 0, NOISE[:length]), dtype="int16")[0], NOISE[:length])


def test_an_end_that_is_learnt_late_takes_the_rest_off_the_disk(tmp_path):
    flac = GrowingFlac(path := tmp_path / "late.flac")
    flac.write(NOISE)
    flac.sync()
    flac.finish(10_000)
    assert np.array_equal(soundfile.read(path, dtype="int16")[0], NOISE[: 3 * 4096])
    assert path.stat().st_size < 2 * 3 * 4096 + 200


def test_a_recording_never_overwrites_another(tmp_path):
    write(tmp_path, 0, NOISE[:10])
    with pytest.raises(FileExistsError):
        GrowingFlac(audio_path(tmp_path, 0))


def test_a_clip_spans_files_with_silence_between(tmp_path):
    write(tmp_path, 1000, NOISE[1000:3000])
    write(tmp_path, 2500, NOISE[2500:4000])
    write(tmp_path, 5000, NOISE[5000:6000])
    audio = DiskAudio(tmp_path)
    assert audio.spans() == [(1000, 4000), (5000, 6000)]
    expected = np.concatenate([NOISE[2000:4000], np.zeros(1000), NOISE[5000:6000]])
    assert np.array_equal(join(audio.pieces(2000, 9000), 2000, 9000), expected)
    with pytest.raises(InputError, match="not kept"):
        join(audio.pieces(4100, 4900), 4100, 4900)
    with pytest.raises(InputError, match="10 minutes at most"):
        join([], 0, 10**12)


def test_a_cut_file_gives_its_beginning_and_junk_gives_nothing(tmp_path):
    path = write(tmp_path, 0, NOISE)
    path.write_bytes(path.read_bytes()[:300_000])
    audio_path(tmp_path, 300_000).write_bytes(b"fLaC" + bytes(range(200)))
    audio_path(tmp_path, 400_000).write_bytes(b"")
    clip = join(DiskAudio(tmp_path).pieces(0, 500_000), 0, 500_000)
    assert 100_000 < len(clip) < 150_000
    assert np.array_equal(clip, NOISE[: len(clip)])


def test_memory_holds_the_latest_audio_only():
    audio = RecentAudio(1000)
    for start in range(0, 5000, 100):
        audio.add(start, NOISE[start : start + 100])
    assert audio.pieces(0, 4000) == []
    assert np.array_equal(join(audio.pieces(4050, 4999), 4050, 4999), NOISE[4050:4999])
