"""Who speaks during a card, and so how it is followed."""

from dataclasses import dataclass, field

from referee.core.thresholds import Thresholds
from referee.games.yesno.follow.answers_only import AnswersOnly
from referee.games.yesno.follow.card_follower import CardFollower
from referee.games.yesno.follow.follower import Follower, Start
from referee.games.yesno.judge.candidates import AnswerScorer
from referee.games.yesno.judge.findings import Bans
from referee.games.yesno.judge.judge import Judge
from referee.languages.lexicon import Lexicon

_FIRST_SAMPLE = Start()


@dataclass(frozen=True, slots=True)
class Scene:
    """With neither `questions` nor `reader`, every voice is an answer. Judged recordings store it."""

    questions: tuple[str, ...] | None = None
    reader: bool = False  # someone reads a card whose text is unknown
    bans: Bans = field(default_factory=Bans)

    def judge(
        self,
        thresholds: Thresholds,
        lexicon: Lexicon,
        start: Start = _FIRST_SAMPLE,
        forget_after_s: float | None = None,
    ) -> Judge:
        """`forget_after_s` is for answers alone: repeats are counted afresh after a call or so long a silence."""
        follower: Follower
        if self.questions is None and not self.reader:
            follower = AnswersOnly(lexicon, forget_after_s)
        else:
            follower = CardFollower(self.questions, self.bans, lexicon, start, thresholds.voice_confidence)
        return Judge(follower, AnswerScorer(self.bans, lexicon), thresholds)
