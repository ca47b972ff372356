"""Decks of cards: those that ship with the program, and the players' own."""

from dataclasses import dataclass
from pathlib import Path

from referee.core import paths
from referee.core.errors import InputError
from referee.games.yesno.decks.formats.reader import SUFFIXES, read_file
from referee.games.yesno.decks.parser import Draft
from referee.languages.normalise import fold

BUNDLED = ("child", "adult", "beginner")


@dataclass(frozen=True, slots=True)
class Card:
    title: str  # empty when the file gives none
    questions: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Deck:
    name: str
    cards: tuple[Card, ...]


def own_decks_folder() -> Path:
    return paths.home() / "decks"


def available_decks() -> dict[str, Path]:
    """Each deck's file by its name, the bundled ones first. No file is opened, so a broken deck hides no other."""
    decks = {name: paths.bundled(f"cards/{name}.txt") for name in BUNDLED}
    readable = [path for path in own_files() if path.suffix.lower() in SUFFIXES]
    for path in sorted(readable, key=lambda path: path.suffix.lower() != ".txt"):  # a text keeps the short name
        decks[path.name if path.stem in decks else path.stem] = path
    return decks


def own_files() -> list[Path]:
    """What the players have put in their folder, less what macOS and Word leave there."""
    try:
        files = own_decks_folder().iterdir()
        return sorted(path for path in files if path.is_file() and not path.name.startswith((".", "~$")))
    except OSError:
        return []


def find_deck(name_or_path: str | Path) -> tuple[str, Path]:
    """A deck's name and file. A string is tried as a name first, and a Path is always a file."""
    path = Path(name_or_path)
    if isinstance(name_or_path, Path):
        return path.stem, path
    decks = available_decks()
    if name_or_path in decks:
        return name_or_path, decks[name_or_path]
    if _is_file(path):
        return path.stem, path
    for name, file in decks.items():
        if fold(name_or_path) in (fold(name), fold(file.name)):
            return name, file
    if path.suffix or len(path.parts) > 1:
        return path.stem, path
    names = ", ".join(decks)
    raise InputError(
        f"Aucun paquet ne s'appelle « {name_or_path} ». Indiquez un fichier, ou l'un de ceux-ci : {names}.",
        f'No deck is called "{name_or_path}". Name a file, or one of these: {names}.',
    )


def load_deck(name_or_path: str | Path) -> Deck:
    name, path = find_deck(name_or_path)
    return Deck(name, tuple(card_of(draft) for draft in _read(path, one_card=False)))


def read_card(path: Path) -> tuple[str, ...]:
    """The questions of a file that holds one card, one question a line."""
    first, *others = _read(path, one_card=True)
    if others:
        raise InputError(
            f"{path}, ligne {others[0].line} : une deuxième carte commence ici. N'en gardez qu'une dans ce fichier.",
            f"{path}, line {others[0].line}: a second card begins here. Keep only one in this file.",
        )
    return card_of(first).questions


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # a name too long for the system
        return False


def _read(path: Path, *, one_card: bool) -> list[Draft]:
    drafts, problems = read_file(path, one_card=one_card)
    for problem in problems:
        if problem.is_error:
            raise InputError(
                f"{path}, ligne {problem.line} : {problem.text.fr}", f"{path}, line {problem.line}: {problem.text.en}"
            )
    return drafts


def card_of(draft: Draft) -> Card:
    return Card(draft.title.text if draft.title else "", tuple(line.text for line in draft.questions))
