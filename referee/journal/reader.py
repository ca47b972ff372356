"""Reading a journal, whatever state a crash left it in."""

import json
import re
from collections.abc import Generator, Iterable
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from referee.core.disk import reason_for
from referee.core.errors import InputError
from referee.journal.codec import Decoder, MalformedError, UnknownNameError
from referee.journal.records import (
    COMMON_TYPES,
    FORMAT,
    JOURNAL,
    JOURNAL_LIMIT_BYTES,
    LINE_LIMIT_BYTES,
    Entry,
    Header,
)

_WORDS_LINE = re.compile(rb'\{"at":\d+,"event":\{"is":"(?:Speech|Spoken)"')
_READERS_LINE = re.compile(rb'\{"at":\d+,"event":\{"is":"Spoken","voice":"reader"')
_LAST_POSITION = 2**36  # 49 days of audio, and the most that a FLAC header can count


@dataclass(frozen=True, slots=True)
class Journal:
    entries: tuple[Entry, ...]
    sound_bytes: int  # the length of the file without its cut or damaged end
    damaged_line: int | None  # where reading stopped, unless it was only a cut last line


def read_header(folder: Path) -> Header:
    with closing(_lines(folder)) as lines:
        line = next(lines, b"")
    try:
        data = json.loads(line)
        if isinstance(data, dict) and type(version := data.get("format")) is int and version > FORMAT:
            raise newer_version(folder, f"format {version}")
        header: Header = Decoder([Header]).decode(data)
        datetime.fromisoformat(header.started)
    except UnknownNameError as error:
        raise newer_version(folder, str(error)) from None
    except (ValueError, RecursionError):
        raise damaged(folder, 1) from None
    return header


def read_journal(folder: Path, event_types: Iterable[type], words: bool = True) -> Journal:
    """Without `words`, speech is skipped unread: it is most of the file, and the rules have no use for it."""
    decoder = Decoder([*COMMON_TYPES, *event_types])
    entries: list[Entry] = []
    lines = _lines(folder)
    sound_bytes = len(next(lines, b""))
    for number, line in enumerate(lines, start=2):
        try:
            if line.strip() and (words or not _WORDS_LINE.match(line)):
                entries.append(_entry(json.loads(line), decoder))
        except UnknownNameError as error:
            raise newer_version(folder, str(error)) from None
        except (ValueError, RecursionError):
            # A cut line has no end; a power cut can also leave zeros in the last thing written.
            cut = not line.endswith(b"\n") or (b"\0" in line and next(lines, None) is None)
            return Journal(tuple(entries), sound_bytes, None if cut else number)
        sound_bytes += len(line)
    return Journal(tuple(entries), sound_bytes, None)


def readers_word_ends(folder: Path) -> list[int]:
    """In order of time. The words themselves are not built, which would take several times as long."""
    ends: list[int] = []
    for line in filter(_READERS_LINE.match, _lines(folder)):
        with suppress(ValueError, TypeError, KeyError, OverflowError, RecursionError):  # a cut or damaged line
            ends += [int(word["end"]) for word in json.loads(line)["event"]["words"]]
    return sorted(ends)


def newer_version(folder: Path, unknown: str) -> InputError:
    return InputError(
        f"La partie {folder.name} vient d'une version plus récente de referee ({unknown[:60]!r} est inconnu ici). "
        "Mettez referee à jour pour l'ouvrir.",
        f"Game {folder.name} comes from a newer version of referee ({unknown[:60]!r} is unknown here). "
        "Update referee to open it.",
    )


def damaged(folder: Path, line: int | None = None) -> InputError:
    fr, en = (f" à la ligne {line}", f" at line {line}") if line else ("", "")
    return InputError(
        f"{folder / JOURNAL} est abîmé{fr}. Restaurez-en une copie, ou supprimez la partie "
        f"(referee games delete {folder.name}).",
        f"{folder / JOURNAL} is damaged{en}. Restore a copy of it, or delete the game "
        f"(referee games delete {folder.name}).",
    )


def _entry(data: Any, decoder: Decoder) -> Entry:
    if type(data) is not dict or type(data.get("at")) is not int or not 0 <= data["at"] < _LAST_POSITION:
        raise MalformedError("entry expected")
    return Entry(data["at"], decoder.decode(data.get("event")))


def _lines(folder: Path) -> Generator[bytes, None, None]:
    path = folder / JOURNAL
    try:
        if path.stat().st_size > JOURNAL_LIMIT_BYTES:
            raise _too_large(str(path), str(path), JOURNAL_LIMIT_BYTES)
        with path.open("rb") as file:
            for number, line in enumerate(iter(lambda: file.readline(LINE_LIMIT_BYTES + 1), b""), start=1):
                if len(line) > LINE_LIMIT_BYTES:
                    raise _too_large(f"{path}, ligne {number}", f"{path}, line {number}", LINE_LIMIT_BYTES)
                yield line
    except OSError as error:
        raise InputError(
            f"Impossible de lire {path} : {reason_for(error).fr}.", f"Cannot read {path}: {reason_for(error).en}."
        ) from None


def _too_large(fr: str, en: str, limit_bytes: int) -> InputError:
    limit_mb = limit_bytes // 1_000_000
    return InputError(
        f"{fr} : la limite de {limit_mb} Mo est dépassée. Ce n'est pas un journal écrit par referee.",
        f"{en}: over the limit of {limit_mb} MB. This is not a journal that referee wrote.",
    )
