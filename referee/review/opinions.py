"""A second opinion, and its file in a recorded game's folder. The latest on each call is kept."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from referee.core.disk import replace_private
from referee.core.errors import RefereeError
from referee.core.events import Call, Word
from referee.core.game import Chapter, Json, Moment
from referee.core.text import Text
from referee.journal.codec import Decoder, encode
from referee.journal.records import JOURNAL
from referee.journal.writer import disk_trouble
from referee.review.dispute import Said

FORMAT = 1

_AGREEMENT = {
    True: Text("Le second avis entend la même chose.", "The second opinion hears the same."),
    False: Text("Le second avis entend autre chose.", "The second opinion hears something else."),
    None: Text("Le second avis ne peut pas trancher.", "The second opinion cannot tell."),
}
_ONLY_A_DOUBT = Text(
    "Le second avis a un doute, et n'aurait pas sonné.", "The second opinion is in doubt, and would not ring."
)


@dataclass(frozen=True, slots=True)
class Opinion:
    """Stored by field name: add fields with defaults, and never rename one."""

    moment: int
    engine: str
    model: str
    heard: str  # in the place of the disputed call
    words: tuple[Word, ...]  # of the whole clip
    call: Call | None
    agrees: bool | None  # None if the call may not be about words
    format: int = FORMAT

    @property
    def conclusion(self) -> Text:
        return _ONLY_A_DOUBT if self.agrees is False and self.call and self.call.doubtful else _AGREEMENT[self.agrees]

    @property
    def text(self) -> Text:
        heard = Text(f"« {self.heard} »", f"“{self.heard}”") if self.heard else Text("aucun mot", "no word")
        return self.conclusion + f" {self.engine} {self.model}" + Text(" : ", ": ") + heard

    def beside(self, moment: Moment, first_words: Iterable[Said]) -> Json:
        """Both readings of the clip."""
        call = self.call
        return {
            "moment": self.moment,
            "first": _reading(moment.call.heard, first_words),
            "second": {
                "engine": self.engine,
                "model": self.model,
                **_reading(self.heard, map(Said, self.words)),
                "call": call
                and {"fault": call.fault, "confidence": round(call.confidence, 3), "doubtful": call.doubtful},
            },
            "agrees": self.agrees,
        }


def keep_opinion(folder: Path, opinion: Opinion, chapters: Sequence[Chapter]) -> None:
    """It needs no lock, so the game may be under way. As in the journal, words outside the chapters are left out."""
    if not (folder / JOURNAL).exists():  # deleted while the opinion was sought
        return
    words = tuple(
        word
        for word in opinion.words
        if any(word.end > chapter.start and (chapter.end is None or word.start < chapter.end) for chapter in chapters)
    )
    try:
        replace_private(
            folder / f"opinion-{opinion.moment}.json", json.dumps(encode(replace(opinion, words=words))).encode()
        )
    except OSError as error:
        reason = disk_trouble(error)
        raise RefereeError(
            f"Le second avis n'a pas été enregistré : {reason.fr}.", f"The second opinion was not saved: {reason.en}."
        ) from None


def kept_opinions(folder: Path) -> tuple[dict[int, Opinion], list[Path]]:
    """By moment, and the files that could not be read."""
    opinions, unreadable = {}, []
    for path in sorted(folder.glob("opinion-*.json")):
        try:
            opinion: Opinion | None = Decoder([Opinion]).decode(json.loads(path.read_bytes()))
        except (OSError, ValueError, RecursionError):
            opinion = None
        if opinion and opinion.format == FORMAT:
            opinions[opinion.moment] = opinion
        else:
            unreadable.append(path)
    return opinions, unreadable


def _reading(heard: str, words: Iterable[Said]) -> Json:
    return {"heard": heard, "words": [said.as_json() for said in words]}
