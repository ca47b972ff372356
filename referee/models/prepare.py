"""From a source to a folder that an engine can load: download, unpack and convert, each once."""

import os
import shutil
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from referee.core.errors import InputError, RefereeError
from referee.core.text import Text
from referee.hearing.engines.folders import broken_model, check_folder, needs_converting, unwrapped
from referee.hearing.engines.spec import EngineSpec, LibraryError, engine_class
from referee.models import cache, needs
from referee.models.archive import unpack
from referee.models.catalogue import Entry, catalogue
from referee.models.download import download
from referee.models.progress import Progress, Report, size_text
from referee.models.sources import PATH_VARIABLE, Source, of_entry, on_disk


def prepare(source: Source, report: Report, afresh: bool = False) -> EngineSpec:
    """With `afresh`, a copy in the cache is replaced even if it looks sound."""

    def is_ready(folder: Path) -> bool:
        return not afresh and is_loadable(folder)

    path = source.path
    if path is None:
        entry = catalogue().entries[source.name]
        folder = cache.install(f"models/{entry.name}", lambda to: _fetch(entry, to, report), is_ready, report)
        shutil.rmtree(folder.parent.parent / "downloads" / entry.name, ignore_errors=True)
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
    return replace(spec, checker=next(filter(is_loadable, folders), None))


def is_loadable(folder: Path) -> bool:
    try:
        check_folder(folder)
    except InputError:
        return False
    return not needs_converting(folder)


def _fetch(entry: Entry, scratch: Path, report: Report) -> Path:
    needs.check_disk(entry)
    if entry.engine == "vosk":  # too small to be worth resuming
        download(entry, scratch, download_progress(entry, report))
        return _build(scratch / entry.files[0].name, entry.name, scratch, report)
    engine_class(entry.engine)  # a library that does not load should not cost a download
    published = cache.downloads_of(entry.name)
    download(entry, published, download_progress(entry, report))
    return _build(published, entry.name, scratch, report)


def download_progress(entry: Entry, report: Report) -> Callable[[int], None]:
    size = size_text(entry.size)
    advance = _progress(
        Text(f"Téléchargement de {entry.name} ({size.fr})", f"Downloading {entry.name} ({size.en})"), report
    )
    advance(min(entry.size, cache.downloaded_bytes(entry.name)), entry.size)
    return lambda received: advance(received, entry.size)


def _progress(step: Text, report: Report) -> Callable[[int, int], None]:
    """Reports once for each hundredth, as a page is told of every report, and never goes back."""
    told = -1

    def advance(done: int, total: int) -> None:
        nonlocal told
        if (hundredths := 100 * done // max(1, total)) > told:
            told = hundredths
            report(Progress(step, done, total))

    return advance


def _build(path: Path, name: str, scratch: Path, report: Report) -> Path:
    step = Text(f"Préparation de {name}", f"Preparing {name}")
    report(Progress(step))
    folder = path
    if path.is_file():
        folder = scratch / "unpacked"
        unpack(path, folder)
    folder = unwrapped(folder)
    try:
        engine = check_folder(folder)
    except InputError as error:  # name what the user gave, not the scratch folder
        raise InputError(*(text.replace(str(folder), str(path)) for text in error.args)) from error
    if not needs_converting(folder):
        return folder
    convert, converted = converter(engine), scratch / "converted"
    converted.mkdir()
    try:
        convert(folder, converted, _progress(step, report))
    except (OSError, RefereeError):
        raise
    except MemoryError as error:
        raise needs.TooSmallError(
            f"La mémoire manque pour préparer {name}. Fermez les autres programmes, puis réessayez.",
            f"There is not enough memory to prepare {name}. Close other programs, then try again.",
        ) from error
    except Exception as error:  # the converters' libraries have no common error
        raise broken_model(path, f"sa conversion échoue ({error})", f"it cannot be converted ({error})") from error
    return converted


def converter(engine: str) -> Callable[[Path, Path, Callable[[int, int], None]], None]:
    try:
        if engine == "parakeet":
            from referee.hearing.engines.parakeet.convert import convert

            return convert
        from referee.hearing.engines.whisper.convert import convert as convert_whisper
    except (ImportError, OSError) as error:
        raise LibraryError.of(engine, error) from error
    return lambda source, target, _: convert_whisper(source, target)  # over in a few seconds
