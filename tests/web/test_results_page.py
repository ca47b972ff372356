"""The page of results, and the awards on the winner's screen."""

from referee.journal import store
from tests.support.browser import expect
from tests.support.scripted.stored_games import two_cards
from tests.web.pages import PHONE, SMALL_LAPTOP, close_card, expect_whole, open_card

NAME = "<b>=1+1 & ?#/"


def test_from_the_home_screen_to_a_faults_sound_its_overturning_and_the_erasing_of_a_player(serve, visit, monkeypatch):
    two_cards(players=("Ana", NAME))
    with monkeypatch.context() as patch:
        patch.setattr(store, "CAP_BYTES", 0)
        two_cards(players=("Ana", NAME))
    page = visit(serve())
    page.get_by_role("link", name="Résultats").click()
    expect(page.locator("tbody th")).to_have_text([NAME, "Ana"])
    page.get_by_role("button", name="Cartes tenues").click()
    expect(page.locator("tbody .good")).to_have_text(["2 / 2", "0 / 2"])

    page.get_by_role("link", name=NAME).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(NAME)
    expect(page.locator(".faults button")).to_have_text(["Écouter", "Son effacé"])
    page.get_by_role("button", name="Écouter").click()
    page.wait_for_function("() => document.querySelector('audio').currentTime > 0")
    page.set_viewport_size(PHONE)
    expect_whole(page, ".charts > *")

    page.get_by_role("link", name="Revoir").first.click()
    with page.expect_response("**/rule"):
        page.locator(".dispute .overturn").click()
    page.go_back()
    expect(page.get_by_role("heading", name="Cartes tenues")).to_contain_text("1 / 2")

    page.click("#erase")
    page.get_by_role("dialog").get_by_role("button", name="Effacer").click()
    expect(page.locator("tbody th")).to_have_text(["Ana"])


def test_the_winners_screen_has_awards_even_when_nothing_is_recorded(serve, visit):
    setup = {"players": ["Ana", "Luc"], "rules": {"track": ".*"}}
    page = visit(serve(game="yesno", setup=setup, record=False), SMALL_LAPTOP, reduced_motion="reduce")
    open_card(page)
    close_card(page)
    expect(page.locator("[data-award=survived]")).to_have_text("Sang-froidLuc1 carte tenue")
    expect(page.locator("#results")).to_be_hidden()
    expect_whole(page, ".winner")
