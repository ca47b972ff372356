"""Every place in a take where a ring is due or could sound, with its scores: thresholds are then mere comparisons."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from referee.core.clock import to_samples
from referee.core.events import Call, Percept, Sound, Speech
from referee.core.thresholds import Thresholds
from referee.games.yesno.card_watch import part_from
from referee.games.yesno.judge.answer_judge import AnswerJudge
from referee.games.yesno.judge.answer_sheet import ONE_UTTERANCE, AnswerSheet
from referee.games.yesno.judge.banned import Answer, suspects
from referee.games.yesno.judge.card_judge import CardJudge
from referee.games.yesno.judge.findings import Bans
from referee.languages.lexicon import load_lexicon
from referee.tuning.labelled.takes import ANY_FAULT, FAULTS, UNSURE, Label, Take
from referee.tuning.settings import OF_FAULT, OF_SOUND, SETTINGS, VOICE, WORDS, changed

FAULT = "fault"

_SLACK = to_samples(0.3)  # neither a label nor a recogniser is exact
_NEVER = 2.0


@dataclass(frozen=True, slots=True)
class Reason:
    """It rings if `score` reaches its setting, and `voice` reaches `voice_confidence`."""

    setting: str
    score: float
    voice: float
    start: int
    end: int
    utterance: int  # where that began


@dataclass(frozen=True, slots=True, eq=False)
class Spot:
    take: Take
    family: str  # FAULT, a kind of sound, or UNSURE for a spot that is not counted
    due: str | None  # the label, if a ring is right here
    start: int
    end: int
    reasons: tuple[Reason, ...]
    heard: str


def find_spots(take: Take, percepts: Sequence[Percept], for_faults: Sequence[Reason], end: int) -> list[Spot]:
    percepts, last = _judged(take, percepts), take.judged[1]
    words = [word for percept in percepts if isinstance(percept, Speech) for word in percept.words]
    labels = [replace(label, end=min(label.end, end)) for label in take.labels]
    unsure = [label for label in labels if label.kind == UNSURE]
    families: dict[str, tuple[Sequence[str], list[Reason]]] = {FAULT: (FAULTS, list(for_faults))}
    for kind in take.sounds:
        sounds = (each for each in percepts if isinstance(each, Sound) and each.kind == kind)
        reasons = [Reason(OF_SOUND[kind], each.confidence, 1.0, each.start, each.end, each.start) for each in sounds]
        families[kind] = ((kind,), reasons)

    spots = []
    for family, (kinds, reasons) in families.items():
        due = [label for label in labels if label.kind in kinds]
        for label, group in _grouped([reason for reason in reasons if reason.start < last], due):
            spans: Sequence[Label | Reason] = [label] if label else group
            start, stop = min(each.start for each in spans), max(each.end for each in spans)
            heard = " ".join(word.text for word in words if word.end > start - _SLACK and word.start < stop + _SLACK)
            counted = label or not any(_nearest(reason, unsure) for reason in group)
            spots.append(
                Spot(
                    take, family if counted else UNSURE, label.kind if label else None, start, stop, tuple(group), heard
                )
            )
    return sorted(spots, key=lambda spot: spot.start)


def _grouped(reasons: list[Reason], due: list[Label]) -> Iterator[tuple[Label | None, list[Reason]]]:
    """Each label with the reasons that lie on it, then the others: the judge rings once for an utterance."""
    on_label: dict[Label, list[Reason]] = {label: [] for label in due}
    loose: list[list[Reason]] = []
    for reason in sorted(reasons, key=lambda each: each.start):
        if label := _nearest(reason, due):
            on_label[label].append(reason)
        elif loose and _same_breath(loose[-1][0], reason):
            loose[-1].append(reason)
        else:
            loose.append([reason])
    labelled = [reason for group in on_label.values() for reason in group]
    for group in loose:
        # A ring anywhere in a faulty answer is right.
        twin = next((other for other in labelled if _same_breath(other, group[0])), None)
        if twin and (label := _nearest(twin, due)):
            on_label[label] += group
        else:
            yield None, group
    yield from on_label.items()


def _nearest(reason: Reason, labels: list[Label]) -> Label | None:
    near = (label for label in labels if label.touches(reason.start, reason.end, _SLACK))
    return max(near, key=lambda label: min(label.end, reason.end) - max(label.start, reason.start), default=None)


def _same_breath(one: Reason, other: Reason) -> bool:
    early, late = sorted((one, other), key=lambda reason: reason.start)
    return early.end > late.utterance and late.start < early.end + ONE_UTTERANCE


def _judged(take: Take, percepts: Sequence[Percept]) -> list[Percept]:
    return [part for percept in percepts if (part := part_from(percept, take.judged[0]))]


def reasons_for_faults(take: Take, percepts: Sequence[Percept]) -> list[Reason]:
    if take.scene is None:
        return []
    scene, sheet = take.scene, _OpenSheet(take.scene.bans)
    judge: AnswerJudge | CardJudge
    if scene.questions is None and not scene.reader:
        judge = AnswerJudge(scene.bans, Thresholds(), sheet=sheet)
    else:
        judge = CardJudge(scene.questions, take.judged[0], scene.bans, Thresholds(), take.voices, sheet)
        judge.resume(take.question, take.judged[0])
    for percept in _judged(take, percepts):
        judge.hear(percept)
    return list(sheet.reasons)


class _OpenSheet(AnswerSheet):
    """Stands in the real judge, and notes all that some thresholds would ring for."""

    def __init__(self, bans: Bans) -> None:
        loosest = {name: SETTINGS[name].low for name in (OF_FAULT["repeat"], VOICE)}
        repeats_only = changed(Thresholds(), dict.fromkeys((*WORDS, "doubt_confidence"), _NEVER) | loosest)
        super().__init__(bans, repeats_only, load_lexicon())
        self.reasons: dict[Reason, None] = {}

    def judge(self, answer: Answer, decided: int, theirs: dict[int, float] | None = None) -> Call | None:
        found = [
            (suspect.fault, suspect.confidence, suspect.word.start, suspect.word.end)
            for suspect in suspects(answer, self._bans, self._lexicon)
            if not suspect.ambiguous
        ]
        if whole := super().judge(answer, decided):
            found.append((whole.fault, whole.confidence, whole.start, whole.end))
        for fault, score, start, end in found:
            if fault in OF_FAULT:
                shares = [(theirs or {}).get(word.start, 1.0) for word in answer.words if start <= word.start < end]
                voice = sum(shares) / len(shares) if shares else 1.0
                self.reasons[Reason(OF_FAULT[fault], score, voice, start, end, answer.words[0].start)] = None
        return None


def likeliest_word(spot: Spot) -> str:
    """The fault that the referee has in mind here."""
    best = max(spot.reasons, key=lambda reason: reason.score, default=None)
    return next((fault for fault, name in OF_FAULT.items() if best and best.setting == name), ANY_FAULT)
