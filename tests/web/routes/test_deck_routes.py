"""The decks' routes, on a real server."""

import json
import sys
from dataclasses import asdict

import httpx
import pytest

from referee.games.yesno.decks.deck import load_deck
from referee.review.review import open_review
from tests.recorded.percepts import AUDIO
from tests.support.deck_files import CARDS, CAT, HEADER, ROWS, as_xlsx

SENT = json.loads(json.dumps([asdict(card) for card in CARDS]))


@pytest.fixture
def http(serve):
    """`http(**fields_of_Launch)` is a client of the decks' routes."""
    with httpx.Client(trust_env=False, timeout=30) as client:

        def start(**fields):
            client.base_url = serve(**fields) + "decks/"
            return client

        yield start


def test_a_deck_from_its_file_to_the_set_up_screen(http, client, home):
    decks = http(setup={"players": ["Ana", "Luc"]})
    read = decks.post("read", params={"file": "a.xlsx"}, content=as_xlsx([["Qui ?"], HEADER, *ROWS])).json()
    assert (read["cards"], [note["line"] for note in read["notes"]]) == (SENT, [1])
    assert not (home / "decks").exists()

    refused = decks.post("save", json={"name": "Été", "cards": [*SENT, {"title": "Vide", "questions": []}]}).json()
    assert [(each["card"], each["is_error"]) for each in refused["remarks"]] == [(2, True)]
    saved = decks.post("save", json={"name": "Été", "cards": SENT}).json()
    assert decks.get("open", params={"name": "Été"}).json().items() >= (saved | {"cards": SENT}).items()
    download = decks.get("download", params={"name": "Été"})
    assert download.content == (home / "decks" / "Été.txt").read_bytes()
    assert download.headers["content-disposition"].endswith("''%C3%89t%C3%A9.txt")

    laptop = client(str(decks.base_url), max_queue=None)
    decks.post("play", json={"name": "Été"})
    assert laptop.state(lambda state: state["opened"])["setup"]["decks"] == ["Été"]
    decks.post("save", json={"name": "Hiver", "cards": SENT, "opened": saved})
    laptop.state(lambda state: state["setup"]["decks"] == ["Hiver"])
    decks.post("delete", json={"name": "Hiver"})
    laptop.state(lambda state: state["setup"]["decks"] == ["child", "adult"])
    [deleted] = decks.get("list").json()["deleted"]
    assert decks.get("version", params=deleted).json()["cards"] == SENT


def test_bad_requests_are_explained_and_reach_no_other_file(http, home):
    decks = http()
    (other := home / "secret.txt").write_text("Tu viens ?", encoding="utf-8")
    for route in ("open", "download", "sheets", "versions"):
        assert "n'existe plus" in decks.get(route, params={"name": str(other)}).json()["error"]
    assert decks.get("version", params={"file": "../..", "version": "secret.txt"}).status_code == 400
    assert decks.post("delete", json={"name": str(other)}).status_code == 400
    for cards in (None, [1], [{"title": 1, "questions": []}], [{"title": "", "questions": [None]}]):
        assert decks.post("check", json={"cards": cards}).status_code == 400
    unclear = decks.post("read", params={"file": "a.csv"}, content=b"Un ?;Deux ?\nTrois ?;Quatre ?").json()
    assert unclear["error"].startswith("a.csv, ligne 1 : une carte est-elle une ligne ou une colonne")
    assert (
        decks.post("save", json={"name": "a", "cards": SENT}, headers={"Origin": "http://localhost:1"}).status_code
        == 403
    )

    (home / "decks").mkdir(exist_ok=True)
    (home / "decks" / "abîmé.txt").write_text("format: 7", encoding="utf-8")
    assert decks.get("list").json()["decks"][-1]["problem"].startswith("abîmé.txt, ligne 1")
    assert decks.get("open", params={"name": "abîmé"}).json()["notes"][0]["is_error"]

    large = [{"title": "", "questions": [f"Tu {'a' * 200} {n} ?"] * 2} for n in range(1000)]
    assert "stamp" in decks.post("save", json={"name": "grand", "cards": large}).json()
    assert decks.post("delete", json={"name": "grand", "cards": large}).status_code == 413


@pytest.mark.slow
def test_a_card_from_the_box_is_kept_only_when_asked_and_is_then_known(http, client, home, run_referee):
    def play(*flags):
        program = [sys.executable, "-m", "tests.recorded.program", "games/own-cards.opus"]
        arguments = ["play", "--terminal", "--players", "Ana,Luc,Zoé", "--reader", *flags]
        assert run_referee(*arguments, program=program, cwd=AUDIO.parents[1]).returncode == 0
        return open_review().as_json("fr")

    unknown = play()
    decks = http(resume=True, setup={"own_cards": True})
    client(str(decks.base_url), max_queue=None).state(lambda state: state["playing"])
    drafts = decks.get("heard").json()["drafts"]
    assert [(len(each["card"]["questions"]), each["cut_short"]) for each in drafts] == [
        (5, False),
        (3, True),
        (5, True),
    ]
    assert drafts[0]["card"]["questions"][0] == "Tu fais tes courses au marché ?"
    assert not (home / "decks").exists()

    for draft in drafts[:2]:
        card = draft["card"] | {"title": f"Boîte {draft['number']}"}
        asked = {"id": draft["id"], "card": card, "deck": "Ma boîte", "is_new": draft is drafts[0]}
        assert decks.post("heard/keep", json=asked).json() == {"name": "Ma boîte", "ticked": True}
    offer = decks.get("heard").json()
    assert (offer["drafts"], offer["usual_deck"], offer["added_decks"]) == (drafts[2:], "Ma boîte", ["Ma boîte"])
    assert [card.title for card in load_deck("Ma boîte").cards] == ["Boîte 1", "Boîte 2"]
    taken = decks.post("heard/keep", json={"id": 2, "card": asdict(CAT), "deck": "ma boite", "is_new": True})
    assert "s'appelle déjà" in taken.json()["error"]

    known = play("--deck", "Ma boîte")
    assert ["Boîte" in chapter["title"] for chapter in known["chapters"]] == [True, True, False]
    assert [call["fault"] for call in known["calls"]] == [call["fault"] for call in unknown["calls"]] == ["non", "oui"]
