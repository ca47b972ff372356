"""Finds labelled audio in what the user names: games, recordings with a label file, and folders named for a word."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from referee.audio.files.reading import check_readable, read_blocks
from referee.core.errors import InputError
from referee.core.text import USUAL_SPEECH, Text
from referee.games.yesno.judge.scene import Scene
from referee.journal import store
from referee.journal.reader import read_header
from referee.journal.records import JOURNAL
from referee.languages.packs import pack_named
from referee.models.progress import Notice, Report
from referee.tuning.labelled.games import takes_of_game
from referee.tuning.labelled.labels import kind_named, read_labels
from referee.tuning.labelled.takes import NO_FAULT, SOUNDS, TO_THE_END, UNSURE, Label, Take, between

LATEST_GAMES = 10
MAX_FILES = 20_000

_AUDIO = frozenset({".wav", ".flac", ".ogg", ".oga", ".opus", ".mp3", ".m4a", ".aac", ".aif", ".aiff", ".webm"})
_LABELS = (".txt", ".tsv", ".csv")


def gather(sources: Sequence[str], scene: Scene, report: Report, speech: str = USUAL_SPEECH) -> list[Take]:
    """With no source, the latest games. `scene` is for files: a game knows its own cards."""
    takes: dict[tuple[str, int], Take] = {}  # a recording and its label file, both named, are one take
    for source in sources:
        found = list(_takes_of(source, scene, report, speech))
        if not found:
            raise _refusal(Text(f"{source} : rien d'étiqueté ici.", f"{source}: nothing labelled here."), speech)
        for take in found:
            if not (take.labels or take.sounds or take.game):
                empty = Text(" : aucune étiquette, donc aucune faute.", ": no label, so no fault.")
                report(Notice(Text(take.name, take.name) + empty))
            takes[str(take.game or Path(take.name).resolve()), take.start] = take
    return list(takes.values()) if sources else _latest_games(report, speech)


def _latest_games(report: Report, speech: str) -> list[Take]:
    games: list[list[Take]] = []
    for folder in reversed(store.game_folders()):
        try:
            if read_header(folder).speech == speech and (takes := takes_of_game(folder)):
                games.append(takes)
        except InputError as error:
            report(Notice(error.text))
        if len(games) == LATEST_GAMES:
            break
    if not games:
        where = Text("", "") if not store.game_folders() else Text(" dans cette langue", " in this language")
        raise InputError(
            f"Aucune partie n'est enregistrée{where.fr}. Jouez-en une, ou calibrez : referee tune --calibrate",
            f"No game is recorded{where.en}. Play one, or calibrate: referee tune --calibrate",
            on_page=Text(
                f"Aucune partie n'est enregistrée{where.fr}. Jouez-en une, ou calibrez.",
                f"No game is recorded{where.en}. Play one, or calibrate.",
            ),
        )
    return [take for takes in games for take in takes]


def _takes_of(source: str, scene: Scene, report: Report, speech: str) -> Iterator[Take]:
    path = Path(source)
    if game := next((folder for folder in store.game_folders() if folder.name == source), None):
        yield from _takes_of_named_game(game, speech)
    elif os.path.isdir(path):  # noqa: PTH112 (pathlib raises for a name that is too long)
        yield from _takes_in_folder(path, scene, report, speech)
    elif path.name == JOURNAL:
        yield from _takes_of_named_game(path.parent, speech)
    elif path.suffix.lower() in _LABELS:
        labels = read_labels(path, speech)
        audio = next((each for each in _namesakes(path) if each.suffix.lower() in _AUDIO), None)
        if audio is None:
            raise _refusal(
                Text(f"{path} : aucun enregistrement du même nom.", f"{path}: no recording has the same name."), speech
            )
        yield _labelled(audio, labels, scene)
    else:
        check_readable(path)
        if take := _take_of_file(path, path.parent, scene, speech):
            yield take


def _takes_of_named_game(folder: Path, speech: str) -> list[Take]:
    if (played_in := read_header(folder).speech) != speech:
        name = pack_named(played_in).about.name
        raise InputError(
            f"La partie {folder.name} s'est jouée en {name.fr.lower()} : réglez-la avec --speech {played_in}.",
            f"Game {folder.name} was played in {name.en}: tune it with --speech {played_in}.",
            on_page=Text(
                f"Cette partie s'est jouée en {name.fr.lower()} : choisissez d'abord cette langue.",
                f"This game was played in {name.en}: choose that language first.",
            ),
        )
    return takes_of_game(folder)


def _takes_in_folder(root: Path, scene: Scene, report: Report, speech: str) -> Iterator[Take]:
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
            yield from _takes_of_named_game(Path(folder), speech)
            continue
        for path in (Path(folder, name) for name in sorted(names) if not name.startswith(".")):
            if path.suffix.lower() not in _AUDIO:
                continue
            if take := _take_of_file(path, root, scene, speech):
                yield take
            else:
                unlabelled.append(path)
    if unlabelled:
        count, first = len(unlabelled), unlabelled[0]
        fr, en = f"Sans étiquette, donc ignorés : {count}", f"Left out, having no label: {count}"
        report(Notice(Text(fr, en) + f" ({first}{'…' if count > 1 else ''})."))


def _take_of_file(path: Path, root: Path, scene: Scene, speech: str) -> Take | None:
    """A label file beside it comes first, then the name of a folder. Any other folder names the speaker."""
    beside = (path.with_suffix(spelt) for suffix in _LABELS for spelt in (suffix, suffix.upper()))
    if labels := next(filter(Path.is_file, beside), None):
        return _labelled(path, read_labels(labels, speech), scene)
    folders = path.parent.relative_to(root).parts
    kind = next(filter(None, (kind_named(name, speech) for name in reversed((root.resolve().name, *folders)))), None)
    if kind is None or kind == UNSURE:
        return None
    speaker = "/".join(name for name in folders if not kind_named(name, speech))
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


def _refusal(cause: Text, speech: str) -> InputError:
    folders = ", ".join(f"{fault}/" for fault in pack_named(speech).faults)
    text = cause + Text(
        " Donnez une partie enregistrée, un enregistrement avec ses étiquettes Audacity (a.wav et a.txt), "
        f"ou un dossier contenant {folders} et other/.",
        " Give a recorded game, a recording with its Audacity labels (a.wav and a.txt), "
        f"or a folder that holds {folders} and other/.",
    )
    return InputError(text.fr, text.en)
