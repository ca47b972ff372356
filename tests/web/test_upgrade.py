"""The set-up screen's offer of Parakeet. The models are hollow, and hear hums."""

import queue
import threading

import pytest

from referee.hearing.engines.spec import EngineSpec
from referee.models.catalogue import catalogue
from referee.session.table import Table
from referee.tuning.choice.choose import choose
from referee.web.backend import preparation
from tests.support.browser import expect
from tests.support.hums import HumSpec
from tests.support.model_fixtures import cache, install, mirror, parakeet, publish, trials  # noqa: F401
from tests.web.pages import SMALL_LAPTOP, enter_players, expect_whole, open_card

VOSK = catalogue().default("vosk").name


@pytest.fixture
def used(serve, monkeypatch, request):
    """The engines that the table has been given."""
    request.getfixturevalue("parakeet")
    engines, use_engine = [], Table.use_engine

    def use(table, spec: EngineSpec, thresholds):
        engines.append(spec.engine)
        return use_engine(table, HumSpec(), thresholds)

    monkeypatch.setattr(preparation, "choose", choose)
    monkeypatch.setattr(Table, "use_engine", use)
    return engines


@pytest.fixture
def with_vosk(request):
    request.getfixturevalue("install")(VOSK)


@pytest.fixture
def hub(request):
    return request.getfixturevalue("mirror")


def engine_state(laptop, wanted):
    return laptop.state(lambda state: wanted(state["engine"]))["engine"]


def offered(laptop):
    engine = engine_state(laptop, lambda engine: engine["upgrade"]["offers"] and not engine["loading"])
    return [offer["name"] for offer in engine["upgrade"]["offers"]]


def test_without_vosk_nothing_is_downloaded_before_the_click(used, hub, serve, client):
    laptop = client(serve())
    assert offered(laptop) == ["parakeet", "base"]
    assert hub.requests == [f"/{VOSK}.zip"]
    assert "pas proposé" in laptop.refusal("fetch_model", name="small")
    laptop.send("fetch_model", name="parakeet")
    assert engine_state(laptop, lambda engine: engine["ready"] and not engine["loading"])["upgrade"]["offers"] == []
    assert used == ["parakeet"]


def test_a_game_that_starts_by_itself_waits_for_no_click(used, serve, client):
    laptop = client(serve(game="yesno", setup={"players": ["Ana", "Luc"]}))
    engine_state(laptop, lambda engine: engine["ready"])
    assert used == ["parakeet"]


def test_a_failed_fetch_keeps_vosk_and_is_offered_again(used, with_vosk, hub, serve, client):
    hub.files.clear()
    laptop = client(serve())
    assert offered(laptop) == ["parakeet"]
    laptop.send("fetch_model", name="parakeet")
    engine = engine_state(laptop, lambda engine: engine["upgrade"]["trouble"])
    assert "404" in engine["upgrade"]["trouble"] and "referee models" not in engine["upgrade"]["trouble"]
    assert (engine["ready"], len(engine["upgrade"]["offers"]), used) == (True, 1, ["vosk"])


def test_with_a_model_and_no_microphone_the_card_asks_for_a_key(used, with_vosk, serve, visit, client, monkeypatch):
    monkeypatch.setattr("referee.audio.devices.portaudio.list_devices", lambda kind: [])
    address = serve(game="yesno", input=None)
    engine_state(client(address), lambda engine: engine["ready"])
    page = visit(address)
    page.click("#start")
    expect(page.locator(".card")).to_contain_text("Ouvrir la carte")


def test_a_named_engine_gets_no_offer(used, with_vosk, serve, client):
    assert engine_state(client(serve(engine="vosk")), lambda engine: engine["ready"])["upgrade"]["offers"] == []


def test_one_click_fetches_it_during_a_game_and_the_next_game_uses_it(used, with_vosk, hub, serve, visit, client):
    send, may_send = hub.send, threading.Event()
    hub.send = lambda stream, content: may_send.wait(120) and send(stream, content)
    address = serve(game="yesno")
    page = visit(address, SMALL_LAPTOP)
    expect(page.locator("#upgrade")).to_contain_text("l'autre côté de la table")
    expect(page.locator("#upgrade")).to_contain_text("de NVIDIA")
    expect_whole(page, "#upgrade")
    page.click("#fetch-parakeet")
    expect(page.locator("#upgrade progress")).to_be_visible()
    enter_players(page, ["Ana", "Luc"])
    page.click("#start")
    open_card(page)

    may_send.set()
    laptop = client(address)
    engine_state(laptop, lambda engine: engine["upgrade"]["news"])
    assert used == ["vosk"]
    laptop.send("end")
    engine_state(laptop, lambda engine: not engine["upgrade"]["news"])
    assert used == ["vosk", "parakeet"]
    expect(page.get_by_text("écoute maintenant avec Parakeet")).to_be_visible()


def test_a_game_that_skips_the_set_up_screen_is_told_that_vosk_judges(used, with_vosk, serve, client, monkeypatch):
    notices = queue.SimpleQueue()
    monkeypatch.setattr(Table, "notify", lambda _, notice: notices.put(notice.en))
    client(serve(game="yesno", setup={"players": ["Ana", "Luc"]}))
    assert "has not been measured" in notices.get(timeout=60)
