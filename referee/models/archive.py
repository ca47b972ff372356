"""Unpacking a model's zip file, which may come from anywhere: pooch's `Unzip` sets no limit to what it writes."""

import re
import stat
import zipfile
import zlib
from pathlib import Path

from referee.core.errors import InputError

MAX_FILES = 2_000
MAX_UNPACKED_BYTES = 8_000_000_000  # the largest French Vosk model is an archive of 1.4 GB
MAX_EXPANSION = 20  # weights hardly compress
_FREE_EXPANSION_BYTES = 10_000_000
_MAX_INDEX_BYTES = 2_000_000

# A drive or a stream (":"), a control character, or a name that Windows takes for a device or for a parent folder.
_UNSAFE_PART = re.compile(r".*[:\x00-\x1f].*|[. ]*|(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE | re.DOTALL)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


def names_in(archive: Path) -> list[str]:
    with _open(archive) as zipped:
        return [name.replace("\\", "/") for name in zipped.namelist()]


def unpack(archive: Path, target: Path) -> None:
    """Unpack into the new folder `target`. Every member is checked before the first is written."""
    with _open(archive) as zipped:
        members, size = zipped.infolist(), archive.stat().st_size
        # zipfile never yields more than a member declares, so the declared sizes can be trusted.
        allowed = min(MAX_UNPACKED_BYTES, _FREE_EXPANSION_BYTES + MAX_EXPANSION * size)
        if len(members) > MAX_FILES or sum(member.file_size for member in members) > allowed:
            raise _too_big(archive)
        if not all(0 <= member.header_offset < size for member in members):
            raise _damaged(archive)
        for member in members:
            _check(archive, member)
        target.mkdir()
        try:
            zipped.extractall(target, members)
        except (*_DAMAGE, FileExistsError, NotADirectoryError, IsADirectoryError) as error:
            raise _damaged(archive) from error


def _open(archive: Path) -> zipfile.ZipFile:
    try:
        if not archive.is_file():  # a pipe would never answer
            raise _damaged(archive)
        if _index_size(archive) > _MAX_INDEX_BYTES:
            raise _too_big(archive)
        return zipfile.ZipFile(archive)
    except (*_DAMAGE, OSError) as error:
        raise _damaged(archive) from error


def _index_size(archive: Path) -> int:
    """The size that the archive's last record gives for its list of members, which zipfile reads whole."""
    with archive.open("rb") as file:
        file.seek(max(0, archive.stat().st_size - 66_000))
        tail = file.read()
    if (record := tail.rfind(b"PK\x06\x06")) >= 0:  # zip64
        return int.from_bytes(tail[record + 40 : record + 48], "little")
    record = tail.rfind(b"PK\x05\x06")
    return int.from_bytes(tail[record + 12 : record + 16], "little") if record >= 0 else 0


def _check(archive: Path, member: zipfile.ZipInfo) -> None:
    member.filename = member.filename.replace("\\", "/")  # as some Windows tools write it
    parts = [part for part in member.filename.removesuffix("/").split("/") if part != "."]
    is_plain = stat.S_IFMT(member.external_attr >> 16) in (0, stat.S_IFREG, stat.S_IFDIR)
    is_bounded = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # others inflate in memory
    if not is_bounded:
        raise _refusal(archive, "sa compression n'est pas celle d'un zip ordinaire", "it is not an ordinary zip")
    if not is_plain or len(member.filename) > 250 or any(_UNSAFE_PART.fullmatch(part) for part in parts):
        name = repr(member.filename[:80])
        raise _refusal(archive, f"{name} est un lien ou sort du dossier", f"{name} is a link or leaves the folder")


def _too_big(archive: Path) -> InputError:
    gigabytes = MAX_UNPACKED_BYTES // 10**9
    return _refusal(
        archive,
        f"elle dépasse {MAX_FILES} fichiers, {gigabytes} Go ou {MAX_EXPANSION} fois sa taille",
        f"it unpacks to over {MAX_FILES} files, {gigabytes} GB or {MAX_EXPANSION} times its size",
    )


def _damaged(archive: Path) -> InputError:
    return _refusal(archive, "elle est incomplète, abîmée ou chiffrée", "it is incomplete, damaged or encrypted")


def _refusal(archive: Path, cause_fr: str, cause_en: str) -> InputError:
    return InputError(
        f"L'archive {archive} est refusée : {cause_fr}. Supprimez-la et reprenez-la chez les auteurs du modèle.",
        f"The archive {archive} is refused: {cause_en}. Delete it and get it again from the model's makers.",
    )
