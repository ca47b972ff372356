"""The lists that are remembered, in one file of the home folder."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from referee.core import paths, values
from referee.core.disk import reason_for, replace_private
from referee.core.errors import InputError, RefereeError, about
from referee.core.textfile import read_text
from referee.games.yesno.rules.classroom import MAX_PLAYERS, class_name
from referee.languages.normalise import fold

FORMAT = 1
MAX_LISTS = 100
_LIMIT_BYTES = 1_000_000


@dataclass(frozen=True, slots=True)
class ClassList:
    name: str
    players: tuple[str, ...]


def remembered_lists() -> list[ClassList]:
    """In alphabetical order. A file that cannot be read is an error, so that nothing is ever written over it."""
    path = _file()
    if not path.exists():
        return []
    text = read_text(path, _LIMIT_BYTES)
    try:
        stored = json.loads(text)
        if stored["format"] == FORMAT:
            lists = [_checked(each["name"], each["players"]) for each in stored["lists"]]
            return sorted(lists, key=lambda each: fold(each.name))
    except (InputError, ValueError, LookupError, TypeError, RecursionError):
        raise InputError(
            f"{path} est abîmé. Restaurez-en une copie, ou supprimez-le et collez de nouveau vos listes.",
            f"{path} is damaged. Restore a copy of it, or delete it and paste your lists again.",
        ) from None
    raise InputError(
        f"{path} vient d'une version plus récente de referee. Mettez referee à jour.",
        f"{path} comes from a newer version of referee. Update referee.",
    )


def find_list(name: str) -> ClassList:
    lists = remembered_lists()
    if found := next((each for each in lists if _is_called(each, name)), None):
        return found
    known = ", ".join(each.name for each in lists) or "…"
    raise InputError(
        f"Aucune liste ne s'appelle « {name[:40]} ». Donnez ses noms avec --players, ou prenez-en une parmi : {known}.",
        f"No list is called “{name[:40]}”. Give its names with --players, or take one of: {known}.",
    )


def remember_list(name: object, players: object) -> None:
    """It replaces the list of that name."""
    kept = _checked(name, players)
    others = [each for each in remembered_lists() if not _is_called(each, kept.name)]
    if len(others) >= MAX_LISTS:
        raise InputError(
            f"Il y a déjà {MAX_LISTS} listes : oubliez-en une.", f"There are {MAX_LISTS} lists already: forget one."
        )
    _write([*others, kept])


def forget_list(name: str) -> None:
    _write([each for each in remembered_lists() if not _is_called(each, name)])


def _checked(name: object, players: object) -> ClassList:
    with about("players"):
        names = values.player_names(values.listed("players", players, 1, MAX_PLAYERS))
    return ClassList(class_name(name), names)


def _is_called(kept: ClassList, name: str) -> bool:
    return kept.name.casefold() == class_name(name).casefold()


def _write(lists: Sequence[ClassList]) -> None:
    stored = {"format": FORMAT, "lists": [asdict(each) for each in lists]}
    try:
        replace_private(_file(), json.dumps(stored, ensure_ascii=False, indent=1).encode())
    except OSError as error:
        reason = reason_for(error)
        raise RefereeError(
            f"Les listes n'ont pas été enregistrées : {reason.fr}.", f"The lists were not saved: {reason.en}."
        ) from None


def _file() -> Path:
    return paths.home() / "classes.json"
