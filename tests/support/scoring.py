"""Real recognition of labelled clips, done once, and the rulings that it leads to."""

import csv
from dataclasses import replace

from referee.audio.files.reading import read_all
from referee.core.clock import to_seconds
from referee.core.events import Call, Speech
from referee.core.thresholds import Thresholds
from referee.games.yesno.judge.scene import Scene
from referee.hearing.segmenter import Segmenter
from referee.languages.fr import FRENCH
from referee.review.rejudge import rejudge
from referee.review.review import open_review

SLACK_S, LATE_S = 0.1, 1.5


def labels(folder):
    with (folder / "labels.tsv").open(encoding="utf-8") as file:
        return {row["file"]: row for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)}


def heard(path, engine):
    segmenter = Segmenter(engine, Thresholds(), FRENCH.answers_expectation)
    return segmenter.feed(read_all(path)) + segmenter.finish()


def all_heard(paths, engine):
    return [heard(path, engine) for path in paths]


def words_alone(percepts):
    """All that the judge may get from Vosk: no rival readings and no punctuation."""
    return [
        replace(percept, words=tuple(replace(word, rivals=(), ending="") for word in percept.words))
        if isinstance(percept, Speech)
        else percept
        for percept in percepts
    ]


def found(percepts, scene=None):
    judge = (scene or Scene()).judge(Thresholds(), FRENCH.lexicon)
    return [finding for percept in percepts for finding in judge.hear(percept)]


def rings(percepts, scene=None):
    return [call for call in found(percepts, scene) if isinstance(call, Call) and not call.doubtful]


def ruled_right(calls, row):
    """The first ring names the fault, lies on the faulty answer and comes in time; or there is none to make."""
    if not calls or not row["expect"]:
        return not calls and not row["expect"]
    start, end = map(float, row["at"].split("-"))
    middle = to_seconds((calls[0].start + calls[0].end) // 2)
    in_place = start - SLACK_S <= middle <= end + SLACK_S and to_seconds(calls[0].decided) <= end + LATE_S
    return in_place and calls[0].fault == row["expect"]


def assert_rejudged_the_same(engine):
    """With its own settings, the last game's stored audio gives the calls that were made at the table."""
    review = open_review()
    assert review.moments
    result = rejudge(review.stored, engine, review.stored.thresholds)
    assert (result.changes, result.unchanged, result.skipped) == ((), len(review.moments), ())
