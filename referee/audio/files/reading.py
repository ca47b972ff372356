"""Recordings of any common format, read as 16 kHz mono in constant memory."""

import stat
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np

from referee.audio.convert import convert_stream
from referee.audio.files.decoders import decode
from referee.core.clock import Samples
from referee.core.disk import reason_for
from referee.core.errors import InputError


def read_blocks(path: Path | str) -> Iterator[Samples]:
    """The audio, in blocks of a few seconds at most. Raises InputError, at the first block, for an unusable file."""
    path = Path(path)
    empty = True
    with _open(path) as file:
        try:
            for block in convert_stream(decode(path, file)):
                empty = False
                yield block
        except InputError as error:
            raise InputError(f"{path} : {error.text.fr}", f"{path}: {error.text.en}") from None
    if empty:
        raise InputError(
            f"{path} ne contient pas de son lisible : ce n'est pas un enregistrement, ou il est tronqué. "
            "Donnez un fichier WAV, FLAC, Ogg, Opus, MP3 ou m4a complet.",
            f"{path} holds no audio that can be read: it is not a recording, or it was cut short. "
            "Give a complete WAV, FLAC, Ogg, Opus, MP3 or m4a file.",
        )


def read_all(path: Path | str) -> Samples:
    """The whole of a short recording."""
    return np.concatenate(list(read_blocks(path)))


def check_readable(path: Path | str) -> None:
    """Raise now the error that reading would raise, before a model is loaded for nothing."""
    next(read_blocks(path))


def _open(path: Path) -> BinaryIO:
    try:
        found = path.stat()
        if stat.S_ISDIR(found.st_mode):
            raise InputError(
                f"{path} est un dossier. Donnez les enregistrements qu'il contient.",
                f"{path} is a folder. Give the recordings that it holds.",
            )
        if not stat.S_ISREG(found.st_mode):
            raise InputError(
                f"{path} n'est pas un fichier ordinaire. Enregistrez d'abord le son dans un fichier.",
                f"{path} is not an ordinary file. Save the audio to a file first.",
            )
        if not found.st_size:
            raise InputError(
                f"{path} est vide. Refaites l'enregistrement ou sa copie.",
                f"{path} is empty. Record it or copy it again.",
            )
        return path.open("rb")
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise InputError(
            f"{path} est introuvable. Vérifiez son nom et son dossier.",
            f"{path} was not found. Check its name and its folder.",
        ) from None
    except OSError as error:
        raise InputError(
            f"Impossible d'ouvrir {path} ({reason_for(error).fr}). Vérifiez que vous avez le droit de le lire.",
            f"Cannot open {path} ({reason_for(error).en}). Check that you are allowed to read it.",
        ) from None
