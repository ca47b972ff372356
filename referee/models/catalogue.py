"""The models that can be fetched, as listed in models/catalogue.toml and in the language packs."""

import hashlib
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from referee.core.paths import bundled
from referee.core.text import USUAL_SPEECH, Text
from referee.languages.packs import all_packs

ENGINES = ("vosk", "parakeet", "whisper")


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
    address: str  # a web folder for Vosk, a Hugging Face repository for the others
    licence: str
    kept: int  # bytes on disk once it is ready
    files: tuple[RemoteFile, ...]
    revision: str | None = None
    lighter: str | None = None
    checked_by: str | None = None  # the quicker model that it is paired with
    credit: Text | None = None  # what its licence asks to be shown
    memory: int = 0  # bytes that the computer must have
    library: str | None = None
    speech: str | None = None  # the one language that it knows; None if it knows many

    @property
    def title(self) -> str:
        return title_of(self.engine, self.name)

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)


@dataclass(frozen=True, slots=True)
class Catalogue:
    entries: dict[str, Entry]
    defaults: dict[str, str]
    second_opinion: str
    last_resort: str
    voice: Entry  # which speaks, and so is none of the `entries`

    @property
    def best(self) -> Entry:
        return self.default("parakeet")

    def default(self, engine: str, speech: str = USUAL_SPEECH) -> Entry:
        return self.entries[self.default_name(engine, speech) or engine]

    def default_name(self, engine: str, speech: str) -> str | None:
        """None if that engine has no model for the language."""
        own = (entry.name for entry in self.entries.values() if (entry.engine, entry.speech) == (engine, speech))
        return next(own, self.defaults.get(engine))

    def checker_of(self, name: str) -> Entry | None:
        checker = self.entries[name].checked_by if name in self.entries else None
        return self.entries[checker] if checker else None

    def lighter_than(self, name: str) -> Entry | None:
        lighter = self.entries[name].lighter if name in self.entries else None
        return self.entries[lighter] if lighter else None

    def named(self, name: str) -> Entry | None:
        """The entry of "base", also known as "whisper-base" and "openai/whisper-base"."""
        for entry in self.entries.values():
            if name in (entry.name, f"{entry.engine}-{entry.name}", entry.address, entry.address.partition("/")[2]):
                return entry
        return None


def title_of(engine: str, model: str) -> str:
    return engine.capitalize() + ("" if model == engine else f" {model}")


@cache
def catalogue() -> Catalogue:
    table = tomllib.loads(bundled("models/catalogue.toml").read_text(encoding="utf-8"))
    of_packs = [{**pack.about.vosk, "engine": "vosk", "speech": pack.code} for pack in all_packs() if pack.about.vosk]
    entries = {model["name"]: _entry(**model) for model in of_packs + table["model"]}
    return Catalogue(entries, table["default"], table["second_opinion"], table["last_resort"], _entry(**table["voice"]))


def _entry(files: list[dict[str, Any]], credit: dict[str, str] | None = None, **fields: Any) -> Entry:
    return Entry(files=tuple(RemoteFile(**file) for file in files), credit=Text(**credit) if credit else None, **fields)
