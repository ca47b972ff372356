"""The folder of recorded games: finding, making, locking and removing them."""

import itertools
import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import filelock

from referee.core import paths
from referee.core.disk import reason_for
from referee.core.errors import InputError, RefereeError
from referee.core.text import Text
from referee.journal.records import AUDIO_DELETED, JOURNAL

CAP_BYTES = 2_000_000_000
GAME_CAP_BYTES = 500_000_000
_LOCK = "lock"
_ERASED = "erased-"


def root() -> Path:
    return paths.home() / "games"


def game_folders() -> list[Path]:
    """Oldest first. A folder's name is the game's id."""
    folders = [journal.parent for journal in root().glob(f"*/{JOURNAL}")]
    return sorted(folders, key=lambda folder: folder.name)


def find_game(game_id: str | None = None) -> Path:
    """The last game by default. Only a listed id is taken, so an id from a page cannot reach another folder."""
    folders = game_folders()
    if game_id is None:
        if not folders:
            raise InputError(
                f"Aucune partie n'est enregistrée dans {root()}. Jouez-en une avec : referee play",
                f"No game is recorded in {root()}. Play one with: referee play",
                on_page=Text("Aucune partie n'est encore enregistrée.", "No game is recorded yet."),
            )
        return folders[-1]
    for folder in folders:
        if folder.name == game_id:
            return folder
    raise InputError(
        f"Aucune partie ne s'appelle {game_id[:80]!r}. Pour voir la liste : referee games",
        f"No game is called {game_id[:80]!r}. To list them: referee games",
        on_page=Text("Cette partie n'existe plus.", "This game is no longer there."),
    )


def new_folder(started: datetime) -> Path:
    """Made by whoever asks first, so two copies never share one."""
    paths.home().mkdir(mode=0o700, parents=True, exist_ok=True)
    root().mkdir(mode=0o700, exist_ok=True)
    for copy in itertools.count(1):
        folder = root() / (f"{started:%Y-%m-%d-%H%M%S}" + (f"-{copy:03}" if copy > 1 else ""))
        with suppress(FileExistsError):
            folder.mkdir(mode=0o700)
            break
    return folder


def lock(folder: Path, wait_s: float = 0.5) -> filelock.BaseFileLock:
    """The right to change a game, until it is released or the process dies."""
    held = filelock.FileLock(folder / _LOCK, mode=0o600, thread_local=False)
    try:
        held.acquire(timeout=wait_s)
    except filelock.Timeout:
        raise InputError(
            f"La partie {folder.name} est en cours. Quittez-la d'abord.",
            f"Game {folder.name} is being played. Leave it first.",
        ) from None
    return held


def size_bytes(folder: Path) -> int:
    total = 0
    for path in folder.glob("*"):
        with suppress(OSError):
            total += path.stat().st_size
    return total


def delete(folder: Path) -> None:
    try:
        held = lock(folder, wait_s=0)
        try:
            for path in folder.glob("*.flac"):  # first, so that a failure cannot leave voices that no list shows
                path.unlink()
            (folder / JOURNAL).unlink()
        finally:
            held.release()
        shutil.rmtree(folder)
    except OSError as error:
        raise RefereeError(
            f"Impossible de supprimer {folder} : {reason_for(error).fr}.",
            f"Cannot delete {folder}: {reason_for(error).en}.",
        ) from None


def delete_oldest_audio_over_cap() -> list[str]:
    """Until the longest game would fit under the cap. Journals stay, for the results. Returns the games' ids."""
    folders = game_folders()
    excess = sum(map(size_bytes, folders)) + GAME_CAP_BYTES - CAP_BYTES
    silenced = []
    for folder in folders:
        if excess <= 0:
            break
        with suppress(RefereeError, OSError):  # being played, or protected
            if freed := _delete_audio(folder):
                silenced.append(folder.name)
                excess -= freed
    return silenced


def _delete_audio(folder: Path) -> int:
    """Returns the bytes freed."""
    if not (files := list(folder.glob("*.flac"))):
        return 0
    held = lock(folder, wait_s=0)
    try:
        freed = sum(path.stat().st_size for path in files)
        for path in files:
            path.unlink()
        (folder / AUDIO_DELETED).touch(0o600)
    finally:
        held.release()
    return freed


def mark_erased(folder: Path, seat: int) -> None:
    """This player has no results in this game. The mark is an empty file, so it needs no lock and names nobody."""
    (folder / f"{_ERASED}{seat}").touch(0o600)


def erased_seats(folder: Path) -> set[int]:
    seats = (path.name.removeprefix(_ERASED) for path in folder.glob(f"{_ERASED}*"))
    return {int(seat) for seat in seats if seat.isdecimal()}
