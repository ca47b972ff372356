"""Calls and verdicts as lines for a person to read."""

from referee.core.text import Text
from referee.games.yesno.wording import headline
from referee.review.verdict import Call, Misreading, Sound, Verdict

_SOUNDS = {"bell": Text("sonnette", "bell"), "knock": Text("coup sur la table", "knock")}
_MISREADINGS = {
    "added": Text("mots ajoutés", "words added"),
    "dropped": Text("mots oubliés", "words dropped"),
    "skipped": Text("question sautée", "question skipped"),
}


def describe_call(call: Call, doubtful: bool = False) -> Text:
    line = timestamp(call.start) + headline(call.fault)
    if doubtful:
        line += Text(" ? (dans le doute, pas de sonnette)", "? (in doubt, not rung)")
    if call.heard:
        line += _quoted(call.heard)
    return line + Text(f"  {call.confidence * 100:.0f} %", f"  {call.confidence:.0%}")


def describe_verdict(verdict: Verdict) -> list[Text]:
    """A heading, then all that happened in order of time."""
    count = len(verdict.calls)
    faults = Text(f"{count} faute", f"{count} fault") + "s" * (count > 1) if count else Text("aucune faute", "no fault")
    lines = [
        *((call.start, describe_call(call)) for call in verdict.calls),
        *((doubt.start, describe_call(doubt, doubtful=True)) for doubt in verdict.doubts),
        *((sound.start, _describe_sound(sound)) for sound in verdict.sounds),
        *((misreading.start, _describe_misreading(misreading)) for misreading in verdict.misreadings),
    ]
    heading = Text(f"{verdict.file} ({verdict.seconds:.1f} s) : ", f"{verdict.file} ({verdict.seconds:.1f} s): ")
    return [heading + faults, *(line for _, line in sorted(lines, key=lambda line: line[0]))]


def _describe_sound(sound: Sound) -> Text:
    return timestamp(sound.start) + _SOUNDS[sound.kind]


def _describe_misreading(misreading: Misreading) -> Text:
    where = f" (question {misreading.question})"
    return timestamp(misreading.start) + _MISREADINGS[misreading.kind] + where + _quoted(misreading.text)


def _quoted(words: str) -> Text:
    return Text(f"  « {words} »", f'  "{words}"')


def timestamp(seconds: float) -> Text:
    minutes, tenths = divmod(round(seconds * 10), 600)
    stamp = f"{minutes:3}:{tenths / 10:04.1f}  "
    return Text(stamp, stamp)
