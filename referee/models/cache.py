"""The cache on disk: where it is, and how things enter it whole or not at all."""

import getpass
import hashlib
import json
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from referee.core import paths
from referee.core.disk import reason_for
from referee.core.errors import RefereeError
from referee.core.text import Text
from referee.models.progress import Notice, Progress, Report

_NOTE_FORMAT = 1
_NOTE_LIMIT = 100_000
_WAITING = Text("Un autre referee prépare le modèle", "Another referee is preparing the model")


def roots() -> list[Path]:
    """The cache, then the stand-in that is used when the cache is read-only."""
    stand_in = _stand_in()
    return [paths.cache(), stand_in] if _is_private(stand_in) else [paths.cache()]


def writable_root() -> Path:
    with suppress(OSError):
        return _made_writable(paths.cache())
    with suppress(OSError):
        stand_in = _stand_in()
        stand_in.mkdir(mode=0o700, exist_ok=True)
        if _is_private(stand_in):
            return _made_writable(stand_in)
    raise RefereeError(
        f"Impossible d'écrire dans {paths.cache()}. Indiquez un autre dossier dans la variable REFEREE_CACHE.",
        f"Cannot write in {paths.cache()}. Name another folder in the variable REFEREE_CACHE.",
    )


def _made_writable(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    probe = folder / f".probe-{os.urandom(8).hex()}"  # not tempfile: on Windows it retries a refusal for minutes
    probe.touch()
    probe.unlink()
    return folder


def _stand_in() -> Path:
    user = getpass.getuser() if sys.platform == "win32" else os.getuid()
    return Path(tempfile.gettempdir()) / f"referee-{short_digest(f'{user} {paths.cache()}')}"


def _is_private(folder: Path) -> bool:
    """The temporary folder is shared: a model that another user put there must not be loaded."""
    if folder.is_symlink() or not folder.is_dir():
        return False
    return sys.platform == "win32" or (folder.stat().st_uid == os.getuid() and not folder.stat().st_mode & 0o022)


def short_digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:16]


def files_of(path: Path) -> list[Path]:
    """A file, or the files of a folder, without the hidden ones that file managers leave."""
    if path.is_file():
        return [path]
    return sorted(file for file in path.rglob("[!.]*") if file.is_file())


def stamp(path: Path) -> str:
    """Changes when a file or folder does, and costs no reading."""
    return short_digest(repr([(str(f.resolve()), f.stat().st_size, f.stat().st_mtime_ns) for f in files_of(path)]))


@contextmanager
def turn(job: str, report: Report) -> Iterator[None]:
    """Keep other copies of the program from the same job. The lock dies with its process."""
    lock = FileLock(writable_root() / "locks" / f"{short_digest(job)}.lock")
    while not lock.is_locked:
        try:
            lock.acquire(timeout=0.5)
        except Timeout:
            report(Progress(_WAITING))
    try:
        yield
    finally:
        lock.release()


def install(relative: str, build: Callable[[Path], Path], is_sound: Callable[[Path], bool], report: Report) -> Path:
    """The cache's folder `relative`. Unless a sound one is there, `build` makes it in the scratch folder it gets."""
    for root in roots():
        if is_sound(root / relative):
            return root / relative
    root = writable_root()
    if root != paths.cache():
        report(
            Notice(
                Text(
                    f"{paths.cache()} est en lecture seule : le modèle va dans {root}, qui peut être vidé.",
                    f"{paths.cache()} is read-only: the model goes in {root}, which may be emptied.",
                )
            )
        )
    target, scratch = root / relative, root / "scratch" / short_digest(relative)
    try:
        with turn(relative, report):
            if not is_sound(target):
                _build_in_place(target, scratch, build)
    except OSError as error:
        raise RefereeError(
            f"Impossible d'écrire le modèle dans {root} ({reason_for(error).fr}). "
            "Faites de la place, ou indiquez un autre dossier dans la variable REFEREE_CACHE.",
            f"Cannot write the model in {root} ({reason_for(error).en}). "
            "Free some space, or name another folder in the variable REFEREE_CACHE.",
        ) from error
    return target


def _build_in_place(target: Path, scratch: Path, build: Callable[[Path], Path]) -> None:
    shutil.rmtree(scratch, ignore_errors=True)  # left by a copy that was killed
    scratch.mkdir(parents=True)
    try:
        built = build(scratch)
        target.parent.mkdir(exist_ok=True)
        if os.path.lexists(target):
            target.rename(scratch / "replaced")
        built.rename(target)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def discard(folder: Path, report: Report) -> None:
    """Delete a folder made by `install`. It is moved aside first, so that half of it is never found."""
    root = folder.parent.parent
    relative = folder.relative_to(root).as_posix()
    scratch = root / "scratch" / short_digest(relative)
    with turn(relative, report):
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir(parents=True)
        folder.rename(scratch / "removed")
        shutil.rmtree(scratch)


def downloads_of(name: str) -> Path:
    """Where a model's published files stay until it is installed, so that an interrupted fetch can go on."""
    return writable_root() / "downloads" / name


def downloaded_bytes(name: str) -> int:
    with suppress(OSError):
        files = (file for root in roots() for file in files_of(root / "downloads" / name))
        return sum(file.stat().st_size for file in files if not file.is_symlink())
    return 0


def discard_downloads(name: str, report: Report) -> None:
    with turn(f"models/{name}", report):
        shutil.rmtree(downloads_of(name), ignore_errors=True)
        shutil.rmtree(writable_root() / "scratch" / short_digest(f"models/{name}"), ignore_errors=True)


def recall(kind: str, key: str) -> dict[str, Any]:
    """A note kept by `remember`. One that is missing or damaged is empty: it can always be worked out again."""
    for root in reversed(roots()):
        with suppress(OSError, ValueError, RecursionError), _note_path(root, kind, key).open("rb") as file:
            note = json.loads(file.read(_NOTE_LIMIT))
            if isinstance(note, dict) and note.pop("format", None) == _NOTE_FORMAT:
                return note
    return {}


def remember(kind: str, key: str, note: dict[str, Any]) -> None:
    """Keep a note if the disk allows: failing to costs time at the next start, and must not stop this one."""
    with suppress(OSError, RefereeError):
        path = _note_path(writable_root(), kind, key)
        path.parent.mkdir(exist_ok=True)
        draft = path.with_suffix(f".{os.urandom(8).hex()}")
        draft.write_text(json.dumps({"format": _NOTE_FORMAT} | note), encoding="utf-8")
        draft.replace(path)


def forget(kind: str, key: str) -> None:
    for root in roots():
        with suppress(OSError):
            _note_path(root, kind, key).unlink()


def _note_path(root: Path, kind: str, key: str) -> Path:
    return root / kind / f"{key}.json"
