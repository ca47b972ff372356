"""From text to sound, with the real espeak-ng and, in the slow tests, the real Kokoro."""

import os
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest

from referee.core.clock import RATE, to_floats, to_samples
from referee.core.errors import InputError
from referee.games.yesno.decks.deck import load_deck
from referee.hearing.voices.timbre import track_voice
from referee.languages.en import ENGLISH
from referee.languages.fr import FRENCH
from referee.models.catalogue import catalogue
from referee.speaking import espeak, kept_lines, kokoro
from referee.speaking.model import find_voice
from referee.speaking.voice import Voice
from tests.support.voice import kokoro_folder

WORDS = FRENCH.voice_words
DECKS = ("child", "adult", "beginner")


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("REFEREE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.mark.parametrize(
    ("text", "ipa"),
    [
        ("Tu as dit OUI, non ?", "ty a dˈi wˈi, nˈɔ̃?"),
        ("Ils ont des amis !", "ilz ɔ̃ dez amˈi!"),
        ("Elle est en papier", "ɛl ɛ ɑ̃ papjˈe"),
        ("Le dos ?", "lə dˈo?"),
    ],
)
def test_phonemes_keep_the_punctuation_and_only_the_liaisons_of_everyday_speech(text, ipa):
    assert espeak.phonemes(text, WORDS) == ipa


def test_no_bundled_question_is_read_as_english():
    questions = [text for name in DECKS for card in load_deck(name).cards for text in card.questions]
    read = espeak._run("phonemes", "\n".join(map(WORDS.respelt, questions)), WORDS).decode().split("\n")
    assert [text for text, ipa in zip(questions, read, strict=True) if "(" in ipa] == []


def test_each_mended_question_is_still_in_a_deck_and_names_a_way_of_saying_it():
    questions = {text for name in DECKS for card in load_deck(name).cards for text in card.questions}
    assert set(WORDS.readings) <= questions and set(WORDS.readings.values()) <= set(kokoro.READINGS)


@pytest.mark.parametrize("text", ["?", "🙂", "--help", "a\0b [[h@'loU]] <break time='99s'/>", "\ud800 oui"])
def test_any_text_of_a_deck_gives_a_sound_of_a_sensible_length(text):
    assert 0 < len(Voice(WORDS, None).sound(text)) < 10 * RATE


def test_espeak_is_never_loaded_into_the_referee():
    program = (
        "import psutil; from referee.languages.fr import FRENCH; from referee.speaking.voice import Voice;"
        "assert Voice(FRENCH.voice_words, None).sound('Bonjour').any();"
        "assert not [each for each in psutil.Process().memory_maps() if 'espeak' in each.path]"
    )
    if sys.platform == "darwin":
        pytest.skip("macOS does not list a process's libraries")
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_question_rises_at_its_end_and_nowhere_else():
    pitch, energy = np.linspace(240, 150, 100, dtype=np.float32), np.full(100, 8, np.float32)
    pitch[95:], energy[95:] = 0, -9
    risen = kokoro.with_final_rise(pitch, energy, last_vowel=80)
    assert np.array_equal(risen[:74], pitch[:74]) and not risen[95:].any()
    assert np.all(np.diff(risen[80:95]) > 0) and risen[94] > pitch.max()


def test_a_named_folder_that_lacks_a_file_is_refused_by_name(tmp_path):
    (tmp_path / "tokenizer.json").touch()
    with pytest.raises(InputError, match=r"lacks voices/ff_siwis\.bin, .*onnx/model\.onnx"):
        find_voice(tmp_path)


def test_a_damaged_model_is_said_to_be_and_espeak_reads_on(tmp_path, cache):
    for file in catalogue().voice.files:
        (tmp_path / "model" / file.name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "model" / file.name).write_bytes(b"cut short")
    with closing(Voice(WORDS, find_voice(tmp_path / "model"))) as voice:
        assert np.array_equal(voice.sound("Bonjour"), Voice(WORDS, None).sound("Bonjour"))
    assert "spare one" in voice.trouble.en


def test_the_oldest_lines_make_room_and_a_damaged_one_is_forgotten(cache):
    sound = np.random.default_rng(0).integers(-9000, 9000, RATE).astype(np.int16)
    for age, key in enumerate(("new", "damaged", "old")):
        kept_lines.keep(key, sound)
        os.utime(kept_lines._path(key), (0, 1e9 - age))
    kept_lines.make_room(limit_bytes=5 * RATE)
    kept_lines._path("damaged").write_bytes(b"fLaC")
    assert np.array_equal(kept_lines.recall("new"), sound)
    assert (kept_lines.recall("damaged"), kept_lines.recall("old")) == (None, None)


def last_semitones(samples):
    """How far the end of a line lies above the rest."""
    track, step = track_voice(to_floats(samples)), to_samples(0.08)
    pitches = [timbre[1] for at in range(0, len(samples), step) if (timbre := track.timbre(at, at + step))]
    return max(pitches[-2:]) - np.median(pitches)


def test_kokoro_asks_a_question_that_parakeet_hears_back_and_keeps_it(engine, cache):
    with closing(Voice(WORDS, kokoro_folder())) as voice:
        asked, stated = (voice.sound(f"Tu aimes les bananes{mark}") for mark in "?.")
    assert voice.trouble is None
    assert last_semitones(asked) > 3 and last_semitones(stated) < 0
    engine.begin(FRENCH.answers_expectation)
    engine.feed(np.pad(asked, RATE // 4))
    assert [word.text for word in engine.finish()] == ["tu", "aimes", "les", "bananes"]
    again = Voice(WORDS, cache / "no model is needed")
    assert np.array_equal(again.sound("Tu aimes les bananes ?"), asked) and again.trouble is None


def test_the_english_voice_is_heard_back_in_english(engine, cache):
    with closing(Voice(ENGLISH.voice_words, find_voice(kokoro_folder(), "en"))) as voice:
        asked = voice.sound("Do you ever eat a banana?")
    assert voice.trouble is None
    engine.begin(ENGLISH.answers_expectation)
    engine.feed(np.pad(asked, RATE // 4))
    assert " ".join(word.text for word in engine.finish()) == "do you ever eat a banana"
