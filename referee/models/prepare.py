"""From a source to a folder that an engine can load: download, unpack and convert, each once."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from referee.core.errors import InputError
from referee.core.text import Text
from referee.hearing.engines.spec import EngineSpec, LibraryError
from referee.models import cache
from referee.models.archive import unpack
from referee.models.catalogue import Entry, catalogue
from referee.models.download import download
from referee.models.folders import broken_model, check_folder, needs_converting, unwrapped
from referee.models.progress import Progress, Report
from referee.models.sources import PATH_VARIABLE, Source, of_entry, on_disk


def prepare(source: Source, report: Report, afresh: bool = False) -> EngineSpec:
    """With `afresh`, a copy in the cache is replaced even if it looks sound."""

    def is_ready(folder: Path) -> bool:
        return not afresh and _is_loadable(folder)

    path = source.path
    if path is None:
        entry = catalogue().entries[source.name]
        folder = cache.install(f"models/{entry.name}", lambda to: _fetch(entry, to, report), is_ready, report)
    elif not os.path.exists(path):  # noqa: PTH110 - never raises
        raise InputError(
            f"{path} n'existe pas, ou ne peut pas être lu. Corrigez ou retirez la variable {PATH_VARIABLE}.",
            f"{path} does not exist, or cannot be read. Correct or unset the variable {PATH_VARIABLE}.",
        )
    elif path.is_file() or needs_converting(unwrapped(path)):
        # A dropped archive may be deleted once unpacked. Any other source may change, or share its name.
        is_dropped = path.is_file() and source in on_disk()
        relative = f"models/{source.name}" if is_dropped else f"prepared/{cache.stamp(path)}"
        folder = cache.install(relative, lambda to: _build(path, source.name, to, report), is_ready, report)
    else:
        folder = unwrapped(path)
    return EngineSpec(check_folder(folder), source.name, folder.absolute())


def paired_if_ready(spec: EngineSpec) -> EngineSpec:
    """`spec` with its checker, if it has one that needs no preparing."""
    checker = catalogue().checker_of(spec.model)
    folders = [unwrapped(source.path) for source in of_entry(checker) if source.path] if checker else []
    return replace(spec, checker=next(filter(_is_loadable, folders), None))


def _is_loadable(folder: Path) -> bool:
    try:
        check_folder(folder)
    except InputError:
        return False
    return not needs_converting(folder)


def _fetch(entry: Entry, scratch: Path, report: Report) -> Path:
    advance = _advance(entry, report)
    if entry.engine == "vosk":
        return _build(download(entry, scratch, advance), entry.name, scratch, report)
    from referee.models.hub import gather  # slow to import, and needed once

    gather(entry, scratch / "published", advance)
    return _build(scratch / "published", entry.name, scratch, report)


def _advance(entry: Entry, report: Report) -> Callable[[int], None]:
    """Reports a download once for each hundredth, as a page is told of every report."""
    megabytes = round(entry.size / 1e6)
    text = Text(f"Téléchargement de {entry.name} ({megabytes} Mo)", f"Downloading {entry.name} ({megabytes} MB)")
    told = 0
    report(Progress(text, 0, entry.size))

    def advance(received: int) -> None:
        nonlocal told
        if (hundredths := 100 * received // entry.size) != told:
            told = hundredths
            report(Progress(text, received, entry.size))

    return advance


def _build(path: Path, name: str, scratch: Path, report: Report) -> Path:
    report(Progress(Text(f"Préparation de {name}", f"Preparing {name}")))
    folder = path
    if path.is_file():
        folder = scratch / "unpacked"
        unpack(path, folder)
    folder = unwrapped(folder)
    try:
        check_folder(folder)
    except InputError as error:  # name what the user gave, not the scratch folder
        raise InputError(*(text.replace(str(folder), str(path)) for text in error.args)) from error
    if not needs_converting(folder):
        return folder
    try:
        from referee.hearing.engines.whisper.convert import convert
    except (ImportError, OSError) as error:
        raise LibraryError.of("whisper", error) from error
    converted = scratch / "converted"
    converted.mkdir()
    try:
        convert(folder, converted)
    except OSError:
        raise
    except Exception as error:  # safetensors and CTranslate2 have no common error
        raise broken_model(path, f"sa conversion échoue ({error})", f"it cannot be converted ({error})") from error
    return converted
