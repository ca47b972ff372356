"""Every threshold that a profile can tune, with its range and meaning."""

from dataclasses import dataclass, field
from typing import Any

# By fault, and by kind of sound: its threshold, under the name that profiles and recorded games store.
OF_FAULT = {
    **dict.fromkeys(("oui", "yes"), "oui_confidence"),
    **dict.fromkeys(("non", "no"), "non_confidence"),
    "si": "si_confidence",
    "repeat": "repeat_similarity",
}
OF_SOUND = {"bell": "bell_confidence", "knock": "knock_confidence"}
_NAMES = OF_FAULT | OF_SOUND


def _setting(default: float, low: float, high: float, meaning: str) -> Any:
    return field(default=default, metadata={"low": low, "high": high, "meaning": meaning})


@dataclass(frozen=True, slots=True)
class Thresholds:
    # Applied by the judges: they can be swept over words already recognised.
    oui_confidence: float = _setting(0.5, 0, 1, 'Confidence needed to ring for "oui", or for "yes".')
    non_confidence: float = _setting(0.5, 0, 1, 'Confidence needed to ring for "non", or for "no".')
    si_confidence: float = _setting(0.5, 0, 1, 'Confidence needed to ring for "si".')
    doubt_confidence: float = _setting(
        0.25, 0, 1, "Confidence from which a word that is not rung is shown as doubtful."
    )
    repeat_similarity: float = _setting(0.85, 0.5, 1, "How alike two answers must sound to be the same one.")
    voice_confidence: float = _setting(0.7, 0.5, 1, "Confidence needed that it was the answerer who spoke.")

    # Applied to the audio: changing one needs a fresh recognition.
    bell_confidence: float = _setting(0.5, 0, 1, "Confidence needed to take a sound for a real bell.")
    knock_confidence: float = _setting(0.5, 0, 1, "Confidence needed to take a sound for a knock.")
    vad_mode: int = _setting(2, 0, 3, "How strict the voice detector is, from 0 (lets most through) to 3.")
    pause_s: float = _setting(0.2, 0.1, 1, "Silence that ends an utterance, in seconds.")
    speech_margin_db: float = _setting(6.0, 0, 30, "How far above the room's noise a voice must rise, in decibels.")

    def of(self, fault: str) -> float:
        """The score that a fault needs to ring. A refusal needs none, and any other banned word that of "oui"."""
        return 0.0 if fault == "refusal" else float(getattr(self, _NAMES.get(fault, OF_FAULT["oui"])))
