"""All that the referee knows of a language in which games are played. docs/languages.md describes its folder."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any, TypeVar

from referee.core.errors import InputError
from referee.core.events import Expectation
from referee.core.settings_file import read_toml
from referee.core.text import Language, Text
from referee.languages.card_words import CardWords, read_card_words
from referee.languages.lexicon import Lexicon, read_lexicon
from referee.languages.normalise import fold
from referee.languages.orders import OrderWords, read_order_words
from referee.languages.spelling import Spelling
from referee.languages.voice import VoiceWords, read_voice_words

ABOUT = "pack.toml"
FORMAT = 1

_OF_A_MODEL = {"name", "address", "licence", "kept", "files"}
_Part = TypeVar("_Part")


@dataclass(frozen=True, slots=True)
class About:
    """The English pack's pack.toml describes each field."""

    name: Text
    title: Text
    screens: Language = "en"
    examples: Sequence[str] = ()
    slang_examples: Sequence[str] = ()
    hum_examples: Sequence[str] = ()
    knock_examples: Sequence[str] = ()
    addressing: str = "(?!)"
    phantoms: str = "(?!)"
    calibration: Sequence[Sequence[str]] = ()
    vosk: Mapping[str, Any] | None = None


@dataclass(frozen=True, eq=False)
class LanguagePack:
    """Its files are read at first use."""

    folder: Path

    @property
    def code(self) -> str:
        return self.folder.name

    def check(self) -> None:
        """Raises InputError now for any file that every game reads."""
        _ = self.about, self.lexicon, self.order_words, self.voice_words

    @cached_property
    def about(self) -> About:
        return self._read(ABOUT, _read_about)

    @cached_property
    def spelling(self) -> Spelling:
        """With no code of its own, a word sounds as it is spelt and a number stays in figures."""
        code = self._read_if_there("spelling.py", _run) or {}
        sounds = code.get("word_sounds", fold)
        numbers = code.get("spell_number", str), frozenset(code.get("NUMBER_WORDS", ()))
        return Spelling(*numbers, sounds, code.get("firm_sounds", sounds))

    @cached_property
    def lexicon(self) -> Lexicon:
        return self._read("words.toml", lambda path: read_lexicon(path, self.spelling))

    @cached_property
    def card_words(self) -> CardWords:
        return self._read("cards.toml", lambda path: read_card_words(path, self.spelling))

    @cached_property
    def order_words(self) -> OrderWords | None:
        """With none, no order is taken by voice."""
        return self._read_if_there("orders.toml", lambda path: read_order_words(path, self.spelling))

    @cached_property
    def voice_words(self) -> VoiceWords | None:
        """With none, the referee does not speak."""
        return self._read_if_there("voice.toml", read_voice_words)

    @property
    def trial(self) -> Path | None:
        """With none, models are taken on trust."""
        return self._read_if_there("trial", Path)

    @property
    def faults(self) -> tuple[str, ...]:
        """Those that are words: the one for yes, the one for no, then any others."""
        return tuple(banned.fault for banned in self.lexicon.banned)

    @property
    def yes_and_no(self) -> tuple[str, str]:
        yes, no, *_ = (min(banned.words) for banned in self.lexicon.banned)
        return yes, no

    @cached_property
    def answers_expectation(self) -> Expectation:
        return self._in_this_language(self.lexicon.expectation)

    @cached_property
    def cards_expectation(self) -> Expectation:
        return self._in_this_language(self.card_words.expectation)

    def _in_this_language(self, expectation: Expectation) -> Expectation:
        return replace(expectation, lead_in=self._read_if_there("lead-in.wav", Path), speech=self.code)

    def _read_if_there(self, name: str, read: Callable[[Path], _Part]) -> _Part | None:
        return self._read(name, read) if (self.folder / name).exists() else None

    def _read(self, name: str, read: Callable[[Path], _Part]) -> _Part:
        path = self.folder / name
        try:
            return read(path)
        except (
            LookupError,
            TypeError,
            AttributeError,
            ValueError,
            SyntaxError,
            ImportError,
            NameError,
            re.error,
        ) as error:
            cause = f"{type(error).__name__}: {error}"
            raise InputError(
                f"{path} est incomplet ou mal écrit ({cause}). Prenez modèle sur celui de l'anglais.",
                f"{path} is incomplete or badly written ({cause}). Follow the English pack's.",
            ) from None


def _read_about(path: Path) -> About:
    table = read_toml(path)
    if table.pop("format") != FORMAT:
        raise ValueError(f"format = {FORMAT} expected")
    for pattern in ("addressing", "phantoms"):
        re.compile(table.get(pattern, ""))
    if "vosk" in table and table["vosk"].keys() != _OF_A_MODEL:
        raise ValueError(f"[vosk] takes {', '.join(sorted(_OF_A_MODEL))}")
    return About(Text(**table.pop("name")), Text(**table.pop("title")), **table)


def _run(path: Path) -> dict[str, Any]:
    spec = spec_from_file_location(f"{path.parent.name}_{path.stem}", path)
    assert spec and spec.loader
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return vars(module)
