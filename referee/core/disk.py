"""Files that only their owner can read, and that reach the disk itself."""

import errno
import io
import os
import sys
from contextlib import suppress
from pathlib import Path

from referee.core.text import Text

_FULL = Text("le disque est plein", "the disk is full")
_FORBIDDEN = Text("l'accès est refusé", "permission is denied")
_REASONS = {
    errno.ENOSPC: _FULL,
    errno.EDQUOT: _FULL,
    errno.EACCES: _FORBIDDEN,
    errno.EPERM: _FORBIDDEN,
    errno.EROFS: Text("le disque est en lecture seule", "the disk is read-only"),
    errno.EFBIG: Text("le fichier est trop gros pour ce disque", "the file is too large for this disk"),
    errno.EIO: Text("le disque ne répond pas", "the disk does not answer"),
    errno.ENOENT: Text("le fichier ou son dossier n'existe pas", "the file or its folder does not exist"),
    errno.EISDIR: Text("c'est un dossier", "it is a folder"),
    errno.ENOTDIR: Text("un fichier a pris la place d'un dossier", "a file stands where a folder should"),
    errno.EEXIST: Text("ce nom est déjà pris", "that name is taken"),
    errno.ENAMETOOLONG: Text("le nom est trop long", "the name is too long"),
}


def reason_for(error: OSError) -> Text:
    """In both languages, and never with the error's number."""
    own_words = error.strerror or str(error)
    return _REASONS.get(error.errno or 0) or Text(own_words, own_words)


def open_private(path: Path, mode: str) -> io.FileIO:
    """Unbuffered, so that what has been written outlives the process."""
    return io.FileIO(path, mode, opener=lambda name, flags: os.open(name, flags, 0o600))


def write_all(file: io.FileIO, data: bytes) -> None:
    """A nearly full disk takes part of a write in silence; writing the rest is what raises."""
    rest = memoryview(data)
    while rest:
        rest = rest[file.write(rest) :]


def sync(file: io.FileIO) -> None:
    if sys.platform == "darwin":  # there, fsync leaves the data in the drive's own cache
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(file.fileno(), fcntl.F_FULLFSYNC)
            return
    os.fsync(file.fileno())


def sync_folder(folder: Path) -> None:
    """Make a new file's name last. Windows and some network disks cannot, and have no need to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def replace_private(path: Path, data: bytes) -> None:
    for folder in (path.parent.parent, path.parent):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    replace(path, data, 0o600)


def replace(path: Path, data: bytes, permissions: int = 0o666) -> None:
    """Write a whole file, or leave the old one as it was."""
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}")
    try:
        with io.FileIO(draft, "x", opener=lambda name, flags: os.open(name, flags, permissions)) as file:
            write_all(file, data)
            sync(file)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
