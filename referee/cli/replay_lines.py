"""A recorded game, a new judgement of it and a second opinion, as lines for a person to read."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime

from referee.cli.calls import describe_call, timestamp
from referee.core.clock import to_seconds
from referee.core.game import Json, Moment
from referee.core.text import Text
from referee.review.dispute import status_of
from referee.review.exports import VOICES, lines_of, text_of
from referee.review.rejudge import Rejudged
from referee.review.review import Review
from referee.review.verdict import Call

_AGREEMENT = {
    True: Text("Le second avis entend la même chose.", "The second opinion hears the same."),
    False: Text("Le second avis entend autre chose.", "The second opinion hears something else."),
    None: Text("Cette décision ne porte pas sur des mots.", "This call is not about words."),
}
_ONLY_A_DOUBT = Text(
    "Le second avis a un doute, et n'aurait pas sonné.", "The second opinion is in doubt, and would not ring."
)


def account(review: Review) -> Iterator[Text]:
    stored = review.stored
    started = f"{datetime.fromisoformat(stored.header.started):%Y-%m-%d %H:%M}"
    heard_by = f"{stored.hearing.engine} {stored.hearing.model}" if stored.hearing.engine else ""
    facts = [started, ", ".join(review.game.players(stored.state)), heard_by]
    yield review.game.title + "".join(f" · {fact}" for fact in facts if fact)
    # A chapter's heading comes before its words, and a call after those that caused it.
    lines = [
        (chapter.start, 0, Text("\n", "\n") + _at(chapter.start) + f"— {chapter.title} —")
        for chapter in review.chapters
    ]
    for line in lines_of(review.words):
        first = line[0].word
        voice = (
            _at(first.start)
            if line[0].voice == "unknown"
            else _at(first.start) + VOICES[line[0].voice] + Text(" : ", ": ")
        )
        lines.append((first.end - 1, 1, voice + text_of(line)))
    lines += [(moment.call.end, 2, _describe(moment) + "  " + moment.rule) for moment in review.moments]
    yield from (line for _, _, line in sorted(lines, key=lambda line: line[:2]))
    counts = Counter(status_of(moment) for moment in review.moments)
    yield Text("", "")
    for status, count in counts.items():
        yield status + Text(" : ", ": ") + str(count)
    if not counts:
        yield Text("Aucune faute.", "No fault.")
    if not review.game.is_over(stored.state):
        yield Text("La partie est inachevée.", "The game is unfinished.")


def changes(result: Rejudged, heard_by: str) -> Iterator[Text]:
    for change in result.changes:
        for sign, moment in (("-", change.before), ("+", change.after)):
            if moment:
                yield Text(sign, sign) + describe_call(Call.of(moment.call), moment.call.doubtful)
    count = len(result.changes)
    outcome = Text(f"{count} décision(s) changeraient", f"{count} call(s) would change")
    yield (
        Text(f"Avec {heard_by} : ", f"With {heard_by}: ")
        + (outcome if count else Text("aucune décision ne changerait", "no call would change"))
        + Text(f" ({result.unchanged} inchangée(s)).", f" ({result.unchanged} unchanged).")
    )


def opinions(review: Review, moment: Moment, opinion: Json) -> Iterator[Text]:
    yield _describe(moment)
    hearing, second = review.stored.hearing, opinion["second"]
    names = (f"{hearing.engine or '-'} {hearing.model or ''}", f"{second['engine']} {second['model']}")
    for name, reading in zip(names, (opinion["first"], second), strict=True):
        line = f"  {name:{max(map(len, names))}}  {' '.join(word['text'] for word in reading['words']) or '-'}"
        yield Text(line, line)
    only_doubts = opinion["agrees"] is False and second["call"] and second["call"]["doubtful"]
    agreement = _ONLY_A_DOUBT if only_doubts else _AGREEMENT[opinion["agrees"]]
    yield agreement + Text(" La décision reste telle quelle.", " The ruling stands as it is.")


def _describe(moment: Moment) -> Text:
    who = f", {moment.who}" if moment.who else ""
    return describe_call(Call.of(moment.call)) + f"  [#{moment.id} " + status_of(moment) + f"{who}]"


def _at(position: int) -> Text:
    return timestamp(to_seconds(position))
