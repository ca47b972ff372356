"""Each figure, against a game whose every word is known."""

import pytest

from referee.journal import store
from referee.journal.records import Entry
from referee.journal.stored import rule_later
from referee.journal.writer import JournalWriter
from referee.review.results.awards import awards
from referee.review.results.figures import totals_by_name
from referee.review.results.recorded import Selection, read_results, results_of
from tests.support.scripted.aloud_game import AloudGame
from tests.support.scripted.stored_games import DOUBTFUL, ScriptedGame

CARD = ("Tu aimes les pommes rouges ?", "Tu habites près de la gare ?", "Ton frère joue du piano ?", "Il pleut ici ?")


def figures():
    return {each.name: each for each in totals_by_name(read_results(Selection()).games)}


@pytest.fixture
def deck(tmp_path):
    (path := tmp_path / "deck.txt").write_text("\n".join(CARD), encoding="utf-8")
    return [str(path)]


def read_card(game, *answers, pause=0.0):
    """`say` leaves 0.8 s of silence after each question, and `pause` adds to it."""
    game.act("open")
    for question, answer in zip(CARD, answers, strict=False):
        game.read(question)
        game.wait(pause)
        game.say(answer)
    game.wait(4)


@pytest.fixture
def game(deck):
    """Luc gets through a card, Ana says "non" to her third question, and Luc "oui" to the second of his next."""
    game = ScriptedGame(answers_only=False, decks=deck)
    read_card(game, "je ne sais pas", "jamais", "euh je sais pas", "parfois", pause=1)
    read_card(game, "souvent", "bien sûr", "ah non")
    read_card(game, "je ne sais pas", "oui", pause=2)
    return game.close()


def test_every_figure_of_a_game_played_by_ear(game):
    ana, luc = figures().values()
    assert (ana.cards, ana.survived, ana.faults, ana.longest_run, ana.favourites) == (1, 0, {"non": 1}, 2, [])
    assert (luc.cards, luc.survived, luc.faults, luc.longest_run) == (2, 1, {"oui": 1}, 5)
    assert luc.favourites == [("je ne sais pas", 3)]
    assert (ana.seconds_to_answer, luc.seconds_to_answer) == (0.8, (4 * 1.8 + 2.8) / 5)


def test_the_awards_go_to_the_best_and_none_is_for_too_few_answers(game):
    given = [(each.kind, each.names, each.feat.fr) for each in awards(results_of(store.find_game()).players)]
    assert given == [
        ("survived", ["Luc"], "1 carte tenue"),
        ("run", ["Luc"], "5 réponses de suite"),
        ("quick", ["Luc"], "répond en 2,0 s"),
        ("favourite", ["Luc"], "« je ne sais pas », 3 fois"),
    ]


def test_results_follow_a_call_that_is_overturned_and_upheld_again(game):
    before = figures()
    rule_later(game.id, "overturn", {"moment": 0})
    ana = figures()["Ana"]
    assert (ana.cards, ana.survived, ana.faults, ana.longest_run) == (1, 1, {}, 3)
    assert awards(results_of(store.find_game()).players)[0].names == ["Ana", "Luc"]
    rule_later(game.id, "uphold", {"moment": 0})
    assert figures() == before


def test_a_fault_added_afterwards_cuts_the_run_where_it_fell(game):
    rule_later(game.id, "missed", {"position": game.state.board.played[0].asked[3].start + 1, "fault": "nod"})
    luc = figures()["Luc"]
    assert (luc.survived, luc.faults, luc.longest_run) == (0, {"oui": 1, "nod": 1}, 3)


def test_answers_are_timed_even_with_no_time_limit(deck):
    game = ScriptedGame(answers_only=False, decks=deck, rules={"faults_off": ["timeout"]})
    read_card(game, "souvent", "jamais", "oui", pause=6)
    game.close()
    assert figures()["Luc"].seconds_to_answer == 6.8


@pytest.mark.parametrize(("faults_off", "wait"), [([], 3), (["timeout"], 1)])
def test_answers_to_the_referees_voice_are_timed_from_the_end_of_its_question(deck, faults_off, wait):
    game = AloudGame(deck[0], faults_off=faults_off)
    for answer in ("souvent", "jamais", "oui"):
        game.next_line(until=wait)
        game.say(answer, then=0)
    JournalWriter.create("yesno", [Entry(0, event) for event in (*game.events, *game.recitals)]).close()
    assert figures()["Léa"].seconds_to_answer == pytest.approx(wait, abs=0.15)


def test_a_doubt_is_no_fault_and_a_card_that_is_passed_undone_or_still_open_is_no_card():
    game = ScriptedGame()
    game.act("open")
    game.say("oui", DOUBTFUL)
    game.act("skip")
    game.play_card("non")
    game.act("undo")
    game.act("undo")
    game.act("open")
    game.say("jamais")
    game.close()
    assert len(game.state.moments) == 2
    assert figures() == {}


def test_a_fault_that_nobody_rang_is_counted_though_the_card_is_won():
    game = ScriptedGame(rules={"mode": "race"})
    game.play_card("jamais", "oui")
    game.close()
    luc = figures()["Luc"]
    assert (luc.survived, luc.faults, luc.seconds_to_answer) == (1, {"oui": 1}, None)


def test_with_keys_alone_a_card_that_is_got_through_is_a_run_of_all_its_questions(deck):
    game = ScriptedGame(decks=deck)
    game.play_card()
    game.act("decide", choice="yes")
    game.close()
    assert (figures()["Luc"].survived, figures()["Luc"].longest_run) == (1, len(CARD))
