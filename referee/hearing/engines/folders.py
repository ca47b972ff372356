"""What a model's folder must hold. A recogniser may abort the process on a broken one, so it is checked first."""

import json
import os
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from referee.core.errors import InputError
from referee.core.text import Text
from referee.hearing.engines.parakeet.files import CONVERTED, PUBLISHED

_SIGNS = {
    "vosk": {"final.mdl", "mfcc.conf", "HCLr.fst", "HCLG.fst", "Gr.fst", "am", "graph", "ivector"},
    "parakeet": set(CONVERTED) - set(PUBLISHED),  # Whisper has the others too
    "whisper": {"model.bin", "model.safetensors", "tokenizer.json", "vocabulary.json"},
}
_WHISPER_FILES = ("model.bin", "config.json", "vocabulary.json", "tokenizer.json")
_WHISPER_SOURCE_FILES = ("model.safetensors", "config.json", "generation_config.json", "tokenizer.json")
_IVECTOR_FILES = ("final.dubm", "final.ie", "final.mat", "global_cmvn.stats", "online_cmvn.conf", "splice.conf")
_FST_MAGIC = (2125659606).to_bytes(4, "little")
_MDL_TAIL = 1_000_000  # only a vector of priors follows the network's closing tag
_JSON_LIMIT = 50_000_000
_WRAPPER_DEPTH = 3


def engine_of_names(paths: Iterable[str]) -> str | None:
    """The engine whose model has such files, even if some are missing."""
    names = {PurePosixPath(path).name for path in paths}
    return next((engine for engine, signs in _SIGNS.items() if names & signs), None)


def engine_of(folder: Path) -> str | None:
    engine = engine_of_names(child.name for child in visible_children(folder))
    return "parakeet" if engine == "whisper" and _model_type(folder).startswith("parakeet") else engine


def _model_type(folder: Path) -> str:
    """As published, Whisper and Parakeet have files of the same names."""
    config = folder / "config.json"
    if config.is_file() and _looks_whole(config) and isinstance(fields := json.loads(config.read_bytes()), dict):
        return str(fields.get("model_type"))
    return ""


def visible_children(folder: Path) -> list[Path]:
    """Sorted, without hidden files or what macOS adds to archives; empty if the folder cannot be read."""
    try:
        return sorted(child for child in folder.iterdir() if not child.name.startswith((".", "__MACOSX")))
    except OSError:
        return []


def unwrapped(folder: Path) -> Path:
    """The model inside `folder`: unpacking an archive often wraps it in a folder or two."""
    inner = folder
    for _ in range(_WRAPPER_DEPTH):
        if engine_of(inner):
            return inner
        children = [child for child in visible_children(inner) if os.path.isdir(child)]  # noqa: PTH112 - never raises
        if len(children) != 1:
            break
        inner = children[0]
    return folder


def needs_converting(folder: Path) -> bool:
    """Whether it holds a model as its makers publish it."""
    names = {child.name for child in visible_children(folder)}
    return "model.safetensors" in names and "model.bin" not in names and not names >= set(CONVERTED)


def check_folder(folder: Path) -> str:
    """The engine of a sound model folder. Raises InputError for any other."""
    engine = engine_of(folder)
    if engine is None:
        raise InputError(
            f"{folder} ne contient pas de modèle, ou ne peut pas être lu. "
            "Indiquez le dossier qui contient am/final.mdl (Vosk), encoder.onnx (Parakeet), "
            "model.bin (Whisper) ou model.safetensors.",
            f"{folder} holds no model, or cannot be read. "
            "Give the folder that holds am/final.mdl (Vosk), encoder.onnx (Parakeet), "
            "model.bin (Whisper) or model.safetensors.",
        )
    for name in _needed_files(engine, folder):
        if not (folder / name).is_file():
            raise broken_model(folder, f"il manque {name}", f"{name} is missing")
        if not _looks_whole(folder / name):
            raise broken_model(folder, f"{name} est vide, tronqué ou illisible", f"{name} is empty, cut or unreadable")
    return engine


def broken_model(folder: Path, cause_fr: str, cause_en: str) -> InputError:
    return InputError(
        f"Le modèle {folder} est abîmé : {cause_fr}. Recopiez-le en entier, ou lancez « referee models fetch ».",
        f"The model {folder} is broken: {cause_en}. Copy it again in full, or run `referee models fetch`.",
        on_page=Text(
            f"Le modèle {folder} est abîmé. Recopiez-le en entier, ou téléchargez-le de nouveau.",
            f"The model {folder} is broken. Copy it again in full, or download it again.",
        ),
    )


def _needed_files(engine: str, folder: Path) -> Iterable[str]:
    if engine == "vosk":
        return _vosk_files(folder)
    if engine == "parakeet":
        return PUBLISHED if needs_converting(folder) else CONVERTED
    return _WHISPER_SOURCE_FILES if needs_converting(folder) else _WHISPER_FILES


def _vosk_files(folder: Path) -> list[str]:
    """Vosk reads two layouts, nested and flat, and two kinds of graph. Small models have no words.txt or HCLG.fst."""
    am, conf, graph = ("", "", "") if (folder / "final.mdl").exists() else ("am/", "conf/", "graph/")
    files = [f"{am}final.mdl", f"{conf}mfcc.conf"]
    if conf:
        files.append("conf/model.conf")
    if (folder / f"{graph}HCLG.fst").exists():
        files.append(f"{graph}HCLG.fst")
    else:
        files += [f"{graph}HCLr.fst", f"{graph}Gr.fst", f"{graph}disambig_tid.int"]
    if (folder / "ivector").is_dir():
        files += [f"ivector/{name}" for name in _IVECTOR_FILES]
    return files


def _looks_whole(file: Path) -> bool:
    try:
        size = file.stat().st_size
        with file.open("rb") as stream:
            if file.suffix == ".json":
                return size <= _JSON_LIMIT and isinstance(json.load(stream), dict | list)
            if file.suffix == ".fst":
                return stream.read(4) == _FST_MAGIC
            if file.suffix == ".mdl":
                stream.seek(max(0, size - _MDL_TAIL))
                return b"</Nnet3>" in stream.read()
            return size > 0 or file.suffix == ".conf"
    except (OSError, ValueError, RecursionError):
        return False
