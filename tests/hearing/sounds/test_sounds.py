"""The sound detector on synthetic bells, knocks and look-alikes."""

import csv
import pickle
from pathlib import Path

import numpy as np
import pytest

from referee.audio.bell import bell_sound
from referee.audio.files.reading import read_all
from referee.core.clock import RATE, to_floats, to_pcm, to_samples
from referee.core.thresholds import Thresholds
from referee.hearing.sounds import detector as detector_module
from referee.hearing.sounds.detector import SoundDetector
from tests.support import sounds
from tests.support.sounds import desk_bell, detect, in_room, knock, scene, talk

OWN_BELL = bell_sound().astype(float)
OBJECTS = 20
ROUNDS = Path(__file__).parents[3] / "fixtures" / "audio" / "knock"


def generators():
    return [np.random.default_rng(seed) for seed in range(100, 100 + OBJECTS)]


def heard(audio, thresholds=None):
    """What was reported, and when to a tenth of a second."""
    return [(sound.kind, round(sound.start / RATE, 1)) for sound in detect(audio, thresholds)]


def share(make_audio, expected):
    return sum(heard(make_audio(rng)) == expected for rng in generators()) / OBJECTS


def busy_table():
    rng = np.random.default_rng(1)
    return to_pcm(scene((0.3, desk_bell(rng)), (1.0, talk(rng)), (3.0, knock(rng)), (4.5, OWN_BELL), seconds=6))


@pytest.mark.parametrize("gain", [3, 1, 0.05])
@pytest.mark.parametrize(("make", "kind"), [(desk_bell, "bell"), (knock, "knock")])
def test_found_once_at_any_level(make, kind, gain):
    assert share(lambda rng: gain * scene((0.5, make(rng))), [(kind, 0.5)]) >= 0.9


@pytest.mark.parametrize(("make", "kind", "floor"), [(desk_bell, "bell", 0.85), (knock, "knock", 0.7)])
def test_found_across_a_room(make, kind, floor):
    assert share(lambda rng: scene((0.5, in_room(make(rng), rng) / 5), noise_db=-60), [(kind, 0.5)]) >= floor


@pytest.mark.parametrize("name", ["talk", "clap", "card", "pop", "glass", "clink", "beep"])
def test_look_alikes_are_not_reported(name):
    make = getattr(sounds, name)
    assert share(lambda rng: scene((0.5, make(rng))), []) == 1
    assert share(lambda rng: scene((0.5, in_room(make(rng), rng))), []) >= 0.9


def test_a_tap_on_stone_is_a_knock():
    make = sounds.stone_tap
    assert share(lambda rng: scene((0.5, make(rng)), seconds=1), [("knock", 0.5)]) >= 0.9
    assert share(lambda rng: scene((0.5, make(rng) / 10), seconds=1, noise_db=-80), [("knock", 0.5)]) >= 0.9
    assert share(lambda rng: scene((0.5, in_room(make(rng), rng)), seconds=1), [("knock", 0.5)]) >= 0.85


def test_tap_that_barely_clears_the_noise_of_the_room_is_not_a_knock():
    def tap_over(noise_db):
        return lambda rng: scene((1, sounds.stone_tap(rng)), seconds=1.5, noise_db=noise_db)

    assert share(tap_over(-65), [("knock", 1)]) >= 0.9
    assert share(tap_over(-45), []) == 1


def test_knock_is_heard_among_dishes():
    def washing_up(rng):
        clinks = [(second, sounds.clink(rng)) for second in (0.2, 0.7, 2.0, 2.4)]
        return scene(*clinks, (1.5, knock(rng)))

    assert share(washing_up, [("knock", 1.5)]) >= 0.9


def test_bell_is_heard_under_talk():
    assert share(lambda rng: scene((0.5, desk_bell(rng)), (0.55, talk(rng))), [("bell", 0.5)]) >= 0.85
    assert share(lambda rng: scene((0.1, talk(rng)), (0.5, desk_bell(rng))), [("bell", 0.5)]) >= 0.8


def test_bell_struck_again_while_ringing_is_a_second_ring():
    def twice(rng):
        bell = desk_bell(rng)
        return scene((0.5, bell), (1.3, bell))

    assert share(twice, [("bell", 0.5), ("bell", 1.3)]) >= 0.85


@pytest.mark.parametrize(
    "speaker",
    [lambda ring: ring, lambda ring: np.tanh(4 * ring + 0.4) - np.tanh(0.4), lambda ring: np.clip(8 * ring, -1, 1)],
    ids=["faithful", "distorting", "clipping"],
)
def test_own_bell_is_never_reported(speaker):
    ring = speaker(OWN_BELL) / 2
    assert share(lambda rng: scene((rng.uniform(0, 1), ring)), []) == 1
    assert share(lambda rng: scene((rng.uniform(0, 1), in_room(ring, rng))), []) == 1


def test_own_bell_is_known_by_its_pitch():
    sharper = bell_sound(round(RATE / 1.05)).astype(float)
    assert heard(scene((0.5, sharper))) == [("bell", 0.5)]


def test_real_bell_is_heard_over_the_own_bell():
    assert share(lambda rng: scene((0.5, OWN_BELL / 2), (0.8, desk_bell(rng))), [("bell", 0.8)]) >= 0.7


def test_own_bell_does_not_revive_a_real_one():
    assert share(lambda rng: scene((0.5, desk_bell(rng)), (1.0, OWN_BELL / 2)), [("bell", 0.5)]) >= 0.9


def test_raps_are_one_knock_until_a_pause():
    def two_knocks(rng):
        rap = knock(rng)
        return scene(*((second, rap) for second in (0.5, 0.7, 0.9, 1.1, 1.3, 1.5, 3.0, 3.2)), seconds=4)

    assert share(two_knocks, [("knock", 0.5), ("knock", 3.0)]) >= 0.9


def test_knock_just_after_words():
    assert share(lambda rng: scene((0.1, talk(rng, 3)), (1.1, 2 * knock(rng))), [("knock", 1.1)]) >= 0.9


@pytest.mark.parametrize("gap_s", [0.05, 0.15, 0.3, 0.45])
@pytest.mark.parametrize(("gain", "floor"), [(1, 0.85), (0.25, 0.75)])
def test_knock_is_not_hidden_by_the_words_before_it(gap_s, gain, floor):
    def named_then_knocked(rng):
        words = talk(rng, 3)
        return scene((1.5 - gap_s - len(words) / RATE, words), (1.5, gain * knock(rng)))

    assert share(named_then_knocked, [("knock", 1.5)]) >= floor


@pytest.mark.parametrize("make", [knock, sounds.stone_tap])
def test_unbroken_talk_is_not_taken_for_the_noise_of_the_room(make):
    def talked_then_knocked(rng):
        return scene((0, talk(rng, 16)[: to_samples(1.9)]), (2, make(rng)), seconds=2.5)

    assert share(talked_then_knocked, [("knock", 2)]) >= 0.85


@pytest.mark.parametrize("name", ["round-two-players.opus", "round-other-voice.opus"])
def test_a_round_on_a_booming_table_gives_its_knocks_and_nothing_else(name):
    with (ROUNDS / "turns.tsv").open(encoding="utf-8") as file:
        turns = [turn for turn in csv.DictReader(file, delimiter="\t") if turn["file"] == name]
    knocks = [("knock", pytest.approx(float(turn["start"]), abs=0.1)) for turn in turns if turn["role"] == "knock"]
    assert knocks
    assert heard(to_floats(read_all(ROUNDS / name))) == knocks


def test_knock_whose_tail_is_cut_by_noise_suppression():
    assert share(lambda rng: scene((0.5, knock(rng)[: to_samples(0.08)]), noise_db=-120), [("knock", 0.5)]) >= 0.9


def test_short_file_that_starts_on_the_knock():
    assert share(lambda rng: knock(rng)[: to_samples(0.15)], [("knock", 0.0)]) >= 0.9


@pytest.mark.parametrize("length", [0, 1, 100, 1024, 1800, 2400, 5000, RATE])
def test_silence_offsets_hiss_and_clicks_are_nothing(length):
    hiss = np.random.default_rng(0).normal(size=length) / 20
    for audio in (np.zeros(length), np.full(length, -1.0), hiss, 1.0 * (np.arange(length) == length // 2)):
        assert heard(audio) == []


def test_thresholds_decide_what_is_reported():
    rng = np.random.default_rng(0)
    faint = scene((0.5, knock(rng) / 50), noise_db=-120)
    (sound,) = detect(faint, Thresholds(knock_confidence=0.05))
    assert detect(faint, Thresholds(knock_confidence=sound.confidence)) == [sound]
    assert detect(faint, Thresholds(knock_confidence=sound.confidence + 0.01)) == []

    lone_tone = scene((0.5, 0.3 * np.sin(np.arange(RATE) * 1.1)))
    assert heard(lone_tone) == []
    assert heard(lone_tone, Thresholds(bell_confidence=0.05)) == [("bell", 0.5)]


def test_faint_sound_does_not_hide_a_knock_from_a_tuner():
    rap = knock(np.random.default_rng(0))
    audio = scene((0.5, rap / 75), (1.0, rap), noise_db=-120)
    assert heard(audio, Thresholds(knock_confidence=0.01)) == [("knock", 0.5), ("knock", 1.0)]


@pytest.mark.parametrize("chunk", [7, 320, 1024, 4999])
def test_any_chunk_size_gives_the_same_sounds_in_time(chunk):
    audio, start = busy_table(), 12_345
    whole = SoundDetector(Thresholds(), start)
    expected = whole.feed(audio) + whole.finish()
    assert [(sound.kind, round((sound.start - start) / RATE, 1)) for sound in expected] == [("bell", 0.3), ("knock", 3)]

    detector, found = SoundDetector(Thresholds(), start), []
    for at in range(0, len(audio), chunk):
        promised = detector.heard_until
        new = detector.feed(audio[at : at + chunk])
        now = start + min(at + chunk, len(audio))
        assert all(sound.start >= promised for sound in new)
        assert max(promised, now - to_samples(0.36)) <= detector.heard_until <= now
        found += new
    assert found + detector.finish() == expected
    assert detector.heard_until == start + len(audio)
    assert detector.finish() == []


def test_memory_does_not_grow():
    detector, audio = SoundDetector(Thresholds()), busy_table()
    size = len(pickle.dumps(detector))
    for _ in range(10):
        detector.feed(audio)
    assert len(pickle.dumps(detector)) < size + 4096


def test_quiet_room_is_not_analysed(monkeypatch):
    analysed = []
    monkeypatch.setattr(detector_module, "bell_confidence", lambda excerpt: analysed.append(1) or 0.0)
    detect(scene(seconds=30, noise_db=-50))
    assert 1 <= len(analysed) <= 10  # the hiss itself starts once
