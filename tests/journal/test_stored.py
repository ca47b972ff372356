import json
import shutil
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from referee.core.clock import to_samples
from referee.core.errors import InputError
from referee.journal import records, store
from referee.journal.stored import delete_game, list_games, rule_later
from referee.review.resuming import resume_game
from referee.review.review import Review, open_review
from tests.support.scripted.stored_games import DOUBTFUL, ScriptedGame, knock_round, two_cards

SAMPLE = Path(__file__).parent.parent / "samples" / "game-v1"


@pytest.fixture
def journal():
    two_cards()
    return store.find_game() / "journal.jsonl"


def squares(view):
    return [player["square"] for player in view["players"]]


def test_a_game_of_format_1_still_opens():
    review = Review(SAMPLE)
    account = review.as_json("fr")
    assert (account["players"], account["warnings"]) == (["Ana", "Luc"], [])
    assert [(call["fault"], call["who"], call["status"]) for call in account["calls"]] == [
        ("oui", "Luc", "overturned"),
        ("non", "Ana", "upheld"),
    ]
    assert squares(account["view"]) == [0, 2]
    assert review.dispute(0).samples.any()


def test_a_game_recorded_on_a_disk_that_filled_still_opens_with_its_warnings():
    account = Review(SAMPLE.with_name("game-v1-full-disk")).as_json("en")
    assert (account["scores"], [call["fault"] for call in account["calls"]]) == ([1, 0], ["oui"])
    assert [warning[:30] for warning in account["warnings"]] == [
        "The recording stopped before t",
        "The disk was full or unavailab",
    ]
    (gap,) = account["lost"]
    assert (gap["start"], gap["end"]) == (account["audio"][0]["end"], 4.1)


def test_a_ring_redeemed_by_a_stored_nod_is_a_mistake_again_once_the_nod_is_overturned():
    shutil.copytree(SAMPLE.with_name("game-v1-nod"), store.root() / "nod")
    assert open_review().as_json("en")["scores"] == [2, 1]
    rule_later("nod", "overturn", {"moment": 0})
    assert open_review().as_json("en")["scores"] == [0, 1]


def test_a_stored_run_alone_has_its_score_and_what_the_referee_said():
    shutil.copytree(SAMPLE.with_name("game-v1-aloud"), store.root() / "aloud")
    account = open_review().as_json("en")
    said = " ".join(word["text"] for word in account["words"] if word["voice"] == "referee")
    assert (account["scores"], account["finished"]) == ([1], True)
    assert "tu dors bien tu manges de la soupe" in said


def test_the_review_has_the_cards_the_calls_and_the_board_at_each_moment(journal):
    review = open_review()
    account = json.loads(json.dumps(review.as_json("en")))
    (call,) = account["calls"]
    assert (call["fault"], call["heard"], call["who"], call["start"]) == ("oui", "ben oui", "Luc", 7.4)
    assert len(account["chapters"]) == 2
    assert {word["voice"] for word in account["words"]} == {"answerer"}
    boards = [squares(review.view_at(to_samples(seconds), "en")) for seconds in (0, 7, 9, 100)]
    assert boards == [[0, 0], [0, 0], [1, 0], [2, 0]]


def test_a_doubtful_moment_is_no_call_until_it_is_upheld():
    live = ScriptedGame()
    live.act("open")
    live.say("oui", confidence=DOUBTFUL)
    live.close()
    account = open_review().as_json("en")
    assert (account["calls"], [moment["status"] for moment in account["moments"]]) == ([], ["doubtful"])
    rule_later(live.id, "uphold", {"moment": 0})
    assert [call["status"] for call in open_review().as_json("en")["calls"]] == ["upheld"]


def test_overturning_a_week_later_puts_the_board_right_and_keeps_both_rulings(journal):
    before = journal.read_bytes()
    rule_later(journal.parent.name, "overturn", {"moment": 0})
    account = open_review().as_json("en")
    assert squares(account["view"]) == [1, 1]
    assert account["calls"][0]["status"] == "overturned"
    assert journal.read_bytes().startswith(before)


def test_a_missed_fault_is_added_at_its_place(journal):
    position = open_review().words[-1].word.start
    rule_later(journal.parent.name, "missed", {"position": position, "fault": "non"})
    review = open_review()
    added = review.moment()
    assert (added.status, added.call.fault, added.call.start, added.who) == ("added", "non", position, "Ana")
    assert squares(review.as_json("en")["view"]) == [1, 1]


@pytest.mark.parametrize(("name", "details"), [("overturn", {"moment": 9}), ("open", {})])
def test_a_refused_ruling_changes_nothing_and_frees_the_game(journal, name, details):
    before = journal.read_bytes()
    with pytest.raises(InputError):
        rule_later(journal.parent.name, name, details)
    assert journal.read_bytes() == before
    delete_game(journal.parent.name)
    assert not journal.parent.exists()


@pytest.mark.parametrize("name", ["..", ".", "", "../games", "absent"])
def test_only_a_listed_game_can_be_deleted(journal, name):
    with pytest.raises(InputError, match="No game is called"):
        delete_game(name)
    assert journal.exists()


@pytest.mark.parametrize(
    "spoil",
    [lambda data: data[:-1], lambda data: data + b'{"at":9,"ev', lambda data: data + bytes(500) + b"}}\n"],
    ids=["no line end", "cut", "zeros"],
)
def test_a_cut_last_line_is_dropped_and_the_game_resumes(journal, spoil):
    state = open_review().stored.state
    journal.write_bytes(spoil(journal.read_bytes()))
    assert open_review().warnings == ()
    resume_game("yesno")[2].close()
    assert open_review().stored.state == state
    assert [json.loads(line) for line in journal.read_bytes().splitlines()][-1]["event"]["is"] == "LostAudio"


def test_a_damaged_line_shows_what_precedes_it_and_is_never_written_over(journal):
    lines = journal.read_bytes().splitlines(keepends=True)
    journal.write_bytes(spoilt := b"".join([*lines[:-2], b"oops\n", *lines[-2:]]))
    review = open_review()
    assert f"damaged at line {len(lines) - 1}" in review.warnings[0].en
    assert len(review.moments) == 1
    with pytest.raises(InputError, match="damaged"):
        resume_game("yesno")
    with pytest.raises(InputError, match="damaged"):
        rule_later(journal.parent.name, "uphold", {})
    assert journal.read_bytes() == spoilt


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: data.replace(b'"is":"Started"', b'"is":'),
        lambda data: data.replace(b'"is":"Noted"', b'"is":'),
        lambda data: data.replace(b'"format":1', b'"format":2'),
    ],
    ids=["empty", "set-up", "middle", "newer"],
)
def test_a_game_that_does_not_open_is_named_and_lets_an_older_one_resume(journal, spoil):
    later = store.find_game(two_cards().id) / "journal.jsonl"
    later.write_bytes(spoilt := spoil(later.read_bytes()))
    _, _, recorder, position = resume_game("yesno")
    assert recorder.game_id == journal.parent.name
    assert f"{later.parent.name} cannot be read" in recorder.trouble.en
    recorder.audio(position, np.zeros(to_samples(11), np.int16))
    recorder.close()
    assert (recorder.trouble, later.read_bytes()) == (None, spoilt)


def test_a_journal_saved_again_by_an_editor_opens(journal):
    journal.write_bytes(b"\xef\xbb\xbf" + journal.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert (len(open_review().moments), open_review().warnings) == (1, ())


def test_a_missing_audio_file_leaves_the_rulings(journal):
    min(journal.parent.glob("*.flac")).unlink()
    review = open_review()
    assert review.warnings[0].en == f"The audio is missing for: {review.chapters[0].title}. The rulings are intact."
    assert len(review.as_json("en")["calls"]) == 1
    with pytest.raises(InputError, match="its file is missing"):
        review.dispute()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'"format":1', b'"format":2'),
        (b'"game":"yesno"', b'"game":"belote"'),
        (b'"is":"Noted"', b'"is":"Bet"'),
        (b'"is":"Noted"', b'"is":"Noted","stake":3'),
    ],
)
def test_a_journal_from_a_newer_version_says_so_and_can_be_deleted(journal, old, new):
    journal.write_bytes(journal.read_bytes().replace(old, new))
    with pytest.raises(InputError, match=r"newer version.*Update"):
        open_review()
    (listed,) = list_games("en")
    assert "newer version" in listed["problem"]
    delete_game(listed["id"])
    assert list_games("en") == []


@pytest.mark.parametrize(
    ("size", "message"), [(records.LINE_LIMIT_BYTES, "line"), (records.JOURNAL_LIMIT_BYTES, "100 MB")]
)
def test_an_endless_line_or_file_is_refused(journal, size, message):
    with journal.open("r+b") as file:
        file.truncate(journal.stat().st_size + size + 1)
    with pytest.raises(InputError, match=message):
        open_review()


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-3, 9) | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["is", "at", "x"]), inner, max_size=2),
    max_leaves=3,
)


def places(node):
    children = node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    for key, child in children:
        yield node, key
        yield from places(child)


@pytest.mark.slow
@settings(max_examples=300, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_any_spoilt_journal_opens_or_is_refused_plainly(tmp_path, data):
    folder = shutil.copytree(SAMPLE, tmp_path / "game", dirs_exist_ok=True)
    lines = (SAMPLE / "journal.jsonl").read_bytes().splitlines()
    number = data.draw(st.integers(0, len(lines) - 1))
    if data.draw(st.integers(0, 3)):
        record = json.loads(lines[number])
        node, key = data.draw(st.sampled_from(list(places(record))))
        node[key] = data.draw(VALUES)
        lines[number] = json.dumps(record).encode()
    else:
        lines[number] = data.draw(st.binary(max_size=20) | st.sampled_from([*lines, b"[" * 5000]))
    (folder / "journal.jsonl").write_bytes(b"\n".join(lines) + b"\n")
    with suppress(InputError):
        review = Review(folder)
        assert json.dumps(review.as_json("fr"))
        assert all(review.view_at(entry.at, "en") for entry in review.stored.entries)
        review.dispute()


def test_a_word_that_the_judge_splits_is_in_the_transcript_once():
    live = ScriptedGame()
    live.act("open")
    live.say("parlons-en demain")
    live.close()
    assert " ".join(said.word.text for said in open_review().words).replace("-", " ") == "parlons en demain"


def test_the_other_game_is_stored_and_ruled_on_in_the_same_way():
    live = knock_round()
    assert open_review().stored.state == live.state
    (call,) = open_review().as_json("fr")["calls"]
    assert (call["fault"], call["who"]) == ("illegal", "Luc")
    rule_later(live.recorder.game_id, "overturn", {"moment": call["id"]})
    assert open_review().moment().status == "overturned"


def test_a_game_of_knock_in_format_1_still_opens():
    account = Review(SAMPLE.with_name("game-v1-knock")).as_json("fr")
    assert (account["game"], account["players"], account["warnings"]) == ("knock", ["Ana", "Luc"], [])
    assert [call["fault"] for call in account["calls"]] == ["illegal"]
