"""How many card names are recognised, in each synthetic voice.

    python -m bench.card_names [--engine ENGINE] [--model MODEL] [--speech en] [VOICE ...]

By default, the voices that are kept for measuring: never look at their errors to choose a hint or a threshold.
"""

import argparse
import csv
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from referee.audio.files.reading import read_all
from referee.core.clock import to_samples
from referee.core.events import Percept, Speech
from referee.core.thresholds import Thresholds
from referee.games.knock.speech.utterances import Utterances
from referee.games.knock.written import read_card
from referee.hearing.engines.engine import Engine
from referee.hearing.segmenter import Segmenter
from referee.languages.fr import FRENCH
from referee.languages.pack import LanguagePack
from referee.languages.packs import pack_named
from referee.models.progress import silent
from referee.tuning.choice.choose import require

AUDIO = Path(__file__).parents[1] / "fixtures" / "audio"
FOLDERS = {"fr": AUDIO / "knock", "en": AUDIO / "en" / "knock"}
VOICES = {"fr": ["heldout-woman2", "heldout-man2", "heldout-child2"], "en": ["en-heldout-man"]}
OUTCOMES = ["recognised", "asked", "ignored", "another card"]


def measure(engine: Engine, voice: str, pack: LanguagePack = FRENCH) -> Counter[str]:
    file = FOLDERS[pack.code] / f"card-names.{voice}.opus"
    segmenter = Segmenter(engine, Thresholds(), pack.cards_expectation)
    return count_outcomes(file, (*segmenter.feed(read_all(file)), *segmenter.finish()), pack)


def count_outcomes(file: Path, percepts: Iterable[Percept], pack: LanguagePack = FRENCH) -> Counter[str]:
    """Only a card that is entered with no question counts as recognised."""
    utterances = Utterances(pack.card_words)
    speech = [percept for percept in percepts if isinstance(percept, Speech)]
    found = [each for one in speech for each in utterances.hear(one, (), counting=False) if each.kind == "card"]
    with file.with_name("turns.tsv").open(encoding="utf-8") as table:
        turns = [row for row in csv.DictReader(table, delimiter="\t") if row["file"] == file.name]
    outcomes = Counter[str]()
    for turn in turns:
        start, end = to_samples(float(turn["start"])), to_samples(float(turn["end"]))
        here = [each for each in found if each.start < end and start < each.end]
        entered = [each.cards[0] for each in here if each.sure]
        if entered:
            outcomes["recognised" if entered == [read_card(turn["text"], pack.card_words)] else "another card"] += 1
        else:
            outcomes["asked" if here else "ignored"] += 1
    return outcomes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("voices", nargs="*")
    parser.add_argument("--speech", choices=FOLDERS, default="fr")
    parser.add_argument("--engine", default="parakeet")
    parser.add_argument("--model")
    arguments = parser.parse_args()
    engine = require(arguments.engine, arguments.model, silent, arguments.speech).load()
    print(engine.name, engine.model, *OUTCOMES, sep="\t")
    for voice in arguments.voices or VOICES[arguments.speech]:
        outcomes = measure(engine, voice, pack_named(arguments.speech))
        print(voice, outcomes.total(), *(outcomes[outcome] for outcome in OUTCOMES), sep="\t")


if __name__ == "__main__":
    main()
