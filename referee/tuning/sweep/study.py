"""Labelled audio, heard once: what to propose for a budget, and what the data is too little to tell."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import partial

from referee.core.clock import RATE, to_samples, to_seconds
from referee.core.errors import InputError
from referee.core.game import Json
from referee.core.text import Language, Text
from referee.core.thresholds import OF_SOUND, Thresholds
from referee.models.progress import Progress, Report
from referee.tuning.labelled.takes import SOUNDS, TO_THE_END, Take
from referee.tuning.settings import SETTINGS, WORDS, changed
from referee.tuning.sweep import search
from referee.tuning.sweep.evidence import Comparison, compare
from referee.tuning.sweep.held_out import hold_out
from referee.tuning.sweep.percepts import Heard, Hearer, trim_cache
from referee.tuning.sweep.scores import Scored, Scores
from referee.tuning.sweep.spots import FAULT, Spot, find_spots, likeliest_word
from referee.tuning.sweep.tally import Tally, hours_to_show

USUAL_BUDGET = 2.0
MAX_BUDGET = 1000.0

_DETECTOR_STEPS = {"speech_margin_db": (-3, 3), "vad_mode": (-1, 1), "pause_s": (0.1,)}
_LABEL_OVERRUN = to_samples(1)
_LISTENING = Text("Écoute des enregistrements", "Listening to the recordings")
_COUNTED = {
    FAULT: Text("fautes relevées", "faults caught"),
    "bell": Text("sonnettes entendues", "bells heard"),
    "knock": Text("coups entendus", "knocks heard"),
}
_CONCLUSIONS = {
    "better": Text(
        "La recherche fait mieux sur ce qu'elle n'a pas vu.", "The search for thresholds does better on unseen audio."
    ),
    "worse": Text(
        "La recherche fait plus d'erreurs sur ce qu'elle n'a pas vu.",
        "The search for thresholds makes more errors on unseen audio.",
    ),
    "unclear": Text(
        "Sur ce que la recherche n'a pas vu, l'écart peut être dû au hasard.",
        "On audio that the search has not seen, the difference may be chance.",
    ),
}


@dataclass(frozen=True, slots=True)
class Proposal:
    budget: float
    present: Scores
    scores: Scores  # as heard with the proposed voice detector
    thresholds: Thresholds  # the present ones, unless others are shown to be better
    held_out: Comparison | None

    @property
    def is_a_change(self) -> bool:
        return self.thresholds != self.present.heard_with

    @property
    def advice(self) -> Text:
        """One sentence for a player, with what a change costs as well as what it gains."""
        before, after = tallies(self.present, self.present.heard_with), tallies(self.scores, self.thresholds)
        if self.is_a_change:
            moved = (family for family in after if before[family] != after[family])
            first, *others = (_change(family, before[family], after[family]) for family in moved)
            gains = sum((Text(" ; ", "; ") + each for each in others), first)
            return Text("Un autre réglage ferait mieux : ", "Another setting would do better: ") + gains + "."
        if not self.present.errors(self.thresholds):
            return Text(
                "Gardez ce réglage : il ne fait aucune erreur sur ces enregistrements.",
                "Keep this setting: it makes no mistake on these recordings.",
            )
        if all(map(search.is_scant, before.values())):
            return Text(
                "Gardez ce réglage pour l'instant : il faut plus de parties pour en trouver un meilleur.",
                "Keep this setting for now: it takes more games to find a better one.",
            )
        return Text(
            "Gardez ce réglage : aucun autre ne fait nettement mieux.",
            "Keep this setting: no other does clearly better.",
        )

    @property
    def conclusion(self) -> Text:
        if self.held_out:
            return _CONCLUSIONS[self.held_out.outcome]
        return Text(
            "Rien n'est vérifié : il faut au moins deux parties, deux voix ou deux enregistrements.",
            "Nothing was checked: that takes at least two games, speakers or recordings.",
        )

    @property
    def cautions(self) -> list[Text]:
        tally, cautions = self.scores.tally(self.thresholds), []
        if search.is_scant(tally):
            faults, minutes = search.FEWEST_FAULTS, round(search.FEWEST_HOURS * 60)
            cautions.append(
                Text(
                    f"Trop peu de données pour conclure : il faut {faults} fautes et {minutes} minutes au moins.",
                    f"Too little data to tell: it takes at least {faults} faults and {minutes} minutes.",
                )
            )
        if not search.within_budget(tally, self.budget):
            cautions.append(
                Text(
                    "Aucun seuil ne tient ce budget en relevant la moitié des fautes. Écoutez les erreurs : "
                    "une étiquette est peut-être fausse.",
                    "No threshold meets this budget while catching half of the faults. Listen to the errors: "
                    "a label may be wrong.",
                )
            )
        elif self.budget and tally.hours < (needed := hours_to_show(self.budget)):
            cautions.append(
                Text(
                    f"Le budget est tenu ici, mais le prouver demande {needed * 60:.0f} minutes sans sonnerie à tort.",
                    f"The budget is met here, but proving it takes {needed * 60:.0f} minutes with no wrong ring.",
                )
            )
        return cautions

    def as_json(self, language: Language) -> Json:
        check = self.held_out
        return {
            "budget": self.budget,
            "takes": len(self.scores.takes),
            "groups": len(self.scores.groups),
            "seconds": to_seconds(sum(each.samples for each in self.scores.takes)),
            "present": counts_json(self.present, self.present.heard_with),
            "proposed": counts_json(self.scores, self.thresholds),
            "curve": curve_json(self.scores, self.thresholds),
            "errors": [spot_json(spot) for spot in self.scores.errors(self.thresholds)],
            "held_out": check
            and {"present": check.before.as_json(), "proposed": check.after.as_json(), "verdict": check.outcome},
            "advice": self.advice.said_in(language),
            "change": self.is_a_change,
            "verdict": self.conclusion.said_in(language),
            "enough_data": not search.is_scant(self.scores.tally(self.thresholds)),
            "cautions": [caution.said_in(language) for caution in self.cautions],
        }


def score_takes(takes: Sequence[Take], hearer: Hearer, grid: Sequence[Thresholds], report: Report) -> list[Scores]:
    """A hearing of all the takes for each setting of the voice detector."""
    hearings = []
    for number, heard_with in enumerate(grid):
        scored = []
        for index, take in enumerate(takes):
            progress = Progress(_LISTENING, number * len(takes) + index, len(grid) * len(takes))
            report(progress)
            scored.append(score_take(take, hearer.hear(take, heard_with, partial(report, progress))))
        hearings.append(Scores(scored, heard_with))
    trim_cache()
    return hearings


def score_take(take: Take, heard: Heard) -> Scored:
    for label in take.labels:
        if take.game is None and label.end != TO_THE_END and label.start > heard.end + _LABEL_OVERRUN:
            at, length = label.start / RATE, heard.end / RATE
            raise InputError(
                f"{take.name} dure {length:.1f} s, mais a une étiquette à {at:.1f} s. Est-ce le bon fichier ?",
                f"{take.name} lasts {length:.1f} s, but has a label at {at:.1f} s. Is it the right file?",
            )
    length = min(heard.end, take.judged[1]) - max(take.start, take.judged[0])
    return Scored(take, max(0, length), tuple(find_spots(take, heard.percepts, heard.candidates, heard.end)))


def detector_grid(present: Thresholds) -> list[Thresholds]:
    """The present voice detector, then each of its settings a step away."""
    grid = [present]
    for name, steps in _DETECTOR_STEPS.items():
        for value in (round(getattr(present, name) + step, 3) for step in steps):
            if SETTINGS[name].low <= value <= SETTINGS[name].high:
                grid.append(changed(present, {name: value}))
    return grid


def checked_budget(budget: object) -> float:
    if isinstance(budget, int | float) and 0 <= budget <= MAX_BUDGET:
        return float(budget)
    raise InputError(
        f"Le budget est un nombre de sonneries à tort par heure, de 0 à {MAX_BUDGET:g}.",
        f"The budget is a number of wrong rings an hour, from 0 to {MAX_BUDGET:g}.",
    )


def make_proposal(hearings: Sequence[Scores], budget: float) -> Proposal:
    present, check = hearings[0], hold_out(hearings, budget)
    chosen, found = search.propose(hearings, budget)
    scores, here = hearings[chosen], compare(present, hearings[chosen], found, budget)
    if check:
        is_better = check.outcome == "better" and search.improves(here.before, here.after, budget)
    else:  # with nothing to leave out, it takes plenty of audio
        is_better = here.outcome == "better" and not search.is_scant(here.before)
    if not is_better:
        scores = present
    sounds = {}
    for kind, name in OF_SOUND.items():
        shown = compare(present, scores, found, budget, kind).outcome == "better"
        sounds[name] = getattr(found if shown else present.heard_with, name)
    return Proposal(budget, present, scores, changed(found if is_better else present.heard_with, sounds), check)


def _change(family: str, before: Tally, after: Tally) -> Text:
    what, caught, was_caught = _COUNTED[family], after.due - after.missed, before.due - before.missed
    fr = f"{caught} {what.fr} sur {after.due}" + (f" au lieu de {was_caught}" if caught != was_caught else "")
    en = f"{caught} of {after.due} {what.en}" + (f" instead of {was_caught}" if caught != was_caught else "")
    if after.wrong == before.wrong:
        return Text(fr, en)
    return Text(
        f"{fr}, et {after.wrong} à tort au lieu de {before.wrong}",
        f"{en}, and {after.wrong} in error instead of {before.wrong}",
    )


def tallies(scores: Scores, thresholds: Thresholds) -> dict[str, Tally]:
    """For the faults, and for each kind of sound that has labels."""
    found = {family: scores.tally(thresholds, family) for family in (FAULT, *SOUNDS)}
    return {family: tally for family, tally in found.items() if family == FAULT or tally.due}


def counts_json(scores: Scores, thresholds: Thresholds) -> Json:
    counts = {family: tally.as_json() for family, tally in tallies(scores, thresholds).items()}
    return {"thresholds": asdict(thresholds), **counts}


def curve_json(scores: Scores, through: Thresholds) -> list[Json]:
    return [
        {"thresholds": {name: getattr(point.thresholds, name) for name in WORDS}, **point.tally.as_json()}
        for point in search.curve(scores, through)
    ]


def spot_json(spot: Spot) -> Json:
    return {
        "source": spot.take.name,
        "error": "missed" if spot.due else "wrong",
        "kind": spot.due or (likeliest_word(spot) if spot.family == FAULT else spot.family),
        "start": to_seconds(spot.start),
        "end": to_seconds(spot.end),
        "confidence": max((each.score for each in spot.candidates), default=0.0),
        "heard": spot.heard,
    }
