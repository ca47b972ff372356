"""Finds where the reader left the card's text (N10), without blaming them for the recogniser's slips (N11)."""

from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Levenshtein

from referee.core.clock import RATE, to_samples
from referee.core.events import Word
from referee.games.yesno.follow.answer import text_of
from referee.games.yesno.follow.attribution import Attributed, reading_of
from referee.games.yesno.judge.findings import Misreading
from referee.languages.lexicon import Lexicon

# A recogniser swaps words for others of about the same length. Only a clear change of length accuses the reader.
_FEWEST_SOUNDS = 6
_CLEAR = 0.6
_UNLIKE = 0.45  # the share of their sounds that two different questions have in common, at most
_SLOWEST_S_PER_SOUND = 0.13  # slower than this, the missing words may have been said and not recognised
_TIME_TO_READ = to_samples(0.7)


class ReadingCheck:
    """Looks over each question once, when the reader has left it behind."""

    def __init__(self, questions: Sequence[str], lexicon: Lexicon, first: int) -> None:
        self._questions, self._lexicon = questions, lexicon
        self.checked = first + (first > 0)  # an interrupted question is not held against the reader
        self._unheard_until = self._improvised_at = -1

    def excuse(self, start: int, end: int) -> None:
        """The words of this stretch are not known, and the reader may have read in it."""
        if end - start >= _TIME_TO_READ:
            self._unheard_until = max(self._unheard_until, end)

    def before(self, question: int, account: list[Attributed], cut_short: bool = False) -> Iterator[Misreading]:
        """With `cut_short`, the answerer left the reader no time to finish the last of them."""
        while self.checked < min(question, len(self._questions)):
            index, self.checked = self.checked, self.checked + 1
            later = next((said for said in account if said.place.question > index), None)
            if reading := reading_of(account, index):
                if self._unheard_until < max(0, reading[0].word.start - _TIME_TO_READ):
                    excused = "dropped" if cut_short and index == question - 1 else None
                    found = _misreadings(index, self._questions[index], reading, self._lexicon)
                    yield from (slip for slip in found if slip.kind != excused)
            elif later and self._was_skipped(index, account):
                yield Misreading("skipped", index, self._questions[index], later.word.start)

    def improvised(self, question: int, words: Sequence[Word]) -> Iterator[Misreading]:
        """A question of the reader's own (N23), told once. It must not be a printed one, badly heard."""
        if not words or words[0].start <= self._improvised_at:
            return
        self._improvised_at, sounds = words[0].start, self._lexicon.spelling.sounds
        printed = self._questions[question : question + 2]
        likeness = max(Levenshtein.normalized_similarity(sounds(text_of(words)), sounds(each)) for each in printed)
        if likeness < _UNLIKE and sum(word.confidence for word in words) >= _CLEAR * len(words):
            yield Misreading("added", question, text_of(words), words[0].start)

    def _was_skipped(self, index: int, account: list[Attributed]) -> bool:
        """Only if nothing was heard that could have been this question, garbled."""
        before = [said for said in account if said.place.question < index]
        words = self._lexicon.spelling.words(self._questions[index])
        if not before or not words or self._unheard_until > before[0].word.start:
            return False
        loose = [said for said in before if said.place.question == before[-1].place.question]
        return sum(said.place.aside or said.place.role != "reader" for said in loose) <= len(words)


def _misreadings(index: int, question: str, reading: Sequence[Attributed], lexicon: Lexicon) -> list[Misreading]:
    heard = [word for word in _last_attempt(reading) if word.text not in lexicon.fillers]
    printed = [word for word in lexicon.spelling.words(question) if word not in lexicon.fillers]
    if not heard:
        return []
    heard_sounds = [lexicon.spelling.word_sounds(word.text) for word in heard]
    printed_sounds = [lexicon.spelling.word_sounds(word) for word in printed]
    surplus = len("".join(heard_sounds)) - len("".join(printed_sounds))
    changes = [change for change in Levenshtein.opcodes(printed_sounds, heard_sounds) if change.tag != "equal"]
    added = [word for change in changes for word in heard[change.dest_start : change.dest_end]]
    dropped = [word for change in changes for word in printed[change.src_start : change.src_end]]
    if surplus >= _FEWEST_SOUNDS and sum(word.confidence for word in added) >= _CLEAR * len(added):
        return [Misreading("added", index, " ".join(word.text for word in added), added[0].start)]
    pace = (heard[-1].end - heard[0].start) / RATE / max(1, len("".join(heard_sounds)))
    if surplus <= -_FEWEST_SOUNDS and pace <= _SLOWEST_S_PER_SOUND:
        return [Misreading("dropped", index, " ".join(dropped), heard[0].start)]
    return []


def _last_attempt(reading: Sequence[Attributed]) -> list[Word]:
    """A stumble or a fresh start replaces what it goes back over. A remark after the answer is no part of it."""
    kept: list[Attributed] = []
    for said in reading:
        if not said.place.aside:
            while kept and kept[-1].place.progress >= said.place.progress:
                kept.pop()
        if not (said.place.aside and said.place.answered):
            kept.append(said)
    return [said.word for said in kept]
