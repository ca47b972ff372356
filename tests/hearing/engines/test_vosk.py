"""The Vosk engine on real libvosk, with a Korean model and espeak-ng's Korean voice.

That model recognises this voice only when held to a grammar. `WithGrammar` adds one, for these tests alone: they show
that the adapter and the pipeline work, and say nothing about accuracy.
"""

import json
import locale
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
import vosk

from referee.audio.files.reading import read_all
from referee.core.clock import RATE, to_samples
from referee.core.errors import InputError
from referee.core.events import Call, Expectation, Word
from referee.core.thresholds import Thresholds
from referee.games.yesno.judge.scene import Scene
from referee.hearing.engines.vosk import engine as adapter
from referee.hearing.engines.vosk.engine import VoskEngine
from referee.hearing.engines.vosk.results import tempered, words_of
from referee.hearing.segmenter import Segmenter
from referee.languages.fr import FRENCH
from referee.languages.lexicon import read_lexicon
from tests.support.models import KOREAN

YES, NO, DUNNO, THANKS = WORDS = ("네", "아니요", "몰라요", "감사합니다")
LEAD = to_samples(0.25)


class WithGrammar(VoskEngine):
    def _new_recogniser(self):
        return vosk.KaldiRecognizer(self._model, RATE, json.dumps(WORDS, ensure_ascii=False))


@pytest.fixture(scope="module")
def korean():
    return WithGrammar(KOREAN, "korean")


@pytest.fixture(scope="module")
def spoken(tmp_path_factory):
    """Each word, with a little silence on both sides."""
    if not shutil.which("espeak-ng"):
        pytest.skip("needs espeak-ng")
    path, clips = tmp_path_factory.mktemp("korean") / "word.wav", {}
    for word in WORDS:
        subprocess.run(["espeak-ng", "-v", "ko", "-b", "1", "-w", path, "--stdin"], input=word.encode(), check=True)
        clips[word] = np.pad(read_all(path), LEAD)
    return clips


def hear(engine, samples, chunk=None, expectation=None):
    engine.begin(expectation or Expectation())
    for start in range(0, len(samples), chunk or len(samples)):
        engine.feed(samples[start : start + (chunk or len(samples))])
    return engine.finish()


def texts(words):
    return [word.text for word in words]


@pytest.mark.slow
def test_the_whole_pipeline_rings_for_yes_no_and_a_third_same_answer(korean, spoken):
    lexicon, thresholds = read_lexicon(Path(__file__).with_name("ko.toml"), FRENCH.spelling), Thresholds()
    script = [(THANKS, None), (YES, "oui"), (NO, "non"), (DUNNO, None), (DUNNO, None), (DUNNO, "repeat")]
    turn = to_samples(3)
    audio = np.concatenate([np.pad(spoken[word], (0, turn - len(spoken[word]))) for word, _ in script])
    segmenter, judge = Segmenter(korean, thresholds, lexicon.expectation), Scene().judge(thresholds, lexicon)

    findings = [finding for percept in segmenter.feed(audio) + segmenter.finish() for finding in judge.hear(percept)]

    calls = [call for call in findings if isinstance(call, Call)]
    assert [(call.start // turn, call.fault, call.doubtful) for call in calls] == [
        (index, fault, False) for index, (_, fault) in enumerate(script) if fault
    ]
    for call in calls:
        assert call.start % turn == pytest.approx(LEAD, abs=to_samples(0.15))


@pytest.mark.slow
def test_the_product_decodes_freely_whatever_is_expected(spoken, monkeypatch):
    made, methods = [], set()

    class Watched(vosk.KaldiRecognizer):
        def __init__(self, *arguments):
            made.append(arguments[1:])
            super().__init__(*arguments)

        def __getattribute__(self, name):
            methods.add(name)
            return super().__getattribute__(name)

    monkeypatch.setattr(vosk, "KaldiRecognizer", Watched)
    words = hear(VoskEngine(KOREAN, "korean"), spoken[THANKS], expectation=Expectation(((YES,),), (YES, NO)))
    assert made == [(RATE,)]
    assert methods - {"_handle"} <= {"SetWords", "AcceptWaveform", "Result", "FinalResult"}
    assert words
    assert not {YES, NO} & set(texts(words))


@pytest.mark.slow
def test_times_count_from_each_stretch_though_vosk_never_rewinds(korean, spoken):
    for word in WORDS * 2:
        [heard] = hear(korean, spoken[word])
        assert heard.text == word
        assert heard.start == pytest.approx(LEAD, abs=to_samples(0.1))
        assert heard.start < heard.end <= len(spoken[word])


@pytest.mark.slow
@pytest.mark.parametrize("chunk", [None, 333])
def test_results_that_vosk_ends_by_itself_are_kept(korean, spoken, chunk):
    first = np.pad(spoken[YES], (0, to_samples(3)))
    words = hear(korean, np.concatenate([first, spoken[NO], np.zeros(to_samples(3), np.int16)]), chunk)
    assert texts(words) == [YES, NO]
    assert words[1].start == pytest.approx(len(first) + LEAD, abs=to_samples(0.1))
    assert hear(korean, spoken[DUNNO])[0].start == pytest.approx(LEAD, abs=to_samples(0.1))


@pytest.mark.slow
def test_a_word_at_the_very_end_needs_no_silence_after_it(korean, spoken):
    cut = np.trim_zeros(spoken[NO], "b")
    [word] = hear(korean, cut)
    assert word.text == NO
    assert word.end <= len(cut)


@pytest.mark.slow
def test_a_last_word_stays_in_its_stretch_wherever_vosk_finds_an_end(korean, spoken):
    first, last = np.trim_zeros(spoken[NO], "b"), np.trim_zeros(spoken[YES])
    for tenths in range(4, 14):
        words = hear(korean, np.concatenate([first, np.zeros(to_samples(tenths / 10), np.int16), last]))
        assert (texts(words), hear(korean, np.zeros(RATE // 2, np.int16))) == ([NO, YES], ()), tenths


@pytest.mark.slow
def test_an_unfinished_stretch_is_dropped(korean, spoken):
    korean.begin(Expectation())
    korean.feed(spoken[YES])
    [word] = hear(korean, spoken[NO])
    assert (word.text, word.start) == (NO, pytest.approx(LEAD, abs=to_samples(0.1)))


@pytest.mark.slow
@pytest.mark.parametrize("length", [0, 1, 160])
def test_next_to_no_audio_gives_no_words(korean, length):
    korean.begin(Expectation())
    korean.feed(np.zeros(length, np.int16))
    assert korean.finish() == ()


@pytest.mark.slow
@pytest.mark.parametrize("machine", ["quick", "busy"])
def test_the_recogniser_is_renewed_at_the_same_sample_on_any_machine(korean, spoken, monkeypatch, machine):
    monkeypatch.setattr(adapter, "_RENEW_AFTER", 0)
    monkeypatch.setattr(adapter, "_RENEWAL_TAKES", len(spoken[NO]) * 5 // 2)
    may_be_made, make, old = threading.Event(), korean._new_recogniser, korean._recogniser
    monkeypatch.setattr(korean, "_new_recogniser", lambda: may_be_made.wait(60) and make())
    starts = [hear(korean, spoken[NO])[0].start]
    successor, wait_for_it = korean._successor, korean._successor.result
    if machine == "quick":
        may_be_made.set()
        wait_for_it()
    else:  # it is not ready until the engine waits for it
        monkeypatch.setattr(successor, "result", lambda: may_be_made.set() or wait_for_it())

    renewed = []
    for _ in range(3):
        starts.append(hear(korean, spoken[NO])[0].start)
        renewed.append(korean._recogniser is not old)

    assert renewed == [False, False, True]
    assert starts == pytest.approx([LEAD] * 4, abs=to_samples(0.1))


@pytest.mark.slow
def test_it_tells_which_words_the_model_knows(korean):
    assert korean.knows(YES)
    assert not korean.knows("ouistiti")


@pytest.mark.slow
def test_a_path_with_accents_never_reaches_vosk_and_loading_is_quiet(tmp_path, monkeypatch, capfd):
    folder = tmp_path / "Zoé Dupré" / "modèle"
    shutil.copytree(KOREAN, folder)
    given, real, before = [], vosk.Model, Path.cwd()
    monkeypatch.setattr(vosk, "Model", lambda path: given.append(path) or real(path))
    assert VoskEngine(folder, "korean").knows(YES)
    assert [path.isascii() for path in given] == [True]
    assert Path.cwd() == before
    assert capfd.readouterr() == ("", "")
    shutil.rmtree(folder)


@pytest.mark.slow
def test_a_broken_folder_never_reaches_vosk(tmp_path, monkeypatch):
    shutil.copytree(KOREAN / "am", tmp_path / "am")
    monkeypatch.setattr(vosk, "Model", lambda _: pytest.fail("Kaldi could abort the process"))
    with pytest.raises(InputError, match=r"conf/mfcc\.conf is missing"):
        VoskEngine(tmp_path, "half")


@pytest.mark.slow
def test_a_graph_cut_short_is_a_broken_model_though_vosk_loads_it(tmp_path):
    shutil.copytree(KOREAN, tmp_path / "cut", ignore=shutil.ignore_patterns("HCLr.fst"))
    with (KOREAN / "graph/HCLr.fst").open("rb") as graph:
        (tmp_path / "cut/graph/HCLr.fst").write_bytes(graph.read(100_000))
    with pytest.raises(InputError, match=r"is broken.*Copy it again"):
        VoskEngine(tmp_path / "cut", "cut")
    shutil.rmtree(tmp_path / "cut")


@pytest.fixture
def french_numbers(tmp_path, monkeypatch):
    if sys.platform == "linux" and shutil.which("localedef"):
        subprocess.run(["localedef", "-i", "fr_FR", "-f", "UTF-8", tmp_path / "fr_FR.UTF-8"], capture_output=True)
        monkeypatch.setenv("LOCPATH", str(tmp_path))
    before = locale.setlocale(locale.LC_NUMERIC)
    try:
        locale.setlocale(locale.LC_NUMERIC, "fr_FR.UTF-8")
    except locale.Error:
        pytest.skip("needs the locale fr_FR.UTF-8")
    yield
    locale.setlocale(locale.LC_NUMERIC, before)


@pytest.mark.slow
def test_a_french_locale_changes_nothing(korean, spoken, french_numbers):
    [word] = hear(korean, spoken[NO])
    assert (word.text, word.start) == (NO, pytest.approx(LEAD, abs=to_samples(0.1)))


def test_decimal_commas_are_read_and_markers_are_not_words():
    result = """{"result" : [{"conf" : 0,500000, "end" : 2,500000, "start" : 2,000000, "word" : "c'est"},
        {"conf" : 1,000000, "end" : 3,000000, "start" : 2,500000, "word" : "[unk]"}], "text" : "c'est [unk]"}"""
    assert words_of(result, origin=RATE, length=9 * RATE) == [Word("c'est", RATE, RATE * 3 // 2, 0.5)]


def test_a_sure_non_amid_a_garbled_decode_is_not_enough_to_ring():
    def confidence_of_non(*around):
        words = [Word("mot", 0, 1, confidence) for confidence in around]
        return tempered([*words[:1], Word("non", 0, 1, 1.0), *words[1:]])[len(words[:1])].confidence

    needed = Thresholds().non_confidence
    assert confidence_of_non(0.3, 0.2, 0.4) < needed
    assert needed < confidence_of_non(0.9, 1.0, 0.6) == confidence_of_non(0.4) == confidence_of_non() < 1
