"""A whole evening through a live game, faster than real time, and a very long file through `referee judge`.

    python -m bench.evening live|judge [--minutes N] [--quiet S] [--model NAME] [--patience S]

The audio is one synthetic game over and over, with a quiet room between its cards. Live, it stands in for the
microphone and waits whenever the recogniser is half a second behind. The rest is the real thing: the recogniser's
process, the rules, the journal, the page's server, and a client on the page's socket that answers its questions.
"""

import argparse
import asyncio
import contextlib
import csv
import itertools
import json
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from unittest import mock

import numpy as np
import psutil
import soundfile
from websockets.asyncio.client import connect

from referee.audio.files.reading import read_all
from referee.audio.source import Block
from referee.core.clock import RATE, to_floats, to_pcm, to_samples
from referee.core.paths import bundled
from referee.games.yesno.rules.track import MAX_SQUARES
from referee.journal import store
from referee.models.progress import silent
from referee.review.review import open_review
from referee.session import loop
from referee.session.table import Table
from referee.tuning.choice.choose import require
from referee.web import Launch, run
from referee.web.backend import backend

GAMES, RECORDING = bundled("fixtures/audio/games"), "three-players.wav"
SETUP = {
    "players": ["Ana", "Luc", "Zoé"],
    "decks": ["evening"],
    "rules": {"track": "." * (MAX_SQUARES - 1) + "*"},  # a new game has a new recogniser, which would hide a leak
}
_ROOM_NOISE = 3e-4
_STEP = to_samples(0.14)  # as a microphone hands over in a quiet room
_FURTHEST_BEHIND_S = 0.5
_BETWEEN_CARDS_S = 3.5
_ABOUT_THAT_FAULT = to_samples(5)
_PARTS = 6


def _rows(name):
    with (GAMES / name).open(encoding="utf-8") as table:
        return [row for row in csv.DictReader(table, delimiter="\t") if row["file"] == RECORDING]


def one_round(quiet_s):
    """The recording with a quiet stretch in each break, and the positions at which its faults end."""
    audio = to_floats(read_all(GAMES / RECORDING))
    pauses = [(float(one["end"]), float(other["start"])) for one, other in itertools.pairwise(_rows("turns.tsv"))]
    cuts = [to_samples((start + end) / 2) for start, end in pauses if end - start >= _BETWEEN_CARDS_S]
    quiet = np.zeros(to_samples(quiet_s), np.float32)
    audio = np.concatenate([part for card in np.split(audio, cuts) for part in (card, quiet)])
    ends = [to_samples(float(row["at"].split("-")[1])) for row in _rows("labels.tsv")]
    faults = [end + len(quiet) * sum(cut < end for cut in cuts) for end in ends]
    return to_pcm(audio + np.random.default_rng(0).normal(0, _ROOM_NOISE, len(audio))), faults


def megabytes(program):
    """Resident memory of a process and its children, summed: a library that two of them share counts twice."""
    size = 0
    with contextlib.suppress(psutil.NoSuchProcess):
        for process in (program, *program.children(recursive=True)):
            size += process.memory_info().rss
    return round(size / 1e6)


class Evening:
    """The microphone, and the notes taken on the way. Each note starts with its position in the evening."""

    trouble, level_db, narrowband, name = None, -40.0, False, "evening"

    def __init__(self, asked):
        self._round, self._faults = one_round(asked.quiet)
        self._length, self._patience_s = to_samples(asked.minutes * 60), asked.patience
        self._fault_ended = None  # the position and the time
        self._closed = threading.Event()
        self.table = None
        self.position = self.faults = 0
        self.sizes, self.delays = [], []
        self.over = threading.Event()

    def __iter__(self):
        deadline, program = time.monotonic() + self._patience_s, psutil.Process()
        while self.position < self._length and self._wait_for_the_table(deadline):
            at = self.position % len(self._round)
            block = Block(self.position, self._round[at : at + _STEP].copy())
            if any(at < end <= at + _STEP for end in self._faults):
                self._fault_ended, self.faults = (block.end, time.monotonic()), self.faults + 1
            if block.start // (30 * RATE) != block.end // (30 * RATE):
                self.sizes.append((block.start, megabytes(program)))
            self.position = block.end
            yield block
        self.over.set()
        self._closed.wait()

    def close(self):
        self._closed.set()

    def fault_shown(self):
        if self._fault_ended and self.position - self._fault_ended[0] < _ABOUT_THAT_FAULT:
            self.delays.append((self.position, time.monotonic() - self._fault_ended[1]))
        self._fault_ended = None

    def _wait_for_the_table(self, deadline):
        while not self._closed.is_set() and time.monotonic() < deadline:
            if self.table:
                self.table.pause(False).result()  # changes nothing, and returns once the last block has been taken
                snapshot = self.table.snapshot
                playing = snapshot.status.listening and snapshot.state.phase not in ("asking", "over")
                starting = snapshot.status.position < RATE  # hearing says nothing until it has learnt the room's noise
                if playing and (starting or snapshot.status.lag_s <= _FURTHEST_BEHIND_S):
                    return True
            time.sleep(0.01)
        return False


async def _sit_at_the_page(address, evening):
    async with connect(f"ws://{address.split('/')[2]}/socket", proxy=None) as socket:
        last_ruling = None
        async for text in socket:
            message = json.loads(text)
            if message["type"] != "state" or message["engine"]["loading"]:
                continue
            view = message["view"]
            if view is None or view["winner"] is not None:
                await socket.send(json.dumps({"type": "start", "game": "yesno", "setup": SETUP}))
            elif view["ask"]:
                details = {"choice": view["ask"]["choices"][0]["id"]}
                await socket.send(json.dumps({"type": "act", "name": "decide", "details": details}))
            ruling = view and view["ruling"]
            if ruling and ruling["id"] != last_ruling:
                last_ruling = ruling["id"]
                if ruling["word"] in ("OUI", "NON"):
                    evening.fault_shown()


async def _play(evening, model):
    def table(audio_setup):
        evening.table = Table(audio_setup)
        return evening.table

    launch = Launch(engine="whisper", model=model, port=0, browser=False, seed=1)
    address = asyncio.get_running_loop().create_future()
    with (
        mock.patch.object(loop, "Microphone", lambda device: evening),
        mock.patch.object(loop.Loop, "use_speaker"),
        mock.patch.object(backend, "Table", table),
    ):
        async with asyncio.TaskGroup() as group:
            serving = group.create_task(run.run(launch, address.set_result))
            page = group.create_task(_sit_at_the_page(await address, evening))
            while not evening.over.is_set():
                await asyncio.sleep(0.2)
            page.cancel()
            serving.cancel()


def _by_part(notes, length, digits):
    parts = [[value for at, value in notes if at * _PARTS // (length + 1) == part] for part in range(_PARTS)]
    return [round(statistics.median(part), digits) if part else None for part in parts]


def live(asked, home):
    (home / "decks").mkdir()
    (home / "decks" / "evening.txt").write_bytes((GAMES / "three-players-deck.txt").read_bytes())
    evening, began = Evening(asked), time.monotonic()
    asyncio.run(_play(evening, asked.model))
    print(f"{evening.position / RATE / 60:.1f} min of audio in {time.monotonic() - began:.0f} s")
    print(f"{evening.faults} faults spoken, {len(evening.delays)} followed by a ruling on the page")
    print(f"memory, MB, median of each sixth: {_by_part(evening.sizes, evening.position, None)}")
    print(f"memory, MB: {evening.sizes[0][1]} after the first card, peak {max(size for _, size in evening.sizes)}")
    print(f"from the end of a fault to the page, s, likewise: {_by_part(evening.delays, evening.position, 3)}")
    for folder in store.game_folders():
        began = time.monotonic()
        review = open_review(folder.name)
        calls, size = len(review.as_json("fr")["calls"]), store.size_bytes(folder) / 1e6
        print(
            f"game of {review.stored.length / RATE / 60:.1f} min, {len(review.chapters)} cards, {calls} calls, ", end=""
        )
        print(f"{size:.0f} MB: opens in {time.monotonic() - began:.2f} s")


def judge(asked, home):
    """The shortest file, a tenth of a second, shows what starting costs."""
    audio, path = one_round(asked.quiet)[0], home / "long.wav"
    rounds = max(1, round(asked.minutes * 6 * RATE / len(audio)))
    for parts in ([audio[: RATE // 10]], [audio] * rounds, [audio] * rounds * 10):
        with soundfile.SoundFile(path, "w", RATE, 1, "PCM_16") as file:
            for part in parts:
                file.write(part)
        command = [
            sys.executable,
            "-m",
            "referee",
            "judge",
            path,
            "--json",
            "--engine",
            "whisper",
            "--model",
            asked.model,
        ]
        program, began, sizes, spent_s = psutil.Popen(command, stdout=subprocess.DEVNULL), time.monotonic(), [0], 0
        while program.poll() is None:
            if time.monotonic() - began > asked.patience:
                program.kill()
            sizes.append(megabytes(program))
            with contextlib.suppress(psutil.NoSuchProcess):
                spent_s = sum(program.cpu_times()[:2])
            time.sleep(0.1)
        print(
            f"{sum(map(len, parts)) / RATE / 60:.1f} min: exit {program.returncode}, {time.monotonic() - began:.1f} s, "
            f"{spent_s:.1f} s of processor, peak {max(sizes)} MB",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser("python -m bench.evening", description=__doc__)
    parser.add_argument("part", choices=("live", "judge"))
    parser.add_argument("--minutes", type=float, default=180, help="of audio; judge also takes a tenth of it")
    parser.add_argument("--quiet", type=float, default=60, help="seconds added to each break")
    parser.add_argument("--model", default="tiny", help="a Whisper model")
    parser.add_argument("--patience", type=float, default=4 * 3600, help="seconds after which a run is cut short")
    asked = parser.parse_args()
    require("whisper", asked.model, silent)
    with tempfile.TemporaryDirectory() as home:
        os.environ["REFEREE_HOME"] = home
        {"live": live, "judge": judge}[asked.part](asked, Path(home))


if __name__ == "__main__":
    main()
