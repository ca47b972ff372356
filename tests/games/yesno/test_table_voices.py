"""Knowing the players by voice, on scripted words whose pitch is the same for everyone."""

import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from referee.core.clock import to_samples, to_seconds
from referee.core.errors import InputError
from referee.core.events import Mark, Spoken, Word
from referee.core.game import Order
from referee.games.yesno.follow.speakers import known_voices
from referee.games.yesno.follow.speakers.known_voices import remember_voices
from referee.games.yesno.follow.speakers.table_voices import TableVoices
from referee.games.yesno.rules.events import VoicesAlike
from referee.journal.codec import Decoder, encode
from tests.support.scripted.talk import talk
from tests.support.scripted.yesno_game import ANA, LUC, NAMES, ZOE, ScriptedGame

DIMENSIONS = 128
CENTRES = np.random.default_rng(0).normal(size=(3, DIMENSIONS))
SAME_PITCH = dict.fromkeys("RAO", 12.0)
QUESTIONS = ("tu prends le train demain matin", "tu vas partir très loin de chez toi")
ANSWERS = ("je crois bien", "pas tout à fait")
WHOLE = [turn for pair in zip(QUESTIONS, ANSWERS, strict=True) for turn in (f"R: {pair[0]}", f"A: {pair[1]}")]


class Table:
    def __init__(self, tmp_path, centres=CENTRES, **rules):
        deck = tmp_path / "deck.txt"
        deck.write_text("\n".join(f"{question} ?" for question in QUESTIONS), encoding="utf-8")
        self.game = ScriptedGame(setup={"answers_only": False, "decks": [str(deck)]}, track="........*", **rules)
        self._centres, self._chance = centres, np.random.default_rng(1)

    def card(self, *turns, reader=None):
        """Returns the rings. The players sit as the game shows, unless another `reader` is named."""
        game, seat = self.game, self.game.state.board.reader if reader is None else reader
        seats, rings = {"R": seat, "A": (seat - 1) % 3, "O": (seat + 1) % 3}, game.rings

        def voiced(who, word):
            return replace(word, voiceprint=tuple(self._centres[seats[who]] + self._chance.normal(size=DIMENSIONS)))

        game.act("open")
        for percept in talk(to_seconds(game.now) + 1, *turns, tail=4, pitches=SAME_PITCH, garble=voiced):
            if percept.decided >= game.now:
                game.now = percept.decided
                game.hear(replace(percept, last=False) if isinstance(percept, Mark) else percept)
        return game.rings - rings


@pytest.mark.parametrize(("who", "rings"), [("O", 0), ("A", 1)])
def test_a_oui_in_the_answerers_turn_rings_only_in_their_voice(tmp_path, who, rings):
    table = Table(tmp_path)
    assert table.card(*WHOLE) == 0
    assert table.card(WHOLE[0], f"{who}: oui", 0.8, *WHOLE[1:]) == rings


@pytest.mark.slow
def test_a_table_that_reads_out_of_turn_is_learnt_afresh(tmp_path):
    table = Table(tmp_path)
    assert [table.card(*WHOLE) for _ in range(3)] == [0, 0, 0]
    assert table.card(*WHOLE[:3], "A: oui", reader=ZOE) == 1


@pytest.mark.slow
@pytest.mark.parametrize("alike", [True, False])
def test_two_voices_that_cannot_be_told_apart_are_named_once_and_the_card_decides(tmp_path, alike):
    table = Table(tmp_path, CENTRES[[0, 0, 2]] if alike else CENTRES)
    notes = []
    for _ in range(4):
        assert table.card(*WHOLE[:3], "A: ben oui") == 1
        notes += [note["text"] for note in table.game.view["notes"]]
    assert [event.seats for event in table.game.events if isinstance(event, VoicesAlike)] == [(ANA, LUC)] * alike
    assert [note.startswith("Ana et Luc ont presque la même voix") for note in notes] == [True] * alike


def test_words_are_given_to_a_seat_only_once_some_voice_is_known():
    chance, voices = np.random.default_rng(2), TableVoices()

    def words(seat, count):
        prints = CENTRES[seat] + chance.normal(size=(count, DIMENSIONS))
        return [Word("mot", 0, to_samples(0.3), 1.0, voiceprint=tuple(each)) for each in prints]

    voices.begin_card(ANA, ZOE, seats=3)
    assert voices.chances(words(ANA, 2)) == pytest.approx([1 / 3] * 3)
    for who, seat in (("reader", ANA), ("answerer", ZOE)):
        for word in words(seat, 8):
            voices.learn(who, word)
    assert all(voices.chances(words(seat, 3))[seat] > 0.9 for seat in (ANA, LUC, ZOE))


def test_a_voiceprint_is_never_stored():
    word = Word("oui", 0, 1, 1.0, voiceprint=(0.125,))
    stored = encode(Spoken("answerer", (word,)))
    assert "voiceprint" not in str(stored) and "0.125" not in repr(word)
    assert Decoder([Spoken]).decode(stored).words == (replace(word, voiceprint=()),)


def order(name, seat, choice=""):
    prints = CENTRES[seat] + np.random.default_rng(3).normal(size=(2, DIMENSIONS))
    return Order(name, tuple(Word("mot", 0, to_samples(0.4), 1.0, voiceprint=tuple(each)) for each in prints), choice)


@pytest.mark.parametrize("phase", ["between", "race"])
def test_n31_the_answerer_cannot_cancel_their_own_fault_and_the_others_can(tmp_path, phase):
    table = Table(tmp_path, travel=phase == "race", race_window=10)
    game = table.game
    table.card(*WHOLE)
    assert (table.card(*WHOLE[:3], "A: oui"), game.phase) == (1, phase)
    with pytest.raises(InputError, match="Ana cannot cancel their own fault"):
        game.umpire.interpret(game.state, order("undo", ANA))
    for seat in (LUC, ZOE):
        assert game.umpire.interpret(game.state, order("undo", seat)).name in ("overturn", "undo")


def test_n31_the_answerer_may_undo_what_is_no_fault_of_theirs(tmp_path):
    table = Table(tmp_path)
    table.card(*WHOLE)
    assert table.game.umpire.interpret(table.game.state, order("undo", ZOE)).name == "undo"


def test_n31_a_voice_that_the_engine_cannot_measure_is_obeyed():
    game = ScriptedGame()
    game.card_with_fault()
    assert game.umpire.interpret(game.state, Order("undo", game.speak("arbitre annule").words)).name == "overturn"


@pytest.mark.parametrize(("who", "rings"), [("O", 0), ("A", 1)])
def test_a_calibration_tells_an_onlooker_from_the_answerer_on_the_first_answer(tmp_path, home, who, rings):
    timbres = dict.fromkeys(NAMES[:3], ((5.0, 12.0, 0.0),))
    remember_voices(timbres, {name: tuple(centre) for name, centre in zip(NAMES, CENTRES, strict=False)})
    table = Table(tmp_path)
    assert table.card(WHOLE[0], f"{who}: oui", 0.8, *WHOLE[1:]) == rings
    assert "voiceprint" not in str(encode(table.game.events[0]))


def test_voices_of_format_2_are_still_read(home, monkeypatch):
    home.mkdir(exist_ok=True)
    shutil.copy(Path(__file__).parents[2] / "samples" / "voices-v2.json", home / "voices.json")
    monkeypatch.setattr(known_voices, "KEPT_DAYS", 10**6)
    assert [len(each) for each in known_voices.recall_voiceprints(["ana", "Luc"])] == [DIMENSIONS, 0]
    assert [len(each) for each in known_voices.recall_voices(["ana", "Luc"])] == [4, 0]
