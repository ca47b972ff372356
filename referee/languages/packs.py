"""Finds the language packs: those that ship with the program, then the players' own."""

from functools import cache
from pathlib import Path

from referee.core import paths
from referee.core.errors import InputError
from referee.core.text import USUAL_SPEECH
from referee.languages.pack import ABOUT, LanguagePack

_BUNDLED = sorted(
    (file.parent for file in Path(__file__).parent.glob(f"*/{ABOUT}")), key=lambda folder: folder.name != USUAL_SPEECH
)


def own_packs_folder() -> Path:
    return paths.home() / "languages"


def pack_named(code: str) -> LanguagePack:
    folder = next((each for each in _BUNDLED if each.name == code), None) or _folders().get(code)
    if folder is None:
        codes = ", ".join(_folders())
        raise InputError(
            f"L'arbitre ne connaît pas la langue « {code[:40]} ». Choisissez parmi {codes}, "
            f"ou ajoutez-la dans {own_packs_folder()}.",
            f"The referee does not know the language “{code[:40]}”. Choose from {codes}, "
            f"or add it in {own_packs_folder()}.",
        )
    return _pack_in(folder)


def all_packs() -> list[LanguagePack]:
    """A broken one is left out, so that it stops no game in another language. Naming it says what is wrong."""
    return [pack for pack in map(_pack_in, _folders().values()) if _is_sound(pack)]


def _is_sound(pack: LanguagePack) -> bool:
    try:
        pack.check()
    except InputError:
        return False
    return True


def _folders() -> dict[str, Path]:
    folders = {folder.name: folder for folder in _BUNDLED}
    for file in sorted(own_packs_folder().glob(f"*/{ABOUT}")):
        folders.setdefault(file.parent.name, file.parent)
    return folders


@cache
def _pack_in(folder: Path) -> LanguagePack:
    return LanguagePack(folder)
