"""Phones in a real browser."""

import time

from tests.support.browser import expect
from tests.web.pages import expect_squares, join_link, open_card, seated_phone

# Under the travel rule Ana and Luc both may ring. If neither did, Luc would win.
RACE = {"players": ["Ana", "Luc", "Zoé"], "rules": {"travel": True, "race_window": 10}}

SLOW_WIFI = """
window.WebSocket = class extends WebSocket {
    send(data) { setTimeout(() => { super.send(data); window.sent = (window.sent ?? 0) + 1; }, 200); }
    set onmessage(handler) { super.onmessage = handler && ((event) => setTimeout(handler, 200, event)); }
};
"""
KEEP_SOCKET = """
window.WebSocket = class extends WebSocket { constructor(address) { super(address); window.socket = this; } };
"""
PRESS_AT = """when => void setTimeout(
    () => document.querySelector(".buzzer").dispatchEvent(new PointerEvent("pointerdown")), when - Date.now()
)"""


def test_the_earlier_press_wins_though_it_arrives_later(serve, visit):
    page = visit(serve(game="yesno", setup=RACE), reduced_motion="reduce")
    link = join_link(page)
    ana = seated_phone(visit, link, "Ana", before=lambda phone: phone.add_init_script(SLOW_WIFI))
    luc = seated_phone(visit, link, "Luc")
    ana.wait_for_function("() => window.sent > 6")
    open_card(page)
    page.keyboard.press("f")
    for phone in (ana, luc):
        expect(phone.locator(".advice")).to_contain_text("Vite")

    soon = time.time() * 1000 + 1000
    ana.evaluate(PRESS_AT, soon)
    luc.evaluate(PRESS_AT, soon + 150)
    expect(page.locator(".card")).to_have_attribute("data-phase", "between")
    expect_squares(page, 1, 0, 0)


def test_a_phone_that_lost_its_link_comes_back_to_its_seat(serve, visit):
    page = visit(serve(game="yesno", setup=RACE))
    ana = seated_phone(visit, join_link(page), "Ana", before=lambda phone: phone.add_init_script(KEEP_SOCKET))
    ana.evaluate("window.socket.close()")
    open_card(page)
    page.keyboard.press("f")
    expect(ana.locator(".advice")).to_contain_text("Vite")
    assert ana.locator(".buzzer").bounding_box()["width"] > 120
    ana.tap(".buzzer")
    expect_squares(page, 1, 0, 0)


def test_without_phones_each_player_has_a_key(serve, visit):
    page = visit(serve(game="yesno", setup=RACE))
    open_card(page)
    page.keyboard.press("f")
    expect(page.locator(".racers li")).to_have_count(2)
    page.keyboard.press("Digit1")
    expect_squares(page, 1, 0, 0)
