"""The recordings that REFEREE_CORPUS names, as its manifest.tsv lists them, and the project's own fixtures."""

import csv
import os
import shutil
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from referee.audio.files.reading import read_all
from referee.core.clock import to_floats
from referee.core.paths import bundled
from referee.games.yesno.decks.deck import read_card

FIXTURES = bundled("fixtures/audio")


class NotMeasurableError(Exception):
    pass


def read_table(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def write_deck(folder, card_files):
    deck = folder / "bench.txt"
    deck.write_text("\n\n".join("\n".join(read_card(card)) for card in card_files), encoding="utf-8")
    return deck


@dataclass(frozen=True)
class Clip:
    path: Path
    speaker: str
    seconds: float
    faults: frozenset[str]  # any of which is right; empty when it must not ring
    at: tuple[float, ...]  # the faulty answer of a round, in seconds
    card: Path | None
    seed: int
    text: str = ""

    def audio(self):
        return to_floats(read_all(self.path)).astype(np.float64)


class Corpus:
    def __init__(self):
        self.folder = Path(os.environ.get("REFEREE_CORPUS", "")).resolve()
        manifest = self.folder / "manifest.tsv"
        if not manifest.is_file():
            raise NotMeasurableError("Set REFEREE_CORPUS to the folder of recordings that holds manifest.tsv.")
        self._rows = read_table(manifest)

    def clips(self, name):
        return [
            Clip(
                self.folder / row["path"],
                row["speaker"],
                float(row["seconds"]),
                frozenset(filter(None, row["expect"].split("|"))),
                tuple(float(time) for time in row["at"].split("-") if time),
                self.folder / row["card"] if row["card"] else None,
                zlib.crc32(row["path"].encode()),
                row["text"],
            )
            for row in self._rows
            if row["set"] == name
        ]

    def with_microphone(self, wav, command):
        """The command, with a file playing into its real PortAudio microphone."""
        tool = self.folder.parent / "tools" / "virtual-mic"
        if not tool.is_file() or not shutil.which("pulseaudio"):
            raise NotMeasurableError("it needs PulseAudio, and tools/virtual-mic beside REFEREE_CORPUS")
        return [str(tool), str(wav), "--", *command]
