"""The players' own cards, in a real browser."""

import re
import sys

import pytest

from referee.games.yesno.decks import library
from referee.games.yesno.decks.deck import Card, available_decks, load_deck
from referee.games.yesno.decks.writing import DeckText
from tests.recorded.percepts import AUDIO
from tests.support.browser import expect
from tests.support.deck_files import CARDS, CAT, HEADER, ROWS, STATION, as_pasted, as_xlsx
from tests.web.pages import SMALL_LAPTOP, enter_players, expect_squares, expect_whole


def drop(page, name, data):
    files = page.evaluate_handle(
        """([name, bytes]) => {
            const carried = new DataTransfer();
            carried.items.add(new File([new Uint8Array(bytes)], name));
            return carried;
        }""",
        [name, list(data)],
    )
    page.dispatch_event("main > section", "drop", {"dataTransfer": files})


def question(page, card, number):
    return page.get_by_role("article", name=f"Carte {card}", exact=True).get_by_label(f"Question {number}", exact=True)


def save(page):
    page.click("#save")
    expect(page.locator("#saved")).to_be_visible()


def test_a_parent_drops_a_spreadsheet_corrects_it_and_plays_it_by_ear(serve, visit, engine_spec):
    market = load_deck(AUDIO / "games" / "three-players-deck.txt").cards[0]
    rows = [[market.title, text] for text in market.questions]
    rows[2][1] = "à compléter"
    page = visit(serve(input=AUDIO / "games" / "three-players.wav", engine=engine_spec.engine, model=engine_spec.model))
    page.get_by_role("link", name="Mes cartes").click()
    expect(page.get_by_text("Déposez ici")).to_be_visible()
    drop(page, "Nos cartes.xlsx", as_xlsx([HEADER, *rows]))
    expect(question(page, 1, 3)).to_have_accessible_description(re.compile("cette ligne compte pour une question"))
    question(page, 1, 3).fill(market.questions[2])
    expect(page.locator(".remark")).to_have_count(0)
    save(page)
    assert load_deck("Nos cartes").cards == (market,)

    page.click("#play")
    enter_players(page, ["Ana", "Luc", "Zoé"])
    page.click("#start")
    # The reader's own "oui" opens the corrected question. The answer to it is the fault.
    expect(page.locator("#announcements")).to_contain_text("OUI", timeout=90_000)
    expect_squares(page, 1, 0, 0)
    [call] = page.request.get(f"{page.url}replay/calls").json()
    assert (call["question"], call["heard"]) == (market.questions[2], "ah oui")


def test_a_deck_is_pasted_edited_brought_back_printed_and_deleted(serve, visit):
    page = visit(serve(path="/decks"), SMALL_LAPTOP)
    expect(page.get_by_text("Déposez ici")).to_be_visible()
    drop(page, "vieux.xls", b"\xd0\xcf\x11\xe0")
    expect(page.locator("#problem")).to_contain_text("vieux.xls est un ancien fichier")
    page.get_by_role("button", name="Coller du texte").click()
    page.get_by_role("dialog").get_by_role("textbox").fill(as_pasted(ROWS).decode())
    page.get_by_role("button", name="Voir les cartes").click()
    page.click("#save")
    expect(page.locator("#problem")).to_contain_text("Donnez au paquet un nom")
    page.fill("#deck-name", "Été & co")
    save(page)
    expect_whole(page, ".card-form textarea")

    question(page, 1, 3).press("End")
    page.keyboard.type("\nCarte 3")
    page.click("#save")
    expect(question(page, 1, 4)).to_have_accessible_description(re.compile("ne serait pas lue"))
    assert load_deck("Été & co").cards == CARDS
    question(page, 1, 4).fill("<b>Il</b> ronfle ?")
    page.get_by_role("button", name="Supprimer la carte").last.click()
    page.click("#undo")
    question(page, 2, 3).focus()
    page.get_by_role("button", name="Commencer ici").last.click()
    page.keyboard.type("Le train")
    save(page)
    assert load_deck("Été & co").cards == (
        Card(CAT.title, (*CAT.questions, "<b>Il</b> ronfle ?")),
        Card(STATION.title, STATION.questions[:2]),
        Card("Le train", STATION.questions[2:]),
    )
    page.context.add_init_script("print = () => (document.title = 'printing')")  # its dialog would block the page
    with page.expect_popup() as sheets:
        page.get_by_role("button", name="Imprimer").click()
    expect(sheets.value).to_have_title("printing")
    expect(sheets.value.locator("article").first).to_contain_text("<b>Il</b> ronfle")
    assert sheets.value.locator(".sheet").bounding_box()["width"] == pytest.approx(210 / 25.4 * 96, abs=1)
    sheets.value.close()  # or the browser would slow the page behind it
    with page.expect_download() as download:
        page.get_by_role("link", name="Télécharger").click()
    assert download.value.path().read_bytes() == library.file_of("Été & co").read_bytes()

    page.get_by_role("button", name="Versions précédentes").click()
    page.get_by_role("button", name="Avant le").click()
    save(page)
    page.get_by_role("link", name="Tous les paquets").click()
    page.get_by_role("button", name="Supprimer").first.click()
    page.get_by_role("dialog").get_by_role("button", name="Supprimer").click()
    page.locator("summary", has_text="Paquets supprimés").click()
    assert "Été & co" not in available_decks()
    page.get_by_role("button", name="Été & co").click()
    save(page)
    assert load_deck("Été & co").cards == CARDS


def test_a_bundled_deck_is_copied_and_a_large_one_is_shown_a_page_at_a_time(serve, visit):
    address = serve(path="/decks")
    page = visit(f"{address}?name=child")
    expect(question(page, 1, 1)).not_to_be_editable()
    page.get_by_role("link", name="Copier pour modifier").click()
    save(page)
    assert load_deck("Copie de Enfants").cards == load_deck("child").cards

    library.save("mille", DeckText([Card(f"Thème {n}", ("Prêt ?",)) for n in range(1, 1001)]).data)
    page.goto(f"{address}?name=mille")
    expect(page.locator("#count")).to_have_text("1000 cartes")
    expect(page.get_by_role("article")).to_have_count(12)
    page.get_by_label("Chercher un mot").fill("theme 987")
    question(page, 987, 1).fill("Tu dors ?")
    page.once("dialog", lambda asking: asking.dismiss())
    page.get_by_role("link", name="Tous les paquets").click()
    save(page)
    assert [card.questions[0] for card in load_deck("mille").cards] == ["Prêt ?"] * 986 + ["Tu dors ?"] + [
        "Prêt ?"
    ] * 13


def test_a_card_from_the_box_is_corrected_kept_and_in_the_rematch(serve, visit, client, run_referee):
    program = [sys.executable, "-m", "tests.recorded.program", "games/own-cards.opus"]
    flags = ["--terminal", "--players", "Ana,Luc,Zoé", "--reader", "--track", "...*"]
    run_referee(*flags, program=program, cwd=AUDIO.parents[1])
    address = serve(resume=True)
    page = visit(address, SMALL_LAPTOP)
    expect(page.locator("#keep-card")).to_be_visible()
    assert page.locator("#keep-card").bounding_box()["y"] == pytest.approx(
        page.locator("#leave").bounding_box()["y"], abs=5
    )
    page.keyboard.press("g")
    expect(page.get_by_role("dialog")).to_contain_text("ajoutez les questions qui manquent")
    expect(page.locator("#hearing")).to_contain_text("En pause")
    expect(question(page, 3, 1)).to_have_value("Tu cultives des tomates\xa0?")
    question(page, 3, 2).fill("Tu les arroses le soir, oui ?")
    page.click("#save-card")
    expect(question(page, 2, 1)).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#hearing")).not_to_contain_text("En pause")
    [card] = load_deck("Ma boîte").cards
    assert card.questions[:2] == ("Tu cultives des tomates ?", "Tu les arroses le soir, oui ?")

    laptop = client(address, max_queue=None)
    laptop.send("act", name="place", details={"seat": 0, "square": 3})
    page.click("#rematch")
    assert laptop.state(lambda state: state["view"]["decks"])["view"]["decks"][0]["name"] == "Ma boîte"


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the icon would go on the real desktop")
def test_the_page_offers_an_icon_and_stops_the_referee(serve, visit, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("SUDO_USER", raising=False)
    address = serve()
    page = visit(address)
    page.get_by_role("button", name="Mettre une icône").click()
    expect(page.get_by_role("button", name="Mettre une icône")).to_be_hidden()
    assert (tmp_path / "Desktop" / "referee.desktop").exists()
    assert page.request.get(f"{address}program/icon").json() == {"made": True}

    page.click("#stop")
    page.get_by_role("button", name="Arrêter", exact=True).click()
    expect(page.get_by_role("heading", name="L'arbitre est arrêté")).to_be_visible()
    expect(page.locator("#hearing")).to_have_text("Déconnecté")
    serve(port=int(address.split(":")[2].strip("/")))
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_a_copy_keeps_its_level_which_can_be_changed(serve, visit, home):
    page = visit(serve() + "decks?copy=beginner")
    expect(page.locator("#deck-level")).to_have_value("débutant")
    page.fill("#deck-name", "Cinquième")
    page.click("#save")
    expect(page.locator("#saved")).to_be_visible()
    assert (home / "decks" / "Cinquième.txt").read_text(encoding="utf-8").startswith("format: 1\nniveau: débutant\n")
    page.select_option("#deck-level", "avancé")
    page.click("#save")
    expect(page.locator("#saved")).to_be_visible()
    page.get_by_role("link", name="Tous les paquets").click()
    expect(page.get_by_role("heading", name="Cinquième")).to_contain_text("avancé")
