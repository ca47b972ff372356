"""Who speaks in a recording, and so which judge it gets."""

from dataclasses import dataclass, field

from referee.core.thresholds import Thresholds
from referee.games.yesno.judge.answer_judge import AnswerJudge
from referee.games.yesno.judge.card_judge import CardJudge
from referee.games.yesno.judge.findings import Bans


@dataclass(frozen=True, slots=True)
class Scene:
    """What a recording holds. With neither `questions` nor `reader`, every voice is an answer."""

    questions: tuple[str, ...] | None = None
    reader: bool = False  # someone reads a card whose text is unknown
    bans: Bans = field(default_factory=Bans)

    def judge(self, thresholds: Thresholds, forget_after_s: float | None = None) -> AnswerJudge | CardJudge:
        if self.questions is None and not self.reader:
            return AnswerJudge(self.bans, thresholds, forget_after_s=forget_after_s)
        return CardJudge(self.questions, 0, self.bans, thresholds)
