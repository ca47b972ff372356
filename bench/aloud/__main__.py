"""Measures the referee as a reader. Run it on an idle machine, with REFEREE_CORPUS set. It needs npm.

heard-back    the voice says each bundled question, and Parakeet hears it
mend          the same, and a question that comes back wrong is tried in other ways, of which the pack keeps the best
decks         a lone player answers every question through PortAudio, and makes no fault
faults        the player says "oui" or "non", after a question and over its last word
"""

import argparse
import tempfile
from pathlib import Path

from bench.aloud import heard_back, live
from bench.corpus import Corpus
from tests.support.voice import kokoro_folder


def main():
    parser = argparse.ArgumentParser(
        "python -m bench.aloud", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("job", choices=("heard-back", "mend", "decks", "faults"))
    parser.add_argument("--decks", nargs="+", default=["child", "adult"])
    parser.add_argument("--speech", default="fr", help="heard-back and mend: the decks' language")
    parser.add_argument("--cards", type=int, help="decks: stop after so many")
    parser.add_argument("--every", type=int, default=1, help="take one question, or one word, in so many")
    parser.add_argument("--echo-db", type=float, default=0, help="how much louder than the player the speaker is heard")
    parser.add_argument("--overdrive", type=float, default=0, help="the gain into a speaker that distorts, such as 10")
    parser.add_argument("--espeak", action="store_true", help="with the spare voice")
    parser.add_argument("--errors", action="store_true", help="heard-back: list the questions that come back wrong")
    asked = parser.parse_args()
    voice, room = None if asked.espeak else kokoro_folder(), {"echo_db": asked.echo_db, "overdrive": asked.overdrive}
    if asked.job in ("heard-back", "mend"):
        heard_back.report(asked.speech, asked.decks, asked.every, asked.errors, voice, mend=asked.job == "mend")
        return
    with tempfile.TemporaryDirectory() as folder:
        if asked.job == "decks":
            figures = live.read_decks(Corpus(), Path(folder), voice, asked.decks, asked.cards, **room)
        else:
            figures = live.catch_faults(Corpus(), Path(folder), voice, asked.every, **room)
    for name, figure in figures.items():
        print(f"{name}: {figure}")


if __name__ == "__main__":
    main()
