"""From Whisper's tokens to timed words. Its spelling of a short word is poor evidence, so rivals are scored too."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from referee.core.clock import to_samples
from referee.core.events import Rival, Word
from referee.hearing.engines.engine import SHORT_STRETCH
from referee.hearing.engines.whisper.guess import Guesser
from referee.hearing.engines.whisper.model import Decoding, Heard, WhisperModel

_WORTH_REPORTING = 0.003
_WORTH_CHECKING = 0.04
_FOLLOWING_TOKENS = 3
_SHORT_ANSWER_WORDS = 3
_ONE_WORD = to_samples(1.1)  # audio this short may hold a single word, whatever was written
_LETTERS = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")
_ENDINGS = {"?": "?", ".": ".", "!": ".", ",": ",", "…": ",", ";": ",", ":": ","}


@dataclass(frozen=True, slots=True)
class _Span:
    """A word's tokens, less the punctuation after them."""

    first: int
    last: int  # exclusive
    text: str
    ending: str


class Transcript:
    """`watched` gives, for each word worth scoring, the tokens that stand for it."""

    def __init__(
        self,
        network: WhisperModel,
        heard: Heard,
        hint: Sequence[int],
        decoding: Decoding,
        watched: Mapping[str, Sequence[int]],
    ) -> None:
        self._network, self._heard, self._hint, self._watched = network, heard, hint, watched
        self._decoding, self._written = decoding, decoding.token_chances()
        spans = _spans(decoding.tokens, network)
        kept = _words_before_loop(spans, decoding.finished)
        self._spans = spans[:kept]
        self._tokens = decoding.tokens[: spans[kept].first] if kept < len(spans) else decoding.tokens
        # A lone word is all of its sound, and aligning it would add a quarter to the wait for the bell.
        if kept == 1 and heard.samples <= SHORT_STRETCH:
            self._starts = [0, *[heard.samples] * len(self._tokens)]
            self._fits = self._written[: len(self._tokens)]
        else:
            self._starts, self._fits = network.align(heard, hint, self._tokens)

    def words(self, guesser: Guesser) -> tuple[Word, ...]:
        words = [self._word(span) for span in self._spans]
        ends = [at + 1 for at, span in enumerate(self._spans) if span.ending in (".", "?") or at + 1 == len(words)]
        for first, end in pairwise([0, *ends]):
            if end - first > _SHORT_ANSWER_WORDS or words[end - 1].text in self._watched:
                continue
            sentence = slice(self._spans[first].first, self._spans[end - 1].last)
            if rival := guesser.rival(self._heard, self._hint, self._decoding, sentence):
                words[first] = replace(words[first], rivals=(*words[first].rivals, rival))
        return tuple(words)

    def _word(self, span: _Span) -> Word:
        chances = self._written[span.first : span.last]
        rivals = self._rivals(span, chances)
        if span.text not in self._watched and (len(self._spans) > 1 or len(chances) > 1):
            rivals = self._in_context(rivals, span)
        scored = tuple(Rival(text, round(chance, 4)) for text, chance in rivals.items() if chance >= _WORTH_REPORTING)
        start, end = self._starts[span.first], self._starts[span.last]
        return Word(span.text, start, end, geometric_mean(chances), scored, ending=span.ending)

    def _rivals(self, span: _Span, chances: Sequence[float]) -> dict[str, float]:
        """The probability of each watched word in this word's place, given the words before."""
        first = self._decoding.chances[span.first]
        rivals = {text: float(first[list(tokens)].sum()) for text, tokens in self._watched.items() if tokens}
        if len(chances) > 1:
            for text, tokens in self._watched.items():
                if self._tokens[span.first] in tokens:  # "non" was only the start of "nonante"
                    rivals[text] *= 1 - chances[1]
            if span.text in self._watched:
                rivals[span.text] = rivals.get(span.text, 0.0) + math.prod(chances)
        return rivals

    def _in_context(self, rivals: dict[str, float], span: _Span) -> dict[str, float]:
        """Weighs the other readings by how well the rest of the sentence would follow the likeliest of them."""
        best = max(rivals, key=lambda text: rivals[text], default=None)
        if best is None or rivals[best] < _WORTH_CHECKING:
            return rivals if span.first == 0 else {}
        token = max(self._watched[best], key=lambda token: self._decoding.chances[span.first][token])
        rest = self._tokens[span.last :][:_FOLLOWING_TOKENS]
        as_written = max(math.prod(self._fits[span.last :][:_FOLLOWING_TOKENS]), 1e-9)
        fit = min(1.0, self._fit_after([*self._tokens[: span.first], token], rest) / as_written)
        if span.first == 0 and len(self._spans) > 1 and self._heard.samples <= _ONE_WORD:
            fit = max(fit, self._fit_after([token], self._network.tokens(".")))
        total = sum(rivals.values())
        return {text: chance * fit / (total * fit + 1 - total + 1e-9) for text, chance in rivals.items()}

    def _fit_after(self, before: list[int], rest: list[int]) -> float:
        if not rest:
            return 1.0
        return math.prod(self._network.align(self._heard, self._hint, [*before, *rest])[1][len(before) :])


def geometric_mean(chances: Sequence[float]) -> float:
    return round(math.exp(sum(math.log(max(chance, 1e-9)) for chance in chances) / len(chances)), 4)


def _spans(tokens: Sequence[int], network: WhisperModel) -> list[_Span]:
    pieces = [network.text([token]) for token in tokens]
    firsts = [at for at, piece in enumerate(pieces) if at == 0 or piece.startswith(" ")]
    spans: list[_Span] = []
    for first, end in zip(firsts, [*firsts[1:], len(tokens)], strict=True):
        written = network.text(tokens[first:end])
        ending = _ENDINGS.get(written.replace("...", "…").rstrip()[-1:], "")
        if letters := _LETTERS.findall(written):
            while not re.search(r"[\w\ufffd]", pieces[end - 1]):  # half of an accented letter decodes as U+FFFD
                end -= 1
            spans.append(_Span(first, end, "-".join(letters).lower().replace("’", "'"), ending))
        elif spans and ending:  # French sets "?" apart
            spans[-1] = replace(spans[-1], ending=ending)
    return spans


def _words_before_loop(spans: Sequence[_Span], finished: bool) -> int:
    """On a short window Whisper may say its words twice, or again and again until it is cut off."""
    texts = [span.text for span in spans[: None if finished else -1]]
    for start in range(len(texts)):
        tail = texts[start:]
        for period in range(1, len(tail)):
            whole_again = len(tail) >= 2 * period and (len(tail) > 2 or not finished)
            ending = spans[period - 1].ending
            from_the_top = start == 0 and (ending == "." and len(tail) == 2 * period if finished else bool(ending))
            if (whole_again or from_the_top) and tail[period:] == tail[:-period]:
                return start + period
    return len(spans)
