"""A real server on loopback and a real Chromium, for every test of a page."""

import asyncio
import contextlib
import threading
from concurrent.futures import Future

import numpy as np
import pytest
import soundfile

from referee.core.clock import RATE
from referee.tuning.choice.choose import NoModelError
from referee.web import Launch
from referee.web.backend import preparation
from referee.web.run import run
from referee.web.server.port import run_loop
from tests.support.browser import PATIENCE_MS
from tests.web.pages import LAPTOP
from tests.web.sockets import Client


@pytest.fixture(scope="session")
def quiet_room(tmp_path_factory):
    """Five minutes of faint noise, so that no test opens a microphone."""
    path = tmp_path_factory.mktemp("audio") / "salon.wav"
    soundfile.write(path, np.random.default_rng(0).integers(-30, 30, 300 * RATE, dtype=np.int16), RATE)
    return path


@pytest.fixture
def serve(home, quiet_room, monkeypatch):
    """`serve(**fields_of_Launch)` returns the page's address. Without an `engine`, the game is played with keys.

    With `game` and a `setup` that has players, the game starts by itself. `serve.stop()` stops it before the test ends.
    """
    choose = preparation.choose

    def choose_if_named(engine, model, report, consent, speech):
        if engine is None and model is None:
            raise NoModelError("Aucun modèle.", "No model.")
        return choose(engine, model, report, consent, speech)

    monkeypatch.setattr(preparation, "choose", choose_if_named)

    with contextlib.ExitStack() as running:

        def start(**fields):
            usual = {"port": 0, "browser": False, "lan_host": "127.0.0.1", "input": quiet_room, "seed": 1}
            return running.enter_context(_served(Launch(**usual | fields)))

        start.stop = running.close
        yield start


@contextlib.contextmanager
def _served(launch):
    started, ended = Future(), Future()

    async def main():
        loop, task = asyncio.get_running_loop(), asyncio.current_task()
        try:
            await run(launch, lambda address: started.set_result((address, loop, task)))
        except asyncio.CancelledError:
            ended.set_result(None)
        except Exception as error:
            (ended if started.done() else started).set_exception(error)
        else:  # the page stopped it
            ended.set_result(None)

    thread = threading.Thread(target=lambda: run_loop(main()), daemon=True)
    thread.start()
    address, loop, task = started.result()
    try:
        yield address
    finally:
        if not ended.done():
            loop.call_soon_threadsafe(task.cancel)
        ended.result(60)
        thread.join()


@pytest.fixture
def visit(browser, serve):
    """`visit(address, size)` returns a page in a browser profile of its own.

    The test fails if a page throws, breaks its content policy or asks for anything that is not on loopback.
    """
    contexts, faults = [], []

    def open_page(address, size=LAPTOP, before=None, **options):
        contexts.append(browser.new_context(viewport=size, locale="fr-FR", **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda request: "//127.0.0.1:" in request.url or faults.append(request.url))
        if before:
            before(page)
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def client(serve):
    """`client(address)` is the laptop's socket, and `client(link)` a phone's."""
    with contextlib.ExitStack() as opened:

        def connect(address, key="", **options):
            token = address.partition("#")[2]
            made = Client(address, f"token={token}&key={key}", **options)
            opened.enter_context(made.socket)
            return made

        yield connect
