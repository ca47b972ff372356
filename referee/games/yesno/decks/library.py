"""Saving, renaming and deleting the players' decks. Whatever a change replaces is first kept under `previous`."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock

from referee.core import disk
from referee.core.errors import InputError, RefereeError
from referee.core.text import USUAL_SPEECH
from referee.core.textfile import read_start
from referee.games.yesno.decks.deck import BUNDLED, available_decks, own_decks_folder
from referee.games.yesno.decks.formats.archive import MAX_BYTES
from referee.games.yesno.decks.levels import level_of
from referee.games.yesno.wording import DECK_LABELS
from referee.languages.normalise import fold

MAX_NAME_LENGTH = 60
VERSIONS_KEPT = 100  # of each deck

_TIME = "%Y-%m-%d-%H%M%S-%f"
_VERSION = re.compile(r"\d{4}-\d\d-\d\d-\d{6}-\d{6}\.\w+")
# What some system refuses or hides: a deck may be carried to another.
_UNFIT = re.compile(r'[\\/:*?"<>|]|^[.~-]|\.$|^(?:con|prn|aux|nul|com\d|lpt\d)(?: *\.|$)', re.IGNORECASE)


def file_of(name: str, speech: str = USUAL_SPEECH) -> Path:
    """By its exact name alone, so that a page can reach no other file."""
    if (path := available_decks(speech).get(name)) is None:
        raise InputError(
            f"Le paquet « {name[:100]} » n'existe plus. Rechargez la page.",
            f'The deck "{name[:100]}" no longer exists. Reload the page.',
        )
    return path


def is_editable(name: str, path: Path) -> bool:
    """A spreadsheet or a Word document in the folder is played as it is, and never rewritten."""
    return name not in BUNDLED and path.suffix.lower() == ".txt"


def stamp_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def content_of(path: Path) -> bytes:
    return read_start(path, MAX_BYTES + 1)


def level_in(path: Path) -> str | None:
    """A file that cannot be read has none, and hides no other deck."""
    with suppress(InputError):
        return level_of(content_of(path))
    return None


def save(name: str, data: bytes, opened: tuple[str, str] | None = None) -> str:
    """Returns the name as it is listed. `opened` is the name and stamp of the deck that this one is to replace."""
    with _changing():
        old = _replaced(name, *opened) if opened else None
        if old is None or opened is None or name != opened[0]:
            name = _free_name(name, old)
            path = own_decks_folder() / f"{name}.txt"
        else:
            path = old
        if old and (path != old or content_of(old) != data):
            _keep(old)
        disk.replace_private(old or path, data)
        if old and path.name != old.name:
            old.rename(path)
            for version in _versions(old.name):
                _history(path.name).mkdir(mode=0o700, exist_ok=True)
                version.rename(_history(path.name) / version.name)
    return name


def delete(name: str) -> None:
    with _changing():
        path = file_of(name)
        if name in BUNDLED:
            raise _unchangeable(name)
        _keep(path)
        path.unlink()


def versions_of(file_name: str) -> dict[str, datetime]:
    """When each was replaced, by its file's name, the latest first."""
    return {path.name: datetime.strptime(path.stem, _TIME).replace(tzinfo=UTC) for path in _versions(file_name)}


def version_file(file_name: str, version: str) -> Path:
    if file_name not in _histories() or version not in versions_of(file_name):
        raise InputError(
            "Cette version n'existe plus. Rechargez la page.", "That version no longer exists. Reload the page."
        )
    return _history(file_name) / version


def deleted_files() -> list[str]:
    return [name for name in _histories() if not (own_decks_folder() / name).exists() and _versions(name)]


@contextmanager
def _changing() -> Iterator[None]:
    try:
        for folder in (own_decks_folder().parent, own_decks_folder()):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(own_decks_folder() / ".lock"):
            yield
    except OSError as error:
        reason = disk.reason_for(error)
        raise RefereeError(
            f"Impossible d'écrire dans {own_decks_folder()} : {reason.fr}. Remédiez-y, puis réessayez.",
            f"Cannot write in {own_decks_folder()}: {reason.en}. Put that right, and try again.",
        ) from None


def _replaced(name: str, opened: str, stamp: str) -> Path | None:
    """None if it has gone, or if someone else has changed it and this is to be saved beside it."""
    if (path := available_decks().get(opened)) is None:
        return None
    if not is_editable(opened, path):
        raise _unchangeable(opened)
    if stamp_of(content_of(path)) == stamp:
        return path
    if name == opened:
        raise InputError(
            f"« {name} » a été modifié ailleurs entre-temps. Enregistrez sous un autre nom pour garder les deux.",
            f'"{name}" has been changed elsewhere meanwhile. Save under another name to keep both.',
        )
    return None


def _free_name(given: str, renamed: Path | None) -> str:
    name = " ".join(unicodedata.normalize("NFC", given).split())
    if (
        not 1 <= len(name) <= MAX_NAME_LENGTH
        or _UNFIT.search(name)
        or any(unicodedata.category(each) in ("Cc", "Cs") for each in name)
    ):
        raise InputError(
            f"Donnez au paquet un nom de 1 à {MAX_NAME_LENGTH} caractères qui convienne à un fichier : "
            'sans \\ / : * ? " < > |, ni point ou tiret au début, ni point à la fin.',
            f"Give the deck a name of 1 to {MAX_NAME_LENGTH} characters that suits a file: "
            'no \\ / : * ? " < > |, no dot or dash at the start, and no dot at the end.',
        )
    others = [each for other, path in available_decks().items() if path != renamed for each in (other, path.stem)]
    labels = [each for label in DECK_LABELS.values() for each in (label.fr, label.en)]
    if fold(name) in map(fold, others + labels):
        raise InputError(
            f"Un paquet s'appelle déjà « {name} ». Choisissez un autre nom.",
            f'A deck is already called "{name}". Choose another name.',
        )
    return name


def _unchangeable(name: str) -> InputError:
    return InputError(
        f"Le paquet « {name} » ne se modifie pas ici. Faites-en une copie.",
        f'The deck "{name}" cannot be changed here. Make a copy of it.',
    )


def _keep(path: Path) -> None:
    kept = _history(path.name) / f"{datetime.now(UTC):{_TIME}}{path.suffix}"
    disk.replace_private(kept, path.read_bytes())
    disk.sync_folder(kept.parent)
    for version in [each for each in _versions(path.name) if each != kept][VERSIONS_KEPT - 1 :]:
        version.unlink()


def _history(file_name: str) -> Path:
    return own_decks_folder() / "previous" / file_name


def _histories() -> list[str]:
    return sorted(path.name for path in own_decks_folder().glob("previous/*"))


def _versions(file_name: str) -> list[Path]:
    return sorted((path for path in _history(file_name).glob("*") if _VERSION.fullmatch(path.name)), reverse=True)
