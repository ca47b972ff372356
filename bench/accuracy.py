"""Faults caught and wrong rings. Each clip is streamed through the live pipeline, on its own."""

import sys
from collections import defaultdict

from referee.core.clock import RATE, to_pcm
from referee.games.yesno.decks.deck import read_card
from referee.games.yesno.judge.scene import Scene

_TITLES = {
    "word": "real lone words",
    "crowd": "real lone words, many speakers",
    "phrase": "real phrases",
    "clean": "real clean speech",
    "acted": "real acted speech",
    "sentence": "real read sentences",
    "noise": "real noises",
    "round": "synthetic rounds, card known",
    "reader": "synthetic rounds, card unknown",
    "duet": "rounds of real voices",
}
SETS = tuple(_TITLES)
_SLACK_S = 0.1
_IN_TIME_S = 1.5


def measure(contender, corpus, condition, asked):
    """{figure: (count, clips)}"""
    counts = defaultdict(list)
    for name in asked.sets:
        for clip in corpus.clips("round" if name == "reader" else name)[:: asked.every]:
            audio, lead_s = condition(clip.audio(), clip, corpus)
            scene = Scene(read_card(clip.card) if name in ("round", "duet") else None, reader=name == "reader")
            calls = contender.calls(to_pcm(audio), scene)
            figure, counted, right = ruling(name, clip, calls, lead_s)
            counts[f"{_TITLES[name]}: {figure}"].append(counted)
            if asked.errors and not right:
                print(f"{name}\t{clip.path}\t{[(call.fault, call.heard) for call in calls]}", file=sys.stderr)
    return {figure: (sum(marks), len(marks)) for figure, marks in counts.items()}


def ruling(name, clip, calls, lead_s):
    """The figure that this clip belongs to, whether it adds to it, and whether it was ruled right."""
    if name in ("round", "reader", "duet"):
        right = bool(calls) and _is_on_the_fault(calls[0], clip, lead_s) if clip.faults else not calls
        return "right", right, right
    if not clip.faults:
        return "wrong rings", bool(calls), not calls
    judged = calls if name in ("word", "crowd") else calls[:1]
    caught = bool(judged) and all(call.fault in clip.faults for call in judged)
    return "caught", caught, caught


def _is_on_the_fault(call, clip, lead_s):
    start, end = (time + lead_s for time in clip.at)
    in_place = start - _SLACK_S <= (call.start + call.end) / 2 / RATE <= end + _SLACK_S
    return call.fault in clip.faults and in_place and call.decided / RATE <= end + _IN_TIME_S
