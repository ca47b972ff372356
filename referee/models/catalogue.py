"""The models that can be fetched, as listed in models/catalogue.toml."""

import hashlib
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from referee.core.paths import bundled

ENGINES = ("vosk", "whisper")  # in order of preference


@dataclass(frozen=True, slots=True)
class RemoteFile:
    name: str
    size: int
    checksum: str  # "algorithm:hex"

    def matches(self, path: Path) -> bool:
        if path.stat().st_size != self.size:
            return False
        algorithm, expected = self.checksum.split(":")
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, lambda: hashlib.new(algorithm, usedforsecurity=False))
        return digest.hexdigest() == expected


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    engine: str
    address: str  # a web folder for Vosk, a Hugging Face repository for Whisper
    licence: str
    files: tuple[RemoteFile, ...]
    revision: str | None = None
    lighter: str | None = None
    checked_by: str | None = None  # the quicker model that it is paired with

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)


@dataclass(frozen=True, slots=True)
class Catalogue:
    entries: dict[str, Entry]
    defaults: dict[str, str]
    second_opinion: str

    def default(self, engine: str) -> Entry:
        return self.entries[self.defaults[engine]]

    def checker_of(self, name: str) -> Entry | None:
        checker = self.entries[name].checked_by if name in self.entries else None
        return self.entries[checker] if checker else None

    def lighter_than(self, name: str) -> Entry | None:
        lighter = self.entries[name].lighter if name in self.entries else None
        return self.entries[lighter] if lighter else None

    def named(self, name: str) -> Entry | None:
        """The entry of "base", also known as "whisper-base" and "openai/whisper-base"."""
        for entry in self.entries.values():
            if name in (entry.name, f"{entry.engine}-{entry.name}", entry.address):
                return entry
        return None


@cache
def catalogue() -> Catalogue:
    table = tomllib.loads(bundled("models/catalogue.toml").read_text(encoding="utf-8"))
    entries = [
        Entry(**model | {"files": tuple(RemoteFile(**file) for file in model["files"])}) for model in table["model"]
    ]
    return Catalogue({entry.name: entry for entry in entries}, table["default"], table["second_opinion"])
