"""The recordings that REFEREE_CORPUS names, as its manifest.tsv lists them, and the project's own fixtures."""

import csv
import os
import shutil
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile

from referee.audio.files.reading import read_all
from referee.core.clock import to_floats
from referee.core.paths import bundled
from referee.games.yesno.decks.deck import read_card

FIXTURES = bundled("fixtures/audio")
HALVES = ("seen", "unseen")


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


def _english_rounds():
    folder = FIXTURES / "en" / "rounds"
    for row in read_table(folder / "labels.tsv"):
        path, card = folder / row["file"], folder / row["card"]
        about = {"set": "round", "speaker": row["voice"], "seconds": soundfile.info(path).duration}
        yield row | about | {"path": str(path), "card": str(card)}


def _halves(row):
    """Real speakers are parted by their names. Rooms and noises are in both halves."""
    if row["set"].startswith("home-"):
        return HALVES
    is_unseen = "heldout" in row["speaker"] if row["set"] == "round" else zlib.crc32(row["speaker"].encode()) % 2
    return (HALVES[is_unseen],)


class Corpus:
    """The English one is the subfolder `english`, with our synthetic rounds. Only its `seen` half may be tuned on."""

    def __init__(self, speech="fr", half=None):
        self._root = Path(os.environ.get("REFEREE_CORPUS", "")).resolve()
        self.folder = self._root / "english" if speech == "en" else self._root
        manifest = self.folder / "manifest.tsv"
        if not manifest.is_file():
            raise NotMeasurableError("Set REFEREE_CORPUS to the folder of recordings that holds manifest.tsv.")
        self._rows = read_table(manifest)
        if speech == "en":
            self._rows = [row for row in (*self._rows, *_english_rounds()) if half is None or half in _halves(row)]

    def clips(self, name):
        return [
            Clip(
                self.folder / row["path"],
                row["speaker"],
                float(row["seconds"]),
                frozenset(filter(None, row["expect"].split("|"))),
                tuple(float(time) for time in row["at"].split("-") if time),
                self.folder / row["card"] if row["card"] else None,
                zlib.crc32(row["path"].removeprefix(str(FIXTURES)).encode()),
                row["text"],
            )
            for row in self._rows
            if row["set"] == name
        ]

    def with_microphone(self, wav, command):
        """The command, with a file playing into its real PortAudio microphone."""
        tool = self._root.parent / "tools" / "virtual-mic"
        if not tool.is_file() or not shutil.which("pulseaudio"):
            raise NotMeasurableError("it needs PulseAudio, and tools/virtual-mic beside REFEREE_CORPUS")
        return [str(tool), str(wav), "--", *command]
