"""What a table says besides questions and answers, as far as the words alone can tell."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from referee.core.clock import to_samples
from referee.core.events import Word
from referee.languages.lexicon import Lexicon
from referee.languages.questions import is_a_question

# The language file describes each, but two: a `question` is any other that is asked, and a `challenge` is a report
# or an accusation put as one ("tu as dit oui ?"), which may well be printed on the card.
Kind: TypeAlias = Literal[
    "report", "prompt", "accusation", "challenge", "denial", "protest", "aside", "put_off", "jab", "question"
]

_SENTENCE_GAP, _CLAUSE_GAP = to_samples(0.2), to_samples(0.1)
_BROKEN_OFF = to_samples(0.6)
_LONGEST_PHRASE = 6  # words
_LEAD_WITHIN = 5  # words: "non merci maman, pas maintenant, après la partie"
_TELLING_SOUNDS = 4  # "non, je" begins too many plain answers to wait on it
_SUBJECT_WITHIN = 2  # words before a verb


@dataclass(frozen=True, slots=True)
class Remark:
    kind: Kind
    words: tuple[Word, ...]

    @property
    def is_asked(self) -> bool:
        return self.words[-1].ending == "?"


def is_cut_off(word: Word) -> bool:
    """Parakeet marks the end of every phrase, so a pause after a bare word is only a breath."""
    return word.calibrated and not word.ending


def sentences(words: Sequence[Word]) -> Iterator[tuple[Word, ...]]:
    first = 0
    for at, word in enumerate(words, 1):
        gap = _BROKEN_OFF if is_cut_off(word) else _SENTENCE_GAP
        if at == len(words) or word.ending in (".", "?") or words[at].start - word.end >= gap:
            yield tuple(words[first:at])
            first = at


def remarks_in(words: Sequence[Word], lexicon: Lexicon) -> list[Remark]:
    """Where two share a word, the later is the more telling."""
    return [remark for sentence in sentences(words) for remark in _Sentence(sentence, lexicon).remarks()]


def may_become_an_aside(words: Sequence[Word], lexicon: Lexicon) -> bool:
    """Whether they break off as one begins: "non, après la"."""
    banned = [at for at, word in enumerate(words) if lexicon.is_banned(word.text)]
    begun = "".join(lexicon.spelling.word_sounds(word.text) for word in words[banned[-1] + 1 :]) if banned else ""
    return len(begun) >= _TELLING_SOUNDS and any(aside.startswith(begun) for aside in lexicon.table_talk.asides)


class _Sentence:
    """A span is a pair of indices, as in a slice."""

    def __init__(self, words: tuple[Word, ...], lexicon: Lexicon) -> None:
        self._words, self._lexicon, self._phrases = words, lexicon, lexicon.table_talk
        sounds = [lexicon.spelling.word_sounds(word.text) for word in words]
        self._sounds = {
            (first, end): "".join(sounds[first:end])
            for first in range(len(words))
            for end in range(first + 1, min(first + _LONGEST_PHRASE, len(words)) + 1)
        }
        self._reports = list(self._quoting(self._phrases.reports))

    def remarks(self) -> Iterator[Remark]:
        words, phrases = self._words, self._phrases
        asked = words[-1].ending == "?"
        if is_a_question(words, self._lexicon):
            yield Remark("question", words)
        if not asked:
            yield from self._replies("put_off", self._clauses(phrases.put_offs))
            yield from self._replies("protest", self._spans(phrases.protests))
        if jab := self._jab():
            yield Remark("jab", jab)
        for first, end in self._accusations():
            yield Remark("challenge" if self._asks_from(first) else "accusation", words[first:end])
        for first, end in self._quoting(phrases.prompts):
            if (opening := self._clause_start(first)) is not None:
                yield Remark("prompt", words[opening:end])
        for first, end in self._reports:
            if not any(self._lexicon.replies(word.text) for word in words[max(0, first - _SUBJECT_WITHIN) : first]):
                subject = first if self._is_break(first) else first - 1
                yield Remark("challenge" if self._asks_from(first) else "report", words[subject:end])
        yield from self._replies("denial", self._spans(phrases.denials))
        if not asked:
            yield from self._replies("aside", self._spans(phrases.asides))

    def _replies(self, kind: Kind, spans: list[tuple[int, int]]) -> Iterator[Remark]:
        """From the "non" that leads to each phrase. A recogniser may put a mere comma between two speakers."""
        quoted = {end - 1 for _, end in self._reports}
        for first, _ in spans:
            before = (at for at in range(max(0, first - _LEAD_WITHIN), first) if at not in quoted)
            leads = (at for at in before if self._lexicon.is_banned(self._words[at].text))
            yield Remark(kind, self._words[self._last_break(max(leads, default=first)) :])

    def _asks_from(self, at: int) -> bool:
        return is_a_question(self._words[self._last_break(at) :], self._lexicon)

    def _last_break(self, at: int) -> int:
        return next(before for before in range(at, -1, -1) if self._is_break(before))

    def _spans(self, phrases: frozenset[str]) -> list[tuple[int, int]]:
        return [span for span, sounds in self._sounds.items() if sounds in phrases]

    def _clauses(self, phrases: frozenset[str]) -> list[tuple[int, int]]:
        """The phrases that make a clause by themselves, but for a banned word before them: "non attends"."""
        return [
            (first, end)
            for first, end in self._spans(phrases)
            if self._is_break(end)
            and (self._clause_start(first) is not None or self._lexicon.is_banned(self._words[first - 1].text))
        ]

    def _accusations(self) -> Iterator[tuple[int, int]]:
        """With their subject, if they have one."""
        for first, end in self._spans(self._phrases.accusations):
            subject = first - (end - first > 1 and not self._is_break(first))
            if self._is_break(end) and self._clause_start(subject) is not None:
                yield subject, end

    def _quoting(self, phrases: frozenset[str]) -> Iterator[tuple[int, int]]:
        """The phrases that lead to a banned word, with that word."""
        for first, end in self._spans(phrases):
            at = end + (self._sounds.get((end, end + 1)) in self._phrases.links)
            if at < len(self._words) and self._lexicon.is_banned(self._words[at].text):
                yield first, at + 1

    def _jab(self) -> tuple[Word, ...]:
        """The whole sentence if it is nothing but jabs, or those that end it in a question mark."""
        jabs, words = self._spans(self._phrases.jabs), self._words
        start, found = len(words), False
        while start:
            if firsts := [first for first, end in jabs if end == start]:
                start, found = min(firsts), True
            elif words[start - 1].text in self._lexicon.fillers:
                start -= 1
            else:
                break
        return words[start:] if found and (start == 0 or (words[-1].ending == "?" and self._is_break(start))) else ()

    def _clause_start(self, at: int) -> int | None:
        """Where the clause begins, if only interjections and openers come before this word."""
        while not self._is_break(at):
            openers = [first for first, end in self._spans(self._phrases.openers) if end == at]
            if not openers and self._words[at - 1].text not in self._lexicon.fillers:
                return None
            at = min(openers, default=at - 1)
        return at

    def _is_break(self, at: int) -> bool:
        if at in (0, len(self._words)):
            return True
        before = self._words[at - 1]
        return bool(before.ending) or self._words[at].start - before.end >= _CLAUSE_GAP
