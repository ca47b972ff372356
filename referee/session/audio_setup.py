"""What a table hears and rings with."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from referee.audio.devices.microphone import Microphone
from referee.audio.devices.speaker import Speaker
from referee.audio.source import FileSource, Source
from referee.core.thresholds import Thresholds
from referee.hearing.engines.spec import EngineSpec

USUAL_VOLUME = 90


@dataclass(frozen=True, slots=True)
class AudioSetup:
    engine: EngineSpec | None = None  # None: keys alone, until `Table.use_engine`
    thresholds: Thresholds = field(default_factory=Thresholds)
    input: FileSource | None = None  # a recording in place of the microphone; it starts with the first game
    microphone: str | None = None  # a name or a number; None for the system's default
    speaker: str | None = None
    orders: bool = True  # whether "arbitre, annule" and its like are obeyed
    voice: Path | None = None  # the model of the referee's own; None for espeak-ng
    volume: int = USUAL_VOLUME  # of that voice, out of 100
    open_microphone: Callable[[str | None], Source] = Microphone
    open_speaker: Callable[[str | None], Speaker] = Speaker

    @property
    def live(self) -> bool:
        """Whether audio comes at the pace of the wall clock. If not, it is judged at full speed, with no bell."""
        return self.input is None or self.input.real_time
