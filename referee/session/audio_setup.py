"""What a table hears and rings with."""

from dataclasses import dataclass, field
from pathlib import Path

from referee.core.thresholds import Thresholds
from referee.hearing.engines.spec import EngineSpec


@dataclass(frozen=True, slots=True)
class AudioSetup:
    engine: EngineSpec | None = None  # None: keys alone, until `Table.use_engine`
    thresholds: Thresholds = field(default_factory=Thresholds)
    input: Path | None = None  # a recording in place of the microphone; it starts with the first game
    real_time: bool = True  # False: the recording goes by as fast as it can be judged, with no bell
    microphone: str | None = None  # a name or a number; None for the system's default
    speaker: str | None = None

    @property
    def live(self) -> bool:
        """Whether audio comes at the pace of the wall clock."""
        return self.input is None or self.real_time
