"""When Parakeet judges, is offered, is fetched, or gives way. The models are hollow."""

import os
import queue
import sys
import threading
from concurrent.futures import wait
from contextlib import closing
from dataclasses import replace

import psutil
import pytest

from referee.core.errors import RefereeError
from referee.core.thresholds import Thresholds
from referee.models.cache import turn as cache_turn
from referee.models.catalogue import catalogue
from referee.models.progress import Notice, silent
from referee.tuning.choice import background
from referee.tuning.choice.background import BackgroundFetch
from referee.tuning.choice.choose import choose, second_opinion
from referee.tuning.choice.trial_result import TrialResult
from referee.tuning.choice.upgrade import upgrade_from
from referee.tuning.profiles import engine_for, save_profile

pytestmark = pytest.mark.usefixtures("parakeet")

VOSK = catalogue().default("vosk").name


def start(engine=None, model=None, agrees_to=()):
    """The model's name, the downloads that were asked about, and the notices."""
    asked, reports = [], []
    spec = choose(engine, model, reports.append, lambda entry: asked.append(entry.name) or entry.name in agrees_to)
    return spec.model, asked, " ".join(news.text.en for news in reports if isinstance(news, Notice))


def test_a_first_start_is_on_vosk_and_parakeet_is_only_offered(publish, mirror, parakeet):
    publish()
    assert start() == (VOSK, [], "")
    assert mirror.requests == [f"/{VOSK}.zip"]
    assert upgrade_from(choose(None, None, silent)) == parakeet


def test_once_on_disk_it_is_the_default_and_the_others_answer_to_their_names(install, mirror):
    for name in (VOSK, "base", "small", "parakeet"):
        install(name)
    assert start() == ("parakeet", [], "")
    assert [start(engine)[0] for engine in ("vosk", "whisper")] == [VOSK, "small"]
    assert upgrade_from(choose("vosk", None, silent)) is None
    assert mirror.requests == []


def test_without_vosk_it_is_fetched_rather_than_whisper_after_asking(install, mirror):
    install("small")
    assert start(agrees_to=["parakeet"])[:2] == ("parakeet", ["parakeet"])
    mirror.requests.clear()
    assert start() == ("parakeet", [], "")
    assert mirror.requests == []


def test_with_nobody_to_ask_its_size_is_stated(caplog):
    assert choose(None, None, silent).model == "parakeet"
    assert "MB to download once" in caplog.text


def test_a_refusal_downloads_nothing_and_says_how_to_get_it_later(install, mirror):
    install("base")
    model, asked, said = start()
    assert (model, asked) == ("base", ["parakeet"])
    assert "referee models fetch parakeet" in said
    assert mirror.requests == [f"/{VOSK}.zip"]


@pytest.mark.parametrize("named", [("parakeet", None), (None, "parakeet"), (None, "nvidia/parakeet-tdt-0.6b-v3")])
def test_naming_it_fetches_it_with_no_question(named):
    assert start(*named) == ("parakeet", [], "")


@pytest.mark.parametrize(("conduct", "why"), [("slow", "too slow for parakeet"), ("abort", "crashed")])
@pytest.mark.parametrize(("present", "expected"), [((VOSK, "base"), VOSK), (("base",), "base")])
def test_it_steps_down_to_vosk_then_to_whisper_base(install, conduct, why, present, expected):
    install("parakeet", conduct)
    for name in present:
        install(name)
    model, asked, said = start()
    assert (model, asked) == (expected, [])
    assert why in said
    assert upgrade_from(choose(None, None, silent)) is None


def test_threads_that_wait_for_each_other_do_not_make_it_seem_slow(install, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    install("parakeet", "spins")
    install(VOSK)
    assert start() == ("parakeet", [], "")


def test_two_cores_keep_up_with_a_second_and_a_half_of_processor_an_answer(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    assert TrialResult(answer_cpu_s=1.6).keeps_up


def test_a_slow_computer_keeps_it_when_it_is_named_or_there_is_nothing_else(install):
    install("parakeet", "slow")
    assert start()[:2] == ("parakeet", ["base"])
    install(VOSK)
    assert start("parakeet")[0] == start(None, "parakeet")[0] == "parakeet"


@pytest.mark.parametrize("lack", [{"memory": 10**15}, {"kept": 10**18}, {"library": "no_such_library"}], ids=str)
def test_a_small_computer_is_neither_asked_nor_offered_it(parakeet, install, monkeypatch, lack):
    monkeypatch.setitem(catalogue().entries, "parakeet", replace(parakeet, **lack))
    install("base")
    assert start()[:2] == ("base", [])
    assert upgrade_from(choose(None, None, silent)) is None


@pytest.mark.parametrize(
    ("heard_by", "expected"), [("parakeet", "small"), ("vosk", "small"), ("whisper", "parakeet"), (None, "small")]
)
def test_a_second_opinion_comes_from_another_engine(install, heard_by, expected):
    install("parakeet")
    install("small")
    assert second_opinion(silent, heard_by=heard_by).model == expected


def test_a_second_opinion_does_not_download_parakeet(install, mirror):
    install("small")
    assert second_opinion(silent, heard_by="whisper").model == "small"
    assert mirror.requests == []


def test_a_named_profile_brings_its_engine_unless_it_suits_parakeet(home, install):
    install("base")
    save_profile("salon", "vosk", Thresholds(), "")
    assert engine_for("salon", None, None) == "vosk"
    save_profile("salon", "whisper", Thresholds(), "")
    assert engine_for("salon", None, None) == "whisper"  # of the two, the one on disk
    assert (engine_for("salon", "vosk", None), engine_for("salon", None, "tiny")) == ("vosk", None)
    assert engine_for("strict", None, None) is engine_for(None, None, None) is None
    save_profile("salon", "parakeet", Thresholds(), "")
    assert engine_for("salon", None, None) is None


@pytest.mark.slow
def test_a_background_fetch_tells_its_steps_and_leaves_nothing_to_do(parakeet, trials):
    reports = []
    with closing(BackgroundFetch(parakeet, reports.append)) as fetch:
        fetch.finished.result(120)
    assert list(dict.fromkeys(news.text.en.split()[0] for news in reports)) == ["Downloading", "Preparing", "Trying"]
    assert start() == ("parakeet", [], "")
    assert trials() == ["parakeet"]


def test_a_background_fetch_that_fails_gives_the_cause(parakeet, mirror):
    mirror.files.clear()
    with closing(BackgroundFetch(parakeet, silent)) as fetch, pytest.raises(RefereeError, match="answers 404"):
        fetch.finished.result(120)


def fetching_process():
    [child] = [each for each in psutil.Process().children() if each.cmdline()[-1:] == ["parakeet"]]
    return child


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's scheduling policy")
@pytest.mark.timeout(120)
def test_a_background_fetch_has_the_lowest_priority(parakeet, monkeypatch):
    monkeypatch.setattr(background, "FETCH_PROCESS", [sys.executable, "-m", background.__name__])
    with cache_turn("models/parakeet", silent), closing(BackgroundFetch(parakeet, silent)) as fetch:
        while os.sched_getscheduler(fetching_process().pid) != os.SCHED_IDLE:
            assert not wait([fetch.finished], 0.05).done
        assert fetching_process().nice() == 19


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's scheduling policy")
def test_with_no_recogniser_to_make_way_for_a_fetch_keeps_its_priority(parakeet, monkeypatch):
    monkeypatch.setattr(background, "FETCH_PROCESS", [sys.executable, "-m", background.__name__])
    reports = queue.SimpleQueue()
    with cache_turn("models/parakeet", silent), closing(BackgroundFetch(parakeet, reports.put, beside_game=False)):
        reports.get(timeout=120)
        assert os.sched_getscheduler(fetching_process().pid) == os.sched_getscheduler(0)


@pytest.mark.slow
def test_a_background_fetch_can_be_stopped(parakeet, mirror, cache):
    asked = threading.Event()
    mirror.send = lambda *_: (asked.set(), mirror.closing.wait())
    with closing(BackgroundFetch(parakeet, silent)) as fetch:
        assert asked.wait(120)
        child = fetching_process()
    assert not child.is_running()
    assert "download is kept" in fetch.finished.exception(120).text.en
    assert not [*cache.glob("models/*"), *cache.glob("scratch/*")]
