"""The Whisper engine on real models and synthetic speech."""

import shutil

import pytest

from referee.core.clock import to_pcm
from referee.core.events import Expectation
from referee.hearing.engines.whisper.engine import WhisperEngine
from referee.hearing.engines.whisper.model import WhisperModel
from referee.hearing.threads import recogniser_threads
from referee.languages.fr import FRENCH
from tests.support.models import quick_whisper
from tests.support.speech import answer


@pytest.fixture(scope="module")
def whisper():
    return quick_whisper().load()


def hear(engine, *names, anticipate=False):
    engine.begin(FRENCH.answers_expectation)
    for name in names:
        engine.feed(to_pcm(answer(name)))
        if anticipate:
            engine.anticipate()
    return engine.finish()


def test_a_head_start_is_used_and_changes_no_word(whisper, monkeypatch):
    expected, passes, listen = hear(whisper, "non"), [], WhisperModel.listen
    monkeypatch.setattr(WhisperModel, "listen", lambda *arguments: passes.append(1) or listen(*arguments))
    assert hear(whisper, "non", anticipate=True) == expected
    assert len(passes) == 1


def test_a_head_start_is_dropped_when_the_talk_goes_on(whisper):
    whisper.begin(FRENCH.answers_expectation)
    whisper.feed(to_pcm(answer("bien-sur")))
    whisper.anticipate()
    whisper.feed(to_pcm(answer("un-chat")))
    assert whisper.finish() == hear(whisper, "bien-sur", "un-chat")


def test_a_model_converted_elsewhere_has_no_silence_file_and_hears_the_same(whisper, tmp_path):
    folder = shutil.copytree(quick_whisper().folder, tmp_path / "model", ignore=shutil.ignore_patterns("*.npy"))
    assert [word.text for word in hear(WhisperEngine(folder, "own"), "non")] == ["non"]


@pytest.mark.parametrize("closed", [True, False])
def test_in_a_closed_set_a_word_of_several_tokens_is_scored_by_its_start(whisper, closed):
    whisper.begin(Expectation(watched=(("nonagénaire",),), closed=closed))
    whisper.feed(to_pcm(answer("non")))
    assert [rival.text for rival in whisper.finish()[0].rivals] == ["nonagénaire"] * closed


def test_an_answer_that_whisper_writes_as_another_word_is_scored(default_whisper):
    engine = default_whisper.load()

    def score(name):
        words = hear(engine, name)
        written = " ".join(word.text for word in words) == "mais si"
        return written or sum(rival.probability for rival in words[0].rivals if rival.text == "mais si")

    assert score("mais-si") > 0.005
    assert score("ici") < 0.001


@pytest.mark.parametrize(("cores", "threads"), [(1, 1), (2, 2), (4, 2), (6, 3), (32, 4)])
def test_the_recogniser_takes_its_share_of_the_cores(monkeypatch, cores, threads):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(cores), raising=False)
    assert recogniser_threads() == threads
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    assert recogniser_threads() == 3
