"""How often an onlooker's "ah non !" is rung. Synthetic voices, put into the fixtures' faultless rounds.

uv run python -m bench.onlookers [MODEL]
"""

import csv
import sys
from collections import Counter
from itertools import cycle

import numpy as np

from referee.audio.files.reading import read_all
from referee.core.clock import to_samples
from referee.core.events import Call
from referee.core.paths import bundled
from referee.core.thresholds import Thresholds
from referee.games.registry import LANGUAGE
from referee.games.yesno.decks.deck import read_card
from referee.games.yesno.judge.scene import Scene
from referee.hearing.segmenter import Segmenter
from referee.models.progress import silent
from referee.tuning.choice.choose import require

ROUNDS, ANSWERS = bundled("fixtures/audio/rounds"), bundled("fixtures/audio/answers")
CRIES = ("ah-non.", "ah-oui.", "non.", "ben-oui.")
AFTER_ANSWER = 3


def rows(path):
    with path.open(encoding="utf-8") as table:
        return list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))


def interrupted_rounds():
    """Each round up to its third answer, then at once a cry in a voice that is neither player's."""
    turns = rows(ROUNDS / "turns.tsv")
    cries = cycle(row for row in rows(ANSWERS / "labels.tsv") if row["file"].startswith(CRIES))
    for row in rows(ROUNDS / "labels.tsv"):
        answers = [turn for turn in turns if turn["file"] == row["file"] and turn["role"] == "answerer"]
        if not row["expect"] and row["voice"].count("+") == 1 and len(answers) >= AFTER_ANSWER:
            cry = next(cry for cry in cries if cry["voice"] not in row["voice"].split("+"))
            cut = to_samples(float(answers[AFTER_ANSWER - 1]["end"]))
            audio = np.concatenate([read_all(ROUNDS / row["file"])[:cut], read_all(ANSWERS / cry["file"])])
            yield audio, cut, read_card(ROUNDS / row["card"])


def main(model=None):
    engine, counts = require("whisper", model, silent).load(), Counter()
    for audio, cut, card in interrupted_rounds():
        segmenter = Segmenter(engine, Thresholds(), LANGUAGE.lexicon.expectation)
        percepts = segmenter.feed(audio) + segmenter.finish()
        for name, scene in (("card known", Scene(card)), ("card unknown", Scene(reader=True))):
            judge = scene.judge(Thresholds(), LANGUAGE.lexicon)
            findings = [finding for percept in percepts for finding in judge.hear(percept)]
            calls = [finding for finding in findings if isinstance(finding, Call) and finding.end > cut]
            counts[name, "rung" if any(not call.doubtful for call in calls) else "doubted" if calls else "ignored"] += 1
    for (name, outcome), count in sorted(counts.items()):
        print(f"{name:13} {outcome:8} {count}")


if __name__ == "__main__":
    main(*sys.argv[1:2])
