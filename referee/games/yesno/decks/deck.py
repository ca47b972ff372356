"""Decks of cards: those that ship with the program, and the players' own."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from referee.core import paths
from referee.core.errors import InputError
from referee.core.text import USUAL_SPEECH
from referee.core.textfile import read_text
from referee.games.yesno.decks.formats.reader import SUFFIXES, read_file
from referee.games.yesno.decks.parser import MAX_BYTES, Draft, declared_language
from referee.languages.normalise import fold
from referee.languages.packs import all_packs, pack_named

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


def bundled_decks(speech: str) -> dict[str, Path]:
    """They have the same names in every language."""
    ending = "" if speech == USUAL_SPEECH else f"-{speech}"
    return {name: path for name in BUNDLED if (path := paths.bundled(f"cards/{name}{ending}.txt")).is_file()}


def available_decks(speech: str = USUAL_SPEECH) -> dict[str, Path]:
    """Each file by its name: the language's bundled decks, then all the players' own. No file is opened."""
    decks = bundled_decks(speech)
    readable = [path for path in own_files() if path.suffix.lower() in SUFFIXES]
    for path in sorted(readable, key=lambda path: path.suffix.lower() != ".txt"):  # a text keeps the short name
        decks[path.name if path.stem in (*BUNDLED, *decks) else path.stem] = path
    return decks


def decks_in(speech: str) -> dict[str, Path]:
    """Those to offer for a game in this language."""
    return {name: path for name, path in available_decks(speech).items() if language_of(path) == speech}


def language_of(path: Path) -> str:
    return said_language(path) or USUAL_SPEECH


def said_language(path: Path) -> str | None:
    """By a line of its text or, as a spreadsheet has no place for one, by a name such as animals.en.xlsx."""
    with suppress(InputError):  # loading it says why it cannot be read
        if path.suffix.lower() == ".txt" and (code := declared_language(read_text(path, MAX_BYTES).splitlines())):
            return code
    ending = Path(path.stem).suffix.lower()
    return next((pack.code for pack in all_packs() if ending == f".{pack.code}"), None)


def own_files() -> list[Path]:
    """What the players have put in their folder, less what macOS and Word leave there."""
    try:
        files = own_decks_folder().iterdir()
        return sorted(path for path in files if path.is_file() and not path.name.startswith((".", "~$")))
    except OSError:
        return []


def find_deck(name_or_path: str | Path, speech: str = USUAL_SPEECH) -> tuple[str, Path]:
    """A deck's name and file. A string is tried as a name first, and a Path is always a file."""
    path = Path(name_or_path)
    if isinstance(name_or_path, Path):
        return path.stem, path
    decks = available_decks(speech)
    if name_or_path in decks:
        return name_or_path, decks[name_or_path]
    if _is_file(path):
        return path.stem, path
    for name, file in decks.items():
        if fold(name_or_path) in (fold(name), fold(file.name), fold(file.stem)):
            return name, file
    if path.suffix or len(path.parts) > 1:
        return path.stem, path
    names = ", ".join(decks)
    raise InputError(
        f"Aucun paquet ne s'appelle « {name_or_path} ». Indiquez un fichier, ou l'un de ceux-ci : {names}.",
        f'No deck is called "{name_or_path}". Name a file, or one of these: {names}.',
    )


def load_deck(name_or_path: str | Path, speech: str = USUAL_SPEECH) -> Deck:
    name, path = find_deck(name_or_path, speech)
    return Deck(name, tuple(card_of(draft) for draft in _read(path, one_card=False)))


def load_deck_to_play(name_or_path: str, speech: str) -> Deck:
    """A file from elsewhere that does not say its language is taken on trust."""
    deck, (name, path) = load_deck(name_or_path, speech), find_deck(name_or_path, speech)
    written_in = language_of(path) if path in own_files() else said_language(path) or speech
    if written_in != speech:
        played = pack_named(speech).about.name
        raise InputError(
            f"Le paquet « {name} » n'est pas en {played.fr.lower()}, mais en « {written_in} ». Changez de paquet ou de "
            f"langue, ou commencez son texte par la ligne « language: {speech} ».",
            f'The deck "{name}" is not in {played.en}, but in "{written_in}". Change the deck or the language, or '
            f'begin its text with the line "language: {speech}".',
        )
    return deck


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
