"""Where the natural voice's model is: in a folder that the user names, or in the cache once it is fetched."""

import os
import shutil
from pathlib import Path

from referee.core.errors import InputError, RefereeError
from referee.core.text import Text
from referee.models import cache, needs
from referee.models.catalogue import Entry, catalogue
from referee.models.download import download
from referee.models.prepare import download_progress
from referee.models.progress import Progress, Report
from referee.speaking import kept_lines, kokoro

_INSTALLED = "voices/kokoro"
_PREPARING = Text("Préparation de la voix", "Preparing the voice")


def find_voice(named: Path | None = None) -> Path | None:
    """None if espeak-ng has to speak by itself. Raises InputError for a named folder that lacks a file."""
    if named is None:
        return next(filter(_is_ready, (root / _INSTALLED for root in cache.roots())), None)
    wanted = [file.name for file in catalogue().voice.files]
    missing = [name for name in wanted if not os.path.isfile(named / name)]  # noqa: PTH113 - never raises
    if missing and not _is_ready(named):
        address, names = catalogue().voice.address, ", ".join(missing)
        raise InputError(
            f"--voice : il manque {names} dans le dossier {named}. Copiez-y les fichiers de {address}.",
            f"--voice: the folder {named} lacks {names}. Copy the files of {address} into it.",
        )
    return named.absolute()


def voice_on_offer() -> Entry | None:
    """None if this computer is too small for it."""
    try:
        needs.check_can_run(catalogue().voice)
        needs.check_disk(catalogue().voice)
    except RefereeError:
        return None
    return catalogue().voice


def fetch_voice(report: Report) -> Path:
    entry = catalogue().voice

    def build(scratch: Path) -> Path:
        needs.check_disk(entry)
        download(entry, cache.downloads_of(entry.name), download_progress(entry, report))
        return _converted(cache.downloads_of(entry.name), scratch, report)

    folder = cache.install(_INSTALLED, build, _is_ready, report)
    shutil.rmtree(cache.downloads_of(entry.name), ignore_errors=True)
    return folder


def remove_voice(report: Report) -> None:
    """With all the lines that it has made."""
    if folder := find_voice():
        cache.discard(folder, report)
    cache.discard_downloads(catalogue().voice.name, report)
    shutil.rmtree(kept_lines.folder(), ignore_errors=True)


def loadable(folder: Path) -> Path:
    """A folder of published files is converted once, into the cache."""
    if _is_ready(folder):
        return folder
    relative, unreported = f"prepared/{cache.stamp(folder)}", lambda _: None
    return cache.install(relative, lambda scratch: _converted(folder, scratch, unreported), _is_ready, unreported)


def _is_ready(folder: Path) -> bool:
    styles = (file.name for file in catalogue().voice.files if file.name != kokoro.MODEL)
    return all(os.path.isfile(folder / name) for name in (kokoro.PLANNER, kokoro.SOUNDER, *styles))  # noqa: PTH113


def _converted(published: Path, scratch: Path, report: Report) -> Path:
    report(Progress(_PREPARING))
    target = scratch / "converted"
    target.mkdir()
    kokoro.convert(published, target)
    return target
