"""Finds labelled audio in what the user names: games, recordings with a label file, and folders named for a word."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from referee.audio.files.reading import check_readable, read_blocks
from referee.core.errors import InputError
from referee.core.text import Text
from referee.games.yesno.judge.scene import Scene
from referee.journal import store
from referee.journal.records import JOURNAL
from referee.models.progress import Notice, Report
from referee.tuning.labelled.games import takes_of_game
from referee.tuning.labelled.labels import kind_named, read_labels
from referee.tuning.labelled.takes import NO_FAULT, SOUNDS, TO_THE_END, UNSURE, Label, Take, between

LATEST_GAMES = 10
MAX_FILES = 20_000

_AUDIO = frozenset({".wav", ".flac", ".ogg", ".oga", ".opus", ".mp3", ".m4a", ".aac", ".aif", ".aiff", ".webm"})
_LABELS = (".txt", ".tsv", ".csv")
_HOW = Text(
    "Donnez une partie enregistrée, un enregistrement avec ses étiquettes Audacity (a.wav et a.txt), "
    "ou un dossier contenant oui/, non/, si/ et other/.",
    "Give a recorded game, a recording with its Audacity labels (a.wav and a.txt), "
    "or a folder that holds oui/, non/, si/ and other/.",
)


def gather(sources: Sequence[str], scene: Scene, report: Report) -> list[Take]:
    """With no source, the latest games. `scene` is for files: a game knows its own cards."""
    takes: dict[tuple[str, int], Take] = {}  # a recording and its label file, both named, are one take
    for source in sources:
        found = list(_takes_of(source, scene, report))
        if not found:
            raise _refusal(Text(f"{source} : rien d'étiqueté ici.", f"{source}: nothing labelled here."))
        for take in found:
            if not (take.labels or take.sounds or take.game):
                empty = Text(" : aucune étiquette, donc aucune faute.", ": no label, so no fault.")
                report(Notice(Text(take.name, take.name) + empty))
            takes[str(take.game or Path(take.name).resolve()), take.start] = take
    return list(takes.values()) if sources else _latest_games(report)


def _latest_games(report: Report) -> list[Take]:
    games: list[list[Take]] = []
    for folder in reversed(store.game_folders()):
        try:
            if takes := takes_of_game(folder):
                games.append(takes)
        except InputError as error:
            report(Notice(error.text))
        if len(games) == LATEST_GAMES:
            break
    if not games:
        raise InputError(
            "Aucune partie n'est enregistrée. Jouez-en une, ou calibrez : referee tune --calibrate",
            "No game is recorded. Play one, or calibrate: referee tune --calibrate",
            on_page=Text(
                "Aucune partie n'est enregistrée. Jouez-en une, ou calibrez.",
                "No game is recorded. Play one, or calibrate.",
            ),
        )
    return [take for takes in games for take in takes]


def _takes_of(source: str, scene: Scene, report: Report) -> Iterator[Take]:
    path = Path(source)
    if game := next((folder for folder in store.game_folders() if folder.name == source), None):
        yield from takes_of_game(game)
    elif os.path.isdir(path):  # noqa: PTH112 (pathlib raises for a name that is too long)
        yield from _takes_in_folder(path, scene, report)
    elif path.name == JOURNAL:
        yield from takes_of_game(path.parent)
    elif path.suffix.lower() in _LABELS:
        labels = read_labels(path)
        audio = next((each for each in _namesakes(path) if each.suffix.lower() in _AUDIO), None)
        if audio is None:
            raise _refusal(
                Text(f"{path} : aucun enregistrement du même nom.", f"{path}: no recording has the same name.")
            )
        yield _labelled(audio, labels, scene)
    else:
        check_readable(path)
        if take := _take_of_file(path, path.resolve().parent, scene):
            yield take


def _takes_in_folder(root: Path, scene: Scene, report: Report) -> Iterator[Take]:
    seen, unlabelled = 0, []
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith((".", "__")))
        seen += len(names) + 1
        if seen > MAX_FILES:
            raise InputError(
                f"{root} contient plus de {MAX_FILES} fichiers. Donnez un dossier plus précis.",
                f"{root} holds more than {MAX_FILES} files. Name a smaller folder.",
            )
        if JOURNAL in names:
            yield from takes_of_game(Path(folder))
            continue
        for path in (Path(folder, name) for name in sorted(names) if not name.startswith(".")):
            if path.suffix.lower() not in _AUDIO:
                continue
            if take := _take_of_file(path, root, scene):
                yield take
            else:
                unlabelled.append(path)
    if unlabelled:
        count, first = len(unlabelled), unlabelled[0]
        fr, en = f"Sans étiquette, donc ignorés : {count}", f"Left out, having no label: {count}"
        report(Notice(Text(fr, en) + f" ({first}{'…' if count > 1 else ''})."))


def _take_of_file(path: Path, root: Path, scene: Scene) -> Take | None:
    """A label file beside it comes first, then the name of a folder. Any other folder names the speaker."""
    beside = (path.with_suffix(spelt) for suffix in _LABELS for spelt in (suffix, suffix.upper()))
    if labels := next(filter(Path.is_file, beside), None):
        return _labelled(path, read_labels(labels), scene)
    folders = Path(os.path.relpath(path.parent.resolve() if root.is_absolute() else path.parent, root)).parts
    kind = next(filter(None, map(kind_named, reversed((root.resolve().name, *folders)))), None)
    if kind is None or kind == UNSURE:
        return None
    speaker = "/".join(name for name in folders if not kind_named(name))
    whole = () if kind == NO_FAULT else (Label(kind, 0, TO_THE_END),)
    return _take(path, speaker or str(path), whole, scene, SOUNDS)


def _labelled(audio: Path, labels: tuple[Label, ...], scene: Scene) -> Take:
    sounds = tuple(kind for kind in SOUNDS if any(label.kind == kind for label in labels))
    return _take(audio, str(audio), labels, scene, sounds)


def _take(path: Path, group: str, labels: tuple[Label, ...], scene: Scene, sounds: tuple[str, ...]) -> Take:
    check_readable(path)
    return Take(str(path), group, lambda start, end: between(read_blocks(path), start, end), labels, scene, sounds)


def _namesakes(path: Path) -> list[Path]:
    return sorted(each for each in path.parent.iterdir() if path.stem in (each.stem, each.name))


def _refusal(cause: Text) -> InputError:
    text = cause + " " + _HOW
    return InputError(text.fr, text.en)
