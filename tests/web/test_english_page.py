"""An English-speaking family on the page: from the first screen to a winner, by ear, with no French word on the way."""

import re
import shutil
from pathlib import Path

from tests.support.browser import expect
from tests.support.scoring import assert_rejudged_the_same
from tests.web.pages import enter_players, expect_squares, keep_texts

GAMES = Path(__file__).parents[2] / "fixtures" / "audio" / "en" / "games"
FRENCH = re.compile(
    r"(?i)[àâçéèêîôû«»]|\b(?:oui|non|si|ni|ouais|nan|arbitre|annule|le|la|les|de|et|vous|pas|noir|dring)\b"
)


def french_in(texts):
    return {found for text in texts for found in FRENCH.findall(text)}


def all_that_is_written(page):
    """Hidden or not, with what only screen readers and empty fields show."""
    return page.evaluate(
        """() => [...document.body.querySelectorAll(":not(noscript, .language)")].flatMap((each) => [
            ...[...each.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE).map((node) => node.data),
            ...["aria-label", "placeholder", "title"].map((name) => each.getAttribute(name) ?? ""),
        ])"""
    )


def test_from_the_first_screen_to_a_winner(serve, visit, home, engine, engine_spec):
    (home / "decks").mkdir()
    shutil.copy(GAMES / "three-players-deck.txt", home / "decks" / "ours.txt")
    (home / "decks" / "maison.txt").write_text("Tu as un chien ?\n", encoding="utf-8")
    address = serve(input=GAMES / "two-players.opus", engine=engine_spec.engine, model=engine_spec.model)
    page = visit(address, reduced_motion="reduce")
    page.get_by_role("button", name="English").click()
    expect(page.get_by_text("never say “yes” or “no”")).to_be_visible()
    seen = all_that_is_written(page)
    page.get_by_role("button", name="The Yes/No game").click()
    expect(page.get_by_role("radio", name="English")).to_be_checked()
    enter_players(page, ["Ann", "Tom"])
    page.get_by_text("House rules").click()
    expect(page.get_by_label("“Uh-huh”")).not_to_be_checked()
    expect(page.get_by_label("maison")).to_have_count(0)
    page.fill("#track", "..*")
    for deck in ("Children", "Adults"):
        page.get_by_label(deck, exact=True).uncheck()
    page.get_by_label("ours").check()
    page.get_by_role("button", name="How to play").click()
    expect(page.get_by_role("dialog")).to_contain_text("“yeah”")
    seen += all_that_is_written(page)
    page.keyboard.press("Escape")
    played = keep_texts(page, "main")
    page.click("#start")

    expect(page.locator("#announcements")).to_contain_text("YES", timeout=120_000)
    expect(page.locator("#orders")).to_contain_text("Say “referee”, then: undo")
    expect(page.get_by_role("heading", name=re.compile("Ann.*(wins|won)"))).to_be_visible(timeout=90_000)
    expect_squares(page, 2, 1)
    seen += played() + all_that_is_written(page)
    for path, shown in (("review", "The Yes/No game"), ("results", "“yes”"), ("decks", "ours"), ("tune", "Keep quiet")):
        page.goto(address + path)
        expect(page.locator("main")).to_contain_text(shown)
        seen += all_that_is_written(page)
    page.goto(address + "decks")
    page.get_by_role("button", name="Paste text").click()
    seen += all_that_is_written(page)
    assert french_in(seen) == set()
    serve.stop()
    assert_rejudged_the_same(engine)


def test_english_screens_alone_leave_the_game_in_french(serve, visit):
    page = visit(serve(game="yesno", language="en"))
    expect(page.get_by_role("radio", name="French")).to_be_checked()
    assert {"oui", "non", "si", "Ouais", "arbitre"} <= french_in(all_that_is_written(page))


def test_a_chosen_speech_outlasts_the_screens_language_and_a_restart(serve, visit):
    page = visit(serve(game="knock"))
    enter_players(page, ["Ann", "Tom"])
    page.get_by_role("radio", name="Anglais").click()
    expect(page.get_by_text("« referee, undo »")).to_be_visible()
    expect(page.locator("#name-1")).to_have_value("Tom")
    page.get_by_role("button", name="English").click()
    page.get_by_role("button", name="How to play").click()
    expect(page.get_by_role("dialog")).to_contain_text("“seven of spades”")
    assert french_in(all_that_is_written(page)) == set()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Français").click()
    expect(page.get_by_role("radio", name="Anglais")).to_be_checked()
    serve.stop()
    expect(visit(serve(game="knock")).get_by_role("radio", name="Anglais")).to_be_checked()
