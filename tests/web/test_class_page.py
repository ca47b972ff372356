"""A teacher and a class on the page."""

import csv
import io

import numpy as np
import pytest

from referee.audio.files.reading import read_all
from referee.core.clock import RATE
from referee.core.paths import bundled
from referee.games.yesno.classes.lists import ClassList, remember_list, remembered_lists
from tests.support.audio import write_sound
from tests.support.browser import expect
from tests.web.pages import close_card, expect_squares, expect_whole, open_card

ROUNDS = bundled("fixtures/audio/rounds")
PUPILS = ["Ana", "Luc", "Zoé", "Max", "Eva", "Tom", "Inès", "Noah", "=1+1", "Jade", "Hugo", "Léa"]
PROJECTOR = {"width": 1024, "height": 768}


def expect_answerer(page, name):
    expect(page.locator(".turn .answerer")).to_have_text(name)


def test_a_teacher_pastes_a_class_plays_a_round_in_teams_and_downloads_its_results(
    serve, visit, home, engine_spec, tmp_path
):
    """One voice reads two cards: the first is got through, and the second lost to a "oui". The rest is by key."""
    (home / "decks").mkdir()
    cards = [(ROUNDS / f"card-{name}.txt").read_text(encoding="utf-8") for name in ("neige", "jardin")]
    (home / "decks" / "leçon.txt").write_text("\n".join(cards), encoding="utf-8")
    first = read_all(ROUNDS / "clean.neige.opus")
    second = read_all(ROUNDS / "gap-200ms-oui-after-readers-oui.jardin.opus")
    pause = np.random.default_rng(0).integers(-8, 8, RATE, dtype=np.int16)
    room = write_sound(tmp_path / "class.wav", np.concatenate([pause, first, pause, second, pause]))
    page = visit(serve(input=room, engine=engine_spec.engine, model=engine_spec.model), reduced_motion="reduce")

    page.get_by_role("button", name="Ni oui ni non").click()
    page.get_by_role("button", name="Une classe").click()
    page.keyboard.insert_text("Prénom\r\n" + "\r\n".join(PUPILS))
    page.get_by_label("Nom de la liste").fill("5e B")
    page.select_option("#teams", label="3 équipes")
    page.get_by_role("button", name="Léa", exact=True).click()  # she is away
    expect(page.locator(".deck-tick:has(:checked)")).to_have_text("Premiers pasdébutant")
    page.get_by_label("Premiers pas").uncheck()
    page.get_by_label("leçon").check()
    page.click("#start")

    expect(page.locator("#announcements")).to_contain_text("Luc a dit", timeout=90_000)
    expect_squares(page, 1, 0, 0)
    expect(page.locator("#hearing")).to_have_text("Fichier terminé")
    by_key = [("Zoé", "t"), ("Max", ""), ("Eva", "n"), ("Noah", ""), ("Tom", "x"), ("=1+1", "f"), ("Inès", "")]
    by_key += [("Hugo", "t"), ("Zoé", ""), ("Jade", "t"), ("Luc", ""), ("=1+1", "")]
    for name, key in by_key:
        expect_answerer(page, name)
        if key not in ("n", "x"):
            open_card(page)
        page.keyboard.press(key) if key else close_card(page)
    expect(page.get_by_role("heading", name="Équipe rouge a gagné")).to_be_visible()
    expect_squares(page, 3, 2, 2)
    expect(page.locator("[data-award=quick]")).to_contain_text("Ana")

    page.click("#results")
    with page.expect_download() as download:
        page.get_by_role("button", name="Télécharger pour Excel").click()
    text = download.value.path().read_bytes().decode("utf-8-sig")
    rows = {row["Nom"]: row for row in csv.DictReader(io.StringIO(text), delimiter=";")}
    faults = {name: [kind[5:] for kind in row if kind[:4] == "Dont" and row[kind] != "0"] for name, row in rows.items()}
    assert {
        name: (row["Équipe"].split()[1], row["Cartes tenues"], row["Cartes jouées"], faults[name])
        for name, row in rows.items()
    } == {
        "Ana": ("rouge", "1", "1", []),
        "Luc": ("bleue", "1", "2", ["« oui »"]),
        "Zoé": ("verte", "1", "2", ["signe de tête"]),
        "Max": ("rouge", "1", "1", []),
        "Inès": ("rouge", "1", "1", []),
        "Noah": ("bleue", "1", "1", []),
        "'=1+1": ("verte", "1", "2", ["autre faute"]),
        "Jade": ("rouge", "0", "1", ["signe de tête"]),
        "Hugo": ("bleue", "0", "1", ["signe de tête"]),
    }
    assert (rows["Ana"]["Classe"], rows["Ana"]["Plus longue série"]) == ("5e B", "5")
    assert float(rows["Ana"]["Temps de réponse (s)"].replace(",", ".")) == pytest.approx(0.4, abs=0.15)
    assert remembered_lists() == [ClassList("5e B", tuple(PUPILS))]


def test_a_remembered_class_of_forty_fills_a_projector_and_is_not_replaced_by_mistake(serve, visit):
    names = tuple(f"{name} {letter}." for letter in "ABCD" for name in [*PUPILS[:8], "Maximilien", "Marie-Charlotte"])
    remember_list("CM2", names)
    page = visit(serve(game="yesno"), PROJECTOR, reduced_motion="reduce")
    page.get_by_role("button", name="Une classe").click()
    page.click("#start")
    expect(page.locator("#problem")).to_contain_text("de 1 à 40 joueurs")
    page.get_by_label("Vos listes").select_option("CM2")
    page.click("#start")
    expect(page.locator(".tiles li")).to_have_count(40)
    expect_whole(page, ".tiles li", ".turn", ".card")
    height = "each => parseFloat(getComputedStyle(each).fontSize) / innerHeight"
    assert page.locator(".turn .answerer").evaluate(height) > 0.07
    assert page.locator(".tiles bdi").first.evaluate(height) > 0.025

    page.keyboard.press("l")
    page.get_by_label(names[0]).click()
    expect_answerer(page, names[1])
    page.click("#finish")
    page.get_by_role("button", name="Changer la table").click()
    page.fill("#class-names", "Ana\nLuc")
    expect(page.locator("#keep-list")).to_have_text("Remplacer la liste")
    page.click("#start")
    expect(page.locator(".tiles li")).to_have_count(2)
    assert remembered_lists() == [ClassList("CM2", names)]
