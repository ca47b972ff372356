"""The faults in one player's answers on one card. Who spoke, and when an answer ends, is the judges' business."""

from dataclasses import dataclass, replace
from typing import Literal

from referee.core.clock import to_samples
from referee.core.events import Call, Word
from referee.core.thresholds import Thresholds
from referee.games.yesno.judge.banned import Answer, Suspect, suspects
from referee.games.yesno.judge.findings import Bans
from referee.languages.answers import Gist, gist, is_one_of
from referee.languages.lexicon import Lexicon

ANSWER_GAP = to_samples(0.5)  # a longer silence ends an answer
_WORDLESS_GAP = to_samples(2.0)  # and so does this much sound with no word in it

_ALLOWED_TIMES = 2
_ANSWERS_KEPT = 200  # more than any card holds, so that a recording of hours is no slower at its end
LIKELY_THEIRS = 0.55
ONE_UTTERANCE = to_samples(4)  # in talk that never pauses, a fault this long after another is a new one
_GUESSWORK = 0.2  # below this mean confidence, words are what a recogniser makes of a laugh or a cough


def ends_an_answer(gap: int, paused: bool) -> bool:
    """`gap` is the time since the last word, and `paused` whether the sound stopped too."""
    return gap >= (ANSWER_GAP if paused else _WORDLESS_GAP)


@dataclass(frozen=True, slots=True)
class _Given:
    start: int
    gist: Gist


class AnswerSheet:
    """Is shown each answer again as it grows, and gives one call an utterance."""

    def __init__(self, bans: Bans, thresholds: Thresholds, lexicon: Lexicon) -> None:
        self._bans, self._thresholds, self._lexicon = bans, thresholds, lexicon
        self._given: list[_Given] = []
        self._last_rung: Call | None = None
        self._last_doubt: Call | None = None

    def forget(self, since: int = 0) -> None:
        """The answers given from then on no longer count toward a repeat."""
        self._given = [given for given in self._given if given.start < since]

    def kind(self, words: tuple[Word, ...]) -> Literal["hesitation", "clarification", "refusal", "answer"]:
        texts = [word.text for word in words]
        if self._lexicon.fillers.issuperset(texts):
            return "hesitation"
        if self._lexicon.plain_answers.issuperset(set(texts) - self._lexicon.fillers):
            return "answer"
        if is_one_of(texts, self._lexicon.clarifications, self._lexicon):
            return "clarification"
        return "refusal" if is_one_of(texts, self._lexicon.refusals, self._lexicon) else "answer"

    def judge(self, answer: Answer, decided: int, theirs: dict[int, float] | None = None) -> Call | None:
        """`theirs` maps a word's start to the probability that the answerer spoke it; by default they spoke all."""
        calls = [self._word_call(suspect, answer, decided) for suspect in suspects(answer, self._bans, self._lexicon)]
        theirs = theirs or {}
        likely = tuple(word for word in answer.words if theirs.get(word.start, 1.0) >= LIKELY_THEIRS)
        if answer.over and likely and (whole := self._whole_answer_call(likely, decided)):
            calls.append(whole)
        calls = [
            self._weigh_voice(call, answer, theirs)
            for call in calls
            if call.confidence >= self._thresholds.doubt_confidence or not call.doubtful
        ]
        calls = [call for call in calls if not _follows(self._last_rung, call, answer)]
        if rung := next((call for call in calls if not call.doubtful), None):
            self._last_rung = rung
            return rung
        # A doubt waits for the end of the answer, which may still bring a plain fault.
        if answer.over and calls and not _follows(self._last_doubt, calls[0], answer):
            self._last_doubt = max(calls, key=lambda call: call.confidence)
            return self._last_doubt
        return None

    def _word_call(self, suspect: Suspect, answer: Answer, decided: int) -> Call:
        limits = self._thresholds
        needed = {"non": limits.non_confidence, "si": limits.si_confidence}.get(suspect.fault, limits.oui_confidence)
        doubtful = suspect.ambiguous or suspect.confidence < needed
        word = suspect.word
        return Call(suspect.fault, word.start, word.end, decided, suspect.confidence, _text(answer.words), doubtful)

    def _whole_answer_call(self, words: tuple[Word, ...], decided: int) -> Call | None:
        start, end, kind = words[0].start, words[-1].end, self.kind(words)
        clarity = sum(word.confidence for word in words) / len(words)
        if kind == "refusal" and "refusal" in self._bans.faults:
            return Call("refusal", start, end, decided, clarity, _text(words), clarity < _GUESSWORK)
        said = gist([word.text for word in words], self._lexicon)
        if kind != "answer" or not said.sounds or clarity < _GUESSWORK or self._is_banned_anyway(words):
            return None
        self._given = [given for given in self._given[-_ANSWERS_KEPT:] if given.start < start]
        alike = sorted((said.similarity(given.gist) for given in self._given), reverse=True)
        self._given.append(_Given(start, said))
        if "repeat" not in self._bans.faults or len(alike) < _ALLOWED_TIMES:
            return None
        similarity = alike[_ALLOWED_TIMES - 1]
        if similarity < self._thresholds.repeat_similarity:
            return None
        return Call("repeat", start, end, decided, similarity, _text(words))

    def _is_banned_anyway(self, words: tuple[Word, ...]) -> bool:
        """A third "oui" is rung or doubted as "oui", never as a repeat."""
        return any(
            words[0].text in banned.spellings(self._bans.slang, whole_answer=True) and len(words) == 1
            for banned in self._lexicon.banned
        )

    def _weigh_voice(self, call: Call, answer: Answer, theirs: dict[int, float]) -> Call:
        shares = [theirs.get(word.start, 1.0) for word in answer.words if call.start <= word.start < call.end] or [1.0]
        if sum(shares) / len(shares) >= self._thresholds.voice_confidence:
            return call
        return replace(call, doubtful=True)


def _follows(earlier: Call | None, call: Call, answer: Answer) -> bool:
    """Whether an earlier call already covers this utterance."""
    return earlier is not None and earlier.end > answer.words[0].start and call.start < earlier.end + ONE_UTTERANCE


def _text(words: tuple[Word, ...]) -> str:
    return " ".join(word.text for word in words)
