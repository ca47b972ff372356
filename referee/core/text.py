"""Messages in both languages, so that pure code can speak without knowing who listens."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

Language: TypeAlias = Literal["fr", "en"]  # of the screens
USUAL_SPEECH = "fr"  # the language that is played in, where none is named


@dataclass(frozen=True, slots=True)
class Text:
    fr: str
    en: str

    def said_in(self, language: Language) -> str:
        return self.fr if language == "fr" else self.en

    @property
    def on_page(self) -> "Text":
        return self

    def __add__(self, other: "Text | str") -> "Text":
        tail = other if isinstance(other, Text) else Text(other, other)
        fr, en = self.fr + tail.fr, self.en + tail.en
        if isinstance(self, TerminalText) or isinstance(tail, TerminalText):
            return TerminalText(fr, en, self.on_page + tail.on_page)
        return Text(fr, en)


@dataclass(frozen=True, slots=True)
class TerminalText(Text):
    """It names a command, a setting's key or a library's error. The page says `plain` in its place."""

    plain: Text

    @property
    def on_page(self) -> Text:
        return self.plain


def detail(cause: object) -> Text:
    """A library's own words, in brackets, which the page leaves out."""
    return TerminalText(f" ({cause})", f" ({cause})", Text("", ""))
