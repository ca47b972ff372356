"""The numbers that decide who spoke. `weights.toml` says what each one is, and how they are fitted."""

import tomllib
from pathlib import Path

FILE = Path(__file__).with_suffix(".toml")


class Weights:
    """One table of the file, read as attributes."""

    def __init__(self, values: dict[str, float]) -> None:
        vars(self).update(values)

    def __getattr__(self, name: str) -> float:
        raise AttributeError(f"{FILE.name} has no {name}")


WEIGHTS = {name: Weights(table) for name, table in tomllib.loads(FILE.read_text(encoding="utf-8")).items()}
