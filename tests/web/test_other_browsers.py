"""One move of each game, on the laptop and on a phone, in Safari's engine and in Firefox."""

import contextlib

import pytest

from tests.support.other_browsers import Window, firefox, webkit
from tests.web.pages import LAPTOP, PHONE

pytestmark = pytest.mark.slow
PLAYERS = ["Ana", "Luc", "Zoé"]


@pytest.fixture(scope="module", params=[webkit, firefox])
def other_browser(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as launched:
        yield launched


@pytest.fixture
def table(other_browser, serve, client):
    """`table(game, name, **setup)` returns the laptop's window, and that of this player's phone."""
    with contextlib.ExitStack() as windows:

        def sit(game, name, **setup):
            address = serve(game=game, setup={"players": PLAYERS, **setup})
            host = client(address)
            link = host.link()
            host.socket.close()  # left unread, it would take ten seconds to close
            laptop, phone = (
                windows.enter_context(contextlib.closing(Window(other_browser, *place)))
                for place in ((address, LAPTOP), (link, PHONE))
            )
            phone.click("button.seat", name)
            return laptop, phone

        yield sit


def test_a_race_for_the_bell_is_won_on_a_phone_and_moves_a_pawn(table):
    laptop, phone = table("yesno", "Luc", rules={"travel": True, "race_window": 10})
    laptop.see('.card[data-phase="between"]')
    laptop.press(" ")
    laptop.see('.card[data-phase="reading"]')
    laptop.press("f")
    phone.see(".advice", "Vite")
    phone.click(".buzzer")
    laptop.see('[data-seat="1"][data-square="1"]')


def test_knock_is_dealt_on_the_laptop_and_a_card_is_played_on_a_phone(table):
    laptop, phone = table("knock", "Ana", mode="phones")
    phone.see("#deal")
    laptop.click("#deal")
    phone.see(".hand button:nth-child(7)")
    phone.click(".hand .playable")
    phone.see(".knock-advice", "Luc")
    laptop.see('.places [data-seat="0"][data-cards="6"]')

    laptop.evaluate("void import('/static/shared/announce.js').then(({ toast }) => toast('Une ligne'))")
    assert laptop.wait_for("document.querySelector('.toast:last-child')?.offsetHeight") < LAPTOP["height"] / 4
