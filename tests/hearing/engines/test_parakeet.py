"""The converted graphs, and the real model on synthetic speech in awkward rooms."""

from collections import defaultdict

import numpy as np
import pytest

from referee.audio.files.reading import read_all
from referee.core.clock import RATE, to_floats, to_pcm, to_samples, to_seconds
from referee.core.events import Expectation
from referee.core.thresholds import Thresholds
from referee.hearing.engines.parakeet.graph import Graph
from referee.hearing.onnx_runtime import InferenceSession
from referee.hearing.segmenter import Segmenter
from referee.languages.fr import FRENCH
from tests.recorded.percepts import AUDIO
from tests.recorded.results import rows_about
from tests.support.backgrounds import BACKGROUNDS, over, whispered
from tests.support.scoring import rings
from tests.support.speech import answer, in_a_room


def test_whole_number_products_do_not_overflow_on_any_processor(tmp_path):
    """The largest inputs by the largest weights: 8-bit weights get this wrong without VNNI."""
    weight, rows = np.ones((64, 256), np.float32), np.ones((3, 256), np.float32)
    with (tmp_path / "weights.bin").open("wb") as weights:
        graph = Graph(weights)
        graph.save(tmp_path / "one.onnx", {"rows": (np.float32, [3, 256])}, {"out": graph.linear("rows", weight)})
    (out,) = InferenceSession(str(tmp_path / "one.onnx")).run(None, {"rows": rows})
    np.testing.assert_allclose(out, rows @ weight.T, rtol=1e-3)


def recognised(engine, audio, expectation=FRENCH.answers_expectation, anticipate=False):
    engine.begin(expectation)
    engine.feed(to_pcm(audio))
    if anticipate:
        engine.anticipate()
    return engine.finish()


def calls(engine, audio):
    segmenter = Segmenter(engine, Thresholds(), FRENCH.answers_expectation)
    return rings(segmenter.feed(to_pcm(audio)) + segmenter.finish())


def test_what_was_heard_before_changes_nothing(engine):
    first = recognised(engine, answer("oui"))
    recognised(engine, answer("mais-si"), Expectation())
    assert [word.text for word in first] == ["oui"]
    assert recognised(engine, answer("oui"), anticipate=True) == first


@pytest.mark.parametrize("audio", [np.zeros(0), np.zeros(RATE), np.full(RATE, 0.3)], ids=["empty", "silent", "stuck"])
def test_no_sound_gives_no_word(engine, audio):
    assert recognised(engine, audio) == ()


@pytest.mark.parametrize("background", BACKGROUNDS)
def test_a_fault_rings_promptly_in_a_lived_in_room(engine, background):
    audio, end = over(answer("oui"), background)
    (call,) = calls(engine, audio)
    assert call.fault == "oui"
    assert to_seconds(call.decided - end) < 0.6


def test_a_whispered_fault_rings(engine):
    assert [call.fault for call in calls(engine, in_a_room([whispered(answer("oui"))]))] == ["oui"]


def test_voiceprints_tell_the_three_players_of_a_game_apart(engine):
    """Each is learnt from the first half of their words, and known by the others."""
    name, prints = "games/own-cards.opus", defaultdict(list)
    audio = to_floats(read_all(AUDIO / name))
    for turn in rows_about(name, "turns.tsv"):
        if turn["role"] != "bell":
            line = audio[to_samples(float(turn["start"]) - 0.1) : to_samples(float(turn["end"]) + 0.1)]
            prints[turn["role"]] += [word.voiceprint for word in recognised(engine, line)]
    centres = np.array([np.mean(own[: len(own) // 2], axis=0) for own in prints.values()])
    known = [
        np.linalg.norm(centres - each, axis=1).argmin() == seat
        for seat, own in enumerate(prints.values())
        for each in own[len(own) // 2 :]
    ]
    assert len(centres) == 3 and np.mean(known) >= 0.9
