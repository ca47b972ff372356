"""Whole games of the real program in the terminal, with no key pressed, on what Parakeet heard in the fixtures."""

import json
import sys

import pytest

from referee.review.review import open_review
from tests.recorded.percepts import AUDIO, recorded
from tests.support.program import advances

PLAY = ["play", "--terminal", "--players", "Ana,Luc,Zoé"]
ASKS = pytest.mark.xfail(reason="Parakeet writes « lui de pique » for « huit de pique », so the referee asks")


@pytest.fixture
def play(run_referee):
    def run(fixture, *arguments):
        program = [sys.executable, "-m", "tests.recorded.program", fixture]
        done = run_referee(*arguments, program=program, cwd=AUDIO.parents[1])
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def test_three_players_play_to_the_right_winner(play, run_referee):
    shown = play("games/three-players.wav", *PLAY, "--track", ".D*", "--deck", AUDIO / "games/three-players-deck.txt")
    assert advances(shown) == ["Ana", "Zoé", "Luc", "Luc"], shown
    assert shown.endswith("Luc a gagné !\n")
    game = json.loads(run_referee("replay", "--json").stdout)
    assert [(call["who"], call["fault"]) for call in game["calls"]] == [("Zoé", "oui"), ("Zoé", "non")]
    assert "biscuits" in repr(recorded("games/three-players.wav"))  # said between two cards
    assert "biscuits" not in [word["text"] for word in game["words"]]


def test_the_players_own_cards_are_opened_by_the_bell(play, home):
    shown = play("games/own-cards.opus", *PLAY, "--track", "..*", "--reader", "--no-record")
    assert advances(shown) == ["Zoé", "Luc", "Zoé"], shown
    assert shown.endswith("Zoé a gagné !\n")
    assert not list(home.rglob("*.jsonl"))


def test_a_game_is_steered_by_voice(play, run_referee):
    shown = play("orders/two-cards.opus", *PLAY, "--deck", AUDIO / "games/three-players-deck.txt")
    replies = [line.removeprefix("Entendu : ") for line in shown.splitlines() if line.startswith("Entendu")]
    assert replies == ["j'annule.", "pause.", "on reprend.", "signe de tête.", "carte suivante."], shown
    game = json.loads(run_referee("replay", "--json").stdout)
    assert [(call["fault"], call["status"]) for call in game["calls"]] == [("oui", "overturned"), ("nod", "added")]
    assert "biscuits" in repr(recorded("orders/two-cards.opus"))  # said during the pause
    assert "biscuits" not in [word["text"] for word in game["words"]]


def test_six_cards_with_table_talk_and_a_wrong_ring_need_no_key(play, run_referee):
    decks = ["--deck", AUDIO / "games/three-players-deck.txt", "--deck", AUDIO / "orders/senses-deck.txt"]
    shown = play("orders/six-cards.opus", *PLAY, "--track", "...*", *decks)
    assert advances(shown) == ["Zoé", "Luc", "Luc", "Ana", "Zoé", "Ana", "Zoé"], shown
    assert shown.endswith("Zoé a gagné !\n")
    assert shown.count("Pas sûr : Luc") == 1  # and not again as the next card is reopened
    calls = json.loads(run_referee("replay", "--json").stdout)["calls"]
    rung = [(call["who"], call["fault"], call["status"]) for call in calls]
    assert rung == [("Ana", "non", "called"), ("Zoé", "oui", "overturned"), ("Luc", "oui", "called")]


def test_orders_can_be_switched_off(play):
    shown = play("orders/two-cards.opus", *PLAY, "--deck", AUDIO / "games/three-players-deck.txt", "--no-orders")
    assert "Entendu" not in shown and advances(shown) == ["Ana"], shown


@pytest.mark.parametrize(
    "fixture", [pytest.param("knock/round-two-players.opus", marks=ASKS), "knock/round-other-voice.opus"]
)
def test_a_round_of_knock_needs_no_tap(play, fixture):
    shown = play(fixture, "knock", "--terminal", "--players", "Ana,Luc", "--rounds", 1)
    for line in ("Luc pioche 4 cartes", "Ana demande trèfle", "Ana a oublié de toquer", "Ana a toqué", "Ana a gagné"):
        assert line in shown
    game = open_review().as_json("fr")
    assert [player["total"] for player in game["view"]["players"]] == [0, 51]
    assert [(moment["fault"], moment["who"]) for moment in game["moments"]] == [("no_knock", "Ana"), ("knock", "Ana")]
