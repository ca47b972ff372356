"""Checks on values that come from a flag, a settings file or the page. Each refusal says what is allowed."""

import unicodedata
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NoReturn

from referee.core.errors import InputError, about
from referee.core.text import Text

MAX_NAME_LENGTH = 24


def refuse(name: str, value: object, fr: str, en: str) -> NoReturn:
    shown = repr(value[:40] if isinstance(value, str | list) else value)[:60]
    cure = Text(f"Il faut {fr}.", f"Give {en}.")
    with about(name):
        raise InputError(
            f"{name} : {shown} ne convient pas. {cure.fr}", f"{name}: {shown} will not do. {cure.en}", on_page=cure
        )


def switch(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        refuse(name, value, "true ou false, sans guillemets", "true or false, without quotes")
    return value


def seconds(name: str, value: object, low: float, high: float) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        refuse(name, value, f"un nombre de secondes de {low:g} à {high:g}", f"{low:g} to {high:g} seconds, as a number")
    return float(value)


def whole(name: str, value: object, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
        refuse(name, value, f"un nombre entier de {low} à {high}", f"a whole number from {low} to {high}")
    return value


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        refuse(name, value, "un texte entre guillemets", "text in quotes")
    return value


def one_of(name: str, value: object, allowed: Collection[str]) -> str:
    choice = next((each for each in allowed if isinstance(value, str) and each.lower() == value.strip().lower()), None)
    if choice is None:
        refuse(name, value, f"un choix parmi : {', '.join(allowed)}", f"one of: {', '.join(allowed)}")
    return choice


def listed(name: str, value: object, low: int, high: int) -> Sequence[Any]:
    if not isinstance(value, list | tuple):
        refuse(name, value, 'une liste entre crochets, comme ["a", "b"]', 'a list in brackets, as in ["a", "b"]')
    if not low <= len(value) <= high:
        refuse(name, value, f"une liste de {low} à {high} éléments", f"a list of {low} to {high} items")
    return value


def section(name: str, value: object) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        refuse(name, value, "un groupe de réglages", "a group of settings")
    return value


def _player_name(given: object) -> str:
    name = " ".join(unicodedata.normalize("NFC", text("name", given)).split())
    # Control characters could drive a terminal, and a lone surrogate cannot be written to a file.
    if not 1 <= len(name) <= MAX_NAME_LENGTH or any(unicodedata.category(char) in ("Cc", "Cs") for char in name):
        refuse(
            "name",
            given,
            f"un nom de 1 à {MAX_NAME_LENGTH} caractères imprimables",
            f"a name of 1 to {MAX_NAME_LENGTH} printable characters",
        )
    return name


def player_names(given: Sequence[object]) -> tuple[str, ...]:
    names: list[str] = []
    for seat, each in enumerate(given):
        with about(f"name-{seat}"):
            name = _player_name(each)
            if name.casefold() in map(str.casefold, names):
                raise InputError(
                    f"Deux joueurs s'appellent {name} : changez un des noms.",
                    f"Two players are called {name}: change one name.",
                )
        names.append(name)
    return tuple(names)
