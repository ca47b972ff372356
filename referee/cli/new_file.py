"""The file that an export goes to."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from referee.core.disk import open_private, reason_for
from referee.core.errors import InputError


@contextmanager
def new_file(path: Path) -> Iterator[BinaryIO]:
    """It never replaces a file, and leaves nothing if it is cut short."""
    try:
        file = io.BufferedWriter(open_private(path, "x"))
    except FileExistsError:
        raise InputError(
            f"{path} existe déjà. Choisissez un autre nom.", f"{path} exists. Choose another name."
        ) from None
    except FileNotFoundError:
        raise InputError(
            f"Le dossier {path.parent} n'existe pas. Créez-le, ou choisissez-en un autre.",
            f"The folder {path.parent} does not exist. Create it, or choose another.",
        ) from None
    except OSError as error:
        raise InputError(
            f"Impossible d'écrire {path} : {reason_for(error).fr}.", f"Cannot write {path}: {reason_for(error).en}."
        ) from None
    try:
        with file:
            yield file
    except BaseException:
        path.unlink()
        raise
