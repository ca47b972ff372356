"""How long a recorded game of one hour takes to open, and how much disk it takes.

    python -m bench.open_game [FOLDER_OF_SPEECH]

The game goes through the real rules and recorder, on scripted words. Its audio is the folder's clips end to end, over
a room's noise, and nearly all of it is inside cards.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from referee.audio.files.reading import read_all
from referee.core.clock import RATE, to_floats, to_pcm
from referee.core.events import Rival
from referee.journal import store
from referee.review.review import open_review
from tests.support.scripted.stored_games import ScriptedGame

ROOM_NOISE_DB = -50
RIVALS = tuple(Rival(word, 0.001234567) for word in ("oui", "non", "si"))
WORDS = "chat lune pomme train jardin musique soleil bateau crayon fromage montagne guitare".split()  # noqa: SIM905


def record_an_hour(folder: Path) -> None:
    clips = sorted(path for path in folder.rglob("*") if path.suffix in (".wav", ".flac", ".opus"))[:300]
    chance = np.random.default_rng(0)
    speech = to_floats(np.concatenate([read_all(path) for path in clips]))
    speech = to_pcm(speech + chance.normal(0, 10 ** (ROOM_NOISE_DB / 20), len(speech)))
    game = ScriptedGame(sound=lambda start, end: speech.take(range(start, end), mode="wrap"))
    while game.position < 3600 * RATE:
        game.act("open")
        for _ in range(10):
            game.say(" ".join(chance.choice(WORDS, 12)), rivals=RIVALS)
        game.say("oui")
        game.act("place", seat=0, square=0)
        game.act("place", seat=1, square=0)
        game.wait(2)
    game.close()
    assert game.recorder.is_saving, game.recorder.trouble


def median_seconds(job) -> float:
    times = []
    for _ in range(5):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent.parent / "fixtures" / "audio" / "answers"
    with tempfile.TemporaryDirectory() as home:
        os.environ["REFEREE_HOME"] = home
        record_an_hour(folder)
        review = open_review()
        files, size = len(list(review.stored.folder.iterdir())), store.size_bytes(review.stored.folder)
        print(f"{len(review.chapters)} cards, {len(review.words)} words, {files} files, {size / 1e6:.1f} MB")
        command = [sys.executable, "-m", "referee", "replay", "--json"]
        jobs = {
            "open, as the page does": lambda: json.dumps(open_review().as_json("fr")),
            "referee replay --json, start to exit": lambda: subprocess.run(command, check=True, capture_output=True),
            "waveform of the whole hour": lambda: review.peaks(0, review.stored.length, 2000),
            "audio of one call": review.dispute,
        }
        for name, job in jobs.items():
            print(f"{median_seconds(job):6.3f} s  {name}")


if __name__ == "__main__":
    main()
