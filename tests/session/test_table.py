"""The running table. Devices are stood in for here; the real ones are in the tests of `referee play`."""

import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pytest
import soundfile

from referee.audio.source import FileSource
from referee.core.clock import RATE, to_pcm
from referee.core.errors import InputError, RefereeError
from referee.core.events import LostAudio, Playback
from referee.core.paths import bundled
from referee.core.thresholds import Thresholds
from referee.journal.stored import load_game
from referee.review.resuming import resume_game
from referee.session.audio_setup import AudioSetup
from referee.session.feed import PressClock
from referee.session.game_recorder import start_recorder
from referee.session.running_game import RunningGame
from tests.hearing.flaky_engine import FlakyEngine
from tests.support.running_table import WatchedTable, running
from tests.support.scripted.yesno_game import GAME, ScriptedGame
from tests.support.sounds import scene
from tests.support.speech import answer


class CountingSpeaker:
    trouble = None

    def __init__(self, device):
        if device == "absent":
            raise InputError("absent", "absent")
        self.name, self.played = device or "default", []

    def play(self, samples):
        self.played.append(samples)

    def ring(self): ...
    def stop(self): ...
    def close(self): ...


@dataclass(frozen=True)
class BrokenEngine:
    engine: str = "whisper"
    model: str = "broken"

    def load(self):
        raise RefereeError("modèle cassé", "broken model")


def no_microphone(device):
    raise InputError("absent", "absent") if device == "absent" else RefereeError("aucun micro", "no microphone")


stood_in = partial(AudioSetup, open_microphone=no_microphone, open_speaker=CountingSpeaker)


@pytest.fixture
def hum(tmp_path):
    """A minute in which no sample is zero."""
    soundfile.write(tmp_path / "hum.wav", np.resize(np.array([300, 500, -300, -500], np.int16), 60 * RATE), RATE)
    return tmp_path / "hum.wav"


@dataclass(frozen=True)
class StuckEngine:
    cues: Path
    engine: str = "whisper"
    model: str = "stuck"

    def load(self):
        (self.cues / "hang").touch()
        return FlakyEngine(self.cues)


@pytest.mark.parametrize("ringer", [0, None])
def test_a_race_is_settled_while_the_recogniser_is_stuck(tmp_path, ringer):
    soundfile.write(tmp_path / "word.wav", to_pcm(scene((0.9, answer("oui")), seconds=50)), RATE)
    setup = stood_in(StuckEngine(tmp_path), input=FileSource(tmp_path / "word.wav", True))
    players = [{"name": name, "head_start": 1} for name in ("Ana", "Luc", "Zoé", "Max")]
    with running(setup, players=players, rules={"travel": True, "race_window": 1}) as table:
        table.do("open")
        table.until(lambda snapshot: snapshot.status.position > 2 * RATE)
        table.do("missed")
        assert table.snapshot.state.phase == "race"
        if ringer is not None:
            table.do("ring", ringer)
        settled = table.until(lambda snapshot: snapshot.state.phase == "between", timeout=30)
        assert settled.state.board.ruling.seat == (1 if ringer is None else ringer)
        assert settled.status.lag_s > 0.5


def test_with_no_microphone_and_no_recogniser_a_game_is_played_with_keys():
    with running(stood_in(), rules={"track": "..*"}) as table:
        status = table.snapshot.status
        assert (status.trouble.en, status.listening, status.engine) == ("no microphone", False, None)
        table.do("open")
        table.do("missed")
        table.do("open")
        table.do("close")
        table.until_phase("asking")
        table.do("decide", choice="yes")
        assert (table.view["winner"], table.snapshot.status.rings) == (0, 1)


def test_a_refused_action_comes_back_and_the_table_goes_on():
    with running(stood_in()) as table:
        with pytest.raises(InputError, match="No card is open"):
            table.do("close")
        table.do("open")
        assert table.view["phase"] == "reading"
    with pytest.raises(RefereeError, match="has stopped"):
        table.do("close")


def test_the_earlier_press_wins_whatever_the_order_of_arrival():
    players = [{"name": name, "head_start": square} for name, square in zip("ABC", (2, 2, 0), strict=True)]
    with running(stood_in(), players=players, rules={"race_window": 10}) as table:
        table.do("open")
        table.do("nod")
        table.let_pass(RATE // 2)
        now = time.monotonic()
        table.act("ring", 1, pressed_at=now)
        table.act("ring", 0, pressed_at=now - 0.2)
        assert table.until_phase("between").state.board.squares == (3, 2, 0)


def test_a_press_is_placed_by_the_least_delayed_audio_and_never_far_ahead():
    clock = PressClock()
    assert clock.position_at(1.0) is None
    clock.reached(RATE, 101.0)
    clock.reached(2 * RATE, 102.3)
    assert [clock.position_at(time_s) for time_s in (50, 101.5, 200)] == [0, 1.5 * RATE, 2.5 * RATE]


def test_a_replay_is_recorded_as_silence_playback_and_lost_audio(hum, home):
    with running(stood_in(input=FileSource(hum, real_time=True)), keep=True) as table:
        table.do("open")
        table.let_pass(RATE // 2)
        table.play(table.clip(0, RATE // 4).result()).result()
        table.let_pass(RATE * 3 // 2)
    stored = load_game(next(home.rglob("*.jsonl")).parent)
    (playback,) = (event for event in stored.events if isinstance(event, Playback))
    heard = table.recorder.clip(playback.start - 100, playback.end + RATE * 9 // 10)
    assert (playback.kind, playback.end - playback.start) == ("replay", RATE // 4)
    assert heard[:100].all() and heard[-100:].all()
    assert not heard[100 : 100 + RATE].any()
    assert any(isinstance(event, LostAudio) and event.start <= playback.start < event.end for event in stored.events)


def test_a_pause_holds_a_recording_and_refuses_buzzers(hum):
    with running(stood_in(input=FileSource(hum, real_time=True))) as table:
        table.do("open")
        table.pause(True).result()
        time.sleep(0.2)
        held = table.snapshot.status.position
        with pytest.raises(InputError, match="paused"):
            table.do("ring", 0)
        time.sleep(0.3)
        assert (table.snapshot.status.position, table.snapshot.status.paused) == (held, True)
        table.pause(False).result()
        table.let_pass(RATE // 4)


def test_devices_are_changed_in_a_game_and_a_wrong_name_leaves_it_running():
    with running(stood_in()) as table:
        table.use_speaker("other").result()
        for change in (table.use_speaker, table.use_microphone):
            with pytest.raises(InputError):
                change("absent").result()
        table.let_pass(RATE)
        assert table.snapshot.status.speaker == "other"


def test_a_missing_file_or_device_is_refused_at_the_start(tmp_path):
    with pytest.raises(InputError):
        FileSource(tmp_path / "none.wav")
    with pytest.raises(InputError), WatchedTable(stood_in(microphone="absent")):
        pass


def test_a_recogniser_that_will_not_load_is_a_trouble_and_not_a_crash(hum):
    with running(stood_in(BrokenEngine(), input=FileSource(hum))) as table:
        assert table.until(lambda snapshot: snapshot.status.input_ended).status.trouble.en == "broken model"


def test_a_failing_observer_does_not_stop_the_game():
    with running(stood_in()) as table:
        table.observe(lambda snapshot: snapshot.state.phase == "reading" and 1 / 0)
        table.do("open")
        table.do("nod")
        assert table.snapshot.state.board.squares == (1, 0)


def test_a_game_resumes_in_the_middle_of_a_card():
    with running(stood_in(), keep=True) as table:
        table.do("open")
        table.do("nod")
        table.do("open")
        left = table.view
    with WatchedTable(stood_in()) as table:
        table.begin(*resume_game("yesno")).result()
        assert table.view == left
        table.do("nod")
        assert table.snapshot.state.board.squares == (1, 1)


@pytest.mark.parametrize(
    ("live", "lag_s", "order"), [(True, 1, "bell show"), (True, 3, "show"), (False, 3, "bell show")]
)
def test_the_bell_comes_first_unless_live_hearing_lags_too_far(live, lag_s, order):
    script, done = ScriptedGame(2), []
    script.open()
    fault = script.speak("oui")
    recorder = start_recorder(GAME, script.events[0], None, Thresholds(), keep=False)
    position = fault.end + lag_s * RATE
    game = RunningGame(
        GAME,
        script.events,
        recorder,
        position,
        Thresholds(),
        lambda: done.append("bell"),
        lambda _: done.append("show"),
    )
    game.hear(fault, live=live)
    assert (" ".join(dict.fromkeys(done)), game.state.board.squares) == (order, (1, 0))


def test_two_players_play_to_a_winner_by_recorded_speech_in_real_time(engine_spec):
    """Faults in turn, each won by the reader. A key opens each card as soon as the last has ended."""
    recording = bundled("fixtures/audio/games/two-players-answers.wav")
    audio_setup = stood_in(engine_spec, input=FileSource(recording, real_time=True))
    with running(audio_setup, answers_only=True, rules={"track": "..*"}) as table:
        for _ in range(3):
            table.do("open")
            table.until(lambda snapshot: snapshot.state.phase != "reading" or snapshot.status.input_ended)
        faults = [(moment.who, moment.call.fault) for moment in GAME.moments(table.snapshot.state)]
        assert faults == [("Luc", "oui"), ("Ana", "non"), ("Luc", "non")]
        assert table.view["winner"] == 0
