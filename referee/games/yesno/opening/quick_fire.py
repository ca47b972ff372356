"""Tells the reading of an unknown card from the talk between cards, when no bell has announced it (N29).

A table asks questions all evening. Only in the game do they come in a row, and get neither "oui" nor "non".
"""

from dataclasses import dataclass

from referee.core.clock import to_samples
from referee.core.events import Speech, Word
from referee.games.yesno.follow.answer import single_words
from referee.languages.lexicon import Lexicon
from referee.languages.questions import is_a_question, is_closed
from referee.languages.remarks import sentences

_TO_THE_ANSWER, _TO_THE_QUESTION = to_samples(4.0), to_samples(2.5)
_LONGEST_QUESTION, _LONGEST_ANSWER = 16, 7  # words
_SHORTEST_QUESTION = 3
_UNMARKED_QUESTION = 4  # words, from which a sentence in the reader's turn may be a question that was not heard as one
_OPENING = 3  # words: a sentence with a full stop is no question for a "vous" that comes later
_DODGES = 2


@dataclass(slots=True)
class Volley:
    """Questions and short answers in turn."""

    start: int
    end: int
    questions: int = 1
    dodges: int = 0  # earlier questions that called for a yes or a no, and got neither

    @property
    def may_be_a_card(self) -> bool:
        return self.questions > 1

    @property
    def is_plainly_a_card(self) -> bool:
        return self.dodges >= _DODGES and self.questions > _DODGES


class QuickFire:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._volley: Volley | None = None
        self._unfinished: tuple[Word, ...] = ()
        self._answer: list[Word] = []
        self._closed = False  # the last question

    def hear(self, speech: Speech) -> Volley | None:
        """The latest volley that this speech has added to."""
        heard = [*sentences([*self._unfinished, *single_words(speech.words, self._lexicon.spelling)])]
        self._unfinished = heard.pop()[-_LONGEST_QUESTION - 1 :] if heard and not speech.paused else ()
        grown = None
        for sentence in heard:
            if volley := self._take(sentence):
                grown = volley
                if volley.is_plainly_a_card:
                    break
        return grown

    def _take(self, words: tuple[Word, ...]) -> Volley | None:
        volley, answered = self._volley, bool(self._answer)
        if volley and words[0].start - volley.end > (_TO_THE_QUESTION if answered else _TO_THE_ANSWER):
            volley = None
        opens_as_one = words[-1].ending != "." or is_a_question(words[:_OPENING], self._lexicon)
        asked = len(words) <= _LONGEST_QUESTION and opens_as_one and is_a_question(words, self._lexicon)
        replies = self._lexicon.replies(words[0].text)
        if volley and answered and not replies and (asked or _UNMARKED_QUESTION <= len(words) <= _LONGEST_QUESTION):
            volley.questions += asked
            volley.dodges += self._closed
            self._ask(words, asked)
        elif volley and len(self._answer) + len(words) <= _LONGEST_ANSWER and words[-1].ending != "?":
            self._answer += words
        elif asked and len(words) >= _SHORTEST_QUESTION:
            volley = Volley(words[0].start, words[-1].end)
            self._ask(words, asked)
        else:
            volley = None
        if volley:
            volley.end = words[-1].end
        # A plain yes or no ends it, whether as a fault or as ordinary talk.
        self._volley = None if any(self._lexicon.is_banned(word.text) for word in self._answer) else volley
        return volley

    def _ask(self, words: tuple[Word, ...], asked: bool) -> None:
        self._answer = []
        self._closed = asked and len(words) >= _SHORTEST_QUESTION and is_closed(words, self._lexicon)
