"""From a line of text to its sound, with Kokoro if it is there and works, and else with espeak-ng."""

from pathlib import Path

import numpy as np

from referee.core.clock import Floats, Samples, to_pcm, to_samples
from referee.core.errors import RefereeError
from referee.core.text import Text
from referee.languages.voice import VoiceWords
from referee.speaking import espeak, kept_lines, kokoro
from referee.speaking.kokoro_process import KokoroProcess

_LEVEL, _PEAK = 0.12, 0.9
_SILENT = 0.01  # of the peak
_MARGIN = to_samples(0.02)


class Voice:
    """`folder` is Kokoro's. One thread asks for sounds, and any may close it."""

    def __init__(self, words: VoiceWords, folder: Path | None) -> None:
        self.trouble: Text | None = None
        self._words, self._folder = words, folder
        self._process: KokoroProcess | None = None
        self._closed = False

    def sound(self, text: str) -> Samples:
        """It may take as long as the line lasts, or longer. Raises RefereeError if espeak-ng does not run."""
        if self._folder and not self._closed:
            ipa = espeak.phonemes(text, self._words)
            if reading := kokoro.READINGS.get(self._words.readings.get(text, "")):
                ipa = reading(ipa)
            elif self._words.runs_together:
                ipa = kokoro.run_together(ipa)
            try:
                return self._natural(ipa, self._folder)
            except RefereeError as error:
                self.trouble, self._folder = error.text, None
        return _levelled(espeak.sound(text, self._words))

    def close(self) -> None:
        self._closed = True
        if self._process:
            self._process.close()

    def _natural(self, ipa: str, folder: Path) -> Samples:
        key = f"{kokoro.REVISION} {self._words.kokoro} {ipa}"
        if (samples := kept_lines.recall(key)) is None:
            if self._process is None:
                kept_lines.make_room()
                self._process = KokoroProcess(folder, self._words.kokoro)
                if self._closed:
                    self._process.close()
            samples = _levelled(self._process.sound(ipa))
            kept_lines.keep(key, samples)
        return samples


def _levelled(sound: Floats) -> Samples:
    """As loud as every other line, and with no silence at either end, which would slow the game."""
    if not sound.any():
        return np.zeros(_MARGIN, np.int16)
    peak = float(np.abs(sound).max())
    loud = np.flatnonzero(np.abs(sound) > _SILENT * peak)
    sound = sound[max(0, loud[0] - _MARGIN) : loud[-1] + _MARGIN]
    return to_pcm(sound * min(_LEVEL / float(np.sqrt(np.mean(sound**2))), _PEAK / peak))
