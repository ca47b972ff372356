"""The ways of play in which the referee reads, in a real browser, with keys and the spare voice."""

from referee.web.backend import voice
from tests.support.browser import expect
from tests.web.pages import enter_players


def test_a_lone_player_is_offered_the_voice_is_read_to_and_sees_their_best_run(serve, visit, tmp_path, monkeypatch):
    monkeypatch.setattr(voice, "find_voice", lambda named, speech: None)
    deck = tmp_path / "deck.txt"
    deck.write_text("Tu dors ?\nTu manges ?\nTu cours ?\n", encoding="utf-8")
    page = visit(serve(setup={"decks": [str(deck)], "rules": {"answer_timeout": 60}}))
    page.get_by_role("button", name="Ni oui ni non").click()
    enter_players(page, ["Léa", "Luc"])
    expect(page.locator("#voice-offer")).to_be_hidden()
    page.click("#solo")
    expect(page.locator("#fetch-voice")).to_have_text("Télécharger (327 Mo)")
    page.locator("[name=volume]").fill("40")
    page.click("#start")
    expect(page.locator(".card")).to_contain_text("Tu dors")
    expect(page.locator(".card")).not_to_contain_text("Tu manges")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".run-count")).to_contain_text("1")
    page.wait_for_timeout(2500)  # a fault that is called by key is put two seconds back
    page.keyboard.press("f")
    expect(page.get_by_role("heading", name="Léa a tenu 1 question")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator(".run li")).to_contain_text("1 question")
    page.click("#leave")
    page.get_by_role("button", name="Quitter", exact=True).click()
    expect(page.locator(".roster li")).to_have_count(1)
    expect(page.locator("[name=volume]")).to_have_value("40")
