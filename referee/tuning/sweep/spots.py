"""Every place in a take where a ring is due or could sound, with its scores: thresholds are then mere comparisons."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from referee.core.clock import to_samples
from referee.core.events import Percept, Sound, Speech, part_from
from referee.core.thresholds import OF_FAULT, Thresholds
from referee.games.yesno.follow.follower import Start
from referee.games.yesno.judge.candidates import Candidate
from referee.languages.lexicon import Lexicon
from referee.tuning.labelled.takes import ANY_FAULT, FAULTS, UNSURE, Label, Take
from referee.tuning.settings import SETTINGS

FAULT = "fault"

_SLACK = to_samples(0.3)  # neither a label nor a recogniser is exact


@dataclass(frozen=True, slots=True, eq=False)
class Spot:
    take: Take
    family: str  # FAULT, a kind of sound, or UNSURE for a spot that is not counted
    due: str | None  # the label, if a ring is right here
    start: int
    end: int
    candidates: tuple[Candidate, ...]
    heard: str


def find_spots(take: Take, percepts: Sequence[Percept], for_faults: Sequence[Candidate], end: int) -> list[Spot]:
    percepts, last = _judged(take, percepts), take.judged[1]
    words = [word for percept in percepts if isinstance(percept, Speech) for word in percept.words]
    labels = [replace(label, end=min(label.end, end)) for label in take.labels]
    unsure = [label for label in labels if label.kind == UNSURE]
    answers = [each for each in for_faults if _nearest(each, labels) or not _in_another_voice(each, take)]
    families: dict[str, tuple[Sequence[str], list[Candidate]]] = {FAULT: (FAULTS, answers)}
    for kind in take.sounds:
        sounds = (each for each in percepts if isinstance(each, Sound) and each.kind == kind)
        candidates = [Candidate(kind, each.confidence, each.start, each.end, each.start) for each in sounds]
        families[kind] = ((kind,), candidates)

    spots = []
    for family, (kinds, candidates) in families.items():
        due = [label for label in labels if label.kind in kinds]
        for label, group in _grouped([candidate for candidate in candidates if candidate.start < last], due):
            spans: Sequence[Label | Candidate] = [label] if label else group
            start, stop = min(each.start for each in spans), max(each.end for each in spans)
            heard = " ".join(word.text for word in words if word.end > start - _SLACK and word.start < stop + _SLACK)
            counted = label or not any(_nearest(candidate, unsure) for candidate in group)
            spots.append(
                Spot(
                    take, family if counted else UNSURE, label.kind if label else None, start, stop, tuple(group), heard
                )
            )
    return sorted(spots, key=lambda spot: spot.start)


def _in_another_voice(candidate: Candidate, take: Take) -> bool:
    """Play knew the voices better: a take that resumes a card has not heard its start."""
    return any(start <= (candidate.start + candidate.end) // 2 < end for start, end in take.other_voices)


def _grouped(candidates: list[Candidate], due: list[Label]) -> Iterator[tuple[Label | None, list[Candidate]]]:
    """Each label with the candidates that lie on it, then the others: the judge rings once for an utterance."""
    on_label: dict[Label, list[Candidate]] = {label: [] for label in due}
    loose: list[list[Candidate]] = []
    for candidate in sorted(candidates, key=lambda each: each.start):
        if label := _nearest(candidate, due):
            on_label[label].append(candidate)
        elif loose and (_share_a_ring(loose[-1][0], candidate) or candidate.start < loose[-1][-1].end):
            loose[-1].append(candidate)
        else:
            loose.append([candidate])
    labelled = [candidate for group in on_label.values() for candidate in group]
    for group in loose:
        # A ring anywhere in a faulty answer is right.
        twin = next((other for other in labelled if _share_a_ring(other, group[0])), None)
        if twin and (label := _nearest(twin, due)):
            on_label[label] += group
        else:
            yield None, group
    yield from on_label.items()


def _nearest(candidate: Candidate, labels: list[Label]) -> Label | None:
    near = (label for label in labels if label.touches(candidate.start, candidate.end, _SLACK))
    return max(near, key=lambda label: min(label.end, candidate.end) - max(label.start, candidate.start), default=None)


def _share_a_ring(one: Candidate, other: Candidate) -> bool:
    early, late = sorted((one, other), key=lambda candidate: candidate.start)
    return late.shares_a_ring_with(early)


def _judged(take: Take, percepts: Sequence[Percept]) -> list[Percept]:
    return [part for percept in percepts if (part := part_from(percept, take.judged[0]))]


def candidates_of(take: Take, percepts: Sequence[Percept], lexicon: Lexicon) -> list[Candidate]:
    """Those that some setting within its range would ring for."""
    if take.scene is None:
        return []
    judge = take.scene.judge(Thresholds(), lexicon, Start(take.judged[0], take.question, take.voices))
    found = judge.possible_rings(_judged(take, percepts))
    return [each for each in found if each.fault in OF_FAULT and each.score >= SETTINGS[OF_FAULT[each.fault]].low]


def likeliest_word(spot: Spot) -> str:
    """The fault that the referee has in mind here."""
    best = max(spot.candidates, key=lambda candidate: candidate.score, default=None)
    return best.fault if best and best.fault in OF_FAULT else ANY_FAULT
