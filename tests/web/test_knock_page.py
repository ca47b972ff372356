"""KNOCK in a real browser: with real cards, on three phones, and as a score sheet."""

import json
import re
import time

from referee.journal.store import find_game
from tests.support.browser import expect
from tests.web.pages import LONG_NAMES, PHONE, SMALL_LAPTOP, enter_players, expect_whole, join_link, seated_phone
from tests.web.sockets import PATIENCE_S

PLAYERS = ["Ana", "Luc", "Zoé"]
DOUBLE_TAP_MS = 500
SHORT_ROUND = 59  # a seed whose round is over in few turns, with a jack and a pass in it


def tap(page, *cards):
    for card in cards:
        page.get_by_role("button", name=card, exact=True).last.click()


def count(page, *ranks):
    """One at a time: the buttons are redrawn after each, and a click across that would be lost."""
    for entered, rank in enumerate(ranks):
        expect(page.locator(".counted .playing-card")).to_have_count(entered)
        page.locator(".rank-picker").get_by_role("button", name=rank, exact=True).click()


def expect_hands(page, *sizes):
    for seat, size in enumerate(sizes):
        expect(page.locator(f'.places [data-seat="{seat}"]')).to_have_attribute("data-cards", str(size))


def expect_totals(page, *totals):
    expect(page.locator("[data-total]")).to_have_text([str(total) for total in totals])


def test_a_round_with_real_cards_is_tapped_refused_corrected_and_counted(serve, visit):
    page = visit(serve(), reduced_motion="reduce")
    page.get_by_role("button", name="KNOCK").click()
    enter_players(page, ["<b>Ana</b>", "Luc"])
    page.fill("#rounds", "1")
    page.click("#start")
    expect(page.get_by_text("Toquez sur la table")).to_be_visible()

    tap(page, "7 de pique", "9 de cœur")
    expect(page.locator(".refusal")).to_contain_text("il faut un pique ou un sept")
    tap(page, "2 de pique", "2 de cœur")
    expect(page.locator(".debt")).to_have_text("+4")
    page.keyboard.press("d")
    tap(page, "valet de cœur")
    page.get_by_role("alert").get_by_role("button", name="Luc").click()
    page.click("#choice-clubs")
    expect(page.locator(".demand")).to_have_text("trèfle")
    expect_hands(page, 10, 5)

    page.get_by_role("button", name="Luc joue le deux de cœur").click()
    page.get_by_role("dialog").get_by_role("button", name="2 de carreau").click()
    expect(page.locator(".entries")).to_contain_text("Luc joue le deux de carreau")
    page.keyboard.press("c")
    page.click("#adjust")
    page.get_by_label("<b>Ana</b>", exact=True).fill("2")
    page.get_by_label("Luc", exact=True).fill("3")
    page.get_by_role("button", name="Valider").click()
    expect_hands(page, 2, 3)

    tap(page, "3 de trèfle", "4 de trèfle")
    expect(page.get_by_text(re.compile("Est-ce que <b>Ana</b> a toqué"))).to_be_visible()
    page.click("#choice-yes")
    tap(page, "5 de trèfle")
    expect(page.locator(".rank-picker")).to_be_visible()
    count(page, "roi", "as", "3")  # one more than the referee followed
    page.click("#counted")
    expect(page.get_by_role("heading", name="<b>Ana</b> a gagné")).to_be_visible()
    expect_totals(page, 0, 24)


class Player:
    """A phone, with all that the server has sent it."""

    def __init__(self, visit, link, name):
        self.views, self.last_tap = [], 0
        self.page = seated_phone(visit, link, name, before=record_views(self.views), reduced_motion="reduce")


def record_views(views):
    def keep(text):
        if view := json.loads(text).get("view"):
            views.append(view)

    return lambda page: page.on("websocket", lambda socket: socket.on("framereceived", keep))


def cards_in(data):
    if isinstance(data, dict) and "rank" in data and "suit" in data:
        return [data["name"]]
    inside = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return [card for item in inside for card in cards_in(item)]


def latest_view(page, views, entries):
    """Waits for the view that has this many entries. The page handles a message before any later call to it."""
    deadline = time.monotonic() + PATIENCE_S
    while not (views and views[-1]["log"] and views[-1]["log"][-1]["entry"] + 1 >= entries):
        assert time.monotonic() < deadline, views[-1:]
        page.wait_for_timeout(10)
    return views[-1]


def test_a_dealt_round_is_played_on_three_phones_that_see_only_their_own_hand(serve, visit):
    shown = []
    address = serve(game="knock", setup={"players": PLAYERS, "mode": "phones", "rounds": 1}, seed=SHORT_ROUND)
    laptop = visit(address, before=record_views(shown), reduced_motion="reduce")
    link = join_link(laptop)
    players = [Player(visit, link, name) for name in PLAYERS]
    players[1].page.click("#deal")
    players[1].last_tap = time.monotonic()
    for player in players:
        expect(player.page.locator(".hand button")).to_have_count(7)

    view = latest_view(laptop, shown, 1)
    while view["phase"] == "playing":
        due = next((each["seat"] for each in view["players"] if each["knock"] == "due"), None)
        player = players[view["turn"] if due is None else due]
        laptop.wait_for_timeout(max(0, DOUBLE_TAP_MS - 1000 * (time.monotonic() - player.last_tap)))
        hand = latest_view(player.page, player.views, len(view["log"]))["hand"]
        if due is not None:
            expect(player.page.get_by_text("Plus qu'une carte")).to_be_visible()
            player.page.click("#knock")
            expect(players[due - 1].page.locator(".knock-news")).to_contain_text(f"{PLAYERS[due]} a toqué")
            news = players[due - 1].page.locator(".knock-news").bounding_box()
            assert news["y"] + news["height"] <= players[due - 1].page.locator("footer").bounding_box()["y"]
        elif view["naming"]:
            player.page.locator(".suit-picker button").first.click()
        elif any(card["playable"] for card in hand):
            player.page.locator(".hand .playable").first.click()
        else:
            player.page.click("#pass" if view["drew"] else "#draw")
        player.last_tap = time.monotonic()
        view = latest_view(laptop, shown, len(view["log"]) + 1)

    expect(laptop.locator("#rematch")).to_be_visible()
    totals = [player["total"] for player in shown[-1]["players"]]
    assert sorted(totals)[0] == 0 < sorted(totals)[1]
    assert any("a toqué" in entry["text"] for entry in shown[-1]["log"])
    on_the_pile = set(cards_in(shown[-1]["log"]))
    for seat, views in [(None, shown), *enumerate(player.views for player in players)]:
        for sent in (each for each in views if each["phase"] == "playing"):
            assert set(cards_in(sent | {"hand": None})) <= on_the_pile
            assert sent["seat"] == seat
            assert sent["hand"] is None if seat is None else len(sent["hand"]) == sent["players"][seat]["cards"]
    for player in players:
        expect_totals(player.page, *totals)
        expect(player.page.get_by_role("heading", name=f"{PLAYERS[totals.index(0)]} a gagné")).to_be_visible()


def count_a_round(page, number):
    """The players go out in turn. The next one is left with a king, and the last with an ace and a five."""
    expect(page.get_by_text(f"Manche {number} sur 10")).to_be_visible()
    page.click(f"#out-{(number - 1) % 3}")
    for cards, points in ((["roi"], "20"), (["as", "5"], "6")):
        expect(page.locator(".counted output")).to_have_text("0")
        count(page, *cards)
        expect(page.locator(".counted output")).to_have_text(points)
        page.click("#counted")


def test_a_ten_round_sheet_survives_a_restart(serve, visit):
    page = visit(serve(game="knock", setup={"players": PLAYERS, "mode": "sheet"}), reduced_motion="reduce")
    for number in range(1, 7):
        count_a_round(page, number)
    page.click("#score-0-1")
    page.fill("#cards", "roi, 8, dame de cœur, as")
    page.keyboard.press("Enter")
    expect_totals(page, 52, 83, 52)
    page.close()
    serve.stop()

    page = visit(serve(game="knock", resume=True), reduced_motion="reduce")
    expect_totals(page, 52, 83, 52)
    for number in range(7, 11):
        count_a_round(page, number)
    expect_totals(page, 78, 129, 84)
    expect(page.get_by_role("heading", name="Ana a gagné")).to_be_visible()


def test_a_double_click_makes_one_move(serve, visit):
    page = visit(serve(game="knock", setup={"players": PLAYERS}), reduced_motion="reduce")
    phone = seated_phone(visit, join_link(page), "Zoé", reduced_motion="reduce")
    tap(page, "7 de pique")
    page.get_by_role("button", name="3 de pique", exact=True).dblclick()
    page.dblclick("#draw")
    expect_hands(page, 6, 8, 7)
    # Both are made now, so that they are close in time however slow the test is.
    taps = phone.evaluate_handle("[1, 2].map(() => new MouseEvent('click', { bubbles: true, detail: 1 }))")
    for button in ("#draw:enabled", "#pass"):
        phone.locator(button).evaluate("(button, taps) => button.dispatchEvent(taps.shift())", taps)
    page.wait_for_timeout(DOUBLE_TAP_MS)
    page.keyboard.press("d")
    expect_hands(page, 7, 8, 8)
    expect(page.locator(".entries")).not_to_contain_text("Zoé passe")


def test_a_score_is_corrected_after_a_typo_and_the_review_shows_it(serve, visit):
    page = visit(serve(game="knock", setup={"players": PLAYERS, "mode": "sheet"}), reduced_motion="reduce")
    for number in (1, 2):
        count_a_round(page, number)
    page.wait_for_timeout(2000)  # past the end of the round's recording
    page.click("#score-0-1")
    page.click("#was-out")
    page.fill("#cards", "roi, dmae")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("dmae")
    expect(page.locator("#cards")).to_have_value("roi, dmae")
    page.fill("#cards", "roi, dame")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect_totals(page, 36, 0, 26)

    page.click("#leave")
    page.get_by_role("button", name="Quitter", exact=True).click()
    expect(page.locator(".knock")).to_be_hidden()
    page.goto(f"{page.url}review?game={find_game(None).name}")
    expect(page.locator(".still figcaption")).to_contain_text("La table à")
    expect(page.locator(".still [data-total]")).to_have_text(["36", "0", "26"])


def test_space_deals_after_a_click_on_the_phones_switch(serve, visit):
    page = visit(serve(game="knock", setup={"players": PLAYERS, "mode": "phones"}))
    page.get_by_text("Jouer avec les téléphones").click()
    expect(page.locator(".join-link")).to_be_visible()
    page.keyboard.press("Space")
    expect(page.locator(".entries")).to_contain_text("On retourne")
    expect(page.locator('[role="switch"]')).to_be_checked()


def test_ten_long_names_fit_a_phone_and_a_small_laptop(serve, visit):
    names = [*LONG_NAMES, *(f"Marie-Antoinette-Zoé n°{seat}" for seat in range(4))]
    page = visit(serve(game="knock", setup={"players": names}), PHONE, reduced_motion="reduce")
    tap(page, "7 de pique", "9 de cœur")
    expect(page.locator(".refusal")).to_be_visible()
    expect_whole(page)
    page.set_viewport_size(SMALL_LAPTOP)
    expect_whole(page, ".knock-side", "h1 bdi")
