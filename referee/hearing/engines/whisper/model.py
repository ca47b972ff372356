"""One Whisper network on CTranslate2: what it writes for a stretch of audio, and how likely other readings are."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from referee.core.clock import RATE, Floats
from referee.core.text import USUAL_SPEECH
from referee.hearing.memory import give_back_freed_memory
from referee.hearing.spectrum import HOP, mel_power
from referee.hearing.threads import recogniser_threads

_BANDS = 80
_PEAK = 0.7
_LEAD_FRAMES = 10
# Whisper was trained on 30 s, and a window of 4 s costs an eighth of that. Its decoder then misses the silence that
# should follow, and loops. So it is also shown a sample of that silence, encoded once for all.
_WINDOW_FRAMES = 400
_SILENCE_POSITIONS = slice(250, None, 12)
_SILENCE_FILE = "silence.npy"
_TRAILING_FRAMES = 150
_LONGEST_FRAMES = 3000
_DYNAMIC_RANGE = 8  # in powers of ten
_TOKENS_A_SECOND, _SPARE_TOKENS = 9, 3


@dataclass(frozen=True, slots=True)
class Heard:
    """A stretch of audio as the encoder sees it."""

    encoding: Any
    samples: int


@dataclass(frozen=True, slots=True)
class Decoding:
    tokens: list[int]
    chances: list[Floats]  # for each token, the probability of every token that could have stood there
    finished: bool  # False if it was cut off, which a loop causes
    no_speech: float

    def token_chances(self) -> list[float]:
        return [float(chances[token]) for token, chances in zip(self.tokens, self.chances, strict=True)]


class WhisperModel:
    def __init__(self, folder: Path) -> None:
        # An accented folder is safe under Windows: Python reads this file, and CTranslate2 opens its own by wide paths.
        self._tokenizer = _tokenizer((folder / "tokenizer.json").read_bytes())
        self._network = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=recogniser_threads())
        self.expect(USUAL_SPEECH)
        kept = folder / _SILENCE_FILE
        self._silence: Floats = np.load(kept) if kept.exists() else self._encode_silence()
        give_back_freed_memory()

    def expect(self, speech: str) -> None:
        self._task = [self.token(f"<|{name}|>") for name in ("startoftranscript", speech, "transcribe", "notimestamps")]

    def keep_silence(self, folder: Path) -> None:
        """Saves each later start the seconds that it takes to encode."""
        np.save(folder / _SILENCE_FILE, self._silence)

    def token(self, name: str) -> int:
        return self.tokens(name)[0]

    def tokens(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def text(self, tokens: Sequence[int]) -> str:
        return str(self._tokenizer.decode(list(tokens)))

    def listen(self, audio: Floats) -> Heard:
        frames = min(_LONGEST_FRAMES, max(_WINDOW_FRAMES, (len(audio) // HOP + _TRAILING_FRAMES) // 2 * 2))
        encoding = np.concatenate([self._encode(audio, frames), self._silence])[None]
        return Heard(ctranslate2.StorageView.from_array(encoding), len(audio))

    def decode(self, heard: Heard, hint: Sequence[int]) -> Decoding:
        """Greedy, with `hint` as the text that came before."""
        limit = _SPARE_TOKENS + round(_TOKENS_A_SECOND * heard.samples / RATE)
        prompt = [*self._context(hint), *self._task]
        (result,) = self._network.generate(
            heard.encoding,
            [prompt],
            beam_size=1,
            max_length=max(2 * limit, len(prompt) - 1 + limit),  # it writes min(half of this, this less the prompt)
            return_logits_vocab=True,
            return_no_speech_prob=True,
        )
        tokens = result.sequences_ids[0]
        chances = [_softmax(np.array(logits)) for logits in result.logits[0][: len(tokens)]] if tokens else []
        return Decoding(tokens, chances, len(tokens) < limit, result.no_speech_prob)

    def align(self, heard: Heard, hint: Sequence[int], tokens: Sequence[int]) -> tuple[list[int], list[float]]:
        """The sample at which each token starts (then the end of the last), and each token's probability."""
        start = [*self._context(hint), *self._task[:-1]]
        frames = _LEAD_FRAMES + heard.samples // HOP + 2
        (result,) = self._network.align(heard.encoding, start, [list(tokens)], frames, median_filter_width=3)
        starts = [heard.samples] * (len(tokens) + 1)
        for index, position in reversed(result.alignments):  # the encoder has one position for two frames
            starts[index] = min(heard.samples, max(0, (2 * position - _LEAD_FRAMES) * HOP))
        return starts, list(result.text_token_probs)

    def _encode(self, audio: Floats, frames: int) -> Floats:
        power = mel_power(audio * np.float32(_PEAK / max(float(np.abs(audio).max()), 1e-6)), _BANDS)
        power = power[: frames - _LEAD_FRAMES]
        levels = np.log10(np.pad(power, ((_LEAD_FRAMES, frames - len(power) - _LEAD_FRAMES), (0, 0))) + 1e-10)
        features = (np.maximum(levels, levels.max() - _DYNAMIC_RANGE) + 4) / 4
        view = ctranslate2.StorageView.from_array(np.ascontiguousarray(features.T[None], dtype=np.float32))
        return np.array(self._network.encode(view), dtype=np.float32).squeeze(0)

    def _encode_silence(self) -> Floats:
        """It follows a puff of noise, since Whisper measures silence against the loudest sound."""
        puff = np.random.default_rng(0).normal(size=RATE // 2) * np.hanning(RATE // 2)
        return self._encode(puff.astype(np.float32), _LONGEST_FRAMES)[_SILENCE_POSITIONS].copy()

    def _context(self, hint: Sequence[int]) -> list[int]:
        return [self.token("<|startofprev|>"), *hint] if hint else []


@lru_cache(maxsize=1)
def _tokenizer(definition: bytes) -> Tokenizer:
    """Every size of Whisper has the same one, and a copy takes tens of megabytes."""
    return Tokenizer.from_buffer(definition)


def _softmax(logits: Floats) -> Floats:
    weights = np.exp(logits - logits.max())
    return np.asarray(weights / weights.sum(), dtype=np.float32)
