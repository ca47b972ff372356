"""Hears the audio fixtures again, then rewrites the table of their results. Read its diff before you commit it."""

import argparse
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor

from referee.hearing.threads import tame_threads
from tests.recorded import percepts, results
from tests.support.models import best_model

FOLDERS = sorted({name.partition("/")[0] for name in percepts.FIXTURES})
PROCESSES = 2  # each holds a model


def record(folders):
    best_model()  # fetched once, before the processes need it
    names = [name for name in percepts.FIXTURES if name.partition("/")[0] in folders]
    names.sort(key=lambda name: (not name.startswith(("knock", "games")), name))  # the long ones first
    tame_threads()
    os.environ["OMP_NUM_THREADS"] = "1"
    with ProcessPoolExecutor(PROCESSES, multiprocessing.get_context("spawn")) as pool:
        entries = dict(zip(names, pool.map(percepts.new_entry, names), strict=True))
    for folder in folders:
        percepts.save(folder, {name: entry for name, entry in entries.items() if name.startswith(f"{folder}/")})


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m tests.recorded", description=__doc__)
    parser.add_argument("--hear", nargs="*", choices=FOLDERS, default=FOLDERS, help="these folders alone, or none")
    if folders := parser.parse_args().hear:
        record(folders)
    results.write_expected()
