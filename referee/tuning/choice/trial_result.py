"""What a model's trial found, and whether that is good enough to judge a game."""

from dataclasses import dataclass

from referee.core.text import Text
from referee.hearing.threads import recogniser_threads

# The marks weed out a model in the wrong language, or a damaged one. They do not rank sound ones.
LEAST_CAUGHT = 0.4
MOST_WRONG = 0.2

# While talk runs on, a window is recognised every second.
SLOWEST_ANSWER_S = 0.9
_USEFUL_THREADS = 2  # more do little for so short a clip


@dataclass(frozen=True, slots=True)
class TrialResult:
    clips: int = 0
    faults: int = 0
    caught: int = 0
    wrong: int = 0  # rings for a fault that is not in the clip
    answer_cpu_s: float = 0.0  # processor time for one spoken clip, the median: other programs do not add to it
    unknown_words: tuple[str, ...] = ()  # banned words that the model can never write
    crash: str = ""  # how the process ended, if it did not finish
    on_trust: bool = False  # the language has no clips to try it on

    @property
    def passed(self) -> bool:
        is_accurate = self.caught >= LEAST_CAUGHT * self.faults and self.wrong <= MOST_WRONG * self.clips
        return self.on_trust or (not self.crash and self.faults > 0 and is_accurate)

    @property
    def keeps_up(self) -> bool:
        return self.answer_cpu_s / min(recogniser_threads(), _USEFUL_THREADS) <= SLOWEST_ANSWER_S

    @property
    def summary(self) -> Text:
        if self.crash:
            return Text(f"il a planté ({self.crash})", f"it crashed ({self.crash})")
        score = Text(
            f"fautes entendues : {self.caught} sur {self.faults}, "
            f"sonneries à tort : {self.wrong} en {self.clips} extraits",
            f"faults caught: {self.caught} of {self.faults}, wrong rings: {self.wrong} in {self.clips} clips",
        )
        if words := ", ".join(self.unknown_words):
            return score + Text(f", mots qu'il ignore : {words}", f", words it does not know: {words}")
        return score

    @property
    def outcome(self) -> Text:
        if self.on_trust:
            return Text("cette langue n'a pas d'extraits d'essai", "this language has no trial clips")
        mark = Text("essai réussi, ", "trial passed, ") if self.passed else Text("essai raté, ", "trial failed, ")
        return mark + self.summary
