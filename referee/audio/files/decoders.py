"""The frames of an audio file, at its own rate. The format is told from the content, never from the name."""

import os
import struct
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import numpy as np

from referee.audio.convert import Decoded
from referee.core.clock import Floats

if TYPE_CHECKING:
    import av

_BLOCK_FRAMES = 8192
_MAX_CHUNKS = 256  # ahead of a WAV file's audio; real files have a handful
_MAX_BAD_PACKETS = 1000  # in a row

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
            if not container.streams.audio:
                return
            bad_packets = 0
            for packet in container.demux(container.streams.audio[0]):
                try:
                    frames = packet.decode()
                except av.FFmpegError:
                    bad_packets += 1
                    if bad_packets > _MAX_BAD_PACKETS:
                        return
                    continue
                bad_packets = 0
                yield from ((frame.sample_rate, _as_floats(frame)) for frame in frames)
    except (av.FFmpegError, OSError, ValueError):  # a file cut short is judged as far as it goes
        return


def _as_floats(frame: "av.AudioFrame") -> Floats:
    values = frame.to_ndarray()
    values = values.T if frame.format.is_planar else values.reshape(frame.samples, -1)
    if values.dtype.kind == "f":
        return values.astype(np.float32)
    full_scale = 2.0 ** (8 * values.dtype.itemsize - 1)
    return np.asarray(values / full_scale - (values.dtype.kind == "u"), np.float32)
