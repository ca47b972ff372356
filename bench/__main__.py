"""Measures the referee, and the usual recipe beside it. Run it on an idle machine, with REFEREE_CORPUS set.

    uv run python -m bench [PART...] [--every N] [--no-usual] [--engine NAME]

  clean, table, far, television, child    accuracy
  delay, delay-in-card, delay-in-sentence,
  delay-cutting-in                        from the end of a word to the bell
  startup, quiet, card                    time to start, processor and memory
  faultless                               wrong rings and memory in a long game across a table

By default, all of them.
"""

import argparse
import json
import math
import os
import platform
import sys
import tempfile
import time
from pathlib import Path

from bench import accuracy, delay, faultless, load
from bench.conditions import CONDITIONS
from bench.contenders import Referee, Usual
from bench.corpus import HALVES, Corpus, NotMeasurableError
from referee.core.errors import RefereeError

LIVE = {
    "delay": delay.lone_word,
    "delay-in-card": delay.in_a_card,
    "delay-in-sentence": delay.in_a_sentence,
    "delay-cutting-in": delay.cutting_in,
    "startup": load.startup,
    "quiet": load.quiet,
    "card": load.card,
    "faultless": faultless.measure,
}
PARTS = (*CONDITIONS, *LIVE)
ENGLISH_PARTS = ("clean", "table", "delay")


def names_among(allowed):
    def parse(text):
        if unknown := set(text.split(",")) - set(allowed):
            raise argparse.ArgumentTypeError(f"unknown: {', '.join(sorted(unknown))}. Choose from {', '.join(allowed)}")
        return text.split(",")

    return parse


def positive(kind, most=math.inf):
    def number(text):
        if not 0 < kind(text) <= most:
            raise ValueError(text)
        return kind(text)

    return number


def arguments():
    parser = argparse.ArgumentParser(
        "python -m bench", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    add = parser.add_argument
    add("parts", nargs="*", type=names_among(PARTS), metavar="PART")
    add("--sets", type=names_among(accuracy.SETS), default=accuracy.SETS, help=f"accuracy: {','.join(accuracy.SETS)}")
    add("--every", type=positive(int), default=1, metavar="N", help="accuracy: take one clip in N")
    add("--errors", action="store_true", help="accuracy, faultless: list what went wrong")
    add("--words", type=positive(int), default=20, metavar="N", help="delays: how many words at most")
    add("--runs", type=positive(int), default=5, metavar="N", help="startup: how many starts")
    add("--seconds", type=positive(float), default=60, metavar="N", help="quiet, card: for how long")
    add(
        "--minutes",
        type=positive(float, faultless.LONGEST_MINUTES),
        default=60,
        metavar="N",
        help="faultless: for how long",
    )
    add("--no-usual", action="store_true", help="leave out the usual recipe")
    add("--engine", help="as for referee, but never with a fallback; parakeet by default")
    add("--model")
    add("--speech", choices=("fr", "en"), default="fr", help=f"English has only: {', '.join(ENGLISH_PARTS)}")
    add("--half", choices=HALVES, help="of the English speakers; both by default")
    add("--profile", default="normal")
    add("--json", action="store_true", help="one object for each part and contender")
    return parser.parse_args()


def show(part, contender, figures, as_json):
    if as_json:
        print(json.dumps({"part": part, "contender": contender.name, **figures}), flush=True)
        return
    for name, value in figures.items():
        shown = f"{value[0]} of {value[1]} ({value[0] / value[1]:.1%})" if isinstance(value, tuple) else value
        print(f"{part:17} {contender.name:32} {name:34} {shown}", flush=True)


def main():
    asked = arguments()
    corpus, is_english = Corpus(asked.speech, asked.half), asked.speech == "en"
    others = [] if asked.no_usual or is_english else [Usual()]
    contenders = [Referee(asked.engine, asked.model, asked.profile, asked.speech), *others]
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}", file=sys.stderr)
    failed = False
    for part in [name for names in asked.parts for name in names] or (ENGLISH_PARTS if is_english else PARTS):
        for contender in contenders[: 1 if part == "faultless" else None]:  # the usual recipe cannot follow a card
            began = time.monotonic()
            try:
                with tempfile.TemporaryDirectory() as scratch:
                    os.environ["REFEREE_HOME"] = scratch  # the games played here are not the user's
                    if part in CONDITIONS:
                        figures = accuracy.measure(contender, corpus, CONDITIONS[part], asked)
                    else:
                        figures = LIVE[part](contender, corpus, Path(scratch), asked)
                show(part, contender, figures, asked.json)
                print(f"({part}, {contender.name}: {time.monotonic() - began:.0f} s)", file=sys.stderr)
            except NotMeasurableError as reason:
                print(f"{part}, {contender.name}: not measured: {reason}", file=sys.stderr)
                failed = True
    return int(failed)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (RefereeError, NotMeasurableError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
