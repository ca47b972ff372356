"""Starting and stopping: the ports, the browser, and the game that the command line asked for."""

import asyncio
import contextlib
import signal
import sys
import threading
import webbrowser
from collections.abc import Callable
from urllib.parse import urlsplit

from referee.audio.files.reading import check_readable
from referee.core.text import Text
from referee.web.app import laptop_app
from referee.web.backend.backend import Backend
from referee.web.desktop.running import Running
from referee.web.launch import Launch
from referee.web.phones.lan import Lan
from referee.web.routes import laptop
from referee.web.server.port import Port, bind, run_loop

USUAL_PORT = 8470
LOOPBACK = "127.0.0.1"

_QUICK_FAILURE_S = 1.0
_ALREADY_RUNNING = Text(
    "L'arbitre est déjà lancé : voici sa page.", "The referee is already running: this is its page."
)


def serve_until_stopped(launch: Launch) -> None:
    """Or only show the page, if a referee is already serving it."""
    with Running(launch) as running:
        if address := running.other_page():
            print(address, flush=True)
            print(_ALREADY_RUNNING.said_in(launch.language or "fr"), file=sys.stderr)
            if launch.browser:
                webbrowser.open(address)
        else:
            _serve(launch, running)


def _serve(launch: Launch, running: Running) -> None:
    def ready(address: str) -> None:
        running.announce(urlsplit(address).port or USUAL_PORT)
        print(address, flush=True)
        if launch.browser:  # some browsers keep the call waiting until they close
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    caught: list[int] = []

    async def main() -> None:
        serving, loop = asyncio.create_task(run(launch, ready, running.withdraw)), asyncio.get_running_loop()

        def stop(number: int, _frame: object) -> None:
            if not caught:  # a second signal must not break into the closing of the game
                loop.call_soon_threadsafe(serving.cancel)
            caught.append(number)

        with contextlib.ExitStack() as restoring, contextlib.suppress(asyncio.CancelledError):
            for number in (signal.SIGINT, signal.SIGTERM):
                restoring.callback(signal.signal, number, signal.signal(number, stop))
            await serving

    run_loop(main())
    if signal.SIGINT in caught:
        signal.raise_signal(signal.SIGINT)  # for the program's own handler, now that all is closed


async def run(launch: Launch, ready: Callable[[str], None], closing: Callable[[], None] = lambda: None) -> None:
    """Serves until it is cancelled, or the page asks it to stop.

    `ready` is given the page's address, once the flags are known to be sound. `closing` is called as it ends.
    """
    backend = Backend(launch)
    lan = Lan(backend)
    if launch.input:
        check_readable(launch.input)
    if backend.opened and launch.starts_by_itself and not launch.resume:
        backend.opened.start(launch.setup, 0)

    listener = bind(LOOPBACK, USUAL_PORT if launch.port is None else launch.port, or_any=launch.port is None)
    stop_asked = asyncio.Event()
    port = Port(laptop_app(backend, lan, stop_asked.set), listener, laptop.MAX_MESSAGE_BYTES)
    opening = asyncio.create_task(_open_game(backend))
    tasks = [asyncio.create_task(backend.run()), opening, asyncio.create_task(_until_asked(stop_asked))]
    try:
        await lan.switch(launch.lan)
        # A missing device, or nothing to resume, is known at once: no browser should open for it.
        finished, _ = await asyncio.wait(tasks, timeout=_QUICK_FAILURE_S, return_when=asyncio.FIRST_COMPLETED)
        for task in finished:
            task.result()
        ready(f"http://{LOOPBACK}:{port.number}{launch.path}")
        # Not `gather`, which would pass a Ctrl-C on, and so put the game away while the pages still watch.
        finished, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_EXCEPTION)
        for task in finished:
            task.result()
    except _StopAsked:
        pass
    finally:
        closing()
        opening.cancel()
        await asyncio.gather(port.close(), lan.close())
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


class _StopAsked(Exception):
    """Ends the wait for the tasks, as a failure of one does."""


async def _until_asked(stop: asyncio.Event) -> None:
    await stop.wait()
    raise _StopAsked


async def _open_game(backend: Backend) -> None:
    launch = backend.launch
    if launch.resume:
        await backend.resume()
    elif backend.opened and launch.starts_by_itself:
        await backend.start(backend.opened, dict(launch.setup))
    elif launch.path == "/":
        await backend.table()
