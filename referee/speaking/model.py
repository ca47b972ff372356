"""Where the natural voice's model is: in a folder that the user names, or in the cache once it is fetched."""

import os
import shutil
from dataclasses import replace
from pathlib import Path

from referee.core.disk import replace_private
from referee.core.errors import InputError, RefereeError
from referee.core.text import USUAL_SPEECH, Text
from referee.languages.packs import pack_named
from referee.models import cache, needs
from referee.models.catalogue import Entry, catalogue
from referee.models.download import download
from referee.models.prepare import download_progress
from referee.models.progress import Progress, Report
from referee.speaking import kept_lines, kokoro

_INSTALLED = "voices/kokoro"
_PREPARING = Text("Préparation de la voix", "Preparing the voice")


def find_voice(named: Path | None = None, speech: str = USUAL_SPEECH) -> Path | None:
    """None if espeak-ng has to speak by itself. Raises InputError for a named folder that lacks a file."""
    words = pack_named(speech).voice_words
    if words is None or not words.kokoro:
        return None
    style = f"{kokoro.STYLES}/{words.kokoro}.bin"
    if named is None:
        folder = _installed()
        return folder if folder and not _missing(folder, [style]) else None
    if missing := _missing(named, [style] if _is_converted(named) else [kokoro.SYMBOLS, style, kokoro.MODEL]):
        address, names = catalogue().voice.address, ", ".join(missing)
        raise InputError(
            f"--voice : il manque {names} dans le dossier {named}. Copiez-y les fichiers de {address}.",
            f"--voice: the folder {named} lacks {names}. Copy the files of {address} into it.",
        )
    return named.absolute()


def voice_on_offer() -> Entry | None:
    """With the files that are still to fetch. None if there are none, or if this computer is too small for it."""
    entry = _left_to_fetch()
    try:
        needs.check_can_run(entry)
        needs.check_disk(entry)
    except RefereeError:
        return None
    return entry if entry.files else None


def fetch_voice(report: Report) -> Path:
    """A model that is installed only gains the voices that it lacks."""
    entry = _left_to_fetch()
    published = cache.downloads_of(entry.name)

    def fetch() -> None:
        needs.check_disk(entry)
        download(entry, published, download_progress(entry, report))

    def build(scratch: Path) -> Path:
        fetch()
        return _converted(published, scratch, report)

    folder = cache.install(_INSTALLED, build, _is_converted, report)
    with cache.turn(_INSTALLED, report):
        if (entry := _left_to_fetch()).files:
            fetch()
            for file in entry.files:
                replace_private(folder / file.name, (published / file.name).read_bytes())
    shutil.rmtree(published, ignore_errors=True)
    return folder


def remove_voice(report: Report) -> None:
    """With all the lines that it has made."""
    if folder := _installed():
        cache.discard(folder, report)
    cache.discard_downloads(catalogue().voice.name, report)
    shutil.rmtree(kept_lines.folder(), ignore_errors=True)


def loadable(folder: Path) -> Path:
    """A folder of published files is converted once, into the cache."""
    if _is_converted(folder):
        return folder
    relative, unreported = f"prepared/{cache.stamp(folder)}", lambda _: None
    return cache.install(relative, lambda scratch: _converted(folder, scratch, unreported), _is_converted, unreported)


def _installed() -> Path | None:
    return next(filter(_is_converted, (root / _INSTALLED for root in cache.roots())), None)


def _left_to_fetch() -> Entry:
    entry, folder = catalogue().voice, _installed()
    if folder is None:
        return entry
    files = tuple(file for file in entry.files if file.name != kokoro.MODEL and _missing(folder, [file.name]))
    return replace(entry, files=files, kept=sum(file.size for file in files))


def _is_converted(folder: Path) -> bool:
    return not _missing(folder, [kokoro.PLANNER, kokoro.SOUNDER, kokoro.SYMBOLS])


def _missing(folder: Path, names: list[str]) -> list[str]:
    return [name for name in names if not os.path.isfile(folder / name)]  # noqa: PTH113 - never raises


def _converted(published: Path, scratch: Path, report: Report) -> Path:
    report(Progress(_PREPARING))
    target = scratch / "converted"
    target.mkdir()
    kokoro.convert(published, target)
    return target
