"""The frames of an audio file, at its own rate. The format is told from the content, never from the name."""

import os
import struct
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import numpy as np

from referee.audio.convert import Decoded
from referee.core.clock import Floats

if TYPE_CHECKING:
    import av

_BLOCK_FRAMES = 8192
_MAX_CHUNKS = 256  # ahead of a WAV file's audio; real files have a handful
_JITTER_S = 0.06  # a browser's recorder stamps its packets this loosely
_LONGEST_GAP_S = 600.0  # a longer jump is a broken timestamp
_MOST_SILENCE_S = 4 * 3600.0  # in all, or a tiny file could last for years

# FFmpeg also knows playlists, which name other files and addresses: it gets self-contained formats and no protocol.
_FFMPEG_OPTIONS = {
    "format_whitelist": "wav,w64,aiff,caf,au,flac,ogg,mp3,aac,mov,matroska,asf,amr,wv",
    "protocol_whitelist": "none",
}


def decode(path: Path, file: BinaryIO) -> Iterator[Decoded]:
    """As much as can be decoded of `file`, which is `path` opened: nothing at all if it is not audio."""
    start = file.read(12)
    is_wav = start[:4] == b"RIFF" and start[8:] == b"WAVE"
    unfinished = is_wav and _has_unfinished_header(file)
    if is_wav and not unfinished:
        frames = _decode_with_libsndfile(path)
        if first := next(frames, None):
            yield first
            yield from frames
            return
    file.seek(0)
    yield from _decode_with_ffmpeg(file, {"ignore_length": "1"} if unfinished else {})


def _has_unfinished_header(file: BinaryIO) -> bool:
    """Whether a WAV file holds more audio than it declares, as when its recorder was stopped short."""
    for _ in range(_MAX_CHUNKS):
        if len(header := file.read(8)) < 8:
            return False
        name, size = struct.unpack("<4sI", header)
        file.seek(size + size % 2, os.SEEK_CUR)
        if name == b"data":
            return not _is_end_or_tags(file)
    return False


def _is_end_or_tags(file: BinaryIO) -> bool:
    header = file.read(8)
    if len(header) < 8 or header.startswith((b"ID3", b"TAG")):
        return True
    name, size = struct.unpack("<4sI", header)
    return all(32 <= letter < 127 for letter in name) and file.tell() + size <= os.fstat(file.fileno()).st_size


def _decode_with_libsndfile(path: Path) -> Iterator[Decoded]:
    import soundfile

    path = path.absolute()  # "-" would mean standard input
    try:
        with soundfile.SoundFile(str(path) if sys.platform == "win32" else os.fsencode(path)) as sound:
            while len(frames := sound.read(_BLOCK_FRAMES, "float32", always_2d=True)):
                yield sound.samplerate, frames
    except (soundfile.SoundFileError, TypeError):  # TypeError: soundfile takes a name ending in .raw at its word
        return


def _decode_with_ffmpeg(file: BinaryIO, options: dict[str, str]) -> Iterator[Decoded]:
    import av

    try:
        with av.open(file, "r", container_options=_FFMPEG_OPTIONS | options, metadata_errors="replace") as container:
            if tracks := container.streams.audio:
                track = next((each for each in tracks if each.disposition & av.stream.Disposition.default), tracks[0])
                yield from _in_time(_stamped_frames(container, track), (container.start_time or 0) / av.time_base)
    except (av.FFmpegError, OSError, ValueError):  # a file cut short is judged as far as it goes
        return


def _stamped_frames(
    container: "av.container.InputContainer", track: "av.AudioStream"
) -> Iterator[tuple[float | None, Decoded | None]]:
    """Each frame with its time. A packet that cannot be decoded, such as a pause in AMR, gives the time of its end."""
    import av

    for packet in container.demux(track):
        try:
            frames = packet.decode()
        except av.FFmpegError:
            if packet.pts is not None and packet.time_base:
                yield float((packet.pts + (packet.duration or 0)) * packet.time_base), None
        else:
            yield from ((frame.time, (frame.sample_rate, _as_floats(frame))) for frame in frames)


def _in_time(stamped: Iterable[tuple[float | None, Decoded | None]], now_s: float) -> Iterator[Decoded]:
    """The frames, with silence wherever their times leave a gap, so that a call has the time that a player shows."""
    last: Decoded | None = None
    spare_s = _MOST_SILENCE_S
    for time_s, decoded in stamped:
        if (last := decoded or last) is None:
            continue  # the format of the silence is not known yet
        rate, channels = last[0], last[1].shape[1]
        gap_s = 0 if time_s is None else time_s - now_s
        if abs(gap_s) > _JITTER_S:
            length = round(gap_s * rate) if 0 < gap_s <= min(_LONGEST_GAP_S, spare_s) else 0
            for done in range(0, length, _BLOCK_FRAMES):
                yield rate, np.zeros((min(_BLOCK_FRAMES, length - done), channels), np.float32)
            now_s, spare_s = now_s + gap_s, spare_s - length / rate
        if decoded:
            now_s += len(decoded[1]) / rate
            yield decoded


def _as_floats(frame: "av.AudioFrame") -> Floats:
    values = frame.to_ndarray()
    values = values.T if frame.format.is_planar else values.reshape(frame.samples, -1)
    if values.dtype.kind == "f":
        return values.astype(np.float32)
    full_scale = 2.0 ** (8 * values.dtype.itemsize - 1)
    return np.asarray(values / full_scale - (values.dtype.kind == "u"), np.float32)
