"""A chosen model, small enough to hand to the process that will load it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from referee.core.errors import RefereeError
from referee.core.text import USUAL_SPEECH
from referee.hearing.engines.engine import Engine
from referee.hearing.engines.folders import broken_model
from referee.hearing.engines.paired import PairedEngine


class LibraryError(RefereeError):
    """An engine's native library does not load on this computer, whatever the model."""

    @classmethod
    def of(cls, engine: str, error: Exception) -> "LibraryError":
        return cls(
            f"La bibliothèque du moteur {engine} ne se charge pas ({error}). "
            "Réinstallez referee ; sous Windows, installez aussi Microsoft Visual C++ Redistributable.",
            f"The library of the {engine} engine does not load ({error}). "
            "Reinstall referee; on Windows, also install the Microsoft Visual C++ Redistributable.",
        )


@dataclass(frozen=True, slots=True)
class EngineSpec:
    engine: str
    model: str
    folder: Path
    checker: Path | None = None  # the folder of a quicker model of the same engine, to pair it with
    speech: str = USUAL_SPEECH  # the language that it was chosen and tried for

    @property
    def folders(self) -> tuple[Path, ...]:
        return (self.folder, self.checker) if self.checker else (self.folder,)

    def load(self) -> Engine:
        engines = [self._load(folder) for folder in self.folders]
        return PairedEngine(*engines) if self.checker else engines[0]

    def _load(self, folder: Path) -> Engine:
        open_engine = engine_class(self.engine)
        try:
            return open_engine(folder, self.model)
        except (RefereeError, MemoryError):
            raise
        except Exception as error:  # tokenizers raises nothing narrower for a file that it cannot read
            raise broken_model(folder, f"il ne se charge pas ({error})", f"it does not load ({error})") from error


def engine_class(engine: str) -> Callable[[Path, str], Engine]:
    """Imported late: each library is slow to import, and a broken one must not take the others with it."""
    try:
        if engine == "vosk":
            from referee.hearing.engines.vosk.engine import VoskEngine

            return VoskEngine
        if engine == "parakeet":
            from referee.hearing.engines.parakeet.engine import ParakeetEngine

            return ParakeetEngine
        from referee.hearing.engines.whisper.engine import WhisperEngine
    except (ImportError, OSError) as error:
        raise LibraryError.of(engine, error) from error
    return WhisperEngine
