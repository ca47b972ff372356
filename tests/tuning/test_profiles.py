import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from referee.core.errors import InputError
from referee.core.thresholds import OF_FAULT, Thresholds
from referee.hearing.engines.spec import EngineSpec
from referee.tuning import profiles
from referee.tuning.profiles import load_thresholds, save_profile, set_default_profile
from referee.tuning.settings import SETTINGS, VOICE

SAMPLES = Path(__file__).parent.parent / "samples"
MINE = replace(Thresholds(), oui_confidence=0.123, vad_mode=1)


def written(tmp_path, text, encoding="utf-8"):
    (tmp_path / "p.toml").write_bytes(text.encode(encoding))
    return str(tmp_path / "p.toml")


@pytest.mark.parametrize("name", [*OF_FAULT.values(), VOICE])
def test_the_built_in_profiles_are_in_order(name):
    lenient, normal, strict = (getattr(load_thresholds(p, "vosk"), name) for p in ("lenient", "normal", "Strict"))
    assert SETTINGS[name].low < lenient < normal < strict < SETTINGS[name].high
    assert normal == getattr(load_thresholds(None, "whisper"), name) == getattr(Thresholds(), name)


def test_a_saved_profile_comes_back_by_name_and_by_file_with_every_setting_explained():
    path = save_profile("Salon-été", "whisper", MINE, "Tuned\nformat = 9")
    assert load_thresholds("salon-été", "whisper") == load_thresholds(str(path), "whisper") == MINE
    assert all(setting.meaning in path.read_text(encoding="utf-8") for setting in SETTINGS.values())
    assert sys.platform == "win32" or path.stat().st_mode & 0o077 == 0


def test_a_name_of_several_words_is_kept_as_written_and_found_in_any_case():
    save_profile(" Salon  de Mamie ", "whisper", Thresholds(), "")
    save_profile("salon de mamie", "whisper", MINE, "")
    save_profile("Chez l\u2019oncle", "whisper", Thresholds(), "")
    set_default_profile("SALON DE MAMIE")
    assert profiles.profile_names()[3:] == ["Chez l'oncle", "Salon de Mamie"]
    assert (profiles.default_profile(), load_thresholds(None, "whisper")) == ("Salon de Mamie", MINE)


def test_a_deleted_profile_leaves_nothing_and_its_name_is_no_longer_the_default(home):
    for name in ("salon", "salon", "cave"):
        save_profile(name, "whisper", MINE, "")
    set_default_profile("salon")
    for name, why in (("Strict", "built-in"), ("../default-profile", "No profile"), ("", "No profile")):
        with pytest.raises(InputError, match=why):
            profiles.delete_profile(name)
    profiles.delete_profile("Salon")
    assert [path.name for path in (home / "profiles").iterdir()] == ["cave.toml"]
    save_profile("salon", "whisper", MINE, "")
    assert profiles.default_profile() == "normal"


def test_saving_for_one_engine_keeps_the_other_and_the_replaced_file():
    before = save_profile("salon", "whisper", MINE, "").read_bytes()
    path = save_profile("salon", "vosk", replace(MINE, si_confidence=0.9), "")
    assert load_thresholds("salon", "whisper") == MINE
    assert load_thresholds("salon", "vosk").si_confidence == 0.9
    assert path.with_name("salon.toml.old").read_bytes() == before
    assert profiles.profile_names() == ["strict", "normal", "lenient", "salon"]


def test_a_profile_for_another_engine_is_refused_by_name_but_never_stops_a_game_as_the_default():
    path = save_profile("salon", "whisper", MINE, "")
    with pytest.raises(InputError, match="tuned for whisper, not for vosk"):
        load_thresholds("salon", "vosk")
    set_default_profile("salon")
    assert (load_thresholds(None, "whisper"), load_thresholds(None, "vosk")) == (MINE, Thresholds())
    assert load_thresholds("normal", "whisper") == Thresholds()
    path.unlink()
    assert load_thresholds(None, "whisper") == Thresholds()


def test_version_1_still_reads(home):
    (home / "profiles").mkdir()
    (home / "profiles" / "salon.toml").write_bytes((SAMPLES / "profile-1.toml").read_bytes())
    (home / "default-profile.toml").write_bytes((SAMPLES / "default-profile-1.toml").read_bytes())
    assert load_thresholds(None, "whisper") == Thresholds(
        oui_confidence=0.42,
        non_confidence=0.61,
        si_confidence=0.55,
        doubt_confidence=0.2,
        repeat_similarity=0.9,
        voice_confidence=0.75,
        bell_confidence=0.35,
        knock_confidence=0.45,
        vad_mode=1,
        pause_s=0.24,
        speech_margin_db=7.5,
    )
    assert load_thresholds(None, "vosk").oui_confidence == 0.8


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_settings_above_the_sections_are_for_every_engine(tmp_path, encoding):
    path = written(tmp_path, "# réglé\r\nnon_confidence = 0.9\r\n[vosk]\r\nvad_mode = 3.0\r\n", encoding)
    assert load_thresholds(path, "whisper") == replace(Thresholds(), non_confidence=0.9)
    assert repr(load_thresholds(path, "vosk")) == repr(replace(Thresholds(), non_confidence=0.9, vad_mode=3))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[whisper]\noui_confidense = 0.5", "Did you mean “oui_confidence”.*Allowed: .*vad_mode"),
        ("[wisper]\noui_confidence = 0.5", "Did you mean “whisper”"),
        ("[vosk]\noui_confidence = 50", r"\[vosk\]: oui_confidence is 50. It takes a number from 0 to 1"),
        ("vad_mode = 1.5", "a whole number from 0 to 3"),
        ("pause_s = nan", "from 0.1 to 1"),
        ("pause_s = true", "from 0.1 to 1"),
        ('pause_s = "0.3"', "without quotes"),
        ("pause_s = 0,3", "line 1"),
        ("", "no setting"),
        ("whisper = 3", r"write \[whisper\]"),
        ("format = 2\nfuture = 1", "upgrade"),
        ("#" * 70_000, "too large"),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_setting_is_named_with_what_is_allowed(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        load_thresholds(written(tmp_path, text), "whisper")


@pytest.mark.parametrize("name", ["", "../x", "a/b", "a\\b", ".x", "-x", "NUL", "strict", "a.b", "x" * 41, "a\n\0"])
def test_an_unsafe_name_writes_nothing(home, name):
    with pytest.raises(InputError):
        save_profile(name, "whisper", MINE, "")
    assert list(home.iterdir()) == []


def test_a_profile_is_read_once_before_the_model_is_chosen(tmp_path):
    path, spec = written(tmp_path, "[whisper]\nnon_confidence = 0.9"), EngineSpec("whisper", "base", tmp_path)

    def choose():
        Path(path).unlink()
        return spec

    assert profiles.model_and_thresholds(path, choose) == (spec, replace(Thresholds(), non_confidence=0.9))
    with pytest.raises(InputError):
        profiles.model_and_thresholds(path, lambda: pytest.fail("a model would be downloaded"))


@pytest.mark.parametrize("name", ["salon", "", "a\0"])
def test_an_unknown_profile_lists_those_that_exist(name):
    with pytest.raises(InputError, match="strict, normal, lenient"):
        load_thresholds(name, "whisper")


@settings(derandomize=True, max_examples=100, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.sampled_from(["", "[vosk]", "[[vosk]]", "[vosk.x]"]),
    st.sampled_from([*SETTINGS, "format", "vosk"]),
    st.one_of(st.floats().map(str), st.integers().map(str), st.text(max_size=8), st.just("[1]")),
)
def test_any_profile_is_refused_or_within_range(tmp_path, section, key, value):
    try:
        thresholds = load_thresholds(written(tmp_path, f"{section}\n{key} = {value}"), "vosk")
    except InputError:
        return
    assert all(each.low <= getattr(thresholds, name) <= each.high for name, each in SETTINGS.items())
