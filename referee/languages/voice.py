"""How the referee's voice says a language, and what it says of its own accord."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from referee.core.settings_file import read_toml
from referee.core.text import Language
from referee.languages.normalise import plain


@dataclass(frozen=True, slots=True, eq=False)
class VoiceWords:
    """The language file describes each field."""

    language: Language
    espeak: str
    jabs: Sequence[str]
    echoed: Sequence[str]
    respellings: Mapping[str, str]
    faults: Mapping[str, str]
    lines: Mapping[str, str]
    readings: Mapping[str, str]  # by question, from the file of that name beside it
    kokoro: str = ""
    unlinked: str = "(?!)"
    runs_together: bool = True

    def line(self, name: str, /, **fields: object) -> str:
        return self.lines[name].format(**fields)

    def respelt(self, text: str) -> str:
        """Lowercase, since espeak-ng spells out a word in capitals. A quotation mark prevents a liaison."""
        text = plain(text)
        for written, said in self.respellings.items():
            text = re.sub(rf"\b{re.escape(written)}\b", said, text)
        return re.sub(self.unlinked, r'\g<0>"', text)


def read_voice_words(path: Path) -> VoiceWords:
    table = read_toml(path)
    del table["format"]
    readings = path.with_name("readings.toml")
    return VoiceWords(**table, readings=read_toml(readings) if readings.is_file() else {})
