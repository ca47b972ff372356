from pathlib import Path

from referee.review.review import Review

SAMPLE = Path(__file__).parents[2] / "samples" / "knock-game-v1"


def test_a_game_of_format_1_still_opens():
    review = Review(SAMPLE)
    account = review.as_json("fr")
    assert (account["game"], account["warnings"], account["finished"]) == ("knock", [], False)
    assert [(call["fault"], call["who"], call["label"]) for call in account["moments"]] == [
        ("illegal", "Ana", "annulé"),
        ("no_knock", "Ana", "faute"),
        ("knock", "Ana", "entendu"),
    ]
    assert [call["fault"] for call in account["calls"]] == ["illegal", "no_knock"]
    assert [player["total"] for player in account["view"]["players"]] == [0, 51, 40]
    assert review.view_at(review.moments[1].call.end, "fr")["top"]["name"] == "quatre de cœur"
