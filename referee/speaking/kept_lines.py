"""The lines that Kokoro has made, kept in the cache. One that is lost or damaged is only made again."""

import io
from contextlib import suppress
from pathlib import Path

import soundfile

from referee.core import paths
from referee.core.clock import RATE, Samples
from referee.core.disk import replace_private
from referee.models.cache import short_digest

LIMIT_BYTES = 150_000_000  # the bundled decks take a third of it


def folder() -> Path:
    return paths.cache() / "spoken"


def recall(key: str) -> Samples | None:
    with suppress(OSError, soundfile.LibsndfileError):
        samples: Samples = soundfile.read(io.BytesIO(_path(key).read_bytes()), dtype="int16")[0]
        return samples
    return None


def keep(key: str, samples: Samples) -> None:
    encoded = io.BytesIO()
    soundfile.write(encoded, samples, RATE, format="FLAC")
    with suppress(OSError):
        replace_private(_path(key), encoded.getvalue())


def make_room(limit_bytes: int = LIMIT_BYTES) -> None:
    """The oldest go first."""
    with suppress(OSError):
        for path in sorted(folder().glob("*.flac"), key=lambda path: -path.stat().st_mtime):
            if (limit_bytes := limit_bytes - path.stat().st_size) < 0:
                path.unlink()


def _path(key: str) -> Path:
    return folder() / f"{short_digest(key)}.flac"
