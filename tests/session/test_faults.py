"""What goes wrong in an evening, in the middle of a live game: the table is told, and the game goes on."""

import contextlib

import numpy as np
import psutil
import pytest

from referee.audio.devices import microphone
from referee.audio.source import Trouble
from referee.core.clock import RATE, to_pcm
from referee.core.events import LostAudio
from referee.core.text import Text
from referee.journal import store
from referee.journal.stored import load_game
from referee.session import feed, loop
from referee.session.audio_setup import AudioSetup
from tests.support.hums import hum
from tests.support.running_table import running
from tests.support.scripted.room import QUESTIONS, ReadingSpec, Room

NEVER_S = 600  # the room gives audio when the test says so, which is no stall


@pytest.fixture
def room(monkeypatch):
    room = Room()
    monkeypatch.setattr(microphone, "Capture", room.capture)
    monkeypatch.setattr(microphone, "_STALLED_AFTER_S", NEVER_S)
    monkeypatch.setattr(microphone, "_QUIET_BATCH", 0)
    monkeypatch.setattr(loop, "restart_portaudio", lambda: None)
    monkeypatch.setattr(feed, "_LOOK_AGAIN_S", 0.05)
    return room


@pytest.fixture
def begin(room, tmp_path):
    """Ana reads to Luc. Returns the table once its first card is open."""
    deck = tmp_path / "deck.txt"
    deck.write_text("\n".join(QUESTIONS), encoding="utf-8")
    with contextlib.ExitStack() as stack:

        def begin(**setup):
            audio_setup = AudioSetup(ReadingSpec(), open_speaker=room.speaker)
            game = running(audio_setup, keep=True, decks=[str(deck)], **setup)
            table = room.table = stack.enter_context(game)
            if room.plugged:
                table.until(lambda snapshot: snapshot.status.listening)
                room.wait(1)
            table.do("open")
            return table

        yield begin


def recogniser(table):
    return psutil.Process(table._loop._listener._listener.pid)


def assert_a_fault_is_still_called(room):
    room.wait(1.2)
    room.say("non", then_s=2)
    room.table.until_phase("between")
    assert (room.calls[-1], room.table.snapshot.state.board.squares) == (("non", "called"), (1, 0))


def test_a_microphone_plugged_in_after_the_start_is_found(room, begin):
    room.plugged = False
    table = begin(answers_only=True)
    table.let_pass(RATE // 4)
    assert room.told == "No microphone."
    room.plugged = True
    status = table.until(lambda snapshot: snapshot.status.listening).status
    assert (status.microphone, status.failure) == ("Micro", None)
    assert_a_fault_is_still_called(room)


def test_a_microphone_unplugged_after_a_question_gives_no_timeout_and_comes_back(room, begin, monkeypatch):
    table = begin(rules={"answer_timeout": 2})
    room.ask()
    room.wait(1.4)
    room.plugged = False
    monkeypatch.setattr(microphone, "_STALLED_AFTER_S", 0.1)
    room.wait(0.02)
    table.until(lambda snapshot: snapshot.state.moments)
    assert (room.calls, table.snapshot.status.rings) == ([("timeout", "doubtful")], 0)
    assert "Plug it in again" in room.told
    monkeypatch.setattr(microphone, "_STALLED_AFTER_S", NEVER_S)
    room.plugged = True
    assert_a_fault_is_still_called(room)
    assert room.told == ""


def test_a_laptop_that_sleeps_after_a_question_gives_no_timeout(room, begin):
    table = begin()
    room.ask()
    room.wait(1)
    room.wall_s += 8 * 3600
    room.wait(1)
    assert "slept" in room.told
    assert (room.calls, table.snapshot.status.rings) == ([("timeout", "doubtful")], 0)
    assert_a_fault_is_still_called(room)


def hesitate_behind_a_gate(room, begin):
    table = begin()
    room.gated = True
    for _ in range(2):
        room.wait(0.5)
        room.sound(np.full(320, 1e-4))
    room.wait(0.5)
    room.ask()
    assert "noise suppression" in room.told
    return table


def test_behind_noise_suppression_a_timeout_rings_and_stands(room, begin):
    table = hesitate_behind_a_gate(room, begin)
    room.wait(7)
    room.mute(14)  # the bell has been heard, so the microphone was on
    assert (room.calls, table.snapshot.state.board.squares) == ([("timeout", "called")], (1, 0))


@pytest.mark.parametrize("track", ["..*", ".*"])
def test_a_timeout_is_taken_back_when_the_silence_was_a_muted_microphone(room, begin, track):
    table = hesitate_behind_a_gate(room, lambda: begin(rules={"track": track}))
    room.mute(14)
    assert (room.calls, table.snapshot.state.board.squares) == ([("timeout", "overturned")], (0, 0))
    assert "Unmute it" in room.told and "taken back" in room.told
    assert (table.view["phase"], table.view["winner"]) == ("reading", None)


def test_a_late_echo_of_the_bell_is_no_ring_and_no_word(room, begin):
    table = begin(answers_only=True, rules={"mode": "race"})
    room.say("jamais")
    table.test_ring().result()
    room.wait(5)
    assert (table.view["phase"], room.calls, table.snapshot.state.board.squares) == ("reading", [], (0, 0))


def test_a_late_echo_of_a_replay_is_not_judged(room, begin):
    table = begin(answers_only=True)
    table.play(to_pcm(hum("oui"))).result()
    room.wait(3)
    assert room.calls == []
    assert_a_fault_is_still_called(room)


def test_with_no_speaker_calls_are_shown(room, begin):
    room.trouble = Trouble("speaker", Text("Pas de cloche.", "No bell."))
    begin(answers_only=True)
    assert_a_fault_is_still_called(room)
    assert room.told == "No bell."


def test_the_recogniser_is_killed_in_the_middle_of_a_card(room, begin):
    table = begin(answers_only=True)
    recogniser(table).kill()
    table.until(lambda snapshot: snapshot.status.notices)
    assert "was restarted" in room.told
    assert_a_fault_is_still_called(room)


def test_a_recogniser_with_no_processor_time_loses_nothing_and_rules_late(room, begin):
    table = begin(answers_only=True)
    starved = recogniser(table)
    starved.suspend()
    try:
        room.sound(np.concatenate([hum("jamais"), np.zeros(2 * RATE), hum("oui"), np.zeros(20 * RATE)]), patient=False)
        assert table.snapshot.status.as_json("fr")["lagging"] and room.calls == []
    finally:
        starved.resume()
    room.wait(0.2)
    assert not table.snapshot.status.lagging
    assert (room.calls, table.view["ruling"]["late"], table.snapshot.status.rings) == ([("oui", "called")], True, 0)
    table.end().result()
    assert not any(isinstance(event, LostAudio) for event in load_game(store.find_game(None)).events)
