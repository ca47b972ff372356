"""Takes spoken orders out of what is heard, so that no game judges them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Protocol, runtime_checkable

from referee.core.clock import to_samples
from referee.core.events import LostAudio, Mark, Percept, Speech, Word
from referee.core.game import Action, Order
from referee.languages.orders import OrderWords

UNCLEAR = "unclear"  # the name, then a few words that are no order. They are judged like any others

_AFTER_THE_NAME = to_samples(1.5)  # "arbitre… annule"
_PHRASE_GAP = to_samples(0.2)
_NAME_WORDS = 2  # a recogniser may write it as two
_MOST_WORDS = 9
_MOST_UNCLEAR_WORDS = 4


@runtime_checkable
class TakesOrders(Protocol):
    """An umpire whose game can be given orders."""

    @property
    def order_words(self) -> OrderWords | None: ...

    def interpret(self, state: Any, order: Order) -> Action:
        """The key that this order stands for just now. Raises InputError, with the reason, for one that is refused."""


def order_words_of(umpire: object) -> OrderWords | None:
    return umpire.order_words if isinstance(umpire, TakesOrders) else None


class OrderSpotter:
    """Only what follows the referee's name is held back, so no other word is judged any later for it.

    `labels` gives the answers to the referee's question, by their ids.
    """

    def __init__(self, order_words: OrderWords, labels: Callable[[], Mapping[str, str]] = dict) -> None:
        self._order_words = order_words
        self._labels = labels
        self._held: list[Percept] = []  # the first is a Speech that starts with the name
        self._before: tuple[Word, ...] = ()  # the last two words

    def hear(self, percept: Percept) -> Iterator[Percept | Order]:
        """An order's place is taken by a Speech with no words: it was no silence, and no answer either."""
        if not self._held:
            yield from self._look_for_the_name(percept)
        elif isinstance(percept, Mark) and not self._has_waited_enough(percept):
            yield Mark(min(percept.until, self._speeches[0].start), percept.decided)
        else:
            self._held.append(percept)
            yield from self._settle(over=isinstance(percept, Mark | LostAudio))

    def release(self) -> list[Percept]:
        """What is held, for when no more orders are to be taken."""
        held, self._held = self._held, []
        return held

    @property
    def _speeches(self) -> list[Speech]:
        return [each for each in self._held if isinstance(each, Speech)]

    def _has_waited_enough(self, mark: Mark) -> bool:
        last = next(speech for speech in reversed(self._speeches) if speech.words)
        return mark.last or mark.until >= last.end + _AFTER_THE_NAME

    def _look_for_the_name(self, percept: Percept) -> Iterator[Percept | Order]:
        if isinstance(percept, Speech):
            for index, word in enumerate(percept.words):
                before, self._before = self._before, (*self._before[-1:], word)
                if self._starts_with_the_name(percept.words[index:]) and not self._is_a_noun(before, word):
                    first, self._held = _cut([percept], index)
                    yield from first
                    yield from self._settle(over=False)
                    return
        yield percept

    def _is_a_noun(self, before: Sequence[Word], word: Word) -> bool:
        """After one determiner. Two in a row are another word, cut up by the recogniser."""
        determiners = self._order_words.determiners
        if "'" in word.text:
            return word.text.partition("'")[0] + "'" in determiners
        leading = [each for each in before if each.text in determiners]
        return bool(before) and leading == [before[-1]] and not _parted(before[-1], word)

    def _starts_with_the_name(self, words: Sequence[Word]) -> bool:
        here, later = (self._order_words.name_likeness(_text(words[at : at + _NAME_WORDS])) for at in (0, 1))
        return here > 0 and here >= later

    def _settle(self, *, over: bool) -> Iterator[Percept | Order]:
        speeches = self._speeches
        words = [word for speech in speeches for word in speech.words]
        paused = over or speeches[-1].paused
        ends = [count for count in range(1, len(words)) if _parted(words[count - 1], words[count])]
        found = self._best_order(words, [*ends, len(words)] if paused else ends)
        may_go_on = not paused or not self._order_words.after_the_name(_text(words))
        if found is None and may_go_on and not over and len(words) <= _MOST_WORDS:
            return
        count, order = found or (1, None)
        named_again = any(self._starts_with_the_name(words[index:]) for index in range(1, len(words)))
        first, rest = _cut(self._held, count)
        self._held, self._before = [], (words[count - 1],)
        if order:
            yield Speech(order.start, order.end, speeches[-1].decided, ())
            yield from (each for each in first if not isinstance(each, Speech))
            yield order
        else:
            yield from first
            if not may_go_on and not named_again and len(words) <= _MOST_UNCLEAR_WORDS:
                yield Order(UNCLEAR, tuple(words))
        for percept in rest:
            yield from self.hear(percept)

    def _best_order(self, words: Sequence[Word], ends: Sequence[int]) -> tuple[int, Order] | None:
        """With the number of its words. An order ends a phrase: "arbitre, annule pas" is none."""
        misheard = self._order_words.misheard
        orders = {key: [*ways, *misheard.get(key, ())] for key, ways in self._order_words.orders.items()}
        listed = {phrase for ways in orders.values() for phrase in ways}
        labels = {key: [label] for key, label in self._labels().items() if label.lower() not in listed}
        phrases = {**orders, **{key: [*orders.get(key, ()), *label] for key, label in labels.items()}}
        found = []
        for count in (count for count in ends if count <= _MOST_WORDS):
            sounds = self._order_words.after_the_name(_text(words[:count]))
            negated = any(word.text in self._order_words.negations for word in words[:count])
            if sounds and not negated and (nearest := self._order_words.nearest(sounds, phrases)):
                found.append((nearest[0], count, nearest[1]))
        if not found:
            return None
        _, count, key = max(found)
        said = tuple(words[:count])
        return count, Order(key, said) if key in orders else Order("decide", said, key)


class ResumeSpotter:
    """During a pause. The order to resume needs no name, but it must be a phrase by itself."""

    def __init__(self, order_words: OrderWords) -> None:
        self._order_words = order_words
        self._phrase: list[Word] = []

    def hear(self, speech: Speech) -> Order | None:
        for word, following in zip(speech.words, (*speech.words[1:], None), strict=False):
            self._phrase = [*self._phrase[-_MOST_WORDS:], word]
            if (_parted(word, following) if following else word.ending) and (order := self._end_phrase()):
                return order
        return self._end_phrase() if speech.paused else None

    def _end_phrase(self) -> Order | None:
        words, self._phrase = tuple(self._phrase), []
        known, text = self._order_words, _text(words)
        named = known.name_likeness(text) and known.nearest(known.after_the_name(text), known.orders)
        return Order("resume", words) if (named and named[1] == "resume") or known.is_exactly(text, "resume") else None


def _parted(word: Word, following: Word) -> bool:
    return bool(word.ending) or following.start - word.end >= _PHRASE_GAP


def _text(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)


def _cut(percepts: Sequence[Percept], count: int) -> tuple[list[Percept], list[Percept]]:
    """Those up to the end of the first `count` words, and the others."""
    for index, percept in enumerate(percepts):
        if count == 0:
            return [*percepts[:index]], [*percepts[index:]]
        if isinstance(percept, Speech):
            if count < len(percept.words):
                head, tail = percept.words[:count], percept.words[count:]
                first = replace(percept, end=head[-1].end, words=head, paused=False)
                second = replace(percept, start=tail[0].start, words=tail)
                return [*percepts[:index], first], [second, *percepts[index + 1 :]]
            count -= len(percept.words)
    return [*percepts], []
