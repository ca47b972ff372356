"""The house rules as a file."""

from pathlib import Path
from typing import Any

from referee.core.errors import InputError
from referee.core.paths import home
from referee.core.settings_file import check_keys, read_toml
from referee.games.yesno.rules.house_rules import HouseRules, parse_rules

FORMAT = 1
FILE_NAME = "house-rules.toml"


def read_settings(path: Path | None = None) -> dict[str, Any]:
    """The rules that a file sets, checked. With no path it is the home folder's file, if there is one."""
    if path is None:
        path = home() / FILE_NAME
        if not path.is_file():
            return {}
    given = read_toml(path)
    version = given.pop("format", FORMAT)
    if isinstance(version, bool) or version != FORMAT:
        raise InputError(
            f"{path} : format = {version!r:.20} est inconnu. Écrivez format = {FORMAT}, ou mettez referee à jour.",
            f"{path}: format = {version!r:.20} is unknown. Write format = {FORMAT}, or update referee.",
        )
    check_keys(given, HouseRules.__slots__, path)
    try:
        rules = parse_rules(given)
    except InputError as error:
        raise InputError(f"{path}, {error.text.fr}", f"{path}, {error.text.en}") from None
    return {name: getattr(rules, name) for name in given}
