import json
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import pytest
import soundfile

from referee.audio.source import FileSource
from referee.core.clock import RATE, to_floats, to_pcm
from referee.core.errors import InputError
from referee.core.events import TIMBRE_LENGTH, Mark, Sound, Speech, Spoken, Word
from referee.core.game import Action
from referee.core.thresholds import Thresholds
from referee.games.yesno.follow.speakers import known_voices
from referee.games.yesno.follow.speakers.known_voices import recall_voices, remember_voices
from referee.games.yesno.game import YesNo
from referee.journal.codec import Decoder, encode
from referee.languages.fr import FRENCH
from referee.models.progress import silent
from referee.tuning.calibration import prompter
from referee.tuning.calibration.calibrate import FAR_DB, calibrate
from referee.tuning.profiles import load_thresholds
from referee.tuning.settings import WORDS
from referee.tuning.sweep.percepts import Heard, Hearer
from referee.tuning.sweep.spots import candidates_of
from tests.support import sounds
from tests.support.hums import LOW, USUAL, HumSpec, calibration_audio, write_hums

SAMPLE = Path(__file__).parent.parent / "samples" / "voices-1.json"


def calibrated(path, *players):
    answers = prompter.record(prompter.script(players), FileSource(path), lambda step: None)
    return calibrate(answers, Hearer(HumSpec(), keep=False), Thresholds(), silent)


def bell_and_knock():
    bell = sounds.desk_bell(np.random.default_rng(1))
    return bell * np.linspace(1, 0, len(bell)), sounds.knock(np.random.default_rng(1))


def test_a_good_table_is_learnt_and_nothing_is_kept(tmp_path, home):
    found = calibrated(calibration_audio(tmp_path / "a.wav", [1, 1], sounds=bell_and_knock()), "Ana", "Luc")
    assert [(each.name, each.right, each.words, each.too_far) for each in found.players] == [
        ("Ana", 5, 5, False),
        ("Luc", 5, 5, False),
    ]
    assert LOW / 3 < found.thresholds.oui_confidence < LOW
    assert found.sounds == {"bell": True, "knock": True}
    assert {len(word) for words in found.voices.values() for word in words} == {TIMBRE_LENGTH}
    readier, alike = (line.en for line in found.advice)
    assert "ring more readily" in readier and "sound alike (Ana / Luc)" in alike
    assert found.verdict.en == "The referee hears you well"
    assert list(home.iterdir()) == []


def test_a_faint_bell_is_heard_once_it_has_been_learnt(tmp_path):
    def in_noise(gain):
        return sounds.scene((1, sounds.desk_bell(np.random.default_rng(1)) * gain), noise_db=-60)

    def confidence(gain):
        heard = sounds.detect(in_noise(gain), Thresholds(bell_confidence=0.05))
        return max((sound.confidence for sound in heard if sound.kind == "bell"), default=0)

    gain = next(gain for gain in np.geomspace(0.003, 0.3, 60) if confidence(gain) > 0.35)
    answers = prompter.record(
        prompter.script(["Ana"]), FileSource(calibration_audio(tmp_path / "a.wav", [1], noise=1e-3)), lambda step: None
    )
    answers[-2] = prompter.Answered(answers[-2].step, to_pcm(in_noise(gain)), heard=False)
    learnt = calibrate(answers, Hearer(HumSpec(), keep=False), Thresholds(), silent).thresholds
    assert [[sound.kind for sound in sounds.detect(in_noise(gain), each)] for each in (Thresholds(), learnt)] == [
        [],
        ["bell"],
    ]


def test_a_far_player_is_named_and_the_voice_detector_makes_room_for_them(tmp_path):
    found = calibrated(calibration_audio(tmp_path / "a.wav", [1, 0.1], noise=0.007), "Ana", "Luc")
    assert [player.too_far for player in found.players] == [False, True]
    assert "too far from Luc." in found.advice[0].en
    assert found.thresholds.speech_margin_db <= found.players[1].above_noise_db / 2 + 0.1
    assert found.sounds == {"bell": False, "knock": False}
    assert found.thresholds.bell_confidence == Thresholds().bell_confidence


@pytest.mark.parametrize(("gain", "until_s", "raised"), [(0, 0.6, False), (4, 2.5, True)])
def test_the_voice_detector_is_raised_for_a_restless_room_and_not_for_a_slow_microphone(
    tmp_path, gain, until_s, raised
):
    audio, _ = soundfile.read(calibration_audio(tmp_path / "a.wav", [1], noise=1e-3))
    audio[: round(until_s * RATE)] *= gain
    soundfile.write(tmp_path / "a.wav", audio, RATE)
    margin = calibrated(tmp_path / "a.wav", "Ana").thresholds.speech_margin_db
    assert (margin > Thresholds().speech_margin_db) == raised
    assert margin <= FAR_DB / 2


class ScriptedHearer:
    """Gives each step that made a sound its words, all at one confidence unless it is written after a colon."""

    spec = HumSpec()

    def __init__(self, said, sounds=()):
        self._said, self._sounds = iter(["", *said]), iter([(), *sounds])

    def hear(self, take, thresholds):
        text, _, confidence = next(self._said, "").partition(":")
        words = tuple(
            Word(word, RATE + 4000 * at, RATE + 4000 * (at + 1), float(confidence or 0.9999))
            for at, word in enumerate(text.split())
        )
        speech = [Speech(RATE, words[-1].end, 5 * RATE, words)] if words else []
        percepts = (*next(self._sounds, ()), *speech, Mark(6 * RATE, 6 * RATE, last=True))
        return Heard(percepts, tuple(candidates_of(take, percepts, FRENCH.lexicon)), 6 * RATE)


ANA = ("tu préfères la mer ou la montagne en été", "oui", "huit", "non", "mon nom")


@pytest.fixture
def said(tmp_path):
    def calibrated_on(*said, present=None, sounds=()):
        players = ["Ana", "Luc"][: len(said) // len(ANA)]
        source = FileSource(calibration_audio(tmp_path / "a.wav", [1] * len(players)))
        answers = prompter.record(prompter.script(players), source, lambda step: None)
        return calibrate(answers, ScriptedHearer(said, sounds), present or Thresholds(), silent)

    return calibrated_on


@pytest.mark.parametrize(
    ("words", "why"),
    [
        (("on mange quoi ce soir", "ah oui je veux bien des pâtes", "oui", "non pas encore des pâtes", "non"), "quoi"),
        ((ANA[0], "non", "oui", "oui", "non"), "Ana was to say “Oui”, and the referee heard “non”"),
        (("bonjour", "gauche", "huit", "droite", "mon nom"), "heard “bonjour”"),
        (("",) * 5, "heard noise, but not the words"),
        ((*ANA, "passe-moi le sel", "merci", "oui", "voilà", "non"), "Luc was to say"),
    ],
    ids=["conversation", "swapped", "other words", "noise", "one of two"],
)
def test_a_calibration_that_did_not_hear_the_words_fails_and_says_why(said, words, why):
    with pytest.raises(InputError, match=f"failed.*{why}.*Nothing has changed"):
        said(*words)


def test_one_word_misheard_is_no_failure_but_is_not_called_good(said):
    found = said("tu préfères la mère ou la campagne l'été", "oui", "huit", "comprends", "mon nom")
    assert (found.players[0].right, found.thresholds.non_confidence) == (4, USUAL)
    assert "some mistakes" in found.verdict.en


@pytest.mark.parametrize("trap", ["huit", "oui:0.6", "oui:0.9", "oui:0.99", "oui"])
def test_words_heard_with_certainty_never_push_a_threshold_past_strict(said, trap):
    strict, present = load_thresholds("strict", "parakeet"), Thresholds()
    for _ in range(2):
        found = said(*ANA[:2], trap, *ANA[3:], present=present)
        raised = found.thresholds.oui_confidence > present.oui_confidence
        assert raised == any("more careful" in line.en for line in found.advice)
        present = found.thresholds
    assert all(USUAL <= getattr(present, name) <= getattr(strict, name) for name in WORDS)
    assert (present.oui_confidence > USUAL) == (trap == "oui:0.6")


def test_a_calibration_brings_back_a_profile_under_which_nothing_rings(said):
    found = said(*ANA, present=Thresholds(0.993, 0.993, 0.993))
    assert found.thresholds.oui_confidence == load_thresholds("strict", "parakeet").oui_confidence
    assert "ring more readily" in found.advice[0].en


def test_a_knock_that_is_hardly_plainer_than_other_sounds_is_not_learnt(said):
    false, real = ([Sound("knock", RATE, RATE + 800, confidence)] for confidence in (0.95, 0.99))
    found = said(*ANA, sounds=[false, *[()] * 5, real])
    assert (found.sounds["knock"], found.thresholds.knock_confidence) == (False, Thresholds().knock_confidence)


def test_an_overloaded_microphone_is_reported(tmp_path):
    assert "overloaded by Ana" in calibrated(calibration_audio(tmp_path / "a.wav", [6]), "Ana").advice[0].en


def test_the_prompts_wait_for_a_slow_reader_and_give_up_on_a_silent_one(tmp_path):
    slow = write_hums(tmp_path / "a.wav", ("souvent", 0.9, 1.0), *[("oui",)] * 4, gap_s=5)
    answers = prompter.record(prompter.script(["Ana", "Luc"]), FileSource(slow), lambda step: None)
    assert [(each.step.player, each.heard) for each in answers[1:-2]] == [("Ana", True)] * 5 + [("Luc", False)] * 2
    assert all(np.abs(to_floats(each.samples[-RATE // 2 :])).max() < 0.01 for each in answers[1:6])


def test_what_cannot_be_calibrated_is_refused(tmp_path):
    with pytest.raises(InputError, match="too far away"):
        calibrated(calibration_audio(tmp_path / "a.wav", [0]), "Ana")
    with pytest.raises(InputError, match="too short"):
        calibrated(write_hums(tmp_path / "a.wav", ("oui",)), "Ana")
    for players in ([], ["Ana", "ana"], [""], list("ABCDEFG"), [3]):
        with pytest.raises(InputError):
            prompter.script(players)


def timbre(pitch):
    return (20.0, float(pitch), *[pitch / 10] * (TIMBRE_LENGTH - 2))


def test_learnt_voices_tell_the_umpire_who_spoke(tmp_path):
    """The child says "oui" before the reader's voice has been heard for long enough to learn it."""
    (tmp_path / "deck.txt").write_text("Tu dors ?\nTu aimes les pommes ?\nTu joues dehors ?\n", encoding="utf-8")
    game = YesNo(FRENCH)

    def voice_of_the_last_word(pitch):
        first = game.start({"players": ["Luc", "Zoé"], "decks": [str(tmp_path / "deck.txt")]}, 1)
        state = game.apply(game.initial(), Decoder(game.event_types).decode(json.loads(json.dumps(encode(first)))))
        umpire = game.umpire(Thresholds())
        for event in umpire.act(state, Action("open", 0)):
            state = game.apply(state, event)
        said = [("tu", ()), ("dors", ()), ("beaucoup", timbre(pitch))]
        words = tuple(Word(text, 4000 * at, 4000 * at + 4000, 0.9, (), tone) for at, (text, tone) in enumerate(said, 1))
        percepts = Speech(4000, RATE, RATE + 3200, words), Mark(2 * RATE, 2 * RATE)
        events = [event for percept in percepts for event in umpire.hear(state, percept)]
        return [event.voice for event in events if isinstance(event, Spoken)][-1]

    assert voice_of_the_last_word(2) == voice_of_the_last_word(18)
    remember_voices({"luc": (timbre(2),) * 8, "ZOÉ": (timbre(18),) * 8})
    assert voice_of_the_last_word(18) == "answerer" != voice_of_the_last_word(2)


def test_version_1_of_the_voices_is_read_until_it_is_stale(home, monkeypatch):
    (home / "voices.json").write_bytes(SAMPLE.read_bytes())
    stored = json.loads(SAMPLE.read_text(encoding="utf-8"))

    def recalled_after(days):
        day = date.fromisoformat(stored["voices"]["ana"]["day"]) + timedelta(days)
        monkeypatch.setattr(known_voices, "date", type("date", (date,), {"today": staticmethod(lambda: day)}))
        return [len(words) for words in recall_voices(["Ana", "Luc"])]

    assert (recalled_after(30), recalled_after(31)) == ([2, 0], [0, 0])


@pytest.mark.parametrize("words", ["[[1, 2]]", "3", '["0123456789abcdef"]', json.dumps([[float("nan")] * 16]), "[["])
def test_a_damaged_file_of_voices_never_stops_a_game(home, words):
    text = f'{{"format": 1, "voices": {{"ana": {{"day": "{date.today()}", "words": {words}}}}}}}'
    (home / "voices.json").write_text(text, encoding="utf-8")
    assert YesNo(FRENCH).start({"players": ["Ana", "Luc"]}, 1).voices == ()
