"""The benchmarks' own instruments: a wrong ruler would make every figure wrong."""

import numpy as np
import pytest
import soundfile

from bench import accuracy, busy, conditions, delay, faultless
from bench.child_voice import PITCH_HZ, as_a_child
from bench.corpus import Clip, Corpus
from bench.usual import fault_in, utterances
from referee.core.clock import RATE, to_pcm
from referee.core.events import Call
from referee.games.yesno.decks.deck import read_card
from referee.hearing.voices.timbre import track_voice
from tests.support.audio import tone
from tests.support.speech import answer, in_a_room


def call(fault, start_s, decided_s):
    return Call(fault, round(start_s * RATE), round((start_s + 0.3) * RATE), round(decided_s * RATE), 1.0, "")


@pytest.mark.parametrize("name", ["bien-sur-que-non", "je-ne-reponds-pas"])
def test_a_man_and_a_woman_both_come_out_at_a_childs_pitch_and_keep_their_pace(name):
    shifted = as_a_child(answer(name))
    voice = track_voice(shifted.astype(np.float32))
    assert len(shifted) == len(answer(name))
    assert 100 * 2 ** (np.median(voice.semitones[voice.voiced]) / 12) == pytest.approx(PITCH_HZ, rel=0.1)


@pytest.mark.parametrize("condition", [conditions.far, conditions.television])
def test_what_is_behind_the_players_is_15_db_under_them(corpus, condition):
    recordings, levels = Corpus(), []
    for clip in recordings.clips("word")[::15]:
        audio, lead_s = condition(clip.audio(), clip, recordings)
        levels.append(10 * np.log10(np.mean(audio[: round(lead_s * RATE)] ** 2)))
    assert np.median(levels) == pytest.approx(conditions.SPEECH_DB - 15, abs=3)


def test_a_round_is_right_only_by_its_first_call_in_place_and_in_time():
    clip = Clip(None, "", 9.0, frozenset({"oui"}), (5.0, 5.5), None, 0)
    good = call("oui", 5.6, 6.5)
    wrong = [[], [call("non", 5.6, 6.5)], [call("oui", 2, 3), good], [call("oui", 5.6, 7.6)]]
    assert [accuracy.ruling("round", clip, calls, 0.5)[2] for calls in ([good], *wrong)] == [True] + [False] * 4


def test_a_delay_runs_from_the_end_of_a_word_to_the_start_of_its_ring():
    speaker = np.zeros(12_000)
    speaker[1900:2500] = speaker[9700:9900] = 0.5
    rings = delay.ring_times(speaker, 1000)
    assert delay.delays_of([(1, 1.4), (5, 5.4), (9, 9.4)], rings) == pytest.approx([0.5, 0.3])


def test_a_word_spliced_into_a_sentence_leaves_no_pause_and_is_where_it_is_said_to_be():
    word = np.pad(tone(0.3, hertz=1000), RATE)
    audio, start, end = delay.spliced(word, tone(5, hertz=200), near=2 * RATE)
    assert (start / RATE, (end - start) / RATE) == (pytest.approx(2, abs=0.11), pytest.approx(0.3, abs=0.02))
    assert np.abs(np.fft.rfft(audio[start:end], RATE)).argmax() == 1000
    assert np.abs(audio[: len(audio) // 320 * 320].reshape(-1, 320)).max(axis=1).min() > audio.max() / 2


def test_a_faultless_game_reads_whole_cards_and_repeats_no_answer(corpus, tmp_path):
    recordings, cards = Corpus(), faultless.readings()
    turns = faultless.write_game(tmp_path / "game.wav", cards, faultless.harmless_answers(recordings), recordings, 1)
    assert len(turns) == 10 * len(cards) == 50
    for at, card in zip(range(0, 50, 10), cards, strict=True):
        questions, answers = ([line for _, _, line in turns[first : at + 10 : 2]] for first in (at, at + 1))
        assert tuple(line.text for line in questions) == read_card(card)
        assert len({line.text for line in answers}) == 5
        assert len({line.speaker for line in questions + answers}) == 2


@pytest.mark.parametrize("seconds", [20, 135])
def test_the_busy_game_stops_between_two_cards_and_its_room_is_never_mute(tmp_path, seconds):
    end_s = busy.write_room(tmp_path / "room.wav", seconds, tail_s=3)
    room, _ = soundfile.read(tmp_path / "room.wav")
    assert len(room) / RATE == pytest.approx(end_s + 3)
    assert end_s == pytest.approx(seconds, abs=30)
    assert 0 < np.abs(room[-RATE:]).max() <= np.abs(room[-4 * RATE :]).max() < 0.02


def test_the_usual_recipe_waits_half_a_second_and_reads_whole_words():
    (start, decided, samples) = list(utterances([to_pcm(in_a_room([answer("ben-oui")], gap_s=2))]))[-1]
    assert (decided - start - len(samples)) / RATE == pytest.approx(0.5, abs=0.03)
    texts = ("Ben ouais.", "Mais si !", "Si tu veux.", "Louis, sinon.")
    assert [fault_in(text) for text in texts] == ["oui", "si", None, None]
