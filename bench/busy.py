"""A live game on an idle machine, then the same game while other programs keep every core busy.

    python -m bench.busy [--seconds S] [--spinners N] [--engine NAME] [--model NAME] [--patience S]

A synthetic game plays in real time into a real PortAudio microphone, since a file given to --input cannot lose audio.
That needs REFEREE_CORPUS, as `bench.delay` does. The load starts once the referee is listening.
"""

import argparse
import itertools
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
from websockets.sync.client import connect

from bench.corpus import FIXTURES, Corpus, NotMeasurableError, read_table
from referee.audio.files.reading import read_all
from referee.core.clock import RATE, to_floats, to_samples
from referee.core.game import Json
from referee.games.yesno.rules.track import MAX_SQUARES
from referee.review.review import open_review

GAMES, RECORDING = FIXTURES / "games", "three-players.wav"
SETUP = {"players": ["Ana", "Luc", "Zoé"], "decks": ["busy"], "rules": {"track": "." * (MAX_SQUARES - 1) + "*"}}
_LEAD_S = 10  # the recording plays from when the microphone opens, and the game must have begun before its first card
_BETWEEN_CARDS_S = 3.5
_ROOM_NOISE = 3e-4
_CAUGHT_UP_S = 0.5
_SILENT_PAGE_S = 60
_SPIN = "import os\nwhile os.getppid() == {parent}: pass"  # ends even if the bench is killed


def write_room(path: Path, seconds: float, tail_s: float) -> float:
    """As many whole cards as fit, with a quiet room before and after. Returns when the last card is over."""
    turns = [row for row in read_table(GAMES / "turns.tsv") if row["file"] == RECORDING]
    game = to_floats(read_all(GAMES / RECORDING))
    pauses = [(float(one["end"]), float(other["start"])) for one, other in itertools.pairwise(turns)]
    cuts = [to_samples((start + end) / 2) for start, end in pauses if end - start >= _BETWEEN_CARDS_S]
    ends = (lap * len(game) + cut for lap in itertools.count() for cut in (*cuts, len(game)))
    length = max(itertools.takewhile(lambda end: end <= to_samples(seconds), ends), default=cuts[0])
    room = np.pad(np.resize(game, length), (to_samples(_LEAD_S), to_samples(tail_s)))
    soundfile.write(path, room + np.random.default_rng(0).normal(0, _ROOM_NOISE, len(room)), RATE, "PCM_16")
    return _LEAD_S + length / RATE


def _start(stack: ExitStack, command: list[str], **options: Any) -> subprocess.Popen[str]:
    """In a session of its own: Linux may share the cores out by session, and the recogniser has one."""
    child = stack.enter_context(subprocess.Popen(command, start_new_session=True, encoding="utf-8", **options))
    stack.callback(child.terminate)
    return child


def play(room: Path, end_s: float, spinners: int, asked: argparse.Namespace) -> list[Json]:
    """Returns each status that the page was sent, from the first that says it is listening, with its time."""
    flags = ["--no-browser", "--port", "0", "--seed", "1", "--engine", asked.engine]
    flags += ["--model", asked.model] if asked.model else []
    command = Corpus().with_microphone(room, [sys.executable, "-m", "referee", "play", *flags])
    statuses: list[Json] = []
    with ExitStack() as stack:
        # Standard error goes to a file: the player complains there of being cut off, which is no loss of audio.
        log = room.with_suffix(".log")
        program = _start(stack, command, stdout=subprocess.PIPE, stderr=stack.enter_context(log.open("w")))
        if not (address := program.stdout.readline()):
            raise NotMeasurableError(f"The referee did not start. {log.read_text(encoding='utf-8')}")
        page = stack.enter_context(connect(f"ws://{address.split('/')[2]}/socket", proxy=None))
        started = False
        while True:
            message = json.loads(page.recv(_SILENT_PAGE_S))
            if message["type"] == "state" and not started and not message["engine"]["loading"]:
                if not message["engine"]["ready"]:
                    raise NotMeasurableError(message["engine"]["trouble"])
                page.send(json.dumps({"type": "start", "game": "yesno", "setup": SETUP}))
                started = True
            elif message["type"] == "state" and (ask := (message["view"] or {}).get("ask")):
                page.send(json.dumps({"type": "act", "name": "decide", "details": {"choice": ask["choices"][0]["id"]}}))
            elif message["type"] == "status" and (statuses or message["listening"]):
                for _ in range(0 if statuses else spinners):
                    _start(stack, [sys.executable, "-c", _SPIN.format(parent=os.getpid())])
                statuses.append(message | {"wall": time.monotonic()})
            if message["type"] == "status" and (over_s := message["position"] - end_s) >= 0:
                if not statuses:
                    raise NotMeasurableError(f"The referee never listened. {message['trouble'] or ''}")
                if message["lag"] <= _CAUGHT_UP_S or over_s >= asked.patience:
                    return statuses


def report(statuses: list[Json]) -> list[object] | None:
    """Prints what became of the last game, and returns its rulings unless it was cut short."""
    review, first, last = open_review().as_json("en"), statuses[0], statuses[-1]
    lost = sum(to_samples(span["end"] - span["start"]) for span in review["lost"])
    print(f"  samples lost: {lost} in {last['position']:.0f} s", *review["lost"])
    heard_s, wall_s = last["position"] - first["position"], last["wall"] - first["wall"]
    print(f"  audio taken in: {heard_s:.1f} s in {wall_s:.1f} s")  # would show a loss that nothing reported
    for call in review["moments"]:
        delay_s = call["decided"] - call["end"]
        print(f"  {call['who']}, {call['fault']}, {call['status']}: {delay_s:.2f} s after it was said")
    told_s = sum(after["wall"] - before["wall"] for before, after in itertools.pairwise(statuses) if before["lagging"])
    print(f"  lag: {max(status['lag'] for status in statuses)} s at most, {last['lag']} s at the end")
    print(f"  the page was told of it: {f'for {told_s:.0f} s' if told_s else 'never'}")
    cards, squares = len(review["chapters"]), [player["square"] for player in review["view"]["players"]]
    print(f"  {cards} cards, pawns on {squares}", flush=True)
    if last["lag"] > _CAUGHT_UP_S:
        return None
    return [cards, squares, *((call["who"], call["fault"], call["status"]) for call in review["moments"])]


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.busy", description=__doc__)
    parser.add_argument("--seconds", type=float, default=135, help="of play at most, in whole cards")
    parser.add_argument("--spinners", type=int, default=os.cpu_count(), help="programs that each fill a core")
    parser.add_argument("--engine", default="parakeet")
    parser.add_argument("--model")
    parser.add_argument("--patience", type=float, default=180, help="seconds allowed for catching up at the end")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["REFEREE_HOME"] = home
        deck, room = Path(home, "decks", f"{SETUP['decks'][0]}.txt"), Path(home, "room.wav")
        deck.parent.mkdir()
        deck.write_bytes((GAMES / "three-players-deck.txt").read_bytes())
        end_s, rulings = write_room(room, asked.seconds, asked.patience + _SILENT_PAGE_S), []
        for spinners in (0, asked.spinners):
            print(f"{spinners} busy programs", flush=True)
            rulings.append(report(play(room, end_s, spinners, asked)))
    if None in rulings:
        raise NotMeasurableError("The rulings cannot be compared: the referee had not caught up. Raise --patience.")
    print(f"rulings under load: {'the same' if rulings[0] == rulings[1] else 'DIFFERENT'}")


if __name__ == "__main__":
    try:
        main()
    except NotMeasurableError as error:
        sys.exit(str(error))
