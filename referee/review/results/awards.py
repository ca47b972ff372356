"""A few things to cheer at the end of a game, besides the winner."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from referee.core.game import Json
from referee.core.text import Language, Text
from referee.review.results.figures import Performance, Totals, totals_of

_ENOUGH = 3  # answers, for a run, an average or a habit to mean something


@dataclass(frozen=True, slots=True)
class Award:
    kind: str
    title: Text
    names: list[str]
    feat: Text

    def as_json(self, language: Language) -> Json:
        title, feat = self.title.said_in(language), self.feat.said_in(language)
        return {"kind": self.kind, "title": title, "names": self.names, "feat": feat}


def awards(players: Sequence[Performance]) -> list[Award]:
    """A tie shares one, and one that nobody has earned is left out. None is for a fault."""
    totals, given = [totals_of([player]) for player in players], []

    def give(kind: str, title: Text, best: list[Totals], feat: Text) -> None:
        given.append(Award(kind, title, [each.name for each in best], feat))

    if best := _best([each for each in totals if each.survived], lambda each: each.survived):
        count, s = best[0].survived, "s" * (best[0].survived > 1)
        feat = Text(f"{count} carte{s} tenue{s}", f"{count} card{s} survived")
        give("survived", Text("Sang-froid", "Cool head"), best, feat)
    if best := _best([each for each in totals if each.longest_run >= _ENOUGH], lambda each: each.longest_run):
        feat = Text(f"{best[0].longest_run} réponses de suite", f"{best[0].longest_run} answers in a row")
        give("run", Text("Plus longue série", "Longest run"), best, feat)
    timed = [each for each in totals if each.timed_answers >= _ENOUGH]
    if best := _best(timed, lambda each: -round(each.seconds_to_answer or 0, 1)):
        seconds = f"{best[0].seconds_to_answer:.1f}"
        feat = Text(f"répond en {seconds.replace('.', ',')} s", f"answers in {seconds} s")
        give("quick", Text("Du tac au tac", "Quickest answers"), best, feat)
    habits = [each for each in totals if each.favourites and each.favourites[0][1] >= _ENOUGH]
    if best := _best(habits, lambda each: each.favourites[0][1]):
        answer, times = favourite = best[0].favourites[0]
        feat = Text(f"« {answer} », {times} fois", f"“{answer}”, {times} times")
        sharing = [each for each in best if each.favourites[0] == favourite]
        give("favourite", Text("Réponse fétiche", "Pet answer"), sharing, feat)
    return given


def _best(totals: Sequence[Totals], score: Callable[[Totals], float]) -> list[Totals]:
    top = max(map(score, totals), default=0)
    return [each for each in totals if score(each) == top]
