"""The laptop's page in a real browser, played with keys."""

from dataclasses import replace

from referee.session.snapshot import Status
from tests.support.browser import expect
from tests.web.pages import (
    LONG_NAMES,
    PHONE,
    SMALL_LAPTOP,
    close_card,
    enter_players,
    expect_squares,
    expect_whole,
    join_link,
    open_card,
    seated_phone,
)

THREE = {"players": ["Ana", "Luc", "Zoé"]}
MARKUP = "<img src=x onerror=a()>"


def test_a_table_is_set_up_played_to_its_winner_and_played_again(serve, visit):
    page = visit(serve())
    page.get_by_role("button", name="Ni oui ni non").click()
    enter_players(page, ["Ana", "Zoé"])
    page.check("#child-1")
    page.click("#colour-0")
    page.get_by_text("Règles maison").click()
    page.fill("#track", "..")
    page.click("#start")
    expect(page.locator(".problem", has_text="Piste")).to_be_visible()
    page.fill("#track", "..*")
    page.click("#start")

    expect(page.locator('[data-seat="0"] .blue')).to_be_visible()
    expect(page.locator("#deck option:checked")).to_have_text("Enfants")
    page.click("#deck")  # the list keeps the focus, and must leave the keys to the game
    page.keyboard.press("Escape")
    open_card(page)
    page.keyboard.press("t")
    expect(page.locator(".banner")).to_contain_text("SIGNE DE TÊTE")
    expect(page.locator("#announcements")).to_contain_text("Ana avance")
    expect_squares(page, 1, 0)
    page.keyboard.press("u")
    expect_squares(page, 0, 0)
    expect(page.locator(".banner")).to_be_hidden()
    page.keyboard.press("f")
    expect_squares(page, 1, 0)
    open_card(page)
    close_card(page)
    expect(page.get_by_role("heading", name="Ana a gagné")).to_be_visible()

    page.keyboard.press("Enter")
    expect_squares(page, 0, 0)
    expect(page.locator(".duo .reader")).to_contain_text("Zoé")
    page.click("#leave")
    page.get_by_role("button", name="Quitter", exact=True).click()
    expect(page.locator("#name-1")).to_have_value("Zoé")
    expect(page.locator("#child-1")).to_be_checked()


def test_banned_phrases_are_parted_by_commas_and_not_by_spaces(serve, visit):
    page = visit(serve())
    page.get_by_role("button", name="Ni oui ni non").click()
    enter_players(page, ["Ana", "Zoé"])
    page.get_by_text("Règles maison").click()
    page.fill("#extra-words", "bien sûr,pas du tout ; ")
    page.click("#start")
    page.click("#leave")
    page.get_by_role("button", name="Quitter", exact=True).click()
    expect(page.locator("#extra-words")).to_have_value("bien sûr, pas du tout")


def test_a_reload_in_the_middle_of_a_card_loses_nothing(serve, visit):
    page = visit(serve(game="yesno", setup=THREE))
    page.click("#pawns")
    page.get_by_role("button", name="Avancer Luc").click()
    page.keyboard.press("Escape")
    reader = seated_phone(visit, join_link(page), "Ana")
    open_card(page)
    first = page.locator(".question").inner_text()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".count")).to_contain_text("2 /")
    second = page.locator(".question").inner_text()
    expect(page.locator(".questions .done")).to_have_text(first)

    for each in (page, reader):
        each.reload()
        expect(each.locator(".question")).to_have_text(second)
        expect_whole(each, ".questions")
    expect_squares(page, 0, 1, 0)
    expect(page.locator(".banner")).to_be_hidden()

    page.keyboard.press("v")
    expect(page.locator(".question")).to_have_text("La carte est cachée.")
    expect(reader.locator(".question")).to_have_text(second)
    close_card(page)
    expect_squares(page, 0, 1, 1)
    expect(reader.locator(".card")).to_be_hidden()


def test_names_and_cards_stay_text(serve, visit, home):
    deck = home / "deck.txt"
    deck.write_text(f"Tu aimes {MARKUP} ?\nEt le reste ?\nVraiment ?\n", encoding="utf-8")
    page = visit(serve(game="yesno", setup={"decks": [str(deck)], "rules": {"track": ".*"}}))
    enter_players(page, [MARKUP, "Luc"])
    phone = seated_phone(visit, join_link(page), MARKUP)
    expect(page.locator(".seats")).to_contain_text(MARKUP)
    page.click("#start")

    def expect_text(*selectors):
        for each, selector in selectors:
            expect(each.locator(selector).first).to_contain_text(MARKUP)
            expect(each.locator('img[src="x"]')).to_have_count(0)

    expect_text((page, ".nameplate"), (page, ".duo"), (page, ".question"), (phone, "header"), (phone, ".question"))
    open_card(page)
    page.keyboard.press("f")
    expect_text((page, ".banner"), (page, ".winner h1"), (page, "#announcements"), (phone, ".last-ruling"))


def test_a_wrong_code_and_another_site_get_nowhere(serve, visit):
    address = serve(game="yesno", setup=THREE)
    link = join_link(visit(address))
    stranger = visit(link[:-4] + "abcd", PHONE)
    expect(stranger.get_by_text("Ce code ne marche pas")).to_be_visible()
    expect(stranger.get_by_text("Ana")).to_have_count(0)

    opens = """address => new Promise(done => {
        const socket = new WebSocket(address.replace("http", "ws") + "socket");
        socket.onopen = () => done(true);
        socket.onerror = () => done(false);
    })"""
    # The phones' port is another origin. With its own policy lifted, only the laptop's check is in the way.
    assert not visit(link, bypass_csp=True).evaluate(opens, address)
    assert visit(address).evaluate(opens, address)


def test_pause_language_and_a_lost_server_are_shown(serve, visit):
    page = visit(serve(game="yesno", setup=THREE | {"rules": {"travel": True}}))
    expect(page.locator(".hands li")).to_have_count(3)
    expect(page.locator("#recording")).to_have_text("Enregistre")
    expect(page.locator("#hearing")).to_contain_text("n'écoute pas")
    page.keyboard.press("p")
    expect(page.locator(".curtain")).to_be_visible()
    expect(page.locator("#recording")).to_have_text("N'enregistre pas")
    page.get_by_role("button", name="English").click()
    expect(page.locator("#hearing")).to_have_text("Paused: not listening")
    expect(page.locator(".curtain")).to_have_text("Paused")
    serve.stop()
    expect(page.locator(".alerts")).to_contain_text("not answering")


def test_a_dead_microphone_is_shown(serve, visit, monkeypatch):
    monkeypatch.setattr("referee.audio.devices.portaudio.list_devices", lambda kind: [])
    page = visit(serve(input=None))
    expect(page.locator("#hearing")).to_have_text("N'entend rien")
    expect(page.locator(".alerts")).to_contain_text("Aucun micro")


def test_the_screen_is_kept_awake_during_a_game(serve, visit):
    spy = "navigator.wakeLock.request = async (kind) => { window.awake = kind; return new EventTarget(); }"
    page = visit(serve(game="yesno", setup=THREE), before=lambda page: page.add_init_script(spy))
    expect(page.locator(".board")).to_be_visible()
    assert page.evaluate("window.awake") == "screen"


def test_six_long_names_fit_a_phone_and_nothing_moves_if_asked(serve, visit):
    page = visit(serve(game="yesno"), PHONE, reduced_motion="reduce")
    enter_players(page, [letter * 24 for letter in "WMABCD"])
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.click("#start")
    expect(page.locator(".piece").first).to_have_css("transition-duration", "0s")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_a_long_question_and_long_names_are_shown_whole(serve, visit, home):
    deck = home / "deck.txt"
    question = "Quand tu rentres de l'école sous la pluie, est-ce que tu sautes à pieds joints dans les flaques ?"
    deck.write_text(f"{question}\nEt le reste ?\nVraiment ?\n", encoding="utf-8")
    setup = {"players": LONG_NAMES, "decks": [str(deck)], "shared_screen": True}
    page = visit(serve(game="yesno", setup=setup), reduced_motion="reduce")
    expect(page.locator(".question")).to_contain_text("flaques")
    for size in (SMALL_LAPTOP, PHONE):
        page.set_viewport_size(size)
        expect_whole(page, ".question", ".duo bdi")


def test_a_lagging_engine_and_a_narrowband_headset_are_shown(serve, visit, monkeypatch):
    as_json = Status.as_json
    monkeypatch.setattr(
        Status, "as_json", lambda status, language: as_json(replace(status, lag_s=3, narrowband=True), language)
    )
    page = visit(serve(game="yesno"))
    expect(page.locator(".alerts")).to_contain_text("a du retard")
    expect(page.locator(".sound")).to_contain_text("casque Bluetooth")


def test_no_squares_overlap_on_any_track(serve, visit):
    crowded = """async players => {
        const { layOut, CENTRE, FIELD } = await import("/static/games/yesno/parts/geometry.js");
        return Array.from({ length: 39 }, (_, index) => index + 1).filter((length) => {
            const { radius, tracks } = layOut(players, length);
            const all = tracks.flatMap((track) => track.squares);
            const inside = ({ x, y }) => Math.hypot(x, y) >= CENTRE + radius && Math.hypot(x, y) <= FIELD - radius;
            const apart = (a) => all.every((b) => a === b || Math.hypot(a.x - b.x, a.y - b.y) >= 2 * radius);
            return !(all.every(inside) && all.every(apart));
        });
    }"""
    page = visit(serve())
    assert [page.evaluate(crowded, players) for players in range(2, 7)] == [[]] * 5


def test_a_pause_shows_on_phones_and_no_key_moves_anything(serve, visit):
    page = visit(serve(game="yesno", setup={"players": ["Ana", "Luc"]}))
    phone = seated_phone(visit, join_link(page), "Ana")
    open_card(page)
    page.keyboard.press("p")
    for screen in (phone, page):  # until the laptop shows the pause, its key asks for one again
        expect(screen.locator(".curtain")).to_be_visible()
    page.keyboard.press("t")
    expect(page.get_by_text("La partie est en pause.").first).to_be_visible()
    page.keyboard.press("p")
    expect(phone.locator(".curtain")).to_be_hidden()
    expect_squares(page, 0, 0)
