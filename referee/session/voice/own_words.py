"""The referee's own words, and how those that get past the echo canceller are kept from the judges."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from referee.core.clock import to_samples
from referee.core.events import Expectation, Percept, Speech, Word
from referee.core.lines import Recital
from referee.languages.spelling import written_words

_LINES_KEPT = 4
_UNSURE = to_samples(0.4)  # a word's time, within its line
_EDGE = to_samples(0.1)  # the line's own
_TELLING_WORDS = 3  # a player may well say one or two of the question's words over it


def words_of(recital: Recital) -> list[Word]:
    """Their times are shared out by the length of each."""
    texts, at, words = written_words(recital.line.text), recital.start, []
    letter = (recital.end - recital.start) // max(1, sum(len(text) + 1 for text in texts))
    for text in texts:
        words.append(Word(text, at, at := at + letter * (len(text) + 1), 1.0))
    return [word for word in words if recital.cut_at is None or word.start < recital.cut_at]


class OwnWords:
    def __init__(self, expectation: Expectation) -> None:
        self.leaks = 0  # how many times a line was plainly heard
        self._watched = {text for spellings in expectation.watched for text in spellings}
        self._recitals: deque[Recital] = deque(maxlen=_LINES_KEPT)

    def spoke(self, recital: Recital) -> None:
        if recital.cut_at is not None and self._recitals:
            self._recitals.pop()
        self._recitals.append(recital)

    def sift(self, percept: Percept) -> Percept:
        if not isinstance(percept, Speech):
            return percept
        echoes = [word for recital in self._recitals for word in self._echoes(percept.words, recital)]
        return replace(percept, words=tuple(word for word in percept.words if word not in echoes))

    def _echoes(self, words: Sequence[Word], recital: Recital) -> list[Word]:
        """Whatever is heard as the referee says a watched word itself, and all of a line that is plainly heard."""
        start, end = recital.start - _EDGE, (recital.cut_at or recital.end) + _EDGE
        if not (during := [word for word in words if start <= (word.start + word.end) // 2 <= end]):
            return []
        own = words_of(recital)
        near = {word: {each.text for each in own if _are_near(word, each)} for word in during}
        if sum(not near[word].isdisjoint(written_words(word.text)) for word in during) >= _TELLING_WORDS:
            self.leaks += 1
            return during
        return [word for word in during if word.text in near[word] or not self._watched.isdisjoint(near[word])]


def _are_near(one: Word, other: Word) -> bool:
    return one.start < other.end + _UNSURE and other.start < one.end + _UNSURE
