import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing
from functools import partial

import numpy as np
import psutil
import pytest

from referee.audio.source import Block
from referee.core.clock import RATE, to_pcm
from referee.core.errors import InputError, RefereeError
from referee.core.events import Expectation, LostAudio, Mark, Sound, Speech
from referee.core.thresholds import Thresholds
from referee.hearing.listener import LocalListener
from referee.hearing.worker.listener import MAX_RESTARTS, WorkerListener
from referee.session.pipeline import FileOrder
from tests.hearing.flaky_engine import FlakyEngine
from tests.support.sounds import desk_bell, scene
from tests.support.speech import answer, in_a_room

WORD = to_pcm(in_a_room([answer("oui")]))
LENGTH = len(WORD)

pytestmark = pytest.mark.timeout(120)


def worker(cues, **settings):
    return closing(WorkerListener(partial(FlakyEngine, cues), Thresholds(), Expectation(), **settings))


def say(listener, turn):
    for offset in range(0, LENGTH, 320):
        listener.feed(Block(turn * LENGTH + offset, WORD[offset : offset + 320]))


def hear(listener, turn):
    listener.feed(Block(turn * LENGTH, WORD))
    listener.finish()
    return listener.poll()


def only(kind, percepts):
    return [percept for percept in percepts if isinstance(percept, kind)]


def test_a_worker_hears_exactly_what_a_local_listener_does(tmp_path):
    heard = []
    with worker(tmp_path) as remote:
        for listener in (remote, LocalListener(FlakyEngine(tmp_path), Thresholds(), Expectation())):
            say(listener, 1)
            listener.feed(LostAudio(2 * LENGTH, 3 * LENGTH))
            say(listener, 3)
            listener.finish()
            heard.append(listener.poll())
    assert heard[0] == heard[1]
    assert [speech.start // LENGTH for speech in only(Speech, heard[0])] == [1, 3]
    assert only(LostAudio, heard[0]) == [LostAudio(2 * LENGTH, 3 * LENGTH)]


def test_a_word_cut_by_lost_audio_is_reported_before_the_loss(tmp_path):
    listener = LocalListener(FlakyEngine(tmp_path), Thresholds(), Expectation())
    cut = RATE * 14 // 10
    listener.feed(Block(0, WORD[:cut]))
    listener.feed(LostAudio(cut, LENGTH))
    percepts = listener.poll()
    assert only(Speech, percepts)
    assert percepts[-2:] == [LostAudio(cut, LENGTH), Mark(LENGTH, LENGTH)]


def test_with_no_engine_nothing_counts_as_silence():
    listener = LocalListener(None, Thresholds(), Expectation())
    assert hear(listener, 0) == [LostAudio(0, LENGTH), Mark(LENGTH, LENGTH)]


def test_a_slow_worker_lags_and_loses_nothing(tmp_path):
    (tmp_path / "hang").touch()
    with worker(tmp_path) as listener:
        for turn in range(20):
            say(listener, turn)
        assert listener.lag_s > 19 * LENGTH / RATE
        (tmp_path / "hang").unlink()
        listener.finish()
        percepts = listener.poll()
        assert (len(only(Speech, percepts)), only(LostAudio, percepts), listener.lag_s) == (20, [], 0)


def bell_after_a_word():
    return to_pcm(scene((1, answer("oui")), (2.5, desk_bell(np.random.default_rng(1))), seconds=4))


def test_a_bell_is_reported_while_the_recogniser_is_stuck_and_keeps_its_place_in_a_file(tmp_path):
    audio = bell_after_a_word()
    cut = RATE * 26 // 10 + 7  # in the middle of a frame, and of the first bell
    chunks = [Block(at, audio[at : min(at + 333, cut)]) for at in range(0, cut, 333)]
    chunks += [LostAudio(cut, 3 * RATE), Block(3 * RATE, audio)]
    file = LocalListener(FlakyEngine(tmp_path), Thresholds(), Expectation())
    for chunk in chunks:
        file.feed(chunk)
    file.finish()
    expected = file.poll()
    assert only(Sound, expected)[-1].start == pytest.approx(5.5 * RATE, abs=320)

    (tmp_path / "hang").touch()
    with worker(tmp_path) as listener:
        for chunk in chunks:
            listener.feed(chunk)
        arrived = []
        while only(Sound, arrived) != only(Sound, expected):
            arrived += listener.poll(wait_s=1)
        assert only(Speech, arrived) == []
        (tmp_path / "hang").unlink()
        listener.finish()
        arrived += listener.poll()
    order = FileOrder()
    assert [each for percept in arrived for each in order.admit(percept)] == expected


def test_bells_do_not_hide_that_the_recogniser_is_stuck(tmp_path):
    (tmp_path / "hang").touch()
    audio, position = bell_after_a_word(), 0
    with worker(tmp_path, hung_after_s=1) as listener:
        while listener.trouble is None:
            listener.feed(Block(position, audio))
            position += len(audio)
            time.sleep(0.3)
        assert listener.trouble.kind == "restarted"


def test_the_consumer_is_woken(tmp_path):
    ready = threading.Event()
    with worker(tmp_path, on_ready=ready.set) as listener:
        assert listener.poll() == []
        say(listener, 0)
        assert listener.poll(wait_s=100)
        assert ready.wait(100)


@pytest.mark.parametrize("cue", ["crash", "raise", "hang"])
def test_a_failed_worker_is_replaced_and_the_deaf_stretch_is_lost_audio(tmp_path, cue):
    with worker(tmp_path, hung_after_s=2 if cue == "hang" else 60) as listener:
        hear(listener, 0)
        first = listener.pid
        (tmp_path / cue).touch()
        assert only(LostAudio, hear(listener, 1)) == [LostAudio(pytest.approx(LENGTH, abs=320), 2 * LENGTH)]
        assert listener.trouble.kind == "restarted"
        assert not psutil.pid_exists(first)
        (tmp_path / cue).unlink()
        if cue != "hang":  # so short a patience could kill the new process as it starts
            assert [speech.start // LENGTH for speech in only(Speech, hear(listener, 2))] == [2]


def test_a_worker_that_keeps_crashing_is_given_up_and_the_clock_goes_on(tmp_path):
    (tmp_path / "raise").touch()
    with worker(tmp_path) as listener:
        for turn in range(MAX_RESTARTS + 1):
            assert not (listener.trouble and listener.trouble.deaf)
            hear(listener, turn)
        assert listener.trouble.deaf
        assert "bad tensor" in listener.trouble.text.en
        assert hear(listener, MAX_RESTARTS + 1)[-1].until == (MAX_RESTARTS + 2) * LENGTH


@pytest.mark.parametrize(
    ("cue", "error", "cause"), [("refuse", InputError, "Broken"), ("abort", RefereeError, "code 3")]
)
def test_an_engine_that_cannot_load_is_a_plain_error(tmp_path, cue, error, cause):
    (tmp_path / cue).touch()
    with pytest.raises(error, match=cause):
        worker(tmp_path)


@pytest.mark.skipif(sys.platform == "win32", reason="no such signal")
def test_the_worker_ignores_ctrl_c(tmp_path):
    with worker(tmp_path) as listener:
        os.kill(listener.pid, signal.SIGINT)
        assert only(Speech, hear(listener, 0))
        assert listener.trouble is None


PARENT = """
import pathlib, sys
from tests.hearing.test_listeners import say, worker
with worker(pathlib.Path(sys.argv[1])) as listener:
    say(listener, 0)
    listener.poll(100)
    print(listener.pid, flush=True)
    input()
"""


def test_a_busy_worker_dies_with_its_parent(tmp_path, pytestconfig):
    (tmp_path / "hang").touch()
    command = [sys.executable, "-c", PARENT, tmp_path]
    with subprocess.Popen(command, cwd=pytestconfig.rootpath, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        pid = next(int(line) for line in parent.stdout)
        orphan = psutil.Process(pid)
        parent.kill()
    deadline = time.monotonic() + 30
    while is_alive(orphan) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not is_alive(orphan)


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
