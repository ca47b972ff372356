"""Spoken orders on the page, in a real browser. The words are scripted."""

import json
import queue

import pytest

from referee.core.clock import RATE
from referee.core.events import Mark
from referee.session import background_listener
from referee.web.backend import preparation
from tests.support.browser import expect
from tests.support.hums import HumSpec
from tests.support.scripted.orders import speech

pytestmark = pytest.mark.slow


class ScriptedListener:
    lag_s, trouble = 0.0, None

    def __init__(self):
        self.to_say, self._heard, self._next = queue.SimpleQueue(), [], None

    def feed(self, chunk):
        if self._next is None and not self.to_say.empty():
            self._next = speech(self.to_say.get(), chunk.start + RATE // 10)
        if self._next is None:
            self._heard.append(Mark(chunk.end, chunk.end))
        elif self._next.end <= chunk.end:
            self._heard.append(self._next)
            self._next = None

    def poll(self, wait_s=0):
        heard, self._heard = self._heard, []
        return heard

    def finish(self): ...
    def close(self): ...


def test_orders_are_answered_on_the_page_and_can_be_switched_off(serve, visit, monkeypatch, home):
    listener = ScriptedListener()
    monkeypatch.setattr(preparation, "choose", lambda *_: HumSpec())
    monkeypatch.setattr(background_listener, "WorkerListener", lambda *_: listener)
    page = visit(serve(game="yesno", setup={"players": ["Ana", "Luc"]}))
    line, curtain = page.locator("#orders"), page.locator(".stage > .curtain")
    expect(line).to_contain_text("annule")
    listener.to_say.put("arbitre, annule")
    expect(line).to_contain_text("Il n'y a rien à annuler")
    listener.to_say.put("arbitre, pause")
    expect(curtain.get_by_text("ne garde rien")).to_be_visible()
    listener.to_say.put("on reprend")
    expect(curtain).to_be_hidden()

    listener.to_say.put("arbitre, pause")
    expect(page.locator("#hearing")).to_contain_text("on reprend")
    page.get_by_role("button", name="Son", exact=True).click()
    page.get_by_label("Obéir à la voix").uncheck()
    expect(page.locator("#hearing")).to_contain_text("n'écoute pas")
    expect(line).to_be_hidden()
    serve.stop()
    assert json.loads((home / "page.json").read_text(encoding="utf-8"))["orders"] == "off"
