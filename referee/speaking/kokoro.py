"""Kokoro, cut in two: one half plans a line's timing and melody, and the other makes the sound.

Between them the plan is mended. Left alone, the French voice falls at the end of every question.
"""

import json
import re
import shutil
from collections.abc import Callable
from pathlib import Path

import numpy as np
import soxr

from referee.core.clock import RATE, Floats

MODEL, SYMBOLS, STYLES = "onnx/model.onnx", "tokenizer.json", "voices"  # as published
PLANNER, SOUNDER = "planner.onnx", "sounder.onnx"
REVISION = 1  # of the mending: a new one makes every kept line again

_PLAN = ["/encoder/MatMul_1_output_0", "/encoder/Reshape_output_0", "/encoder/Reshape_1_output_0"]
_DURATIONS = "/encoder/Clip_output_0"  # of each symbol, in frames of 25 ms. Pitch and energy have two values a frame.
_RATE = 24_000
_MOST_SYMBOLS = 508
_LEAD_FRAMES = 8  # of the silence that it plans first, which costs as much to make as speech
_EARLY_FRAMES = 4  # each sound comes about this long before its symbol's frames
_VOWELS = "aeiouyøœəɐɑɒɔɛɜɪʊʌæ"
_AUDIBLE, _VOICED_HZ = 2.0, 80.0
_RISE = (0.98, 1.6)  # from and to, in times the line's usual pitch


def run_together(ipa: str) -> str:
    """Between two words that meet on a vowel, Kokoro fills the space with a consonant: "tu t'aimes"."""
    return re.sub(f"(?<=[{_VOWELS}\u0303]) [ˈˌ]?(?=[{_VOWELS}])", "", ipa)


# The other ways to say a line, for one that the usual way garbles.
READINGS: dict[str, Callable[[str], str]] = {
    "apart": lambda ipa: ipa,
    "unstressed": lambda ipa: re.sub("[ˈˌ]", "", ipa),
    "drawn_out": lambda ipa: re.sub(f"(ˈ[{_VOWELS}]\u0303?)(?![ː\u0303])", r"\1ː", ipa),
}


def convert(published: Path, target: Path) -> None:
    import onnx

    halves = onnx.utils.Extractor(onnx.load(published / MODEL))
    onnx.save(halves.extract_model(["input_ids", "style", "speed"], [*_PLAN, _DURATIONS]), target / PLANNER)
    onnx.save(halves.extract_model([*_PLAN, "style"], ["waveform"]), target / SOUNDER)
    shutil.copyfile(published / SYMBOLS, target / SYMBOLS)
    shutil.copytree(published / STYLES, target / STYLES)


class Kokoro:
    """It uses one thread, and leaves the other cores to hearing."""

    def __init__(self, folder: Path, voice: str) -> None:
        from referee.hearing.onnx_runtime import InferenceSession, SessionOptions

        options = SessionOptions()
        options.intra_op_num_threads, options.enable_cpu_mem_arena = 1, False
        self._planner, self._sounder = (InferenceSession(folder / half, options) for half in (PLANNER, SOUNDER))
        self._symbols: dict[str, int] = json.loads((folder / SYMBOLS).read_bytes())["model"]["vocab"]
        self._styles = np.fromfile(folder / STYLES / f"{voice}.bin", np.float32).reshape(-1, 1, 256)  # by length

    def sound(self, ipa: str) -> Floats:
        symbols = [symbol for symbol in ipa if symbol in self._symbols][:_MOST_SYMBOLS]
        vowels = [at for at, symbol in enumerate(symbols) if symbol in _VOWELS]
        if not vowels:
            return np.zeros(0, np.float32)
        style, tokens = self._styles[len(symbols) - 1], [0, *(self._symbols[symbol] for symbol in symbols), 0]
        given = {"input_ids": [tokens], "style": style, "speed": np.ones(1, np.float32)}
        sounds, pitch, energy, durations = self._planner.run(None, given)
        starts = np.cumsum(durations).astype(int)  # of each symbol
        if symbols[-1] == "?":
            pitch[0] = with_final_rise(pitch[0], energy[0], 2 * (starts[vowels[-1]] - _EARLY_FRAMES))
        first = max(0, starts[0] - _LEAD_FRAMES)
        plan = (sounds[..., first:], pitch[:, 2 * first :], energy[:, 2 * first :])
        (wave,) = self._sounder.run(None, dict(zip(_PLAN, plan, strict=True), style=style))
        return np.asarray(soxr.resample(wave[0], _RATE, RATE))


def with_final_rise(pitch: Floats, energy: Floats, last_vowel: int) -> Floats:
    """The pitch climbs from the start of the last vowel to the end of the voice, as a question's does."""
    voiced = pitch > _VOICED_HZ
    audible = np.flatnonzero(voiced & (energy > _AUDIBLE))
    if not len(audible) or audible[-1] <= last_vowel:
        return pitch
    climb = np.median(pitch[audible]) * np.interp(np.arange(len(pitch)), (last_vowel, audible[-1]), _RISE)
    share = np.interp(np.arange(len(pitch)), (last_vowel - 6, last_vowel), (0, 1)) * voiced
    return np.asarray(pitch + share * (climb - pitch), np.float32)
