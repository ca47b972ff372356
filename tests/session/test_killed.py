import random
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import psutil
import pytest
import soundfile

from referee.core.clock import RATE
from referee.review.review import open_review
from tests.support.scripted.stored_games import noise


def let_it_work(process, seconds):
    """In processor time, so that it gets as far on a busy computer."""
    until = sum(process.cpu_times()[:2]) + seconds
    while sum(process.cpu_times()[:2]) < until and process.status() != psutil.STATUS_ZOMBIE:
        time.sleep(0.002)


@pytest.mark.slow
def test_a_game_killed_at_twenty_random_moments_opens_and_resumes_each_time(tmp_path):
    audio = noise(0, 300 * RATE)
    soundfile.write(tmp_path / "room.wav", audio, RATE)
    chance, entries, checked = random.Random(5), (), 0
    for run in range(20):
        command = [sys.executable, Path(__file__).with_name("doomed_game.py"), tmp_path / "room.wav", str(run)]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as game:
            try:
                resumed_at = int(game.stdout.readline())
                let_it_work(psutil.Process(game.pid), chance.uniform(0, 0.15))
                assert game.poll() is None
            finally:
                game.kill()

        review = open_review()
        stored = review.stored
        assert stored.damaged_line is None
        assert stored.entries[: len(entries)] == entries
        assert review.as_json("fr")["players"] == ["Ana", "Luc", "Zoé"]
        entries = stored.entries
        spans = [(start, end) for start, end in stored.audio.spans() if start >= resumed_at]
        for start, end in spans:
            assert np.array_equal(review.clip(start, end), audio[start - resumed_at : end - resumed_at])
        checked += bool(spans)
    assert checked
    assert review.moments
