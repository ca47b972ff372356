"""Stopping the referee and starting it again, with the pages left open."""

import json
import shutil
import time
from pathlib import Path

import pytest

from referee.web.backend.preferences import FILE_NAME, Preferences
from referee.web.phones import last_visit
from referee.web.phones.last_visit import LastVisit, recall_visit
from referee.web.phones.seats import Seats
from tests.support.browser import expect
from tests.support.scripted.stored_games import ScriptedGame, two_cards
from tests.web.pages import expect_squares, join_link, open_card, seated_phone

SAMPLE = Path(__file__).parents[1] / "samples" / "page-1-phones.json"
ANA_AND_LUC = {"players": ["Ana", "Luc"]}


def test_the_board_stays_after_a_stop_and_one_key_brings_the_game_and_its_phones_back(serve, visit):
    address = serve(game="yesno", setup=ANA_AND_LUC)
    page = visit(address)
    phone = seated_phone(visit, join_link(page), "Luc")
    open_card(page)
    page.keyboard.press("f")
    expect_squares(page, 1, 0)
    serve.stop()
    expect(page.locator(".alerts")).to_contain_text("ne répond plus")
    expect(phone.locator(".offline")).to_be_visible()
    expect_squares(page, 1, 0)
    expect(phone.get_by_text("À toi de lire")).to_be_visible()

    serve(port=int(address.split(":")[2].strip("/")))
    expect(page.locator(".unfinished")).to_contain_text("Ana 1 · Luc 0")
    expect(page.locator("#resume")).to_be_focused()
    page.keyboard.press("Enter")
    expect_squares(page, 1, 0)
    expect(phone.locator(".offline")).to_be_hidden()
    expect(page.get_by_role("dialog")).to_have_count(0)
    open_card(page)
    expect(phone.locator(".buzzer")).to_be_enabled()


def test_a_dealt_game_shows_its_code_on_resuming_and_a_wrong_seat_can_be_given_back(serve, visit, client):
    client(serve(game="knock", setup=ANA_AND_LUC | {"mode": "phones"})).state(lambda state: state["view"])
    serve.stop()
    page = visit(serve(game="knock"))
    page.click("#resume")
    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_role("status")).to_contain_text("Ana, Luc")
    phone = seated_phone(visit, dialog.locator(".join-link").inner_text(), "Ana")
    expect(dialog.get_by_role("status")).to_have_text("Scannez le code : Luc")
    page.keyboard.press("Escape")
    phone.get_by_role("button", name="pas moi").click()
    page.get_by_role("button", name="Libérer la place", exact=True).click()
    phone.get_by_role("button", name="Luc").click()
    expect(phone.locator("header")).to_contain_text("Luc")


def test_only_the_last_game_is_offered_and_only_if_it_is_unfinished(serve, client):
    left = two_cards()
    address = serve()
    assert client(address).state()["unfinished"]["id"] == left.id
    won = ScriptedGame(rules={"track": ".*"})
    won.play_card("oui")
    won.close()
    assert client(address).state()["unfinished"] is None


@pytest.mark.parametrize("switched_off", [False, True])
def test_phones_that_were_switched_off_stay_off_and_lose_their_code(serve, client, switched_off):
    laptop = client(serve(game="yesno", setup=ANA_AND_LUC))
    laptop.state(lambda state: state["view"])
    link = laptop.link()
    if switched_off:
        laptop.send("phones", open=False)
        laptop.state(lambda state: not state["phones"]["open"])
    serve.stop()
    laptop = client(serve(resume=True))
    laptop.state(lambda state: state["view"])
    laptop.send("language", language="en")
    assert laptop.state(lambda state: state["language"] == "en")["phones"]["open"] != switched_off
    if switched_off:
        assert laptop.link().partition("#")[2] != link.partition("#")[2]


def test_a_seat_from_before_a_restart_goes_to_whichever_phone_comes_first():
    seats = Seats(lambda: None, former_keys={"Ana": "a" * 22, "Luc": "l" * 22})
    new_key = seats.take("Luc", ["Ana", "Luc"])
    for key in ("a" * 22, "l" * 22):
        seats.welcome_back(key)
    assert [seats.owner(key) for key in ("a" * 22, "l" * 22, new_key)] == ["Ana", None, "Luc"]


@pytest.mark.parametrize(("hours_later", "keeps_the_code"), [(1, True), (13, False)])
def test_the_stored_seats_are_read_and_the_code_lasts_an_evening(home, monkeypatch, hours_later, keeps_the_code):
    shutil.copy(SAMPLE, home / FILE_NAME)
    stored = json.loads(SAMPLE.read_text(encoding="utf-8"))["phones"]
    monkeypatch.setattr(last_visit.time, "time", lambda: stored["at"] + 3600 * hours_later)
    visit = recall_visit(Preferences())
    assert (visit.game, list(visit.keys), visit.port) == (stored["game"], ["Ana", "Luc"], 8471)
    assert visit.token == (stored["token"] if keeps_the_code else None)


def test_malformed_seats_let_no_phone_in():
    preferences = Preferences()
    preferences.keep("phones", {"game": 3, "keys": {"Ana": ""}, "token": "é" * 22, "port": 80, "at": int(time.time())})
    assert recall_visit(preferences) == LastVisit()
