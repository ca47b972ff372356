"""A real table that reads aloud, with a stand-in for the speaker and no recogniser."""

import threading

import numpy as np
import pytest
import soundfile

from referee.audio.source import FileSource
from referee.core.clock import RATE
from referee.session.audio_setup import AudioSetup
from referee.speaking import ready_lines, voice
from tests.support.running_table import running
from tests.support.scripted.aloud_game import write_deck


class Speaker:
    name, trouble = "Enceinte", None

    def __init__(self):
        self.lines, self.hushed = [], 0

    def say(self, samples):
        self.lines.append(samples)

    def hush(self):
        self.hushed += 1
        return RATE // 2

    def close(self): ...


class StarvedKokoro:
    def __init__(self, folder, name):
        self._closed = threading.Event()
        self.close = self._closed.set

    def sound(self, ipa):
        self._closed.wait()
        raise voice.RefereeError("fermé", "closed")


@pytest.fixture
def alone(tmp_path, monkeypatch):
    monkeypatch.setenv("REFEREE_CACHE", str(tmp_path / "cache"))
    soundfile.write(tmp_path / "room.wav", np.ones(120 * RATE, np.int16), RATE)
    speaker, source = Speaker(), FileSource(tmp_path / "room.wav", real_time=True)

    def table(**fields):
        heard = AudioSetup(input=source, open_speaker=lambda device: speaker, **fields)
        return running(heard, players=["Léa"], decks=[write_deck(tmp_path)])

    table.speaker = speaker
    return table


def test_a_pause_stops_the_line_and_the_volume_is_the_tables(alone):
    with alone(volume=10) as table:
        table.until(lambda snapshot: snapshot.status.speaking)
        table.pause(True).result()
        table.until(lambda snapshot: not snapshot.status.speaking)
        assert alone.speaker.hushed == 1
        assert 0 < np.abs(alone.speaker.lines[0]).max() < 400


def test_a_voice_that_gets_no_processor_time_gives_way_to_the_spare_one(alone, tmp_path, monkeypatch):
    monkeypatch.setattr(voice, "KokoroProcess", StarvedKokoro)
    monkeypatch.setattr(ready_lines, "_PATIENCE_S", 0)
    monkeypatch.setattr(ready_lines, "_PATIENCE_A_LETTER_S", 0)
    with alone(voice=tmp_path) as table:
        status = table.until(lambda snapshot: snapshot.status.speaking).status
        assert ["too busy" in notice.en for notice in status.notices] == [True]
