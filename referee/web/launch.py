"""What the command line asks of the page."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from referee.core.text import Language
from referee.tuning.labelled.takes import Take


@dataclass(frozen=True, slots=True)
class Launch:
    game: str | None = None  # the game to open; None offers them all
    setup: Mapping[str, Any] = field(default_factory=dict)  # fills in its set-up, or else the first game's
    seed: int | None = None
    input: Path | None = None  # played in real time in place of the microphone
    resume: bool = False  # carry on the last unfinished game
    record: bool = True
    orders: bool | None = None  # whether to obey spoken ones; None keeps the last choice made on the page
    engine: str | None = None
    model: str | None = None
    profile: str | None = None
    device: str | None = None  # the microphone
    speaker: str | None = None
    voice: Path | None = None  # a folder with the model of the referee's own
    volume: int | None = None  # of that voice; None keeps the last one chosen on the page
    language: Language | None = None  # None keeps the last one chosen on the page
    speech: str | None = None  # the language to play in; None is French, or on the page the last one chosen
    port: int | None = None  # None takes the usual port, or a free one; 0 takes a free one
    lan: bool = False
    lan_host: str = "0.0.0.0"  # where phones are served, once they are asked for
    browser: bool = True
    path: str = "/"  # the page to open
    takes: tuple[Take, ...] = ()  # labelled audio for the tuning page, in place of the latest games

    @property
    def starts_by_itself(self) -> bool:
        """A recording cannot wait for anyone to fill in a form."""
        return self.game is not None and self.input is not None and bool(self.setup.get("players"))
