"""A game's audio: stretches of samples at known positions, on disk or in memory. The rest was not kept."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

import numpy as np
import soundfile

from referee.core.clock import RATE, Samples
from referee.core.errors import InputError
from referee.journal.flac import sample_count

Piece: TypeAlias = tuple[int, Samples]  # a position, and the samples from there on

CLIP_LIMIT_S = 600
_NAME = re.compile(r"audio-(\d{11})\.flac")
_BLOCK = 4 * RATE


def audio_path(folder: Path, start: int) -> Path:
    return folder / f"audio-{start:011}.flac"


class DiskAudio:
    """The audio files of a game, as they stood when it was made."""

    def __init__(self, folder: Path) -> None:
        self._files: list[tuple[int, int, Path]] = []
        for path in sorted(folder.glob("audio-*.flac")):
            if (name := _NAME.fullmatch(path.name)) and (count := sample_count(path)):
                self._files.append((int(name[1]), int(name[1]) + count, path))

    @property
    def end(self) -> int:
        return max((end for _, end, _ in self._files), default=0)

    def spans(self) -> list[tuple[int, int]]:
        spans: list[tuple[int, int]] = []
        for start, end, _ in self._files:
            if spans and start <= spans[-1][1]:
                spans[-1] = (spans[-1][0], max(end, spans[-1][1]))
            else:
                spans.append((start, end))
        return spans

    def pieces(self, start: int, end: int) -> Iterator[Piece]:
        """In order, a few seconds at a time. A damaged file gives what can be read of it."""
        for file_start, file_end, path in self._files:
            start, stop = max(start, file_start), min(end, file_end)
            if start >= stop:
                continue
            with suppress(OSError, soundfile.SoundFileError), soundfile.SoundFile(path) as sound:
                if (sound.samplerate, sound.channels) != (RATE, 1):
                    continue
                sound.seek(start - file_start)
                while start < stop and len(block := sound.read(min(_BLOCK, stop - start), dtype="int16")):
                    yield start, block
                    start += len(block)


class RecentAudio:
    """The latest `capacity` samples that it was given."""

    def __init__(self, capacity: int) -> None:
        self._pieces: deque[Piece] = deque()
        self._spare = capacity

    def add(self, start: int, samples: Samples) -> None:
        self._pieces.append((start, samples))
        self._spare -= len(samples)
        while len(self._pieces) > 1 and self._spare + len(self._pieces[0][1]) <= 0:
            self._spare += len(self._pieces.popleft()[1])

    def pieces(self, start: int, end: int) -> list[Piece]:
        found = []
        for at, samples in reversed(self._pieces):
            if at + len(samples) <= start:
                break
            if at < end:
                found.append((max(at, start), samples[max(0, start - at) : end - at]))
        return found[::-1]


def join(pieces: Iterable[Piece], start: int, end: int) -> Samples:
    """One clip from `start`, silent where nothing was kept. It stops with the last piece."""
    if end - start > CLIP_LIMIT_S * RATE:
        raise InputError(
            f"Un extrait dure {CLIP_LIMIT_S // 60} minutes au plus : choisissez-en un plus court.",
            f"A clip lasts {CLIP_LIMIT_S // 60} minutes at most: choose a shorter one.",
        )
    clip, length = np.zeros(max(0, end - start), np.int16), 0
    for at, samples in pieces if end > start else ():
        clip[at - start : at - start + len(samples)] = samples
        length = max(length, at - start + len(samples))
    if length == 0:
        raise InputError(
            "Le son de ce moment n'a pas été gardé, ou son fichier manque.",
            "The audio of this moment was not kept, or its file is missing.",
        )
    return clip[:length]
