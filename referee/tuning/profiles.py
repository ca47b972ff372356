"""Profiles: named thresholds, for each language and engine, as TOML that a person can read and edit."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from referee.core import paths
from referee.core.disk import replace_private
from referee.core.errors import InputError
from referee.core.settings_file import check_keys, read_toml
from referee.core.text import USUAL_SPEECH, Text
from referee.core.thresholds import OF_FAULT, Thresholds
from referee.hearing.engines.spec import EngineSpec
from referee.models.catalogue import ENGINES, catalogue
from referee.models.sources import on_disk
from referee.tuning.settings import SETTINGS, VOICE, stricter, with_settings

FORMAT = 1
LIMIT_BYTES = 64_000
MAX_NAME_LENGTH = 40

_STRICTNESS = {"strict": 1.0, "normal": 0.0, "lenient": -1.0}
BUILT_IN = tuple(_STRICTNESS)

_NAME = re.compile(rf"[^\W_][\w '-]{{0,{MAX_NAME_LENGTH - 1}}}")
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


@dataclass(frozen=True, slots=True)
class _Profile:
    common: Thresholds | None = None  # from the settings above any section
    engines: Mapping[str, Thresholds] = field(default_factory=dict)

    def of(self, engine: str) -> Thresholds | None:
        return self.engines.get(engine, self.common)


def load_thresholds(name_or_file: str | None, engine: str, speech: str = USUAL_SPEECH) -> Thresholds:
    """None is this laptop's default profile. If that was not made for this engine, the game goes on with `normal`."""
    return _for_engine(_open(name_or_file, speech), name_or_file, engine)


def model_and_thresholds(
    name_or_file: str | None, choose: Callable[[], EngineSpec], speech: str = USUAL_SPEECH
) -> tuple[EngineSpec, Thresholds]:
    """The profile is read first, so that a bad one is refused before `choose` downloads anything."""
    profile = _open(name_or_file, speech)
    spec = choose()
    return spec, _for_engine(profile, name_or_file, spec.engine)


def engine_for(
    name_or_file: str | None, engine: str | None, model: str | None, speech: str = USUAL_SPEECH
) -> str | None:
    """The engine that the flags ask for: naming a profile tuned only for Vosk or Whisper names that engine too."""
    if engine or model or name_or_file is None:
        return engine
    profile = _open(name_or_file, speech)
    if profile.of(catalogue().best.engine):
        return None
    present = {source.engine for source in on_disk()}
    return min(profile.engines, key=lambda tuned: tuned not in present)


def _for_engine(profile: _Profile, name_or_file: str | None, engine: str) -> Thresholds:
    if name_or_file is None:
        return profile.of(engine) or Thresholds()
    if thresholds := profile.of(engine):
        return thresholds
    other = next(iter(profile.engines))
    raise InputError(
        f"Le profil {name_or_file} est réglé pour {other}, pas pour {engine}. "
        f"Ajoutez --engine {other}, ou réglez-le avec : referee tune --engine {engine}",
        f"The profile {name_or_file} is tuned for {other}, not for {engine}. "
        f"Add --engine {other}, or tune it with: referee tune --engine {engine}",
        on_page=Text(
            f"Le profil {name_or_file} est réglé pour {other}, pas pour {engine}. Prenez-en un autre.",
            f"The profile {name_or_file} is tuned for {other}, not for {engine}. Choose another.",
        ),
    )


def check_profile(name_or_file: str, speech: str = USUAL_SPEECH) -> None:
    """Raise now what loading it would raise, whatever the engine, rather than after a model has been fetched."""
    _open(name_or_file, speech)


def profile_names(speech: str = USUAL_SPEECH) -> list[str]:
    return [*BUILT_IN, *(_spelt(path.stem) for _, path in sorted(_saved(speech).items()))]


def save_profile(name: str, engine: str, thresholds: Thresholds, origin: str, speech: str = USUAL_SPEECH) -> Path:
    """Other engines keep their settings, and what is replaced stays beside it, as NAME.toml.old."""
    name = checked_name(name)
    path = _saved(speech).get(_folded(name), _folder(speech) / f"{name}.toml")
    old = _read(path) if path.exists() else _Profile()
    sections = {each: kept for each in ENGINES if (kept := old.of(each))} | {engine: thresholds}
    lines = [f"# Thresholds for referee. Use them with: referee {as_flags(name, speech)}", f"format = {FORMAT}"]
    for each, values in sections.items():
        lines += ["", f"[{each}]", *([f"# {_printable(origin)}"] if each == engine else []), *_commented(values)]
    if path.exists():
        replace_private(_replaced(path), path.read_bytes())
    replace_private(path, "\n".join([*lines, ""]).encode())
    return path


def delete_profile(name: str, speech: str = USUAL_SPEECH) -> None:
    """With the one that it replaced. If it was the default, `normal` takes over."""
    if _folded(name) in BUILT_IN:
        raise InputError(
            f"« {_folded(name)} » est un profil fourni : il ne peut pas être effacé.",
            f"“{_folded(name)}” is a built-in profile: it cannot be deleted.",
        )
    if (path := _saved(speech).get(_folded(name))) is None:
        raise _unknown(name, speech)
    if same_name(name, default_profile(speech)):
        set_default_profile("normal", speech)
    _replaced(path).unlink(missing_ok=True)
    path.unlink()


def listed_name(name: str, speech: str = USUAL_SPEECH) -> str | None:
    return next((each for each in profile_names(speech) if same_name(each, name)), None)


def same_name(one: str, other: str) -> bool:
    return _folded(one) == _folded(other)


def as_argument(name: str) -> str:
    """As it is typed in any shell."""
    return f'"{name}"' if " " in name or "'" in name else name


def as_flags(name: str, speech: str) -> str:
    return f"--profile {as_argument(name)}" + ("" if speech == USUAL_SPEECH else f" --speech {speech}")


def checked_name(name: str) -> str:
    """A name that can be saved, as it is kept."""
    folded = _folded(name)
    if folded in BUILT_IN:
        raise InputError(
            f"« {folded} » est un profil fourni. Choisissez un autre nom.",
            f"“{folded}” is a built-in profile. Choose another name.",
        )
    if not _NAME.fullmatch(folded) or _WINDOWS_DEVICES.fullmatch(folded):
        raise InputError(
            f"« {name[:60]} » ne peut pas nommer un profil. "
            f"Prenez de 1 à {MAX_NAME_LENGTH} lettres, chiffres, espaces ou tirets, comme « Salon de Mamie ».",
            f"“{name[:60]}” cannot name a profile. "
            f"Use 1 to {MAX_NAME_LENGTH} letters, digits, spaces or dashes, like “Granny's lounge”.",
        )
    return _spelt(name)


def default_profile(speech: str = USUAL_SPEECH) -> str:
    """The one in use without --profile. Deleting its file goes back to `normal`."""
    if not _choice_file(speech).is_file():
        return "normal"
    choice = read_toml(_choice_file(speech), LIMIT_BYTES)
    check_keys(choice, ("format", "profile"), _choice_file(speech))
    _check_format(choice, _choice_file(speech))
    return listed_name(str(choice.get("profile")), speech) or "normal"


def check_named_profile(name: str, speech: str = USUAL_SPEECH) -> None:
    """Only one that has a name can be the default: a file may move."""
    if listed_name(name, speech) is None:
        raise _unknown(name, speech)
    check_profile(name, speech)


def set_default_profile(name: str, speech: str = USUAL_SPEECH) -> None:
    check_named_profile(name, speech)
    text = f'# The profile in use without --profile.\nformat = {FORMAT}\nprofile = "{_folded(name)}"\n'
    replace_private(_choice_file(speech), text.encode())


def _open(name_or_file: str | None, speech: str) -> _Profile:
    if name_or_file is None:
        name_or_file = default_profile(speech)
    name = _folded(name_or_file)
    if name in _STRICTNESS:
        return _Profile(stricter(Thresholds(), (*OF_FAULT.values(), VOICE), _STRICTNESS[name]))
    if path := _saved(speech).get(name):
        return _read(path)
    if _NAME.fullmatch(name) and not Path(name_or_file).is_file():
        raise _unknown(name_or_file, speech)
    if not name or "\0" in name:
        raise _unknown(name_or_file, speech)
    return _read(Path(name_or_file).expanduser())


def _read(path: Path) -> _Profile:
    given = read_toml(path, LIMIT_BYTES)
    if not given:
        raise InputError(f"{path} ne contient aucun réglage : supprimez-le.", f"{path} holds no setting: delete it.")
    _check_format(given, path)
    check_keys(given, ("format", *ENGINES, *SETTINGS), path)
    shared = {name: value for name, value in given.items() if name in SETTINGS}
    common = with_settings(Thresholds(), shared, path)
    engines = {}
    for engine in filter(given.__contains__, ENGINES):
        if not isinstance(given[engine], dict):
            raise InputError(
                f"{path} : écrivez [{engine}] seul sur sa ligne, puis ses réglages.",
                f"{path}: write [{engine}] on a line of its own, then its settings.",
            )
        engines[engine] = with_settings(common, given[engine], f"{path} [{engine}]")
    return _Profile(common if shared or not engines else None, engines)


def _check_format(given: Mapping[str, Any], path: Path) -> None:
    if given.get("format", FORMAT) != FORMAT:
        raise InputError(
            f"{path} : cette version de referee lit « format = {FORMAT} ». Corrigez cette ligne, ou mettez-le à jour.",
            f"{path}: this version of referee reads “format = {FORMAT}”. Correct that line, or upgrade referee.",
        )


def _commented(thresholds: Thresholds) -> Iterator[str]:
    usual = asdict(Thresholds())
    for name, value in asdict(thresholds).items():
        setting = SETTINGS[name]
        yield f"\n# {setting.meaning}\n# From {setting.low:g} to {setting.high:g}; normally {usual[name]:g}."
        yield f"{name} = {value:g}"


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


def _unknown(name: str, speech: str) -> InputError:
    choices = ", ".join(profile_names(speech))
    return InputError(
        f"Aucun profil ne s'appelle « {name[:60]} ». Profils : {choices}.",
        f"No profile is called “{name[:60]}”. Profiles: {choices}.",
    )


def _spelt(name: str) -> str:
    """One word is kept in lowercase, like the built-in names. Several keep their capitals."""
    words = unicodedata.normalize("NFC", name).replace("\u2019", "'").split()
    return words[0].lower() if len(words) == 1 else " ".join(words)


def _folded(name: str) -> str:
    """File names ignore case on most laptops."""
    return _spelt(name).lower()


def _replaced(path: Path) -> Path:
    return path.with_name(f"{path.name}.old")


def _saved(speech: str) -> dict[str, Path]:
    found = {_folded(path.stem): path for path in _folder(speech).glob("*.toml")}
    return {name: path for name, path in found.items() if _NAME.fullmatch(name) and name not in BUILT_IN}


def _folder(speech: str) -> Path:
    return paths.home_of(speech) / "profiles"


def _choice_file(speech: str) -> Path:
    return paths.home_of(speech) / "default-profile.toml"
