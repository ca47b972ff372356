"""From the first screen to the winner, on synthetic speech heard in real time by the real recogniser."""

import shutil
from pathlib import Path

from tests.support.browser import expect
from tests.support.scoring import assert_rejudged_the_same
from tests.web.pages import enter_players, expect_squares, keep_texts

GAMES = Path(__file__).parents[2] / "fixtures" / "audio" / "games"


def test_a_recorded_game_is_refereed_with_no_key_pressed(serve, visit, home, engine, engine_spec):
    (home / "decks").mkdir()
    shutil.copy(GAMES / "three-players-deck.txt", home / "decks" / "marché.txt")
    address = serve(input=GAMES / "three-players.wav", engine=engine_spec.engine, model=engine_spec.model)
    page = visit(address, reduced_motion="reduce")
    page.get_by_role("button", name="Ni oui ni non").click()
    enter_players(page, ["Ana", "Luc", "Zoé"])
    page.click("#handicap-2")  # so that the second card decides the game
    page.get_by_role("dialog").get_by_label("Cases d'avance").fill("2")
    page.get_by_role("button", name="Fermer").click()
    page.get_by_text("Règles maison").click()
    page.fill("#track", ".D.*")
    for deck in ("Enfants", "Adultes"):
        page.get_by_label(deck, exact=True).uncheck()
    page.get_by_label("marché").check()
    questions = keep_texts(page, ".question p")
    page.click("#start")

    expect(page.locator("#hearing")).to_have_text("L'arbitre écoute")
    expect(page.locator("#announcements")).to_contain_text("OUI", timeout=90_000)
    expect_squares(page, 1, 0, 2)
    expect(page.get_by_role("heading", name="Zoé a gagné")).to_be_visible(timeout=90_000)
    expect_squares(page, 1, 0, 3)
    assert {"Les fraises sont chères, non ?", "Tu sais réparer une roue ?"} <= set(questions())
    serve.stop()
    assert_rejudged_the_same(engine)
