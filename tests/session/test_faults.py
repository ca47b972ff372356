"""What goes wrong in an evening, in the middle of a live game: the table is told, and the game goes on."""

import contextlib

import numpy as np
import psutil
import pytest

from referee.audio.devices import microphone
from referee.audio.source import Trouble
from referee.core.clock import RATE, to_pcm
from referee.core.errors import InputError
from referee.core.events import LostAudio
from referee.core.text import Text
from referee.journal import store
from referee.journal.stored import load_game
from referee.session import feed, loop
from referee.session.audio_setup import AudioSetup
from tests.support.audio import hiss
from tests.support.hums import hum
from tests.support.running_table import running
from tests.support.scripted.sound_card import QUESTIONS, ReadingSpec, ScriptedSoundCard

NEVER_S = 600  # the sound card gives audio when the test says so, which is no stall

pytestmark = pytest.mark.slow


@pytest.fixture
def sound_card(monkeypatch):
    sound_card = ScriptedSoundCard()
    monkeypatch.setattr(microphone, "Capture", sound_card.capture)
    monkeypatch.setattr(microphone, "_STALLED_AFTER_S", NEVER_S)
    monkeypatch.setattr(microphone, "_QUIET_BATCH", 0)
    monkeypatch.setattr(loop, "restart_portaudio", lambda: None)
    monkeypatch.setattr(feed, "_LOOK_AGAIN_S", 0.05)
    return sound_card


@pytest.fixture
def begin(sound_card, tmp_path):
    """Ana reads to Luc. Returns the table once its first card is open."""
    deck = tmp_path / "deck.txt"
    deck.write_text("\n".join(QUESTIONS), encoding="utf-8")
    with contextlib.ExitStack() as stack:

        def begin(**setup):
            audio_setup = AudioSetup(ReadingSpec(), open_speaker=sound_card.speaker)
            game = running(audio_setup, keep=True, decks=[str(deck)], **setup)
            table = sound_card.table = stack.enter_context(game)
            if sound_card.plugged:
                table.until(lambda snapshot: snapshot.status.listening)
                sound_card.wait(1)
            table.do("open")
            return table

        yield begin


def recogniser(table):
    return psutil.Process(table._loop._listener._listener.pid)


def assert_a_fault_is_still_called(sound_card):
    sound_card.wait(1.2)
    sound_card.say("non", then_s=2)
    sound_card.table.until_phase("between")
    assert (sound_card.calls[-1], sound_card.table.snapshot.state.board.squares) == (("non", "called"), (1, 0))


def test_a_microphone_plugged_in_after_the_start_is_found(sound_card, begin):
    sound_card.plugged = False
    table = begin(answers_only=True)
    table.let_pass(RATE // 4)
    assert sound_card.told == "No microphone."
    sound_card.plugged = True
    status = table.until(lambda snapshot: snapshot.status.listening).status
    assert (status.microphone, status.failure) == ("Micro", None)
    assert_a_fault_is_still_called(sound_card)


def test_a_microphone_unplugged_after_a_question_gives_no_timeout_and_comes_back(sound_card, begin, monkeypatch):
    table = begin(rules={"answer_timeout": 2})
    sound_card.ask()
    sound_card.wait(1.4)
    sound_card.plugged = False
    monkeypatch.setattr(microphone, "_STALLED_AFTER_S", 0.1)
    sound_card.wait(0.02)
    table.until(lambda snapshot: snapshot.state.moments)
    assert (sound_card.calls, table.snapshot.status.rings) == ([("timeout", "doubtful")], 0)
    assert "Plug it in again" in sound_card.told
    monkeypatch.setattr(microphone, "_STALLED_AFTER_S", NEVER_S)
    sound_card.plugged = True
    assert_a_fault_is_still_called(sound_card)
    assert sound_card.told == ""


def test_a_laptop_that_sleeps_after_a_question_gives_no_timeout(sound_card, begin):
    table = begin()
    sound_card.ask()
    sound_card.wait(1)
    sound_card.wall_s += 8 * 3600
    sound_card.wait(1)
    assert "slept" in sound_card.told
    assert (sound_card.calls, table.snapshot.status.rings) == ([("timeout", "doubtful")], 0)
    assert_a_fault_is_still_called(sound_card)


def hesitate_behind_a_gate(sound_card, begin):
    table = begin()
    sound_card.gated = True
    for _ in range(3):
        sound_card.wait(0.5)
        sound_card.sound(hiss(0.02, level=3e-3))
    sound_card.wait(0.5)
    sound_card.ask()
    assert "noise suppression" in sound_card.told
    return table


def test_behind_noise_suppression_a_timeout_rings_and_stands(sound_card, begin):
    table = hesitate_behind_a_gate(sound_card, begin)
    sound_card.wait(7)
    sound_card.mute(14)  # the bell has been heard, so the microphone was on
    assert (sound_card.calls, table.snapshot.state.board.squares) == ([("timeout", "called")], (1, 0))


@pytest.mark.parametrize("track", ["..*", ".*"])
def test_a_timeout_is_taken_back_when_the_silence_was_a_muted_microphone(sound_card, begin, track):
    table = hesitate_behind_a_gate(sound_card, lambda: begin(rules={"track": track}))
    sound_card.mute(14)
    assert (sound_card.calls, table.snapshot.state.board.squares) == ([("timeout", "overturned")], (0, 0))
    assert "Unmute it" in sound_card.told and "taken back" in sound_card.told
    assert (table.view["phase"], table.view["winner"]) == ("reading", None)


def test_a_late_echo_of_the_bell_is_no_ring_and_no_word(sound_card, begin):
    table = begin(answers_only=True, rules={"mode": "race"})
    sound_card.say("jamais")
    table.test_ring().result()
    sound_card.wait(5)
    assert (table.view["phase"], sound_card.calls, table.snapshot.state.board.squares) == ("reading", [], (0, 0))


def test_a_late_echo_of_a_replay_is_not_judged(sound_card, begin):
    table = begin(answers_only=True)
    table.play(to_pcm(hum("oui"))).result()
    sound_card.wait(3)
    assert sound_card.calls == []
    assert_a_fault_is_still_called(sound_card)


def test_with_no_speaker_calls_are_shown(sound_card, begin):
    sound_card.trouble = Trouble("speaker", Text("Pas de cloche.", "No bell."))
    begin(answers_only=True)
    assert_a_fault_is_still_called(sound_card)
    assert sound_card.told == "No bell."


def test_the_recogniser_is_killed_in_the_middle_of_a_card(sound_card, begin):
    table = begin(answers_only=True)
    recogniser(table).kill()
    table.until(lambda snapshot: snapshot.status.notices)
    assert "was restarted" in sound_card.told
    assert_a_fault_is_still_called(sound_card)


def test_a_recogniser_with_no_processor_time_loses_nothing_and_rules_late(sound_card, begin):
    table = begin(answers_only=True)
    starved = recogniser(table)
    starved.suspend()
    try:
        sound_card.sound(
            np.concatenate([hum("jamais"), np.zeros(2 * RATE), hum("oui"), np.zeros(20 * RATE)]), patient=False
        )
        assert table.snapshot.status.as_json("fr")["lagging"] and sound_card.calls == []
    finally:
        starved.resume()
    sound_card.wait(0.2)
    assert not table.snapshot.status.lagging
    assert (sound_card.calls, table.view["ruling"]["late"], table.snapshot.status.rings) == (
        [("oui", "called")],
        True,
        0,
    )
    table.end().result()
    assert not any(isinstance(event, LostAudio) for event in load_game(store.find_game(None)).events)


def test_a_pause_stops_a_race_and_refuses_keys_though_the_microphone_runs_on(sound_card, begin):
    on_dring = [{"name": name, "head_start": 2} for name in ("Ana", "Luc")]
    table = begin(players=[*on_dring, "Zoé"], answers_only=True)
    table.do("nod")
    table.pause(True).result()
    sound_card.wait(5)
    for key in ("open", "close", "nod", "undo"):
        with pytest.raises(InputError, match="paused"):
            table.do(key)
    assert (table.snapshot.state.phase, table.snapshot.status.paused) == ("race", True)
    table.pause(False).result()
    sound_card.wait(0.5)
    table.do("ring", 0)
    sound_card.wait(1.5)
    assert table.until_phase("between").state.board.squares == (3, 2, 0)
