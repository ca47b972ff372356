"""A game, or a span of it, in other programs' formats. The times of labels and cues match the WAV of the same span."""

import html
from collections.abc import Iterator, Sequence
from typing import BinaryIO

import numpy as np

from referee.core.clock import RATE, Samples, to_samples
from referee.core.text import Language
from referee.review.clips import write_wav
from referee.review.dispute import Said, status_of
from referee.review.review import Review

_NEW_LINE_AFTER = to_samples(0.8)
_LINE_WORDS = 14


def lines_of(words: Sequence[Said]) -> list[list[Said]]:
    """The words cut into lines, at each change of voice and each pause."""
    lines: list[list[Said]] = []
    for said in words:
        line = lines[-1] if lines else []
        if (
            0 < len(line) < _LINE_WORDS
            and (said.voice, said.name) == (line[-1].voice, line[-1].name)
            and said.word.start - line[-1].word.end < _NEW_LINE_AFTER
        ):
            line.append(said)
        else:
            lines.append([said])
    return lines


def text_of(line: Sequence[Said]) -> str:
    return " ".join(said.word.text for said in line)


def export_wav(review: Review, file: BinaryIO, start: int, end: int) -> None:
    """Any length, with silence for what was not kept."""
    write_wav(file, _blocks(review, start, end))


def audacity_labels(review: Review, start: int, end: int) -> str:
    """A fault that stands is labelled with its bare name; the others begin with their status."""
    rows = []
    for moment in review.moments:
        call = moment.call
        if call.end >= start and call.start <= end:
            label = f"{moment.status}: {call.fault}" if moment.status in ("doubtful", "overturned") else call.fault
            times = (f"{max(0, position - start) / RATE:.6f}" for position in (call.start, call.end))
            rows.append("\t".join([*times, _one_line(label)]) + "\n")
    return "".join(rows)


def webvtt(review: Review, start: int, end: int, language: Language) -> str:
    """The transcript, with a cue for each call and each second opinion. A note at the top names the game."""
    cues, opinions = [], review.opinions
    for line in lines_of(review.words_between(start, end)):
        voice = "" if line[0].voice == "unknown" else f"<v {_cue_text(line[0].speaker.said_in(language))}>"
        cues.append((line[0].word.start, line[-1].word.end, voice + _cue_text(text_of(line))))
    for moment in review.moments:
        call = moment.call
        if call.end >= start and call.start <= end:
            text = ", ".join(filter(None, [status_of(moment).said_in(language), call.fault, moment.who]))
            cues.append((call.start, call.end, f"[{_cue_text(text)}]"))
            if opinion := opinions.get(moment.id):
                cues.append((call.start, call.end, f"[{_cue_text(opinion.text.said_in(language))}]"))
    about = (review.heading, *([result.text] if (result := review.stored.result) else []))
    note = "".join(_one_line(each.said_in(language)).replace("-->", "->") + "\n" for each in about)
    blocks = ["WEBVTT\n", f"NOTE\n{note}"]
    for first, last, text in sorted(cues, key=lambda cue: cue[:2]):
        first_ms = max(0, first - start) * 1000 // RATE
        last_ms = max((last - start) * 1000 // RATE, first_ms + 1)
        blocks.append(f"{_timestamp(first_ms)} --> {_timestamp(last_ms)}\n{text}\n")
    return "\n".join(blocks)


def _blocks(review: Review, start: int, end: int) -> Iterator[Samples]:
    for at, samples in review.stored.audio.pieces(start, end):
        for position in range(start, at, RATE):
            yield np.zeros(min(RATE, at - position), np.int16)
        yield samples
        start = at + len(samples)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _cue_text(text: str) -> str:
    return html.escape(_one_line(text), quote=False)  # which also breaks up "-->"


def _timestamp(ms: int) -> str:
    return f"{ms // 3_600_000:02}:{ms // 60_000 % 60:02}:{ms // 1000 % 60:02}.{ms % 1000:03}"
