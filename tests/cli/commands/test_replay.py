import base64
import io
import json
import re
from dataclasses import replace

import numpy as np
import pytest
import soundfile

from referee.cli.main import run
from referee.core.clock import RATE
from referee.journal import store
from referee.review.dispute_page import dispute_page
from referee.review.review import open_review
from tests.support.models import quick_whisper
from tests.support.scripted.stored_games import ScriptedGame, noise, two_cards

NAME = "<b>[red]&-->"


@pytest.fixture
def referee(capsys, monkeypatch, tmp_path):
    """The program, in this process and in English: its exit code, output and errors."""
    monkeypatch.setenv("REFEREE_LANG", "en")
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: (run([str(argument) for argument in arguments]), *capsys.readouterr())


@pytest.fixture
def game():
    return two_cards(players=("Ana", NAME))


def test_json_is_one_object_with_the_calls_of_the_last_game(run_referee):
    ScriptedGame().close()
    last = two_cards()
    done = run_referee("replay", "--json")
    account = json.loads(done.stdout)
    assert (done.returncode, account["id"]) == (0, last.id)
    assert account["calls"][0].keys() >= {"fault", "start", "end", "decided", "confidence", "heard"}


def test_the_page_opens_in_the_language_asked_for(referee, game, monkeypatch):
    launches = []
    monkeypatch.setattr("referee.web.serve", launches.append)
    assert referee("replay")[0] == 0
    assert [(launch.path, launch.language) for launch in launches] == [(f"/review?game={game.id}", "en")]


def test_the_terminal_tells_the_game_by_id_or_by_folder(referee, game):
    code, out, _ = referee("replay", game.id, "--terminal")
    assert code == 0
    assert re.search(
        re.escape(NAME) + r": .*ben oui\n +0:07\.4  OUI .*" + re.escape(f"[#0 fault, {NAME}]  Neither"), out
    )
    assert "secret" not in out
    assert referee("replay", store.find_game(), "--terminal")[1] == out


def test_the_whole_game_is_exported_with_labels_that_match(referee, game, tmp_path):
    assert [referee("replay", "--export", name)[0] for name in ("a.wav", "a.txt", "a.vtt")] == [0, 0, 0]
    audio, rate = soundfile.read(tmp_path / "a.wav", dtype="int16")
    start, end, label = (tmp_path / "a.txt").read_text(encoding="utf-8").split("\t")
    first, last = round(float(start) * rate), round(float(end) * rate)
    assert (first / RATE, label) == (7.4, "oui\n")
    assert np.array_equal(audio[first:last], noise(first, last))
    assert not audio[11 * RATE : 17 * RATE].any()
    subtitles = (tmp_path / "a.vtt").read_text(encoding="utf-8")
    assert subtitles.startswith("WEBVTT\n\nNOTE\nNi oui ni non · ")
    assert subtitles.partition("-->")[0].endswith("\n\n00:00:06.000 ")
    assert "<v Ana>jamais\n" in subtitles
    assert "00:00:07.400 --> 00:00:07.700\n[fault, oui, &lt;b&gt;[red]&amp;--&gt;]\n" in subtitles


def test_one_call_is_exported_as_a_clip_and_as_a_page_that_needs_nothing_else(referee, game, tmp_path):
    referee("replay", "--export", "a.wav", "--call", 0)
    referee("replay", "--export", "a.html")
    clip = noise(*open_review().moment(0).replay_span)
    assert np.array_equal(soundfile.read(tmp_path / "a.wav", dtype="int16")[0], clip)
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    normal, slow = (
        soundfile.read(io.BytesIO(base64.b64decode(source.removeprefix("data:audio/wav;base64,"))), dtype="int16")[0]
        for source in re.findall(r'(?:src|href)="([^"]*)"', page)
    )
    assert np.array_equal(normal, clip)
    assert len(slow) > 1.5 * len(clip)
    assert "<mark>oui</mark>" in page


def test_users_text_stays_text_in_the_page(game):
    dispute = open_review().dispute()
    moment = replace(dispute.moment, question=NAME, call=replace(dispute.moment.call, heard=NAME))
    words = tuple(replace(said, word=replace(said.word, text=NAME)) for said in dispute.words)
    page = dispute_page(open_review(), replace(dispute, moment=moment, words=words), "fr")
    assert "<b>" not in page
    assert "&lt;b&gt;[red]&amp;--&gt;" in page


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent", "--json"], "No game is called"),
        (["x" * 5000, "--json"], "No game is called"),
        (["--export", "mine.wav"], "exists"),
        (["--export", "a.mp3"], "must end in"),
        (["--export", "absent/a.wav"], "The folder absent does not exist"),
        (["--export", "a.wav", "--call", "7"], "no call number 7"),
        (["--rejudge", "--second-opinion"], "Choose one"),
        (["--json", "--profile", "strict"], "only used with --rejudge"),
    ],
)
def test_bad_input_is_explained_and_nothing_is_lost(referee, game, tmp_path, arguments, message):
    (tmp_path / "mine.wav").write_bytes(b"mine")
    code, out, err = referee("replay", *arguments)
    assert (code, out) == (2, "")
    assert message in err
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("mine.wav", b"mine")]


def test_with_no_game_there_is_nothing_to_replay(referee):
    code, _, err = referee("replay")
    assert (code, "No game is recorded" in err) == (2, True)


def test_games_are_listed_and_deleted(referee, game):
    second, third = two_cards(), two_cards()
    _, out, err = referee("games")
    assert [line.split()[0] for line in out.splitlines()] == [third.id, second.id, game.id]
    assert f"Ana, {NAME}  (unfinished)" in out
    assert "MB of 2000" in err
    assert referee("games", "delete")[0] == referee("games", "delete", second.id, "absent")[0] == 2
    assert referee("games", "delete", second.id)[:2] == (0, f"Deleted: {second.id}\n")
    assert [json.loads(line)["id"] for line in referee("games", "--json")[1].splitlines()] == [third.id, game.id]
    assert referee("games", "delete", "--all")[0] == 0
    assert list(store.root().iterdir()) == []


@pytest.mark.slow
def test_play_resumes_from_the_command_line(run_referee, tmp_path):
    live = ScriptedGame()
    live.play_card("oui")
    live.close()
    soundfile.write(tmp_path / "quiet.wav", np.zeros(RATE, np.int16), RATE)
    heard_by = ("--engine", "whisper", "--model", quick_whisper().model)
    done = run_referee("play", "--resume", "--terminal", "--input", tmp_path / "quiet.wav", *heard_by)
    assert done.returncode == 0, done.stderr
    stored = open_review().stored
    assert (stored.id, stored.state.board.squares, stored.hearing.engine) == (live.id, (1, 0), "whisper")
