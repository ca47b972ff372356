"""What observers see of a table. It is immutable, so any thread may read it."""

from dataclasses import dataclass, field
from typing import Any

from referee.core.clock import to_seconds
from referee.core.errors import RefereeError
from referee.core.game import Game, Json
from referee.core.text import Language, Text

LAGGING_S = 1.5


@dataclass(frozen=True, slots=True)
class Reply:
    """The referee's answer to a spoken order."""

    number: int  # so that the same answer, given again, is shown again
    text: Text
    obeyed: bool

    def as_json(self, language: Language) -> Json:
        return {"number": self.number, "text": self.text.said_in(language), "obeyed": self.obeyed}


@dataclass(frozen=True, slots=True)
class Status:
    listening: bool = False  # a game is on, audio comes in and a recogniser hears it
    is_saving: bool = False
    paused: bool = False
    awaits_resume: bool = False  # the pause was asked for by voice, and "on reprend" is listened for
    orders: bool = False  # spoken orders are switched on
    reply: Reply | None = None  # to the last order, for a few seconds
    playing: bool = False  # a clip is coming out of the speaker
    speaking: bool = False  # and so is a line of the referee's own
    input_ended: bool = False  # the input file has been heard to its end
    level: float = 0.0  # of the input, from 0 (-60 dB or less) to 1 (full scale)
    trouble: Text | None = None  # why the microphone gives nothing
    failure: RefereeError | None = field(default=None, compare=False)  # no microphone, no file or no recogniser
    narrowband: bool = False
    lag_s: float = 0.0
    position: int = 0
    rings: int = 0  # how often the referee's bell has sounded
    engine: str | None = None  # None: the game is played with keys
    microphone: str | None = None
    speaker: str | None = None
    notices: tuple[Text, ...] = ()  # the latest few, oldest first

    @property
    def lagging(self) -> bool:
        return self.lag_s > LAGGING_S

    @property
    def can_hear(self) -> bool:
        """Unlike `listening`, it holds through a pause."""
        return self.engine is not None and not (self.trouble or self.input_ended)

    def as_json(self, language: Language) -> Json:
        return {
            "listening": self.listening,
            "recording": self.is_saving,
            "paused": self.paused,
            "awaits_resume": self.awaits_resume,
            "orders": self.orders,
            "reply": self.reply.as_json(language) if self.reply else None,
            "playing": self.playing,
            "speaking": self.speaking,
            "input_ended": self.input_ended,
            "level": round(self.level, 2),
            "trouble": self.trouble.on_page.said_in(language) if self.trouble else None,
            "narrowband": self.narrowband,
            "lag": round(self.lag_s, 1),
            "lagging": self.lagging,
            "position": to_seconds(self.position),
            "rings": self.rings,
            "engine": self.engine,
            "microphone": self.microphone,
            "speaker": self.speaker,
            "notices": [notice.on_page.said_in(language) for notice in self.notices],
        }


@dataclass(frozen=True, slots=True)
class Snapshot:
    game: Game[Any] | None = None  # None between games
    state: Any = None  # the same object for as long as nothing happens in the game
    status: Status = field(default_factory=Status)

    def view(self, language: Language, seat: int | None = None) -> Json | None:
        return self.game.view(self.state, language, seat) if self.game else None
