"""A recorded game says who won, who spoke and when it was played, and keeps its second opinions."""

import shutil
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import pytest

from referee.cli.replay_lines import account
from referee.core.events import Word
from referee.core.result import Result
from referee.core.text import Text
from referee.journal.stored import delete_game, list_games, rule_later
from referee.review.dispute_page import dispute_page
from referee.review.exports import webvtt
from referee.review.opinions import Opinion, keep_opinion, kept_opinions
from referee.review.review import open_review
from tests.support.scripted.stored_games import RecordedKnock, ScriptedGame, two_cards

SAMPLES = Path(__file__).parents[1] / "samples"
OPINION = Opinion(0, "whisper", "small", "ben Louis", (), None, False)


def exported(review):
    """In the terminal, as subtitles and as a page."""
    terminal = "\n".join(line.fr for line in account(review))
    return terminal, webvtt(review, 0, review.stored.length, "fr"), dispute_page(review, review.dispute(), "fr")


def test_the_list_and_every_export_name_the_winner_the_score_and_the_date():
    two_cards(rules={"track": "..*"})
    review, result = open_review(), "Ana a gagné. Cases : Ana 2, Luc 0."
    assert list_games("fr")[0]["result"] == review.as_json("fr")["result"] == result
    date = f"{datetime.fromisoformat(review.stored.header.started):%Y-%m-%d %H:%M}"
    assert all(result in text and f"{date} · Ana, Luc" in text for text in exported(review))


def test_knock_has_a_winner_only_after_its_last_count():
    game = RecordedKnock(2, top="7 de pique", sizes=[1, 1], rounds=1)
    game.act("out", seat=1)
    assert open_review().stored.result.winners == ()
    game.act("score", seat=0, points=12, round=0)
    game.recorder.close()
    assert list_games("en")[0]["result"] == "Luc won. Points: Ana 12, Luc 0."
    assert list(account(open_review()))[-1].fr == "Luc a gagné. Points : Ana 12, Luc 0."


def test_a_tie_names_every_winner_and_a_ruling_says_who_moved():
    before = Result(("Ana", "Luc", "Zoé"), (3, 9, 3), (0, 2), Text("Points", "Points"))
    assert before.text.en == "Ana and Zoé won. Points: Ana 3, Luc 9, Zoé 3."
    assert replace(before, scores=(5, 9, 3), winners=(2,)).change_from(before).en == "Ana goes from 3 to 5. Zoé won."
    assert before.change_from(before).en == "The score does not change. Ana and Zoé won."


def test_each_cards_words_carry_the_name_of_its_answerer():
    two_cards()
    review = open_review()
    assert {word["text"]: word["name"] for word in review.as_json("fr")["words"]} == {
        **dict.fromkeys(("souvent", "ben", "oui"), "Luc"),
        "jamais": "Ana",
    }
    terminal, subtitles, page = exported(review)
    assert "Ana : jamais" in terminal and "<v Ana>jamais" in subtitles and "<dt>Luc</dt>" in page


@pytest.mark.parametrize(("fault", "shown"), [("non", "« non »"), ("nod", "signe de tête")])
def test_an_added_fault_shows_its_word(fault, shown):
    game = two_cards()
    rule_later(game.id, "missed", {"position": open_review().words[-1].word.start, "fault": fault})
    review = open_review()
    assert review.as_json("fr")["moments"][-1]["what"] == shown
    assert f"<h1>faute ajoutée · {shown}</h1>" in exported(review)[2]


def test_a_call_overturned_and_upheld_afterwards_adds_no_card_to_the_review():
    game = ScriptedGame(rules={"track": ".*"})
    game.play_card("oui")
    game.close()
    for name in ("overturn", "uphold"):
        rule_later(game.id, name, {"moment": 0})
        assert len(open_review().chapters) == 1
    assert list_games("fr")[0]["winners"] == ["Ana"]


def test_a_second_opinion_is_kept_without_the_talk_between_cards_and_is_exported():
    two_cards()
    review = open_review()
    card = review.chapters[0]
    words = (Word("Louis", card.start, card.start + 100, 0.9), Word("secret", card.end + 100, card.end + 200, 0.9))
    keep_opinion(review.stored.folder, replace(OPINION, words=words), review.chapters)
    kept = open_review().as_json("fr")["moments"][0]["opinion"]
    assert (kept["agrees"], [word["text"] for word in kept["second"]["words"]]) == (False, ["Louis"])
    assert all("entend autre chose. whisper small : « ben Louis »" in text for text in exported(review))


def test_an_opinion_does_not_bring_back_a_deleted_game():
    game, folder = two_cards(), open_review().stored.folder
    delete_game(game.id)
    keep_opinion(folder, OPINION, ())
    assert not folder.exists()


def test_an_opinion_of_format_1_opens_and_a_damaged_one_is_only_a_warning():
    two_cards()
    folder = open_review().stored.folder
    shutil.copy(SAMPLES / "opinion-v1.json", folder / "opinion-0.json")
    (folder / "opinion-1.json").write_text('{"is": "Opin', encoding="utf-8")
    assert kept_opinions(folder)[0][0].text.en == "The second opinion hears the same. whisper small: “oui”"
    assert ["opinion-1.json" in warning.en for warning in open_review().warnings] == [True]
