"""An answer, as a follower hands it to be judged."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from referee.core.clock import to_samples
from referee.core.events import Rival, Word
from referee.languages.spelling import Spelling

ANSWER_GAP = to_samples(0.5)  # a longer silence ends an answer
_WORDLESS_GAP = to_samples(2.0)  # and so does this much sound with no word in it
LIKELY_THEIRS = 0.55


@dataclass(frozen=True, slots=True)
class Answer:
    """As far as it has been heard: it is handed over again each time it grows."""

    words: tuple[Word, ...]
    paused: bool  # the speaker has stopped, perhaps only for breath
    over: bool
    negative_question: bool | None  # None when no question was heard
    theirs: Mapping[int, float] = field(default_factory=dict)  # see `voice`; by the start of each word
    after_the_card: bool = False  # the players may hold the card to be over, and be cheering or chatting
    forget_since: int | None = None  # the answers given from then on no longer count toward a repeat
    contested: tuple[Word, ...] = ()  # those of its words that may be table talk, and are doubts at most
    accused: bool = False  # it was judged before, and someone has since claimed to hear a fault in it

    def voice(self, start: int, end: int) -> float:
        """The probability that the answerer spoke the words of this stretch."""
        shares = [self.theirs.get(word.start, 1.0) for word in self.words if start <= word.start < end] or [1.0]
        return sum(shares) / len(shares)

    @property
    def likely_words(self) -> tuple[Word, ...]:
        """Without those that were more probably someone else's."""
        return tuple(word for word in self.words if self.theirs.get(word.start, 1.0) >= LIKELY_THEIRS)


def ends_an_answer(gap: int, paused: bool) -> bool:
    """`gap` is the time since the last word, and `paused` whether the sound stopped too."""
    return gap >= (ANSWER_GAP if paused else _WORDLESS_GAP)


def text_of(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)


def single_words(words: Sequence[Word], spelling: Spelling) -> list[Word]:
    """Splits "non-fumeur" and "21" into plain words that share their time."""
    singles = []
    for word in words:
        parts = spelling.words(word.text)
        step = (word.end - word.start) // max(1, len(parts))
        for index, part in enumerate(parts):
            single = replace(word, text=part)
            if len(parts) > 1:
                start, ending = word.start + index * step, word.ending if index == len(parts) - 1 else ""
                single = replace(
                    single, start=start, end=start + step, rivals=(Rival(part, word.confidence),), ending=ending
                )
            singles.append(single)
    return singles
