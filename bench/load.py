"""Start-up, processor and memory of the real program, all of its processes together."""

import itertools
import statistics
import subprocess
import time
from contextlib import contextmanager, suppress

import numpy as np
import psutil
import soundfile

from bench.corpus import NotMeasurableError, write_deck
from referee.core.clock import RATE
from referee.journal import store
from referee.review.review import open_review

_ROOM_NOISE = 1e-3
_SETTLING_S = 3
_WARM_UP_S = 15  # for a game's model to be loaded, and its first words heard
_BETWEEN_CARDS_S = 3
_SAMPLE_S = 1
_PATIENCE_S = 120
_PRINTED = "printed.txt"


def startup(contender, corpus, scratch, asked):
    """Until it says that it is listening, with the model on disk. A file stands in for the microphone."""
    command, times = [*contender.listen(), "--input", str(_quiet_room(scratch, 30))], []
    for _ in range(asked.runs):
        began = time.perf_counter()
        with _running(command, scratch) as (_, wait_for):
            wait_for("listening")
            times.append(time.perf_counter() - began)
    return {"median, s": round(statistics.median(times), 2), "slowest, s": round(max(times), 2)}


def quiet(contender, corpus, scratch, asked):
    """Through a real microphone, whose capture and resampling are part of the cost."""
    command = contender.listen()
    room = _quiet_room(scratch, asked.seconds + _SETTLING_S + 2)
    with _running(corpus.with_microphone(room, command), scratch) as (wrapper, wait_for):
        wait_for("listening")
        time.sleep(_SETTLING_S)
        program = next(each for each in wrapper.children() if each.cmdline() == command)
        share, _ = _watch(program, asked.seconds)
        wrapper.wait(_PATIENCE_S)  # it takes its sound server down by itself
    return {"% of one core": round(share * 100, 1)}


def card(contender, corpus, scratch, asked):
    """A whole game in real time. All that it spends is put down to the cards, and none to the breaks between them."""
    deck, audio, in_cards = _evening(corpus, scratch, _WARM_UP_S + asked.seconds + _SETTLING_S)
    with _running([*contender.play(deck), "--input", str(audio)], scratch) as (program, wait_for):
        wait_for("listening", "http://")
        time.sleep(_WARM_UP_S)
        share, sizes = _watch(program, asked.seconds)
    figures = {"processor time / real time": round(share, 2), "the same, in cards alone": round(share / in_cards, 2)}
    return figures | by_quarter(sizes) | ({"cards opened": len(open_review().chapters)} if store.game_folders() else {})


def by_quarter(sizes):
    quarters = [round(float(np.median(part))) for part in np.array_split(sizes, min(4, len(sizes)))]
    return {"peak memory, MB": max(sizes), "memory in each quarter, MB": quarters}


def sizes_to_the_end(command, scratch):
    """Runs a command, and returns its size in megabytes at each second."""
    sizes = []
    with _running(command, scratch) as (program, _):
        while program.poll() is None:
            sizes.append(megabytes(program))
            time.sleep(_SAMPLE_S)
        if program.returncode:
            raise NotMeasurableError((scratch / _PRINTED).read_text(encoding="utf-8", errors="replace")[-2000:])
    return sizes


def megabytes(program):
    """Resident memory, summed: a library that two processes share counts twice."""
    size = 0
    with suppress(psutil.NoSuchProcess):
        for process in (program, *program.children(recursive=True)):
            size += process.memory_info().rss
    return round(size / 1e6)


def _watch(program, seconds):
    """Its share of one core, and its size in megabytes at each second."""
    spent, sizes = {}, []

    def sample():
        if not program.is_running() or program.status() == psutil.STATUS_ZOMBIE:
            raise NotMeasurableError("the program stopped before the end")
        for process in (program, *program.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                spent[process.pid] = sum(process.cpu_times()[:2])
        sizes.append(megabytes(program))
        return sum(spent.values())

    first, began = sample(), time.monotonic()
    while time.monotonic() - began < seconds:
        time.sleep(_SAMPLE_S)
        last = sample()
    return (last - first) / (time.monotonic() - began), sizes


@contextmanager
def _running(command, scratch):
    """The process, and a function that waits until it has printed one of some words."""
    log = scratch / _PRINTED

    def wait_for(*words):
        deadline = time.monotonic() + _PATIENCE_S
        while not any(word in log.read_text(encoding="utf-8", errors="replace") for word in words):
            if process.poll() is not None or time.monotonic() > deadline:
                raise NotMeasurableError(f"it did not start: {log.read_text(encoding='utf-8', errors='replace')}")
            time.sleep(0.01)

    with log.open("wb") as printed:
        process = psutil.Popen(command, stdin=subprocess.DEVNULL, stdout=printed, stderr=subprocess.STDOUT)
    try:
        yield process, wait_for
    finally:
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            process.terminate()
            for straggler in psutil.wait_procs(family, timeout=5)[1]:
                straggler.kill()


def _quiet_room(scratch, seconds):
    path = scratch / "quiet.wav"
    soundfile.write(path, np.random.default_rng(0).normal(0, _ROOM_NOISE, round(seconds * RATE)), RATE, "PCM_16")
    return path


def _evening(corpus, scratch, seconds):
    """A deck, its synthetic rounds end to end with never the same card twice running, and their share of the time."""
    rounds = corpus.clips("round")
    by_card = {card: [each for each in rounds if each.card == card] for card in sorted({each.card for each in rounds})}
    path, chance, in_cards = scratch / "evening.wav", np.random.default_rng(0), 0
    with soundfile.SoundFile(path, "w", RATE, 1, "PCM_16") as file:
        for clips in itertools.cycle(by_card.values()):
            audio = clips[chance.integers(len(clips))].audio()
            in_cards += len(audio)
            audio = np.pad(audio, (_BETWEEN_CARDS_S * RATE, 0))
            file.write((audio + chance.normal(0, _ROOM_NOISE, len(audio))).clip(-1, 1))
            if file.frames >= seconds * RATE:
                break
        return write_deck(scratch, by_card), path, in_cards / file.frames
