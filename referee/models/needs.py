"""Whether this computer is large enough for a model, known before anything is downloaded."""

import shutil
from importlib.util import find_spec

import psutil

from referee.core.errors import RefereeError
from referee.models import cache
from referee.models.catalogue import Entry
from referee.models.progress import size_text


class TooSmallError(RefereeError):
    """This computer lacks the memory, the disk or the library that a model needs."""


def left_to_download(entry: Entry) -> int:
    return max(0, entry.size - cache.downloaded_bytes(entry.name))


def check_can_run(entry: Entry) -> None:
    if entry.library and find_spec(entry.library) is None:
        raise TooSmallError(
            f"{entry.name} demande {entry.library}, qui n'est pas installé et n'existe pas pour certains anciens Mac.",
            f"{entry.name} needs {entry.library}, which is not installed and does not exist for some old Macs.",
        )
    if psutil.virtual_memory().total < entry.memory:
        needed = size_text(entry.memory)
        raise TooSmallError(
            f"{entry.name} demande un ordinateur avec {needed.fr} de mémoire ; « --model {entry.name} » l'impose.",
            f"{entry.name} needs a computer with {needed.en} of memory; `--model {entry.name}` insists on it.",
        )


def check_disk(entry: Entry) -> None:
    """The download and what is made of it lie side by side for a moment."""
    root, needed = cache.writable_root(), left_to_download(entry) + entry.kept
    if (free := shutil.disk_usage(root).free) < needed:
        wanted, left = size_text(needed), size_text(free)
        raise TooSmallError(
            f"Il faut {wanted.fr} libres dans {root} pour installer {entry.name}, et il reste {left.fr}. "
            "Faites de la place, ou indiquez un autre dossier dans la variable REFEREE_CACHE.",
            f"Installing {entry.name} takes {wanted.en} free in {root}, which has {left.en}. "
            "Free some space, or name another folder in the variable REFEREE_CACHE.",
        )
