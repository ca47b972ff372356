"""The set-up, the track and the settings file: what is accepted, and how the rest is refused."""

import contextlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.core.errors import InputError
from referee.games.yesno.rules.house_rules import HouseRules, parse_rules
from referee.games.yesno.rules.settings import read_settings
from referee.games.yesno.rules.setup import Player, Setup, parse_setup
from referee.games.yesno.rules.track import MAX_SQUARES, parse_track

SAMPLE = Path(__file__).parents[3] / "samples" / "house-rules-v1.toml"
SAMPLE_RULES = HouseRules(
    "race", False, ".D..D*", False, 3.5, 8, 1, ("évidemment", "peut-être"), ("repeat",), "void", 3
)
seeded = settings(derandomize=True, deadline=None, max_examples=200, database=None)


@pytest.mark.parametrize(("text", "track"), [(". . d *", "..D*"), ("…D*", "...D*"), ("D*", "D*")])
def test_a_track_is_read_as_people_type_it(text, track):
    assert parse_track(text) == track


@pytest.mark.parametrize(
    "text", ["", "*", "...", "*..", ".*.*", "..x*", "." * MAX_SQUARES + "*", " " * 10**6 + ".*"], ids=len
)
def test_a_bad_track_is_refused_with_an_example(text):
    with pytest.raises(InputError, match=r"as in \.\.D"):
        parse_track(text)


@seeded
@given(st.text() | st.text(".Dd* …\n", max_size=50) | st.text(".D", max_size=50).map(lambda text: text + "*"))
def test_any_text_is_a_playable_track_or_is_refused(text):
    with contextlib.suppress(InputError):
        track = parse_track(text)
        assert 2 <= len(track) <= MAX_SQUARES and track[-1] == "*" and set(track[:-1]) <= {".", "D"}
        assert parse_track(track) == track


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        ({"players": []}, "1 to 40 players"),
        ({"players": [f"J{n}" for n in range(41)]}, "1 to 40 players"),
        ({"players": "Ana,Luc"}, "1 to 40 players"),
        ({"players": ["Zoé", "ZOE\u0301"]}, "Two players are called"),
        ({"players": ["Ana", " "]}, "1 to 24 printable"),
        ({"players": ["Ana", "x" * 25]}, "1 to 24 printable"),
        ({"players": ["Ana", "\x1b[2J"]}, "1 to 24 printable"),
        ({"players": [{"name": "A", "colour": "red"}, {"name": "B", "colour": "red"}]}, "same colour"),
        ({"players": ["A", {"name": "B", "head_start": 9}]}, "^B would win before playing.*8 at most"),
        ({"first_reader": 2}, "0 to 1"),
        ({"decks": []}, "1 to 8"),
        ({"rules": {"slag": True}}, "Did you mean “slang”"),
        ({"rules": {"mode": "fast"}}, "one of: auto, race"),
        ({"rules": {"answer_timeout": float("nan")}}, "1 to 60 seconds"),
        ({"rules": {"faults_off": ["oui"]}}, "one of: nod, refusal, repeat, si, timeout"),
        ({"rules": {"extra_words": ["!!"]}}, "a word"),
        ({"rules": {"slang": "no"}}, "true or false"),
    ],
)
def test_a_bad_setup_is_refused_with_what_is_allowed(setup, message):
    with pytest.raises(InputError, match=message):
        parse_setup({"players": ["Ana", "Luc"], **setup})


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(Player.__slots__), inner, max_size=3),
    max_leaves=6,
)


@seeded
@given(st.sampled_from(Setup.__slots__), st.sampled_from(HouseRules.__slots__), ANYTHING)
def test_any_json_value_is_taken_or_refused_with_a_message(key, rule, value):
    for setup in ({key: value}, {"rules": {rule: value}}, {"players": ["Ana", value]}):
        with contextlib.suppress(InputError):
            parsed = parse_setup({"players": ["Ana", "Luc"], **setup})
            assert parse_setup(parsed.rematch()).rules == parsed.rules


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_version_1_sample_is_read_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "rules.toml"
    path.write_text(SAMPLE.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    assert parse_rules(read_settings(path)) == SAMPLE_RULES


def test_the_file_in_the_home_folder_is_used_when_there_is_one(home):
    assert read_settings() == {}
    (home / "house-rules.toml").write_text("slang = false", encoding="utf-8")
    assert read_settings() == {"slang": False}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format = 2", "update referee"),
        ("race_windw = 2", "(?<!rules): unknown setting.*mean “race_window"),
        ("race_window = 99", "0 to 10 seconds"),
        ('extra_words = "blanc, noir"', "a list in brackets"),
    ],
)
def test_a_bad_settings_file_is_named_with_its_cure(tmp_path, text, message):
    path = tmp_path / "rules.toml"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=f"rules.toml.*{message}"):
        read_settings(path)
