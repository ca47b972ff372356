"""The pieces of words that Parakeet writes with."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from referee.core.clock import Floats
from referee.hearing.engines.parakeet import files
from referee.hearing.engines.parakeet.search import Pieces, Reading

_SPACE = "▁"
_LETTERS = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")
_ENDINGS = {"?": "?", ".": ".", "!": ".", ",": ",", "…": ",", ";": ",", ":": ","}
_UNWANTED = re.compile(r"^<.*>$|[^\x00-\xffœŒ’…▁]")  # control pieces, and the letters of eastern Europe
_LONGEST_PIECE = 4  # rows


@dataclass(frozen=True, slots=True)
class Written:
    """A word of one reading, timed in rows."""

    text: str
    start: int
    end: int
    ending: str


class Vocabulary:
    def __init__(self, folder: Path, blank: int) -> None:
        numbers = json.loads((folder / files.TOKENIZER).read_bytes())["model"]["vocab"]
        self._pieces: dict[int, str] = {number: piece for piece, number in numbers.items()}
        allowed = [not _UNWANTED.search(self._pieces.get(number, "<>")) for number in range(blank)]
        self.weights: Floats = np.array([*allowed, True], np.float32)

    def words(self, pieces: Pieces, reading: Reading) -> tuple[Written, ...]:
        texts = [self._pieces[piece] for piece in pieces]
        firsts = [at for at, text in enumerate(texts) if at == 0 or text.startswith(_SPACE)]
        rows, words = (*reading.rows, reading.end), list[Written]()
        for first, end in zip(firsts, [*firsts[1:], len(texts)], strict=False):
            written = "".join(texts[first:end]).replace(_SPACE, "").replace("...", "…")
            ending = _ENDINGS.get(written[-1:], "")
            if letters := _LETTERS.findall(written):
                last = max(at for at in range(first, end) if _LETTERS.search(texts[at]))
                stop = max(rows[last] + 1, min(rows[end], rows[last] + _LONGEST_PIECE))
                words.append(Written("-".join(letters).lower().replace("’", "'"), rows[first], stop, ending))
            elif words and ending:  # French sets "?" apart
                words[-1] = Written(words[-1].text, words[-1].start, words[-1].end, ending)
        return tuple(words)
