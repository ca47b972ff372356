"""The order of preference and every fallback between Vosk and Whisper, on hollow models."""

import pickle
from dataclasses import replace

import pytest

from referee.core.errors import InputError
from referee.models.catalogue import catalogue
from referee.models.progress import Notice, silent
from referee.tuning.choice.choose import NoModelError, choose, require, second_opinion
from tests.support.models import HOLLOW_VOSK, HOLLOW_WHISPER, write_folder, zipped

pytestmark = pytest.mark.usefixtures("cache", "trials")

VOSK, WHISPER, LIGHTER, PAIRED = catalogue().default("vosk").name, "base", "tiny", "small"


@pytest.fixture(autouse=True)
def lone_default(monkeypatch):
    monkeypatch.setitem(catalogue().defaults, "whisper", WHISPER)


@pytest.fixture(autouse=True)
def too_small_for_parakeet(monkeypatch):
    monkeypatch.setitem(catalogue().entries, "parakeet", replace(catalogue().best, memory=10**15))


@pytest.fixture
def paired_default(lone_default, monkeypatch):
    monkeypatch.setitem(catalogue().defaults, "whisper", PAIRED)


def start(engine=None, model=None):
    """The model's name, and the notices."""
    reports = []
    spec = choose(engine, model, reports.append)
    return spec.model, [news.text.en for news in reports if isinstance(news, Notice)]


def test_vosk_is_fetched_and_used_with_nothing_to_say(publish, install):
    publish()
    install(WHISPER)
    assert start() == (VOSK, [])


def test_without_vosk_whisper_is_used_and_later_starts_leave_the_network_alone(install, mirror):
    install(WHISPER)
    for _ in range(2):
        model, [line] = start()
        assert model == WHISPER
        assert "uses Whisper" in line and f"referee models fetch {VOSK}" in line and "\n" not in line
    assert len(mirror.requests) == 1


def test_asking_for_vosk_tries_a_failed_download_again(install, publish):
    install(WHISPER)
    start()
    publish()
    assert start()[0] == WHISPER
    assert start("vosk") == (VOSK, [])
    assert start() == (VOSK, [])


def test_with_no_model_at_all_both_causes_are_given_and_the_next_start_tries_again(publish, install):
    with pytest.raises(NoModelError, match=f"download of {VOSK} failed.*download of {WHISPER} failed"):
        start()
    publish()
    install(WHISPER)
    assert start() == (VOSK, [])


def test_a_named_engine_that_cannot_be_had_is_an_error(install):
    install(WHISPER)
    with pytest.raises(NoModelError, match="answers 404"):
        start("vosk")


@pytest.mark.parametrize("named", [(None, None), ("vosk", None), (None, VOSK)])
@pytest.mark.parametrize(("conduct", "why"), [("deaf", "2 of 18"), ("eager", "wrong rings: 20"), ("abort", "crashed")])
def test_a_model_that_fails_its_trial_gives_way_and_is_not_tried_again(install, trials, mirror, named, conduct, why):
    install(VOSK, conduct)
    install(WHISPER)
    for _ in range(2):
        model, [line] = start(*named)
        assert model == WHISPER
        assert why in line
    assert trials() == [VOSK, WHISPER]
    assert mirror.requests == []


def test_whisper_gives_way_to_vosk_too(install):
    install(VOSK)
    install(WHISPER, "abort")
    assert start("whisper")[0] == VOSK


def test_what_is_required_never_gives_way(install):
    install(VOSK, "deaf")
    install(WHISPER)
    with pytest.raises(NoModelError, match="failed its trial"):
        require("vosk", None, silent)


def test_when_both_fail_their_trial_there_is_no_model(install):
    install(VOSK, "deaf")
    install(WHISPER, "abort")
    with pytest.raises(NoModelError, match=r"2 of 18.*crashed"):
        start()


def test_a_slow_computer_steps_down_unless_the_model_is_named(install):
    install(WHISPER, "slow")
    install(LIGHTER)
    model, [line] = start("whisper")
    assert model == LIGHTER
    assert f"too slow for {WHISPER}" in line
    assert start(None, WHISPER) == (WHISPER, [])


def test_a_slow_computer_keeps_its_model_when_the_lighter_one_cannot_be_had(install, mirror):
    install(WHISPER, "slow")
    assert start("whisper")[0] == WHISPER
    mirror.requests.clear()
    assert start("whisper")[0] == WHISPER
    assert mirror.requests == []


def test_the_model_for_second_opinions_does_not_become_the_default(install):
    install(WHISPER)
    install(catalogue().second_opinion)
    assert second_opinion(silent).model == catalogue().second_opinion
    assert start("whisper") == (WHISPER, [])


def test_a_model_comes_with_its_checker_and_the_pair_has_a_result_of_its_own(paired_default, install, trials):
    strong, quick = install(PAIRED), install(WHISPER)
    assert choose("whisper", None, silent).folders == choose(None, PAIRED, silent).folders == (strong, quick)
    assert second_opinion(silent).folders == choose(None, str(strong), silent).folders == (strong,)
    assert trials() == [WHISPER, PAIRED + "+", PAIRED]


def test_a_slow_computer_steps_down_from_the_pair_to_its_checker(paired_default, install):
    install(PAIRED, "slow")
    quick = install(WHISPER)
    assert choose("whisper", None, silent).folders == (quick,)


@pytest.mark.parametrize(("present", "absent"), [(PAIRED, WHISPER), (WHISPER, PAIRED)])
def test_half_a_pair_judges_alone_and_says_so(paired_default, install, mirror, present, absent):
    folder = install(present)
    _, [line] = start("whisper")
    assert f"download of {absent} failed" in line
    mirror.requests.clear()
    assert choose("whisper", None, silent).folders == (folder,)
    assert mirror.requests == []


def test_a_cached_model_that_no_longer_loads_is_fetched_again(install, publish):
    folder = install(VOSK, "unloadable")
    publish()
    assert start() == (VOSK, [])
    assert not (folder / "conduct").exists()


@pytest.mark.parametrize("place", ["models/", "the cache", "the cache's models/"])
@pytest.mark.parametrize("name", [VOSK, f"{VOSK} (1)"])
def test_a_zip_copied_by_hand_is_found_and_may_then_be_deleted(cache, dropped, mirror, place, name):
    folder = {"models/": dropped, "the cache": cache, "the cache's models/": cache / "models"}[place]
    write_folder(folder, {f"{name}.zip": zipped(HOLLOW_VOSK, f"{VOSK}/")})
    assert start() == (name, [])
    (folder / f"{name}.zip").unlink()
    assert start() == (name, [])
    assert mirror.requests == []


def test_a_half_copied_zip_is_reported_and_does_not_stop_the_download(dropped, publish):
    publish()
    write_folder(dropped, {f"{VOSK}.zip": zipped(HOLLOW_VOSK)[:100]})
    model, [line] = start()
    assert model == VOSK
    assert "incomplete" in line


def test_a_dropped_folder_comes_before_the_default_and_answers_to_its_name(dropped, install):
    install(VOSK)
    write_folder(dropped / "vosk-model-fr-0.22", HOLLOW_VOSK)
    assert start() == start(None, "vosk-model-fr-0.22") == ("vosk-model-fr-0.22", [])


@pytest.mark.parametrize("pointed", ["mine/vosk-model-fr", "mine"])
def test_the_variable_names_a_model_or_a_folder_of_models(install, monkeypatch, tmp_path, pointed):
    install(VOSK)
    write_folder(tmp_path / "mine/vosk-model-de", HOLLOW_VOSK)
    write_folder(tmp_path / "mine/vosk-model-fr", HOLLOW_VOSK)
    monkeypatch.setenv("VOSK_MODEL_PATH", str(tmp_path / pointed))
    assert start() == ("vosk-model-fr", [])


def test_a_variable_that_names_nothing_is_reported(install, monkeypatch, tmp_path):
    install(VOSK)
    monkeypatch.setenv("VOSK_MODEL_PATH", str(tmp_path / "gone"))
    model, [line] = start()
    assert model == VOSK
    assert "unset the variable VOSK_MODEL_PATH" in line


@pytest.mark.parametrize(("files", "engine"), [(HOLLOW_VOSK, "vosk"), (HOLLOW_WHISPER, "whisper")])
@pytest.mark.parametrize("given", ["mine", "mine.zip"])
def test_a_folder_or_zip_tells_its_engine_and_crosses_to_another_process(monkeypatch, tmp_path, files, engine, given):
    write_folder(tmp_path / "mine", files)
    (tmp_path / "mine.zip").write_bytes(zipped(files))
    monkeypatch.chdir(tmp_path)
    spec = choose(None, given, silent)
    assert (spec.engine, spec.model, spec.folder.is_absolute()) == (engine, "mine", True)
    assert pickle.loads(pickle.dumps(spec)) == spec


@pytest.mark.parametrize(
    ("engine", "model", "message"),
    [
        ("kaldi", None, "Choose from vosk, parakeet, whisper"),
        (None, "bsae", "Known names: .*base"),
        (None, "x" * 5000, "Known names"),
        ("vosk", "base", "is a whisper model"),
        (None, "half", "graph/HCLr.fst is missing"),
        (None, "half.zip", "half.zip is broken: graph/HCLr.fst is missing"),
        (None, "half/conf/model.conf", "is refused"),
    ],
    ids=["engine", "name", "long name", "mismatch", "folder", "zip", "file"],
)
def test_a_bad_flag_is_the_users_to_put_right(install, monkeypatch, tmp_path, engine, model, message):
    install(WHISPER)
    half = {name: content for name, content in HOLLOW_VOSK.items() if not name.startswith("graph")}
    write_folder(tmp_path / "half", half)
    (tmp_path / "half.zip").write_bytes(zipped(half))
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=message):
        start(engine, model)
