import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile

from referee.core.clock import RATE
from referee.core.errors import InputError
from referee.core.thresholds import Thresholds
from referee.games.yesno.judge.scene import Scene
from referee.journal import store
from referee.journal.audio import audio_path
from referee.models.progress import silent
from referee.review.review import Review
from referee.tuning.labelled import sources
from referee.tuning.labelled.games import add_reviewed_label, takes_of_game
from referee.tuning.labelled.sources import gather
from referee.tuning.labelled.takes import Label
from referee.tuning.sweep.percepts import Hearer
from referee.tuning.sweep.study import score_takes
from tests.support import sounds
from tests.support.hums import HumSpec, write_hums
from tests.support.scripted.stored_games import DOUBTFUL, ScriptedGame, noise, two_cards


def kinds(take):
    return [label.kind for label in take.labels]


def gathered(*named, report=silent):
    return gather([str(each) for each in named], Scene(), report)


def test_folders_give_the_word_and_the_speaker(tmp_path):
    for name in ("oui/ana/1.wav", "ana/Non/2.WAV", "luc/other/3.flac", "si/4.wav", "bell/5.wav", "loose.wav"):
        write_hums(tmp_path / name, ("oui",))
    for name in ("oui/._1.wav", "oui/Thumbs.db"):
        (tmp_path / name).write_bytes(b"junk")
    notices = []
    found = {take.name.rpartition(".")[0][-1]: take for take in gathered(tmp_path, report=notices.append)}
    assert {number: kinds(take) for number, take in found.items()} == {
        "1": ["oui"],
        "2": ["non"],
        "3": [],
        "4": ["si"],
        "5": ["bell"],
    }
    assert [found[number].group for number in "1234"] == ["ana", "ana", "luc", found["4"].name]
    assert "loose.wav" in notices[0].text.en
    assert [kinds(take) for take in gathered(tmp_path / "oui", tmp_path / "si" / "4.wav")] == [["oui"], ["si"]]


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_a_folder_reached_through_a_link_keeps_its_speakers(tmp_path):
    for speaker in ("ana", "luc"):
        (folder := tmp_path / "real" / speaker / "oui").mkdir(parents=True)
        write_hums(folder / "1.wav", ("oui",))
    (tmp_path / "link").symlink_to(tmp_path / "real")
    assert [take.group for take in gathered(tmp_path / "link")] == ["ana", "luc"]


def test_a_recording_and_its_labels_are_one_take_whichever_is_named(tmp_path):
    audio, labels = write_hums(tmp_path / "a.wav", ("oui",)), tmp_path / "a.txt"
    labels.write_text("1\t1.4\toui\n2\t2\tbell\n", encoding="utf-8")
    for named in ([audio], [labels], [audio, labels], [tmp_path]):
        (take,) = gathered(*named)
        assert (kinds(take), take.sounds) == (["oui", "bell"], ("bell",))
        assert len(take.clip(RATE, 2 * RATE)) == RATE


def test_what_cannot_be_used_is_refused_before_any_recognition(tmp_path, monkeypatch):
    write_hums(tmp_path / "bare.wav", ("oui",))
    (tmp_path / "alone.txt").write_text("1\t2\toui", encoding="utf-8")
    (tmp_path / "x" / "oui").mkdir(parents=True)
    (tmp_path / "x" / "oui" / "broken.wav").write_bytes(b"not audio")
    refusals = {"bare.wav": "nothing labelled", "alone.txt": "no recording", "x": "broken.wav", "gone": "not found"}
    for name, message in refusals.items():
        with pytest.raises(InputError, match=message):
            gathered(tmp_path / name)
    with pytest.raises(InputError, match="No game"):
        gathered()
    monkeypatch.setattr(sources, "MAX_FILES", 2)
    with pytest.raises(InputError, match="more than 2 files"):
        gathered(tmp_path)


def test_a_game_gives_a_take_for_each_card_with_its_own_audio():
    game = two_cards()
    first, second = gathered()
    assert (kinds(first), kinds(second), first.group) == (["oui"], [], game.id)
    assert (first.clip(first.start, first.start + RATE) == noise(first.start, first.start + RATE)).all()
    assert len(gathered(game.id)) == len(gathered(store.root())) == 2


@pytest.mark.parametrize(("action", "kind"), [("uphold", "oui"), ("overturn", "other"), ("undo", "other")])
def test_the_tables_word_on_a_call_is_its_label(action, kind):
    game = ScriptedGame()
    game.play_card("ben oui")
    game.act(action)
    assert kinds(takes_of_game(store.find_game(game.close().id))[0]) == [kind]


def test_a_doubt_is_no_label_and_an_added_fault_is_one():
    game = ScriptedGame()
    game.act("open")
    game.say("oui", DOUBTFUL)
    game.wait(5)
    game.say("huit")
    game.act("missed")
    game.wait(3)
    (take,) = takes_of_game(store.find_game(game.close().id))
    assert kinds(take) == ["unsure", "missed"]


def test_the_argument_after_an_overturned_call_is_left_out():
    game = ScriptedGame()
    game.play_card("oui")
    argued = game.position
    game.say("mais non")
    game.act("overturn")
    game.wait(1)
    game.say("jamais")
    before, after = takes_of_game(store.find_game(game.close().id))
    assert before.judged[1] < argued < argued + RATE < after.judged[0]


def test_a_review_outranks_the_table_and_the_last_one_stands():
    folder = store.find_game(two_cards().id)
    (called,) = takes_of_game(folder)[0].labels
    for kind in ("other", "non"):
        add_reviewed_label(folder, Label(kind, called.start, called.end))
        assert kinds(takes_of_game(folder)[0]) == [kind]


def test_a_game_of_knock_labels_its_knocks_and_needs_no_recogniser(tmp_path):
    folder = shutil.copytree(Path(__file__).parent.parent / "samples" / "knock-game-v1", tmp_path / "game")
    (knocked,) = [moment.call for moment in Review(folder).moments if moment.call.fault == "knock"]
    audio = sounds.scene((knocked.start / RATE, sounds.knock(np.random.default_rng(1))), seconds=knocked.end / RATE + 1)
    for old in folder.glob("*.flac"):
        old.unlink()
    soundfile.write(audio_path(folder, 0), audio, RATE)
    spec = HumSpec()
    (scores,) = score_takes(gathered(folder), Hearer(spec), [Thresholds()], silent)
    knocks = scores.tally(Thresholds(), "knock")
    assert (knocks.due, knocks.missed, knocks.wrong, spec.loads) == (1, 0, 0, [])
    assert scores.tally(Thresholds()).hours == 0
