"""The numbers that decide who spoke. `weights.toml` says what each one is, and how they are fitted."""

from pathlib import Path

from referee.core.settings_file import read_toml

FILE = Path(__file__).with_suffix(".toml")


class Weights:
    """One table of the file, read as attributes."""

    def __init__(self, values: dict[str, float]) -> None:
        vars(self).update(values)

    def __getattr__(self, name: str) -> float:
        raise AttributeError(f"{FILE.name} has no {name}")


WEIGHTS = {name: Weights(table) for name, table in read_toml(FILE).items()}
