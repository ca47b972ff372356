import errno
import os
import stat
import sys
import threading
import time
from contextlib import suppress
from functools import reduce

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.core import disk
from referee.core.clock import RATE
from referee.core.errors import InputError, RefereeError
from referee.core.game import Chapter
from referee.journal import late_start, store, writer
from referee.journal.audio import DiskAudio
from referee.journal.stored import delete_game, list_games, load_game, rule_later
from referee.review.resuming import resume_game
from referee.review.review import open_review
from tests.support.scripted.stored_games import DOUBTFUL, ScriptedGame, noise, two_cards

SEATS = st.integers(0, 3)
MOVES = st.one_of(
    st.tuples(
        st.just("say"), st.sampled_from(["oui", "ah non", "jamais", "mais si"]), st.sampled_from([DOUBTFUL, 0.95])
    ),
    st.tuples(st.just("wait"), st.sampled_from([0.1, 2.5])),
    st.tuples(st.just("act"), st.just("open")),
    st.tuples(st.just("act"), st.sampled_from(["close", "skip", "undo", "uphold", "overturn", "missed", "nod"])),
    st.tuples(st.just("act"), st.just("ring"), SEATS),
)


def wait_until(condition):
    while not condition():
        time.sleep(0.02)


@pytest.mark.slow
@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(
    players=st.integers(2, 4),
    rules=st.fixed_dictionaries({"mode": st.sampled_from(["auto", "race"]), "travel": st.booleans()}),
    moves=st.lists(MOVES, min_size=20, max_size=60),
)
def test_replaying_a_journal_gives_the_live_state(players, rules, moves):
    live = ScriptedGame(["Ana", "Luc", "Zoé", "Tom"][:players], rules=rules)
    live.act("open")
    for name, *arguments in moves:
        with suppress(InputError):
            getattr(live, name)(*arguments)
    live.close()
    assert load_game(store.find_game(live.id)).state == live.state


def test_the_very_samples_of_the_cards_are_kept_and_nothing_of_the_talk_between():
    live = two_cards()
    review = open_review()
    spans = review.stored.audio.spans()
    assert len(spans) == 2
    for (start, end), chapter in zip(spans, review.chapters, strict=True):
        assert RATE <= chapter.start - start <= 1.5 * RATE <= end - chapter.end < 1.8 * RATE
        assert np.array_equal(review.clip(start, end), noise(start, end))
    assert [said.word.text for said in review.words] == ["souvent", "ben", "oui", "jamais"]
    assert b"mon code" not in (journal := (store.find_game(live.id) / "journal.jsonl").read_bytes())
    assert b'"secret"' not in journal


@pytest.mark.parametrize(
    ("question", "actions"),
    [
        ("survived", ["yes"]),
        ("survived", ["no"]),
        ("survived", ["resume"]),
        ("survived", ["yes", "undo", "yes"]),
        ("fault", ["yes"]),
        ("fault", ["no"]),
    ],
)
def test_the_talk_while_a_question_waits_is_not_kept(question, actions):
    live = ScriptedGame(rules={"mode": "race"})
    live.act("open")
    live.wait(1)
    if question == "survived":
        live.act("close")
    else:
        live.say("oui", DOUBTFUL)
        live.act("ring", 0)
    live.wait(2)
    assert live.state.board.card.ask.kind == question
    talks = []
    for action in actions:
        live.wait(3)
        start = live.position
        live.say("mon code secret")
        talks.append((start, live.position))
        live.wait(3)
        live.act("undo") if action == "undo" else live.act("decide", choice=action)
    if live.state.phase != "reading":
        live.act("open")
    start = live.position
    live.say("jamais")
    live.close()
    review = open_review()
    assert [list(review.stored.audio.pieces(*talk)) for talk in talks] == [[]] * len(talks)
    assert b'"secret"' not in (review.stored.folder / "journal.jsonl").read_bytes()
    assert review.words[-1].word.text == "jamais"
    assert np.array_equal(review.clip(start, live.position), noise(start, live.position))


@pytest.mark.timeout(60)
def test_all_but_the_last_half_second_reaches_the_disk_with_no_closing():
    """With one sync's wait on top, this is what a kill or a power cut can cost: under a second."""
    live = ScriptedGame()
    live.act("open")
    live.say("oui", DOUBTFUL)
    live.wait(1.37)
    wait_until(lambda: open_review().stored.audio.end >= live.position - RATE // 2)
    assert open_review().stored.state == live.state
    assert writer.SYNC_EVERY_S <= 0.5
    live.close()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_files_are_private(home):
    two_cards()
    modes = {(path.is_dir(), stat.S_IMODE(path.stat().st_mode)) for path in home.rglob("*")}
    assert modes == {(True, 0o700), (False, 0o600)}


@pytest.mark.parametrize("keep", [False, True])
def test_the_last_call_can_be_replayed_after_a_long_chat(home, keep):
    live = ScriptedGame(keep=keep)
    live.play_card("oui")
    for _ in range(30):
        live.wait(10)
    start, end = live.game.moments(live.state)[-1].replay_span
    assert np.array_equal(live.recorder.clip(start, end), noise(start, end))
    assert live.recorder.is_saving == keep
    live.close()
    assert any(home.iterdir()) == keep


def test_audio_that_has_left_memory_is_replayed_from_disk_if_it_is_there():
    for keep in (False, True):
        live = ScriptedGame(keep=keep)
        live.act("open")
        for _ in range(20):
            live.wait(10)
        live.close()
        if keep:
            assert np.array_equal(live.recorder.clip(100, RATE), noise(100, RATE))
        else:
            with pytest.raises(InputError, match="not kept"):
                live.recorder.clip(100, RATE)


@pytest.mark.parametrize("free_bytes", [10, 3000, 40_000])
def test_a_full_disk_stops_the_recording_and_not_the_game(monkeypatch, free_bytes):
    live = ScriptedGame()
    live.act("open")
    live.wait(3)
    wait_until(lambda: open_review().stored.length > 2.5 * RATE)

    def write_what_fits(file, data):
        nonlocal free_bytes
        free_bytes -= file.write(data[: max(free_bytes, 0)])
        if free_bytes <= 0:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(disk, "write_all", write_what_fits)
    live.say("oui")
    live.play_card("non")
    wait_until(lambda: not live.recorder.is_saving)
    assert "the disk is full" in live.recorder.trouble.en
    live.play_card("oui")
    assert len(live.recorder.clip(*live.game.moments(live.state)[-1].replay_span))
    live.close()
    monkeypatch.setattr(disk, "write_all", lambda file, data: file.write(data))
    review = open_review()
    assert review.stored.damaged_line is None
    assert np.array_equal(review.clip(0, 2 * RATE), noise(0, 2 * RATE))
    resume_game("yesno")[2].close()


class FillingDisk:
    def __init__(self, monkeypatch):
        self.full, self._write_all = False, disk.write_all
        monkeypatch.setattr(disk, "write_all", self._write)

    def _write(self, file, data):
        if self.full and file.tell() + len(data) > os.fstat(file.fileno()).st_size:
            self._write_all(file, data[:7])
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        self._write_all(file, data)


def game_on_a_disk_that_fills(monkeypatch, **setup):
    filling, live = FillingDisk(monkeypatch), ScriptedGame(**setup)
    live.act("open")
    live.wait(3)
    wait_until(lambda: open_review().stored.audio.end > 2.5 * RATE)
    filling.full = True
    live.say("oui")
    wait_until(lambda: not live.recorder.is_saving)
    return filling, live


@pytest.mark.timeout(60)
def test_recording_starts_again_once_the_disk_has_room_with_every_ruling_and_the_gap_marked(monkeypatch):
    filling, live = game_on_a_disk_that_fills(monkeypatch, rules={"track": "..*"})
    filling.full = False
    wait_until(lambda: live.recorder.is_saving)
    live.play_card("jamais")
    live.close()
    review = open_review()
    assert review.stored.state == live.state
    assert review.stored.summary("en")["finished"]
    (gap,) = review.as_json("en")["lost"]
    assert (gap["start"], gap["end"]) == (review.stored.audio.spans()[0][1] / RATE, 4.1)
    assert [warning.en for warning in review.warnings] == [
        "The disk was full or unavailable for 2 s: the audio of that stretch is missing."
    ]
    last = review.chapters[-1]
    assert np.array_equal(review.clip(last.start, last.end), noise(last.start, last.end))


@pytest.mark.timeout(60)
@pytest.mark.parametrize("plays_on", [True, False])
def test_a_game_begun_on_a_full_disk_is_recorded_once_there_is_room(monkeypatch, plays_on):
    monkeypatch.setattr(late_start, "RETRY_EVERY_S", 0.01 if plays_on else 60)
    filling = FillingDisk(monkeypatch)
    filling.full = True
    live = ScriptedGame()
    live.play_card("oui")
    assert ("the disk is full" in live.recorder.trouble.en, store.game_folders()) == (True, [])
    filling.full = False
    if plays_on:
        wait_until(lambda: live.wait(0.01) or live.recorder.is_saving)
        live.play_card("jamais")
        assert live.recorder.trouble is None
    live.close()
    review = open_review()
    assert review.stored.state == live.state
    assert "The disk was full" in review.warnings[0].en
    if plays_on:
        last = review.chapters[-1]
        assert np.array_equal(review.clip(last.start, last.end), noise(last.start, last.end))


@pytest.mark.timeout(60)
def test_a_game_left_on_a_full_disk_says_that_its_end_is_missing(monkeypatch):
    filling, live = game_on_a_disk_that_fills(monkeypatch)
    live.close()
    assert "what was played next is missing" in open_review().warnings[0].en
    filling.full = False
    resume_game("yesno")[2].close()
    assert "what was played next is missing" in open_review().warnings[0].en


def test_a_later_ruling_that_the_disk_refuses_is_reported_and_spoils_nothing(monkeypatch):
    live = two_cards()
    FillingDisk(monkeypatch).full = True
    with pytest.raises(RefereeError, match="not recorded: the disk is full"):
        rule_later(live.id, "overturn", {"moment": 0})
    assert (open_review().stored.state, open_review().warnings) == (live.state, ())


def recorder_in_a_chapter(seconds):
    recorder = ScriptedGame().recorder
    recorder.events((), [Chapter("", 0, None)])
    recorder.audio(0, noise(0, seconds * RATE))
    folder = store.find_game()
    wait_until(lambda: DiskAudio(folder).end > (seconds - 0.5) * RATE)
    return recorder, folder


@pytest.mark.timeout(60)
@pytest.mark.parametrize("end_s", [5, 14])
def test_at_no_instant_of_a_change_of_card_is_saved_audio_off_the_disk(monkeypatch, end_s):
    recorder, folder = recorder_in_a_chapter(20)
    whole, write_all = [], disk.write_all

    def write_and_look(file, data):
        write_all(file, data)
        whole.append(sum(len(piece) for _, piece in DiskAudio(folder).pieces(14 * RATE, 19 * RATE)) == 5 * RATE)

    monkeypatch.setattr(disk, "write_all", write_and_look)
    recorder.events((), [Chapter("", 0, end_s * RATE), Chapter("", 14 * RATE, None)])
    recorder.close()
    assert set(whole) == {True}
    assert bool(list(DiskAudio(folder).pieces(7 * RATE, 12 * RATE))) == (end_s == 14)


@pytest.mark.timeout(60)
def test_talk_after_a_card_is_taken_off_a_full_disk_too(monkeypatch):
    recorder, folder = recorder_in_a_chapter(20)
    FillingDisk(monkeypatch).full = True
    recorder.audio(20 * RATE, noise(20 * RATE, 21 * RATE))
    wait_until(lambda: not recorder.is_saving)
    recorder.events((), [Chapter("", 0, 5 * RATE)])
    recorder.close()
    assert 6.5 * RATE <= DiskAudio(folder).end < 6.8 * RATE


def test_a_home_that_cannot_be_written_leaves_the_game_unrecorded(home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("REFEREE_HOME", str(home / "file" / "home"))
    live = two_cards()
    assert not live.recorder.is_saving
    assert "without being recorded: cannot write" in live.recorder.trouble.en
    assert live.state.board.squares == (2, 0)


def test_a_home_with_accents_and_spaces(home, monkeypatch):
    monkeypatch.setenv("REFEREE_HOME", str(home / "Zoé [et] ses données"))
    two_cards()
    assert len(open_review().dispute().samples) > RATE


def test_two_copies_never_share_a_game():
    first, second = ScriptedGame(), ScriptedGame()
    assert first.id != second.id
    with pytest.raises(InputError, match="is being played"):
        resume_game("yesno")
    with pytest.raises(InputError, match="is being played"):
        delete_game(first.id)
    first.close()
    second.close()
    delete_game(first.id)
    assert [game["id"] for game in list_games("en")] == [second.id]


def test_the_oldest_audio_makes_room_and_the_journals_stay(monkeypatch):
    playing = ScriptedGame()
    playing.play_card("oui")
    wait_until(lambda: any(store.find_game(playing.id).glob("*.flac")))
    old, kept = two_cards(), two_cards()
    room = sum(map(store.size_bytes, store.game_folders())) - store.size_bytes(store.find_game()) // 2
    monkeypatch.setattr(store, "CAP_BYTES", store.GAME_CAP_BYTES + room)
    new = ScriptedGame().close()
    playing.close()
    assert {folder.name for folder in store.game_folders()} == {playing.id, old.id, kept.id, new.id}
    assert {path.parent.name for path in store.root().glob("*/*.flac")} == {playing.id, kept.id}
    assert new.recorder.is_saving
    assert f"audio of the oldest games was deleted: {old.id}." in new.recorder.trouble.en
    assert "deleted to make room" in open_review(old.id).warnings[0].en


def test_one_game_cannot_outgrow_its_share(monkeypatch):
    monkeypatch.setattr(store, "GAME_CAP_BYTES", 200_000)
    live = ScriptedGame()
    live.act("open")
    live.wait(20)
    wait_until(lambda: not live.recorder.is_saving)
    assert "size limit" in live.close().recorder.trouble.en


def test_resuming_carries_on_the_last_unfinished_game_in_the_middle_of_a_card():
    live = ScriptedGame()
    live.play_card("oui")
    live.act("open")
    live.wait(2)
    live.close()
    finished = ScriptedGame(rules={"track": ".*"})
    finished.play_card("oui")
    finished.close()

    game, events, recorder, position = resume_game("yesno")
    assert recorder.game_id == live.id
    assert reduce(game.apply, events, game.initial()) == live.state
    recorder.audio(position, noise(position, position + RATE))
    recorder.close()
    review = open_review(live.id)
    assert review.stored.audio.spans()[-1] == (position, position + RATE)
    assert review.as_json("en")["lost"] == [{"start": live.position / RATE, "end": position / RATE}]


def test_nothing_to_resume_is_said():
    with pytest.raises(InputError, match="no unfinished game"):
        resume_game("yesno")


def test_a_disk_that_hangs_stops_the_recording_and_not_the_game(monkeypatch):
    monkeypatch.setattr(writer, "BACKLOG_LIMIT", 5 * RATE)
    monkeypatch.setattr(writer, "PATIENCE_S", 0.1)
    live, unstuck = ScriptedGame(), threading.Event()
    monkeypatch.setattr(disk, "sync", lambda file: unstuck.wait())
    live.play_card("jamais")
    live.play_card("oui")
    assert "stopped responding" in live.recorder.trouble.en
    assert live.state.board.squares == (0, 2)
    unstuck.set()
    live.close()
