"""Reading the JSON that Vosk returns."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from referee.core.clock import to_samples
from referee.core.events import Word

# Vosk prints numbers in the process's locale: 1,000000 under a French one.
_DECIMAL_COMMA = re.compile(r'("(?:conf|start|end)"\s*:\s*-?\d+),(?=\d)')
_NOT_WORDS = ("[", "<", "!")  # [unk], <UNK>, !SIL

# Set by reasoning, not by measurement on French.
_CEILING = 0.9  # Vosk often gives 1.0 to a wrong word
_CLEAR_CONTEXT = 0.75  # below this mean confidence, the words around are a garbled decode
_NEIGHBOURS = 2


def words_of(result: str, origin: int, length: int) -> list[Word]:
    """The words of a result, timed within a stretch of `length` samples that began at `origin` on Vosk's clock."""

    def position(seconds: float) -> int:
        return min(max(to_samples(seconds) - origin, 0), length)

    found = json.loads(_DECIMAL_COMMA.sub(r"\1.", result)).get("result", ())
    return [
        Word(word["word"].lower(), position(word["start"]), position(word["end"]), word["conf"])
        for word in found
        if not word["word"].startswith(_NOT_WORDS)
    ]


def tempered(words: Sequence[Word]) -> tuple[Word, ...]:
    """Lower Vosk's confidences, most of all amid doubtful words, where it finds a "non" that nobody said."""

    def trust(index: int) -> float:
        around = [*words[max(0, index - _NEIGHBOURS) : index], *words[index + 1 : index + 1 + _NEIGHBOURS]]
        if len(around) < _NEIGHBOURS:  # one doubtful neighbour is more often a homophone than a garble
            return _CEILING
        return _CEILING * min(1.0, fmean(word.confidence for word in around) / _CLEAR_CONTEXT)

    return tuple(replace(word, confidence=min(word.confidence, 1.0) * trust(i)) for i, word in enumerate(words))
