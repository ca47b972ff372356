"""Where a model may come from: a folder, a zip file or the catalogue. Nothing here writes or uses the network."""

import os
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from referee.core.errors import InputError
from referee.core.paths import bundled
from referee.core.text import USUAL_SPEECH
from referee.hearing.engines.folders import engine_of, engine_of_names, unwrapped, visible_children
from referee.models import cache
from referee.models.archive import names_in
from referee.models.catalogue import ENGINES, Entry, catalogue

PATH_VARIABLE = "VOSK_MODEL_PATH"


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    engine: str | None  # None if the files are too damaged to tell
    path: Path | None = None  # a folder or a zip file; None if the model must be downloaded
    # The referee's own idea: it must suit the computer, and is not downloaded against the user's will.
    is_optional: bool = field(default=False, compare=False)

    @classmethod
    def at(cls, path: Path) -> "Source":
        path = _absolute(path)
        name = path.stem if path.suffix.lower() == ".zip" else path.name
        entry = catalogue().named(name)
        return cls(entry.name if entry else name, _engine_at(path) or (entry.engine if entry else None), path)

    @property
    def is_installed(self) -> bool:
        """Whether it is the folder that the referee makes, or would make, for a model of this name."""
        return any(self.path == _absolute(root / "models" / self.name) for root in cache.roots())


def _absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 - resolve() would name a link after its target


def _engine_at(path: Path) -> str | None:
    if os.path.isdir(path):  # noqa: PTH112 - never raises
        return engine_of(unwrapped(path))
    with suppress(InputError):
        return engine_of_names(names_in(path))
    return None


def _sources_in(folder: Path) -> list[Source]:
    """Folders come before archives, which they may have been unpacked from."""
    children = visible_children(folder)
    folders = [child for child in children if os.path.isdir(child)]  # noqa: PTH112 - never raises
    archives = [child for child in children if child.suffix.lower() == ".zip" and child not in folders]
    models = [source for source in map(Source.at, folders) if source.engine]
    return models + [Source.at(path) for path in archives]


def on_disk() -> list[Source]:
    """Every model in models/ and in the cache, whole or not."""
    found = _sources_in(bundled("models"))
    for root in cache.roots():
        found += _sources_in(root / "models")
        found += [source for source in _sources_in(root) if source.path and source.path.is_file()]
    return found


def from_variable(speech: str = USUAL_SPEECH) -> list[Source]:
    """VOSK_MODEL_PATH names a model or, as Vosk itself has it, a folder of models."""
    if not (value := os.environ.get(PATH_VARIABLE)):
        return []
    path = Path(os.path.expanduser(value))  # noqa: PTH111 - never raises
    inside = [source for source in _sources_in(path) if source.engine == "vosk"]
    if inside and not engine_of(path):
        return sorted(inside, key=lambda source: speech not in source.name.split("-"))
    return [replace(Source.at(path), engine="vosk")]


def wanted(engine: str | None, model: str | None, speech: str = USUAL_SPEECH) -> list[Source]:
    """What --engine and --model ask for, best first."""
    if engine and engine not in ENGINES:
        raise InputError(
            f"Le moteur « {engine[:200]} » est inconnu. Choisissez parmi {', '.join(ENGINES)}.",
            f"The engine '{engine[:200]}' is unknown. Choose from {', '.join(ENGINES)}.",
        )
    if not model:
        return _preferred(engine, speech) if engine else _by_default(speech)
    candidates = _named(model)
    actual = candidates[0].engine
    if engine and actual and engine != actual:
        raise InputError(
            f"{model} est un modèle {actual}, pas {engine}. Retirez --engine : le modèle suffit.",
            f"{model} is a {actual} model, not a {engine} one. Drop --engine: the model is enough.",
        )
    return candidates


def stands_alone(model: str | None) -> bool:
    """A model given by its folder is never paired with another, whatever the folder is called."""
    return bool(model and not catalogue().named(model))


def of_entry(entry: Entry, is_optional: bool = False) -> list[Source]:
    """The copies on disk, then the download."""
    copies = [source for source in from_variable() + on_disk() if source.name == entry.name]
    return [replace(source, is_optional=is_optional) for source in (*copies, Source(entry.name, entry.engine))]


def _named(model: str) -> list[Source]:
    """The ways to get what `--model` names. A catalogue's name wins over a folder of that name: write ./base."""
    if entry := catalogue().named(model):
        return of_entry(entry)
    path = os.path.expanduser(model)  # noqa: PTH111 - never raises
    if os.path.exists(path):  # noqa: PTH110 - never raises
        return [Source.at(Path(path))]
    known = from_variable() + on_disk()
    if copies := [source for source in known if source.name == model]:
        return copies
    names = ", ".join(dict.fromkeys([*catalogue().entries, *(source.name for source in known)]))
    raise InputError(
        f"Le modèle « {model[:200]} » n'est ni un dossier, ni un fichier zip, ni un nom connu. Noms connus : {names}.",
        f"The model '{model[:200]}' is not a folder, a zip file or a known name. Known names: {names}.",
    )


def _by_default(speech: str) -> list[Source]:
    """Parakeet if it is on disk. Else Vosk, which is quick to fetch; else Parakeet after all; else Whisper."""
    parakeet, whisper = (
        [replace(each, is_optional=True) for each in _preferred(name, speech)] for name in ("parakeet", "whisper")
    )
    return [
        *(source for source in parakeet if source.path),
        *_preferred("vosk", speech),
        *filter(_is_own, whisper),
        *(source for source in parakeet if not source.path),
        *(
            source
            for source in whisper
            if not _is_own(source) and (source.path or source.name == catalogue().last_resort)
        ),
    ]


def _is_own(source: Source) -> bool:
    """Whether the user put it there."""
    return source.path is not None and (source.name not in catalogue().entries or not source.is_installed)


def _preferred(engine: str, speech: str) -> list[Source]:
    """With no model named: the user's own, the default, the next lighter, then any other on disk."""
    # An archive too damaged to tell is tried with the first engine, so that the user hears what is wrong with it.
    found = [source for source in on_disk() if (source.engine or ENGINES[0]) == engine]
    own = list(filter(_is_own, found))
    pointed = from_variable(speech) if engine == "vosk" else []
    default = catalogue().default_name(engine, speech)
    entries = (catalogue().entries[default], catalogue().lighter_than(default)) if default else ()
    listed = [source for entry in entries if entry for source in of_entry(entry)]
    foreign = {entry.name for entry in catalogue().entries.values() if entry.speech not in (None, speech)}
    return [source for source in dict.fromkeys(pointed + own + listed + found) if source.name not in foreign]
