"""What belongs to one language stays with it: decks, profiles, voices, models and recorded games."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from referee.core.errors import InputError
from referee.core.thresholds import Thresholds
from referee.games.registry import games_in
from referee.games.yesno.decks.check import check_deck
from referee.games.yesno.decks.deck import bundled_decks, decks_in, load_deck
from referee.games.yesno.follow.speakers.known_voices import forget_voices, recall_voices, remember_voices
from referee.games.yesno.judge.scene import Scene
from referee.journal.stored import load_game
from referee.languages.en import ENGLISH
from referee.models import sources
from referee.models.catalogue import catalogue
from referee.models.progress import silent
from referee.review.results.recorded import results_of
from referee.review.results.spreadsheet import by_name
from referee.review.resuming import resume_game
from referee.speaking import kokoro, model
from referee.tuning import profiles
from referee.tuning.calibration.prompter import script
from referee.tuning.labelled.sources import gather
from tests.support.model_fixtures import cache, install, mirror  # noqa: F401
from tests.support.models import remote_file, write_folder

SAMPLES = Path(__file__).parents[1] / "samples"
CARD = "# Pets\nHave you got a dog?\nIs it big?\nDoes it bark?\n"


def write_deck(home, name, text):
    (home / "decks").mkdir(exist_ok=True)
    (home / "decks" / name).write_text(text, encoding="utf-8")


def first_questions(speech, **setup):
    started = games_in(speech)["yesno"].start({"players": ["Ann", "Tom"], **setup}, 1)
    return {pile.name: {card.questions[0] for card in pile.cards} for pile in started.piles}


def test_the_english_decks_are_whole_and_pass_the_check_together(tmp_path):
    child, adult = (path.read_text(encoding="utf-8") for path in bundled_decks("en").values())
    both = tmp_path / "both.txt"
    both.write_text(child + adult.removeprefix("format: 1\nlanguage: en"), encoding="utf-8")
    report = check_deck(both, ENGLISH.spelling)
    assert (report.cards, report.problems) == (110, ())
    assert [len(load_deck(name, "en").cards) for name in bundled_decks("en")] == [55, 55]


def test_a_game_takes_the_bundled_decks_of_its_language():
    english, french = first_questions("en"), first_questions("fr")
    assert list(english) == list(french) == ["child", "adult"]
    assert "Is this the famous lemonade stand?" in english["child"] - french["child"]


@pytest.mark.parametrize(
    "mark", ["language: en", "format: 1\r\nLanguage = English", "\ufeffLangue : anglais", "language: en-GB"]
)
def test_a_deck_says_its_language_and_is_offered_for_that_alone(home, mark):
    write_deck(home, "pets.txt", f"{mark}\n{CARD}")
    write_deck(home, "maison.txt", "Tu as un chien ?\n")
    write_deck(home, "zoo.en.csv", "Have you seen a lion?\n")
    assert list(decks_in("en")) == ["child", "adult", "pets", "zoo.en"]
    assert list(decks_in("fr")) == ["child", "adult", "beginner", "maison"]
    assert [len(card.questions) for card in load_deck("pets").cards] == [3]
    for speech, deck in (("fr", "pets"), ("en", "maison")):
        with pytest.raises(InputError, match=f"language: {speech}"):
            first_questions(speech, decks=[deck])


def test_a_named_file_that_says_no_language_is_played_in_any(tmp_path):
    (tmp_path / "pets.txt").write_text(CARD, encoding="utf-8")
    assert first_questions("en", decks=[str(tmp_path / "pets.txt")]) == {"pets": {"Have you got a dog?"}}


def test_profiles_are_kept_apart():
    tuned = replace(Thresholds(), oui_confidence=0.7)
    profiles.save_profile("lounge", "parakeet", tuned, "", "en")
    profiles.set_default_profile("lounge", "en")
    assert [profiles.load_thresholds(None, "parakeet", speech).of("yes") for speech in ("en", "fr")] == [0.7, 0.5]
    assert "lounge" not in profiles.profile_names("fr")


def test_calibrated_voices_are_kept_apart_and_forgotten_together():
    timbres = ((9.0, 3.0, 1.0),)
    remember_voices({"Ann": timbres}, speech="en")
    assert (recall_voices(["Ann"], "en"), recall_voices(["Ann"], "fr")) == ((timbres,), ((),))
    forget_voices()
    assert recall_voices(["Ann"], "en") == ((),)


def test_a_calibration_asks_for_english_words():
    steps = [(step.words, step.fault) for step in script(["Ann"], "en") if step.kind == "word"]
    assert steps == [("Yes.", "yes"), ("Yet.", None), ("No.", "no"), ("My nose.", None)]


@pytest.mark.usefixtures("cache")
def test_each_language_starts_with_its_own_vosk_model(install):  # noqa: F811
    install("vosk-model-small-fr-0.22")
    assert sources.wanted(None, None, "en")[0] == sources.Source("vosk-model-small-en-us-0.15", "vosk")
    for speech, name in (("en", "vosk-model-small-en-us-0.15"), ("fr", "vosk-model-small-fr-0.22")):
        assert {source.name for source in sources.wanted("vosk", None, speech)} == {name}


def test_a_recorded_game_keeps_its_language_and_an_older_one_is_french(home):
    assert load_game(SAMPLES / "game-v1").game.speech == "fr"
    folder = Path(shutil.copytree(SAMPLES / "game-v1-english", home / "games" / "2026-01-01-100000"))
    stored = load_game(folder)
    assert [moment.call.fault for moment in stored.game.moments(stored.state)] == ["yes"]
    assert resume_game("yesno", keep=False)[0] is games_in("en")["yesno"]
    assert [label.kind for take in gather([], Scene(), silent, "en") for label in take.labels] == ["yes"]
    with pytest.raises(InputError, match="--speech en"):
        gather([folder.name], Scene(), silent, "fr")
    with pytest.raises(InputError, match="in this language"):
        gather([], Scene(), silent, "fr")
    headings = by_name([results_of(folder)], "en").decode().splitlines()[0]
    assert "“yes”" in headings and "oui" not in headings


def test_english_messages_come_with_the_speech_unless_others_are_asked_for(run_referee):
    assert "Unknown card" in run_referee("knock", "score", "--speech", "en", "joker").stderr
    assert "Carte inconnue" in run_referee("knock", "score", "--speech", "en", "--lang", "fr", "joker").stderr


def test_a_voice_installed_for_french_stays_and_only_gains_the_english_file(cache, mirror, monkeypatch):  # noqa: F811
    held = dict.fromkeys((kokoro.PLANNER, kokoro.SOUNDER, kokoro.SYMBOLS, "voices/ff_siwis.bin"), b"as installed")
    folder = write_folder(cache / "voices" / "kokoro", held)
    english, entry = remote_file("voices/af_heart.bin", b"English"), catalogue().voice
    files = tuple(english if file.name == english.name else file for file in entry.files)
    monkeypatch.setattr(model, "catalogue", lambda: replace(catalogue(), voice=replace(entry, files=files, memory=0)))
    mirror.files["af_heart.bin"] = b"English"
    assert (model.find_voice(None, "fr"), model.find_voice(None, "en")) == (folder, None)
    assert model.voice_on_offer().files == (english,)
    model.fetch_voice(silent)
    assert (model.find_voice(None, "en"), model.voice_on_offer()) == (folder, None)
    assert {(folder / name).read_bytes() for name in held} == {b"as installed"}
