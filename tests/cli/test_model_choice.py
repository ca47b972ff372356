"""What the terminal asks and says about models. The models are hollow."""

import io
import queue
from contextlib import closing
from dataclasses import replace

import pytest

from referee.cli import model_choice, options, output
from referee.cli.model_choice import FetchMeanwhile
from referee.core.thresholds import Thresholds
from referee.models.catalogue import catalogue
from referee.tuning.choice.choose import NoModelError
from referee.tuning.profiles import save_profile
from tests.support.model_fixtures import cache, install, mirror, parakeet, publish, trials  # noqa: F401

pytestmark = pytest.mark.usefixtures("home", "parakeet")

VOSK = catalogue().default("vosk").name


@pytest.fixture
def start(monkeypatch, capsys):
    """`start(typed)` gives the model and what was printed. With nothing typed, nobody is at the terminal."""
    monkeypatch.setattr(output, "said", lambda text: text if isinstance(text, str) else text.en)

    def start(typed=None, engine=None, profile=None, meanwhile=None):
        monkeypatch.setattr(model_choice, "_someone_is_there", lambda: typed is not None)
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        spec, _ = options.choose_hearing(engine, None, profile, meanwhile)
        return spec.model, " ".join(capsys.readouterr().err.split())

    return start


@pytest.fixture
def with_vosk(request):
    request.getfixturevalue("install")(VOSK)


def test_nobody_plays_on_vosk_unawares_unless_they_named_it(start, with_vosk):
    model, said = start()
    assert model == VOSK
    assert "has not been measured" in said and "referee models fetch parakeet" in said and "?" not in said
    assert start("y\n", engine="vosk") == (VOSK, "")


def test_a_computer_too_small_for_the_offer_is_told_what_it_plays_on_and_why(start, with_vosk, monkeypatch):
    monkeypatch.setitem(catalogue().entries, "parakeet", replace(catalogue().best, memory=10**15))
    model, said = start("y\n")
    assert model == VOSK
    assert "has not been measured" in said and "of memory" in said and "?" not in said


@pytest.mark.parametrize("typed", ["n\n", "\n", ""], ids=["no", "enter", "end of input"])
def test_the_offer_states_size_and_gain_and_a_refusal_is_remembered(start, with_vosk, typed):
    model, said = start(typed)
    assert model == VOSK
    assert "across the table" in said and "MB to download once" in said
    model, said = start("y\n")
    assert model == VOSK
    assert "?" not in said and "referee models fetch parakeet" in said


@pytest.mark.parametrize("typed", ["o\n", "Yes\n"])
def test_a_command_on_files_waits_for_the_accepted_model(start, with_vosk, typed):
    assert start(typed)[0] == "parakeet"


@pytest.mark.slow
def test_a_live_command_goes_on_with_vosk_and_changes_between_games(start, with_vosk):
    told = queue.SimpleQueue()
    with closing(FetchMeanwhile()) as fetch:
        fetch.tell = told.put
        assert start("o\n", meanwhile=fetch)[0] == VOSK
        assert "ready for the next game" in told.get(timeout=120).en
        assert fetch.take().model == "parakeet"
        assert fetch.take() is None


@pytest.mark.parametrize(("typed", "asks"), [(None, False), ("\n", True)])
def test_without_vosk_the_size_is_stated_and_whoever_is_there_is_asked(start, typed, asks):
    model, said = start(typed)
    assert (model, "[Y/n]" in said) == ("parakeet", asks)
    assert "MB to download once" in said


def test_refusing_every_model_leaves_none_and_the_question_comes_again(start):
    with pytest.raises(NoModelError, match="referee models fetch parakeet"):
        start("n\nn\n")
    assert start("o\n")[0] == "parakeet"


def test_a_profile_tuned_for_vosk_still_judges_with_vosk(start, with_vosk):
    save_profile("salon", "vosk", Thresholds(), "")
    assert start("o\n")[0] == "parakeet"
    assert start(profile="salon")[0] == VOSK
