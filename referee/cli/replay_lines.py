"""A recorded game, a new judgement of it and a second opinion, as lines for a person to read."""

from collections import Counter
from collections.abc import Iterator

from referee.cli.calls import describe_call, timestamp
from referee.core.clock import to_seconds
from referee.core.game import Moment
from referee.core.text import Text
from referee.review.dispute import Dispute, status_of
from referee.review.exports import lines_of, text_of
from referee.review.opinions import Opinion
from referee.review.rejudge import Rejudged
from referee.review.review import Review
from referee.review.verdict import Call


def account(review: Review) -> Iterator[Text]:
    stored = review.stored
    yield review.heading + (f" · {stored.hearing.engine} {stored.hearing.model}" if stored.hearing.engine else "")
    # A chapter's heading comes before its words, and a call after those that caused it.
    lines = [
        (chapter.start, 0, Text("\n", "\n") + _at(chapter.start) + f"— {chapter.title} —")
        for chapter in review.chapters
    ]
    for line in lines_of(review.words):
        first = line[0].word
        voice = (
            _at(first.start) if line[0].voice == "unknown" else _at(first.start) + line[0].speaker + Text(" : ", ": ")
        )
        lines.append((first.end - 1, 1, voice + text_of(line)))
    lines += [(moment.call.end, 2, _describe(moment) + "  " + moment.rule) for moment in review.moments]
    kept = review.opinions
    lines += [
        (each.call.end, 3, _at(each.call.start) + kept[each.id].text) for each in review.moments if each.id in kept
    ]
    yield from (line for _, _, line in sorted(lines, key=lambda line: line[:2]))
    counts = Counter(status_of(moment) for moment in review.moments)
    yield Text("", "")
    for status, count in counts.items():
        yield status + Text(" : ", ": ") + str(count)
    if not counts:
        yield Text("Aucune faute.", "No fault.")
    if not review.game.is_over(stored.state):
        yield Text("La partie est inachevée.", "The game is unfinished.")
    if stored.result:
        yield stored.result.text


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


def opinions(review: Review, dispute: Dispute, opinion: Opinion) -> Iterator[Text]:
    yield _describe(dispute.moment)
    hearing = review.stored.hearing
    names = (f"{hearing.engine or '-'} {hearing.model or ''}", f"{opinion.engine} {opinion.model}")
    for name, words in zip(names, ([said.word for said in dispute.words], opinion.words), strict=True):
        line = f"  {name:{max(map(len, names))}}  {' '.join(word.text for word in words) or '-'}"
        yield Text(line, line)
    yield opinion.conclusion + Text(" La décision reste telle quelle.", " The ruling stands as it is.")


def _describe(moment: Moment) -> Text:
    who = f", {moment.who}" if moment.who else ""
    return describe_call(Call.of(moment.call)) + f"  [#{moment.id} " + status_of(moment) + f"{who}]"


def _at(position: int) -> Text:
    return timestamp(to_seconds(position))
