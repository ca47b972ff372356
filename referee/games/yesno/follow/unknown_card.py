"""How turns go when the card's text is unknown: the first voice reads, then questions and answers alternate."""

from collections.abc import Iterator

from referee.games.yesno.follow.attribution import Place, Step
from referee.games.yesno.follow.weights import WEIGHTS
from referee.languages.lexicon import Lexicon

_W = WEIGHTS["unknown_card"]

_LONG_QUESTION, _LONG_ANSWER = 9, 4  # words, after which each further one costs
_TAG_GAP_S = 0.35
_OPENER_GAP_S = 0.12
_SHORTEST_TAGGED = 2  # words
_NEVER = -30.0  # for a remark that no reader would make

_MOST_WORDS = 10


class UnknownCard:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def start(self, question: int) -> Place:
        return Place("reader", question, 0)

    def silence(self, place: Place) -> float:
        return _W.unanswered if place.role == "reader" and not place.answered else 0.0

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
            goes_on = _W.runs_on if place.progress >= _LONG_QUESTION else 0.0
            yield place._replace(progress=further), asking + goes_on
            yield next_question, asking + change + (0.0 if place.answered else _W.no_answer_heard - 1)
            yield from self._answers(place, step, answer)
            yield onlooker, change + _W.onlooker
        elif place.role == "answerer" and place.aside:
            if (
                step.gap_s < _TAG_GAP_S
                and step.ending not in (".", "?")
                and not self._lexicon.is_banned(step.word.text)
            ):
                yield place._replace(role="reader", progress=further, aside=False), _W.reads_on + asking
            yield from self.moves(answer, step)
        elif place.role == "answerer":
            yield place._replace(progress=further), _W.runs_on if place.progress >= _LONG_ANSWER else 0.0
            opener = step.previous in self._lexicon.tags and step.gap_s < _OPENER_GAP_S and step.ending != "."
            yield next_question, asking + change + (_W.may_be_an_opener if opener else 0.0)
            yield onlooker, change + _W.onlooker_after_answer
        else:
            yield onlooker, _W.runs_on
            yield next_question, asking + change + (0.0 if place.answered else _W.no_answer_heard)
            yield answer, change + (_W.second_answer if place.answered else 0.0)

    def _answers(self, place: Place, step: Step, answer: Place) -> Iterator[tuple[Place, float]]:
        """N27. A "oui" in mid-question is marked as an `aside`, from which the reader may go on with that question."""
        lexicon, word = self._lexicon, step.word.text
        gain = step.change_of_speaker() + {1: _W.one_word_question, 2: _W.two_word_question}.get(place.progress, 0.0)
        if word not in lexicon.tags or step.gap_s >= _TAG_GAP_S:
            yield answer, gain
        elif step.previous in lexicon.tags:  # a question has one tag at most
            yield answer, gain + (_W.after_the_tag if place.progress > _SHORTEST_TAGGED else 0.0)
        else:
            glued = step.gap_s < _OPENER_GAP_S and not step.ending and step.previous not in lexicon.quoting_words
            cuts_in = glued and lexicon.is_banned(word) and not place.answered
            move = answer._replace(progress=place.progress, aside=True) if cuts_in else answer
            may_be_a_tag = {",": _W.tag_after_comma, "": _W.tag_mid_phrase, None: _W.tag_unphrased}
            yield move, gain + may_be_a_tag.get(step.ending, 0.0)

    def _sounds_like_asking(self, step: Step) -> float:
        """Log-odds that this word is the reader's and not the answerer's."""
        word = step.word
        by_word = _W.typical_word * (self._lexicon.asks(word.text) - self._lexicon.replies(word.text))
        return by_word + {"?": _W.asked, ".": -_W.stated}.get(word.ending, 0.0)
