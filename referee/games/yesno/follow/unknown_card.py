"""How turns go when the card's text is unknown: the first voice reads, then questions and answers alternate."""

from collections.abc import Iterator

from referee.games.yesno.follow.attribution import Place, Step
from referee.languages.lexicon import Lexicon

# Log-odds.
_TYPICAL_WORD = 1.6  # "tu" is the reader's word, "je" the answerer's
_ASKED = 2.0
_STATED = 0.8
_TOO_SHORT = {1: -2.5, 2: -0.8}  # a question of so few words
_LONG_QUESTION, _LONG_ANSWER = 9, 4  # words, after which each further one costs
_RUNS_ON = -0.35
_NO_ANSWER_HEARD = -2.5
_ONLOOKER, _ONLOOKER_AFTER_ANSWER = -3.5, -2.2
_MAY_BE_A_TAG = {",": -4.5, "": -2.0, None: -1.5}  # by the ending of the word before
_TAG_GAP_S = 0.35
_MAY_BE_AN_OPENER, _OPENER_GAP_S = -2.0, 0.12  # "Oui, et tu...?" is all the reader's
_AFTER_THE_TAG, _SHORTEST_TAGGED = 2.5, 2  # log-odds, and words
_READS_ON = 2.5  # a reader has no call for a bare "oui" in mid-question
_SECOND_ANSWER = -3.5
_UNANSWERED = -1.0
_NEVER = -30.0  # for a remark that no reader would make

_MOST_WORDS = 10


class UnknownCard:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def start(self, question: int) -> Place:
        return Place("reader", question, 0)

    def silence(self, place: Place) -> float:
        return _UNANSWERED if place.role == "reader" and not place.answered else 0.0

    def moves(self, place: Place, step: Step) -> Iterator[tuple[Place, float]]:
        if place.progress == 0:
            yield place._replace(role="reader", progress=1), 0.0
            yield place._replace(role="onlooker"), _NEVER
            return
        change, asking = step.change_of_speaker(), self._sounds_like_asking(step)
        further = min(place.progress + 1, _MOST_WORDS)
        next_question = Place("reader", place.question + 1, 1)
        answer = Place("answerer", place.question, 1, answered=True)
        onlooker = place._replace(role="onlooker")
        if place.role == "reader":
            goes_on = _RUNS_ON if place.progress >= _LONG_QUESTION else 0.0
            yield place._replace(progress=further), asking + goes_on
            yield next_question, asking + change + (0.0 if place.answered else _NO_ANSWER_HEARD - 1)
            yield from self._answers(place, step, answer)
            yield onlooker, change + _ONLOOKER
        elif place.role == "answerer" and place.aside:
            if (
                step.gap_s < _TAG_GAP_S
                and step.ending not in (".", "?")
                and not self._lexicon.is_banned(step.word.text)
            ):
                yield place._replace(role="reader", progress=further, aside=False), _READS_ON + asking
            yield from self.moves(answer, step)
        elif place.role == "answerer":
            yield place._replace(progress=further), _RUNS_ON if place.progress >= _LONG_ANSWER else 0.0
            opener = step.previous in self._lexicon.tags and step.gap_s < _OPENER_GAP_S and step.ending != "."
            yield next_question, asking + change + (_MAY_BE_AN_OPENER if opener else 0.0)
            yield onlooker, change + _ONLOOKER_AFTER_ANSWER
        else:
            yield onlooker, _RUNS_ON
            yield next_question, asking + change + (0.0 if place.answered else _NO_ANSWER_HEARD)
            yield answer, change + (_SECOND_ANSWER if place.answered else 0.0)

    def _answers(self, place: Place, step: Step, answer: Place) -> Iterator[tuple[Place, float]]:
        """N27. A "oui" in mid-question is marked as an `aside`, from which the reader may go on with that question."""
        lexicon, word = self._lexicon, step.word.text
        gain = step.change_of_speaker() + _TOO_SHORT.get(place.progress, 0.0)
        if word not in lexicon.tags or step.gap_s >= _TAG_GAP_S:
            yield answer, gain
        elif step.previous in lexicon.tags:  # a question has one tag at most
            yield answer, gain + (_AFTER_THE_TAG if place.progress > _SHORTEST_TAGGED else 0.0)
        else:
            glued = step.gap_s < _OPENER_GAP_S and not step.ending and step.previous not in lexicon.quoting_words
            cuts_in = glued and lexicon.is_banned(word) and not place.answered
            move = answer._replace(progress=place.progress, aside=True) if cuts_in else answer
            yield move, gain + _MAY_BE_A_TAG.get(step.ending, 0.0)

    def _sounds_like_asking(self, step: Step) -> float:
        """Log-odds that this word is the reader's and not the answerer's."""
        word = step.word
        by_word = _TYPICAL_WORD * (self._lexicon.asks(word.text) - self._lexicon.replies(word.text))
        return by_word + {"?": _ASKED, ".": -_STATED}.get(word.ending, 0.0)
