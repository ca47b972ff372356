"""The real engine, on synthetic speech."""

import json
import threading
from pathlib import Path

import numpy as np
import pytest
import soundfile

from referee.audio.files.reading import read_all
from referee.audio.source import FileSource
from referee.core.clock import RATE, to_pcm
from referee.core.thresholds import Thresholds
from referee.games.registry import GAMES
from referee.journal.stored import rule_later
from referee.languages.fr import FRENCH
from referee.review.rejudge import rejudge
from referee.review.review import open_review
from referee.review.second_opinion import second_opinion
from referee.session.audio_setup import AudioSetup
from referee.session.game_recorder import start_recorder
from referee.session.table import Table
from tests.support.audio import hiss
from tests.support.models import quick_whisper
from tests.support.scoring import assert_rejudged_the_same
from tests.support.scripted.stored_games import ScriptedGame

AUDIO = Path(__file__).parents[2] / "fixtures" / "audio"


@pytest.fixture(scope="module")
def whisper():
    return quick_whisper().load()


def answers(*names):
    """The clips, each starting on a multiple of five seconds from the fifth."""
    audio = to_pcm(hiss(5 * (len(names) + 1), level=6e-4))
    for number, name in enumerate(names, start=1):
        clip = read_all(FRENCH.trial / name)
        audio[5 * RATE * number :][: len(clip)] = clip
    return audio


def play(name, path, spec, setup):
    game, ended = GAMES[name], threading.Event()
    first = game.start(setup, seed=1)
    with Table(AudioSetup(spec, input=FileSource(path))) as table:
        table.observe(lambda snapshot: snapshot.status.input_ended and ended.set())
        table.begin(game, [first], start_recorder(game, first, spec, Thresholds())).result()
        ended.wait()


def test_unchanged_settings_change_no_call_of_a_round_of_knock(engine_spec, engine, tmp_path):
    """Joined at the jack of hearts, so that the next card is refused."""
    soundfile.write(tmp_path / "a.wav", read_all(AUDIO / "knock/round-other-voice.opus")[16 * RATE : 26 * RATE], RATE)
    play("knock", tmp_path / "a.wav", engine_spec, {"players": ["Ana", "Luc"]})
    assert_rejudged_the_same(engine)


@pytest.fixture
def misheard():
    """A game whose first call is right, whose second is wrong, and whose third card hides a fault."""
    audio = answers("oui.man1.wav", "jamais.woman1.wav", "non.man2.wav")
    live = ScriptedGame(sound=lambda start, end: audio[start:end])
    live.wait(4.5)
    for said in ("oui", "oui", "jamais"):
        start = live.position
        live.act("open")
        live.wait(0.8)
        live.say(said)
        if live.state.phase == "reading":
            live.act("close")
        live.wait(min(start + 5 * RATE, len(audio)) / RATE - live.position / RATE)
    return live.close()


def test_rejudging_lists_the_calls_that_would_go_and_come(misheard, whisper):
    rule_later(misheard.id, "missed", {"position": 16 * RATE})
    result = rejudge(open_review().stored, whisper, Thresholds())
    faults = [tuple(one and one.call.fault for one in (change.before, change.after)) for change in result.changes]
    assert (faults, result.unchanged) == ([("oui", None), (None, "non")], 1)


def test_a_second_opinion_says_whether_it_hears_the_word_and_changes_nothing(misheard, whisper):
    review = open_review()
    right, wrong = (second_opinion(review.dispute(number), whisper, Thresholds()) for number in (0, 1))
    assert (right.agrees, wrong.agrees, review.moment(1).call.heard, wrong.heard) == (True, False, "oui", "jamais")
    assert open_review().stored.entries == review.stored.entries


@pytest.mark.slow
def test_a_saved_recording_is_reviewed_ruled_on_and_judged_again(run_referee, tmp_path):
    audio = answers("oui.man1.wav", "jamais.woman1.wav", "non.man2.wav")
    soundfile.write(tmp_path / "soirée.wav", audio, RATE)
    heard_by = ("--engine", "whisper", "--model", quick_whisper().model)
    verdict = json.loads(run_referee("judge", tmp_path / "soirée.wav", "--save", "--json", *heard_by).stdout)
    review = open_review(verdict["game"])
    account = review.as_json("fr")
    assert [call["fault"] for call in verdict["calls"]] == ["oui", "non"]
    assert [{key: call[key] for key in verdict["calls"][0]} for call in account["calls"]] == verdict["calls"]
    assert np.array_equal(review.clip(0, len(audio)), audio)

    rule_later(verdict["game"], "overturn", {"moment": 0})
    rule_later(verdict["game"], "missed", {"position": 10 * RATE, "fault": "si"})
    again = json.loads(run_referee("replay", "--rejudge", "--json").stdout)
    assert [call["status"] for call in again["calls"]] == ["overturned", "added", "called"]
    assert (again["changes"], again["unchanged"]) == ([], 2)

    opinion = run_referee("replay", "--second-opinion", "--call", 1, "--lang", "en", *heard_by)
    assert "The second opinion hears the same." in opinion.stdout
