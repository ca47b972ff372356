"""How turns go when the card's text is known: the reader's words are aligned with it, sound by sound."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate

from rapidfuzz.distance import Levenshtein

from referee.games.yesno.follow.attribution import Place, Step
from referee.languages.lexicon import Lexicon
from referee.languages.spelling import Spelling

# Log-odds, against the word being free speech.
_SOUND_MATCHED = 1.1
_SOUND_WRONG = -0.9
_GARBLED = -1.8  # the recogniser wrote something else altogether
_LENGTH_OFF = -0.4
_DROPPED, _DROPPED_SOUND = -2.0, -0.2
_ASIDE, _ASIDE_GOES_ON = -3.2, -0.8
_RESTART, _STUMBLE = -2.5, -3.0
_NO_ANSWER_HEARD = -3.0
_SKIPPED_QUESTION = -4.0
_CUT_IN, _CUT_IN_SOUND, _CUT_IN_MOST = -1.2, -0.45, -4.0
_REFLEX = 2.5  # of all words, a "oui" that is not on the card is the likeliest to cut in
_TAG_UNREAD, _TAG_GAP_S = -2.0, 0.2
_SECOND_ANSWER = -1.0
_ANSWER_WORD = -0.1
_ECHO = 0.8  # an answer may borrow the question's words as readily as a reader starting again
_ONLOOKER, _ONLOOKER_AFTER_ANSWER = -3.5, -2.0
_ONLOOKER_GOES_ON = -0.3
_BEFORE_THE_CARD = -1.0
_STOPPED_SHORT = -2.0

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
            dropped = _DROPPED + _DROPPED_SOUND * (start - position) if start > position else 0.0
            for end in range(start + max(1, len(heard) - 3), min(len(self.sounds), start + len(heard) + 3) + 1):
                wrong = Levenshtein.distance(heard, self.sounds[start:end])
                fit = _SOUND_MATCHED * max(0, min(len(heard), end - start) - wrong) + _SOUND_WRONG * wrong
                if start == position:
                    fit = max(fit, _GARBLED + _LENGTH_OFF * abs(end - start - len(heard)))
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
        return _STOPPED_SHORT if place.role == "reader" and self.unread(place) else 0.0

    def moves(self, place: Place, step: Step) -> Iterator[tuple[Place, float]]:
        heard = self._word_sounds(step.word.text)
        change = step.change_of_speaker()
        tag_unread = _TAG_UNREAD if self._may_be_the_tag(place, step, heard) else 0.0
        for move, gain in (*self._reader_moves(place, heard), *self._other_moves(place, heard)):
            # A reader pauses anywhere, so a pause says less than the lack of one.
            weight = (0.5 if change > 0 else 0.8) if "reader" in (move.role, place.role) else 1.5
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
            entries.append((place.question, 0, _RESTART))
            entries += [(place.question, at, _STUMBLE) for at in question.starts[1:] if at < place.progress]
        leaving = 0.0 if place.answered else _NO_ANSWER_HEARD + (self._cut_in(place) if place.progress else 0.0)
        for ahead in range(1, min(_FARTHEST_SKIP + 1, len(self._questions) - place.question)):
            entries.append((place.question + ahead, 0, leaving + _SKIPPED_QUESTION * (ahead - 1)))
        for index, position, cost in entries:
            # An answer given while the question went on still stands. One before a fresh reading does not.
            answered = place.answered and index == place.question and position > 0
            for end, fit in self._questions[index].readings(heard, position):
                yield Place("reader", index, end, answered), cost + fit
        yield place._replace(role="reader", aside=True), _ASIDE_GOES_ON if place.aside else _ASIDE

    def _other_moves(self, place: Place, heard: str) -> Iterator[tuple[Place, float]]:
        question = self._questions[place.question]
        read = [word for word, start in zip(question.words, question.starts, strict=False) if start < place.progress]
        echo = _ECHO * _SOUND_MATCHED * len(heard) if heard in read else 0.0
        entry = 0.0 if place.role == "answerer" else self._cut_in(place) + (_SECOND_ANSWER if place.answered else 0.0)
        if heard in self._reflexes and not place.answered and heard not in question.words:
            entry = min(0.0, entry + _REFLEX)
        if place.progress:
            yield place._replace(role="answerer", answered=True, aside=False), entry + _ANSWER_WORD + echo
        # Whatever is said before the first question is nobody's answer.
        onlooker = _ONLOOKER_AFTER_ANSWER if place.answered else _ONLOOKER + self._cut_in(place)
        if not place.progress:
            onlooker = _BEFORE_THE_CARD
        elif place.role == "onlooker":
            onlooker = _ONLOOKER_GOES_ON
        yield place._replace(role="onlooker", aside=False), onlooker

    def _cut_in(self, place: Place) -> float:
        unread = self.unread(place)
        return max(_CUT_IN_MOST, _CUT_IN + _CUT_IN_SOUND * unread) if unread else 0.0
