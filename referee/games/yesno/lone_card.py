"""A judged recording as a game, so that it can be reviewed like one: a single card, no board, and no end at a fault."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from referee.core import values
from referee.core.clock import to_samples
from referee.core.events import Call, Expectation, Percept
from referee.core.game import Action, Chapter, Effect, Event, Json, Moment, Rehearing, Ring
from referee.core.text import Language, Text
from referee.core.thresholds import Thresholds
from referee.games.yesno import wording
from referee.games.yesno.follow.follower import Start
from referee.games.yesno.judge import findings
from referee.games.yesno.judge.judge import Judge
from referee.games.yesno.judge.scene import Scene
from referee.games.yesno.rehearing import rehearing_of
from referee.games.yesno.rules.events import Noted, Reviewed, Status
from referee.languages.pack import LanguagePack

_CONTEXT = to_samples(3)
_MARKED = to_samples(0.5)


@dataclass(frozen=True, slots=True)
class Judged:
    title: str
    scene: Scene


@dataclass(frozen=True, slots=True)
class Added:
    call: Call


@dataclass(frozen=True, slots=True)
class Findings:
    judged: Judged | None = None
    questions: tuple[findings.Asking, ...] = ()
    moments: tuple[Noted, ...] = ()


class LoneCard:
    name = "recording"
    title = Text("Enregistrement", "Recording")
    seat_actions: frozenset[str] = frozenset()
    table_actions: frozenset[str] = frozenset()
    event_types = (
        *(Judged, Added, Reviewed),
        *(findings.Asking, findings.Waiting, findings.Answered, findings.Misreading, findings.CardFinished),
    )

    def __init__(self, pack: LanguagePack) -> None:
        self._pack, self.speech = pack, pack.code

    @property
    def expectation(self) -> Expectation:
        return self._pack.answers_expectation

    def start(self, setup: Mapping[str, Any], seed: int) -> Event:
        return Judged(setup["title"], setup["scene"])

    def initial(self) -> Findings:
        return Findings()

    def apply(self, state: Findings, event: Event) -> Findings:
        match event:
            case Judged():
                return Findings(event)
            case findings.Asking():
                return replace(state, questions=(*state.questions, event))
            case Call(doubtful=doubtful):
                return _with_moment(state, event, "doubtful" if doubtful else "called")
            case Added(call):
                return _with_moment(state, call, "added")
            case Reviewed(moment, status):
                moments = (replace(each, status=status) if each.moment == moment else each for each in state.moments)
                return replace(state, moments=tuple(moments))
        return state

    def opened(self, scene: Scene) -> Findings:
        """The state at the first sample."""
        return Findings(Judged("", scene))

    def umpire(self, thresholds: Thresholds, forget_after_s: float | None = None) -> "_Umpire":
        """With `forget_after_s`, repeats are counted afresh after a call or so long a silence."""
        return _Umpire(lambda scene: scene.judge(thresholds, self._pack.lexicon, forget_after_s=forget_after_s))

    def effects(self, event: Event) -> tuple[Effect, ...]:
        return (Ring(),) if isinstance(event, Call) and not event.doubtful else ()

    def players(self, state: Findings) -> tuple[str, ...]:
        return ()

    def is_over(self, state: Findings) -> bool:
        return True

    def needs_phones(self, state: Findings) -> bool:
        return False

    def result(self, state: Findings) -> None:
        return None

    def view(self, state: Findings, language: Language, seat: int | None = None) -> Json:
        return {"game": self.name, "question": state.questions[-1].text if state.questions else ""}

    def moments(self, state: Findings) -> tuple[Moment, ...]:
        return tuple(
            Moment(
                each.moment,
                each.call,
                each.status,
                "",
                wording.rule_of(each),
                each.question_text,
                each.context_start,
                fault_name=wording.fault_name(each.call.fault),
            )
            for each in state.moments
        )

    def rehearing(self, state: Findings, moment: int) -> Rehearing | None:
        assert state.judged is not None
        return rehearing_of(state.moments[moment], state.questions, state.judged.scene, Start(), self._pack.lexicon)

    def chapters(self, state: Findings) -> tuple[Chapter, ...]:
        return (Chapter(state.judged.title, 0, None),) if state.judged else ()


class _Umpire:
    def __init__(self, judge_of: Callable[[Scene], Judge]) -> None:
        self._judge_of = judge_of
        self._judge: Judge | None = None

    def hear(self, state: Findings, percept: Percept) -> Sequence[Event]:
        assert state.judged is not None
        self._judge = self._judge or self._judge_of(state.judged.scene)
        return self._judge.hear(percept)

    def act(self, state: Findings, action: Action) -> Sequence[Event]:
        if values.one_of("action", action.name, ("uphold", "overturn", "missed")) == "missed":
            fault = values.one_of("fault", action.details.get("fault") or "missed", findings.ADDABLE_FAULTS)
            start = values.whole("position", action.details.get("position"), 0, action.at)
            return [Added(Call(fault, start, start + _MARKED, start + _MARKED, 1.0, ""))]
        last = len(state.moments) - 1
        moment = values.whole("moment", action.details.get("moment", last), 0, last)
        return [Reviewed(moment, "upheld" if action.name == "uphold" else "overturned")]


def _with_moment(state: Findings, call: Call, status: Status) -> Findings:
    unasked = findings.Asking(0, "", max(0, call.start - _CONTEXT))
    asked = next((asking for asking in reversed(state.questions) if asking.start <= call.start), unasked)
    noted = Noted(len(state.moments), 0, call, status, 0, asked.question, asked.text, asked.start)
    return replace(state, moments=(*state.moments, noted))
