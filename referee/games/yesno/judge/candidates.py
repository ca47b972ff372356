"""What may be a fault in an answer, with its score. No threshold is applied here: see `decision`."""

from dataclasses import dataclass, field

from referee.core.clock import to_samples
from referee.core.events import Word
from referee.games.yesno.follow.answer import Answer, text_of
from referee.games.yesno.judge.banned import suspects
from referee.games.yesno.judge.findings import Bans
from referee.languages.answers import Gist, gist, kind_of
from referee.languages.lexicon import Lexicon

_ALLOWED_TIMES = 2
_ANSWERS_KEPT = 200  # more than any card holds, so that a recording of hours is no slower at its end
_ONE_UTTERANCE = to_samples(4)  # in talk that never pauses, a fault this long after another is a new one
_GUESSWORK = 0.2  # below this mean confidence, words are what a recogniser makes of a laugh or a cough


@dataclass(frozen=True, slots=True)
class Candidate:
    fault: str
    score: float  # a confidence or, for a repeat, a similarity
    start: int
    end: int
    answer_start: int
    voice: float = 1.0  # the probability that the answerer spoke it
    ambiguous: bool = False  # it was said, but may not have been an answer
    after_the_card: bool = False
    heard: str = field(default="", compare=False)

    def shares_a_ring_with(self, earlier: "Candidate") -> bool:
        """One utterance rings once."""
        return earlier.end > self.answer_start and self.start < earlier.end + _ONE_UTTERANCE


@dataclass(frozen=True, slots=True)
class _Given:
    start: int
    gist: Gist


class AnswerScorer:
    """For one answerer on one card, whose answers it keeps so as to find the repeats."""

    def __init__(self, bans: Bans, lexicon: Lexicon) -> None:
        self._bans, self._lexicon = bans, lexicon
        self._given: list[_Given] = []

    def candidates(self, answer: Answer) -> list[Candidate]:
        """The banned words in the order spoken and then, once the answer is over, a refusal or a repeat."""
        if answer.forget_since is not None:
            self._given = [given for given in self._given if given.start < answer.forget_since]
        found = [
            _candidate(answer, each.fault, each.confidence, (each.word,), text_of(answer.words), each.ambiguous)
            for each in suspects(answer, self._bans, self._lexicon)
        ]
        given = answer.over and not answer.contested and not answer.accused
        if given and (words := answer.likely_words) and (whole := self._whole_answer(answer, words)):
            found.append(whole)
        return found

    def _whole_answer(self, answer: Answer, words: tuple[Word, ...]) -> Candidate | None:
        start, kind = words[0].start, kind_of(words, self._lexicon)
        clarity = sum(word.confidence for word in words) / len(words)
        if kind == "refusal" and "refusal" in self._bans.faults:
            return _candidate(answer, "refusal", clarity, words, text_of(words), ambiguous=clarity < _GUESSWORK)
        said = gist([word.text for word in words], self._lexicon)
        if kind != "answer" or not said.sounds or clarity < _GUESSWORK or self._is_banned_anyway(words):
            return None
        self._given = [given for given in self._given[-_ANSWERS_KEPT:] if given.start < start]
        alike = sorted((said.similarity(given.gist) for given in self._given), reverse=True)
        self._given.append(_Given(start, said))
        if "repeat" not in self._bans.faults or len(alike) < _ALLOWED_TIMES:
            return None
        return _candidate(answer, "repeat", alike[_ALLOWED_TIMES - 1], words, text_of(words))

    def _is_banned_anyway(self, words: tuple[Word, ...]) -> bool:
        """A third "oui" is rung or doubted as "oui", never as a repeat."""
        return any(
            words[0].text in banned.spellings(self._bans.slang, whole_answer=True) and len(words) == 1
            for banned in self._lexicon.banned
        )


def _candidate(
    answer: Answer, fault: str, score: float, words: tuple[Word, ...], heard: str, ambiguous: bool = False
) -> Candidate:
    start, end = words[0].start, words[-1].end
    voice = answer.voice(start, end)
    ambiguous |= any(start <= word.start < end for word in answer.contested)
    return Candidate(fault, score, start, end, answer.words[0].start, voice, ambiguous, answer.after_the_card, heard)
