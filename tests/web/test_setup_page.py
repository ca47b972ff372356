"""The set-up screens in a real browser."""

import pytest

from tests.support.browser import expect
from tests.web.pages import enter_players, expect_squares

GAMES = ["yesno", "knock"]


def leave_game(page):
    page.click("#leave")
    page.get_by_role("dialog").get_by_role("button").last.click()


@pytest.mark.parametrize("game", GAMES)
def test_names_are_typed_with_enter_and_a_placeholder_never_becomes_one(serve, visit, game):
    page = visit(serve(game=game))
    expect(page.locator("#name-0")).to_be_focused()
    page.keyboard.type("\nLuc\nZoé\n")
    expect(page.locator("#name-3")).to_be_focused()
    page.get_by_role("button", name="English").click()
    expect(page.locator("#name-0")).to_have_attribute("placeholder", "Player 1")
    names = page.locator(".roster input[type=text]")
    assert [each.input_value() for each in names.all()] == ["", "Luc", "Zoé"]

    page.press("#name-2", "Enter")
    page.keyboard.press("Enter")
    expect(page.locator("#start")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".play")).to_contain_text("Player 1")
    expect(page.locator(".play")).not_to_contain_text("Player 4")
    leave_game(page)
    expect(page.locator("#name-0")).to_have_value("")
    expect(names).to_have_count(3)


def test_a_head_start_shows_and_stays_with_its_player(serve, visit):
    page = visit(serve(game="yesno", setup={"rules": {"child_head_start": 1}}))
    helped = page.locator(".helped")
    page.click("#handicap-1")
    page.fill("#head-start", "3")
    page.get_by_role("dialog").get_by_label("Trop attendre").uncheck()
    page.get_by_role("button", name="C'est noté").click()
    enter_players(page, ["Ana", "Zoe", "Luc"])
    page.check("#child-2")
    expect(helped).to_have_text(["", "3 cases d'avance · permis : trop attendre", "1 case d'avance"])
    page.fill("#name-1", "Zoé")
    page.click("#start")
    expect_squares(page, 0, 3, 1)

    leave_game(page)
    expect(helped.nth(1)).to_contain_text("3 cases")
    page.fill("#name-1", "")
    page.click("#name-0")
    page.fill("#name-1", "Papi")
    expect(helped.nth(1)).to_be_hidden()
    page.click("#start")
    expect_squares(page, 0, 0, 1)


def test_a_refusal_stands_beside_its_field_in_a_players_words(serve, visit):
    page = visit(serve(game="yesno", setup={"decks": []}))
    enter_players(page, ["Ana", "Luc"])
    page.click("#handicap-1")
    page.fill("#head-start", "3")
    page.keyboard.press("Escape")

    def refused(field, text):
        page.click("#start")
        expect(page.locator(f'[data-field="{field}"]')).to_have_accessible_description(text)
        expect(page.locator(".problem")).to_be_in_viewport()

    refused("decks", "Il faut de 1 à 8 paquets.")
    page.get_by_label("Adultes").check()
    expect(page.locator(".problem")).to_have_count(0)
    for field, wrong, right, text in [
        ("answer_timeout", "", "5", "Il faut un nombre de secondes de 1 à 60."),
        ("extra_words", "noir, !!", "", "Il faut un mot ou une expression de 1 à 40 lettres entre deux virgules."),
        ("name-1", "ana", "Luc", "Deux joueurs s'appellent ana : changez un des noms."),
    ]:
        page.fill(f'[data-field="{field}"]', wrong)
        refused(field, text)
        page.fill(f'[data-field="{field}"]', right)
    page.fill("#track", "..*")
    page.keyboard.press("Enter")
    refused("name-1", "Luc aurait gagné avant de jouer : donnez-lui une avance de 1 au plus.")
    expect(page.locator(".toast", has_text="Luc")).to_have_count(0)
