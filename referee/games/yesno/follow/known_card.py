"""How turns go when the card's text is known: the reader's words are aligned with it, sound by sound."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate

from rapidfuzz.distance import Levenshtein

from referee.games.yesno.follow.attribution import Place, Step
from referee.games.yesno.follow.weights import WEIGHTS
from referee.languages.lexicon import Lexicon
from referee.languages.spelling import Spelling

_W = WEIGHTS["known_card"]

_TAG_GAP_S = 0.2

_SLACK_SOUNDS = 1
_FARTHEST_SKIP = 3


class _Question:
    def __init__(self, text: str, spelling: Spelling) -> None:
        self.words = [spelling.word_sounds(word) for word in spelling.words(text)]
        self.sounds = "".join(self.words)
        self.starts = [0, *accumulate(len(word) for word in self.words)]
        self.readings = lru_cache(maxsize=64)(lambda heard, position: list(self._readings(heard, position)))

    def _readings(self, heard: str, position: int) -> Iterator[tuple[int, float]]:
        """Where the reader may stand after these sounds, and how well they fit."""
        for start in (position, *(start for start in self.starts[:-1] if start > position)):
            dropped = _W.dropped + _W.dropped_sound * (start - position) if start > position else 0.0
            for end in range(start + max(1, len(heard) - 3), min(len(self.sounds), start + len(heard) + 3) + 1):
                wrong = Levenshtein.distance(heard, self.sounds[start:end])
                fit = _W.sound_matched * max(0, min(len(heard), end - start) - wrong) + _W.sound_wrong * wrong
                if start == position:
                    fit = max(fit, _W.garbled + _W.length_off * abs(end - start - len(heard)))
                if start == position or fit > 0:
                    yield end, fit + dropped


class KnownCard:
    def __init__(self, questions: Sequence[str], lexicon: Lexicon) -> None:
        self._word_sounds = lexicon.spelling.word_sounds
        self._reflexes = {self._word_sounds(word) for banned in lexicon.banned for word in banned.words}
        self._questions = [_Question(text, lexicon.spelling) for text in questions]
        # A line such as "?" cannot be read aloud.
        self.last = max((index for index, question in enumerate(self._questions) if question.sounds), default=0)

    def start(self, question: int) -> Place:
        return Place("reader", question, 0)

    def unread(self, place: Place) -> int:
        """How many sounds of the question are still to come."""
        left = len(self._questions[place.question].sounds) - place.progress
        return left if left > _SLACK_SOUNDS else 0

    def silence(self, place: Place) -> float:
        return _W.stopped_short if place.role == "reader" and self.unread(place) else 0.0

    def moves(self, place: Place, step: Step) -> Iterator[tuple[Place, float]]:
        heard = self._word_sounds(step.word.text)
        change = step.change_of_speaker()
        with_the_reader = _W.reader_pause if change > 0 else _W.reader_glued
        tag_unread = _W.tag_unread if self._may_be_the_tag(place, step, heard) else 0.0
        for move, gain in (*self._reader_moves(place, heard), *self._other_moves(place, heard)):
            weight = with_the_reader if "reader" in (move.role, place.role) else _W.between_others
            if move.role == "answerer":
                gain += tag_unread
            yield move, gain + (weight * change if move.role != place.role else 0.0)

    def _may_be_the_tag(self, place: Place, step: Step, heard: str) -> bool:
        """The "non" that ends the question, though a garbled word before it seemed to have reached the end."""
        last = self._questions[place.question].words[-1:]
        follows_on = place.role == "reader" and step.gap_s < _TAG_GAP_S and [heard] == last
        return follows_on and heard in self._reflexes and not self._word_sounds(step.previous).endswith(heard)

    def _reader_moves(self, place: Place, heard: str) -> Iterator[tuple[Place, float]]:
        question = self._questions[place.question]
        entries = [(place.question, place.progress, 0.0)]
        if place.progress:
            entries.append((place.question, 0, _W.restart))
            entries += [(place.question, at, _W.stumble) for at in question.starts[1:] if at < place.progress]
        leaving = 0.0 if place.answered else _W.no_answer_heard + (self._cut_in(place) if place.progress else 0.0)
        for ahead in range(1, min(_FARTHEST_SKIP + 1, len(self._questions) - place.question)):
            entries.append((place.question + ahead, 0, leaving + _W.skipped_question * (ahead - 1)))
        for index, position, cost in entries:
            # An answer given while the question went on still stands. One before a fresh reading does not.
            answered = place.answered and index == place.question and position > 0
            for end, fit in self._questions[index].readings(heard, position):
                yield Place("reader", index, end, answered), cost + fit
        yield place._replace(role="reader", aside=True), _W.aside_goes_on if place.aside else _W.aside

    def _other_moves(self, place: Place, heard: str) -> Iterator[tuple[Place, float]]:
        question = self._questions[place.question]
        read = [word for word, start in zip(question.words, question.starts, strict=False) if start < place.progress]
        echo = _W.echo * _W.sound_matched * len(heard) if heard in read else 0.0
        entry = 0.0 if place.role == "answerer" else self._cut_in(place) + (_W.second_answer if place.answered else 0.0)
        if heard in self._reflexes and not place.answered and heard not in question.words:
            entry = min(0.0, entry + _W.reflex)
        if place.progress:
            yield place._replace(role="answerer", answered=True, aside=False), entry + _W.answer_word + echo
        # Whatever is said before the first question is nobody's answer.
        onlooker = _W.onlooker_after_answer if place.answered else _W.onlooker + self._cut_in(place)
        if not place.progress:
            onlooker = _W.before_the_card
        elif place.role == "onlooker":
            onlooker = _W.onlooker_goes_on
        yield place._replace(role="onlooker", aside=False), onlooker

    def _cut_in(self, place: Place) -> float:
        unread = self.unread(place)
        return max(_W.cut_in_most, _W.cut_in + _W.cut_in_sound * unread) if unread else 0.0
