"""The system's own WebKit and Firefox, which Playwright cannot drive. Each speaks one of WebDriver's two protocols."""

import contextlib
import itertools
import json
import os
import shutil
import signal
import socket
import subprocess
import time

import httpx
import pytest
from websockets.sync.client import connect

from tests.support.browser import PATIENCE_MS

_PATIENCE_S = PATIENCE_MS / 1000
_MIDDLE = """(selector, text) => {
    const found = [...document.querySelectorAll(selector)].find(
        (each) => each.getClientRects().length && !each.disabled && each.textContent.includes(text));
    if (!found || document.fonts.status !== "loaded") return null;
    found.scrollIntoView({ block: "nearest" });
    const box = found.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.floor);
    return found.contains(document.elementFromPoint(x, y)) ? { x, y } : null;
}"""


class Window:
    def __init__(self, browser, address, size):
        self._browser, self._handle = browser, browser.open(address, size)

    def evaluate(self, expression):
        return json.loads(self._browser.evaluate(self._handle, f"JSON.stringify(({expression}) ?? null)"))

    def wait_for(self, expression):
        return _until(lambda: self.evaluate(expression), lambda: (expression, self.evaluate("document.body.innerText")))

    def see(self, selector, text=""):
        """Waits for an element that is enabled, on the screen and not covered. Returns its middle."""
        return self.wait_for(f"({_MIDDLE})(...{json.dumps([selector, text])})")

    def click(self, selector, text=""):
        steps = [{"type": "pointerMove", **self.see(selector, text)}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._browser.act(self._handle, [{"type": "pointer", "id": "mouse", "actions": steps}])

    def press(self, key):
        steps = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")]
        self._browser.act(self._handle, [{"type": "key", "id": "keyboard", "actions": steps}])

    def close(self):
        self._browser.close(self._handle)


class _WebKit:
    def __init__(self, http):
        self._http = http
        self._session = "/session/" + self._ask("POST", "/session", capabilities={})["sessionId"]
        self._first = self._ask("GET", f"{self._session}/window")

    def open(self, address, size):
        handle = self._in(self._first, "POST", "window/new", type="window")["handle"]
        self._in(handle, "POST", "window/rect", **size)
        self._in(handle, "POST", "url", url=address)
        return handle

    def evaluate(self, handle, expression):
        return self._in(handle, "POST", "execute/sync", script=f"return {expression}", args=[])

    def act(self, handle, actions):
        self._in(handle, "POST", "actions", actions=actions)

    def close(self, handle):
        self._in(handle, "DELETE", "window")

    def _in(self, window, method, command, **fields):
        self._ask("POST", f"{self._session}/window", handle=window)
        return self._ask(method, f"{self._session}/{command}", **fields)

    def _ask(self, method, path, **fields):
        reply = self._http.request(method, path, json=fields or None)
        assert reply.is_success, reply.text
        return reply.json()["value"]


class _Firefox:
    def __init__(self, link):
        self._link, self._numbers = link, itertools.count()
        self._ask("session.new", capabilities={})

    def open(self, address, size):
        handle = self._ask("browsingContext.create", type="window")["context"]
        self._ask("browsingContext.setViewport", context=handle, viewport=size)
        self._ask("browsingContext.navigate", context=handle, url=address, wait="complete")
        return handle

    def evaluate(self, handle, expression):
        reply = self._ask("script.evaluate", target={"context": handle}, expression=expression, awaitPromise=False)
        assert reply["type"] == "success", reply
        return reply["result"]["value"]

    def act(self, handle, actions):
        self._ask("input.performActions", context=handle, actions=actions)

    def close(self, handle):
        self._ask("browsingContext.close", context=handle)

    def _ask(self, method, **params):
        self._link.send(json.dumps({"id": next(self._numbers), "method": method, "params": params}))
        reply = json.loads(self._link.recv(2 * _PATIENCE_S))
        assert reply["type"] == "success", reply
        return reply["result"]


@contextlib.contextmanager
def webkit(folder):
    port = _free_port()
    command = [_program("xvfb-run"), "--auto-servernum", _program("WebKitWebDriver"), f"--port={port}"]
    with (
        _listening(command, port, folder),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=2 * _PATIENCE_S) as http,
    ):
        yield _WebKit(http)


@contextlib.contextmanager
def firefox(folder):
    port = _free_port()
    command = [_program("firefox-esr", "firefox"), "--headless", "--profile", folder, f"--remote-debugging-port={port}"]
    with (
        _listening(command, port, folder),
        connect(f"ws://127.0.0.1:{port}/session", proxy=None, ping_interval=None) as link,  # it answers no ping
    ):
        yield _Firefox(link)


def _program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"{names[0]} is not on PATH")


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as held:
        return held.getsockname()[1]


@contextlib.contextmanager
def _listening(command, port, folder):
    def answers():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    log, environment = folder / "log", os.environ | {"HOME": str(folder), "TMPDIR": str(folder)}
    with (
        log.open("wb") as output,
        subprocess.Popen(command, env=environment, stdout=output, stderr=output, start_new_session=True) as process,
    ):
        try:
            _until(answers, log.read_bytes)
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def _until(look, describe):
    deadline = time.monotonic() + _PATIENCE_S
    while not (found := look()):
        assert time.monotonic() < deadline, describe()
        time.sleep(0.05)
    return found
