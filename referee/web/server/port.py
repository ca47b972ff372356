"""An application served on a port, which can be opened and closed while the program runs."""

import asyncio
import contextlib
import errno
import socket
from collections.abc import Coroutine, Iterator
from typing import Any

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

from referee.core.errors import InputError
from referee.core.text import Text

MOST_CONNECTIONS = 200  # to each of two ports: on Windows the event loop fails beyond 512 sockets


def run_loop(main: Coroutine[Any, Any, None]) -> None:
    """Not `asyncio.run`, whose loop on Windows closes a port for good when a client hangs up as it connects."""
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(main)


def bind(host: str, port: int, or_any: bool) -> socket.socket:
    """A listening socket. With `or_any`, a port that is taken gives way to a free one."""
    try:
        return _Listener(fileno=socket.create_server((host, port)).detach())
    except (OSError, OverflowError) as error:
        if or_any and port:
            return bind(host, 0, or_any=False)
        reason = _reason(error)
        raise InputError(
            f"Impossible d'ouvrir le port {port} : {reason.fr}. Choisissez-en un autre avec --port.",
            f"Cannot open port {port}: {reason.en}. Choose another with --port.",
        ) from error


def _reason(error: OSError | OverflowError) -> Text:
    if isinstance(error, OverflowError):
        return Text("les ports vont de 0 à 65535", "ports go from 0 to 65535")
    if error.errno == errno.EADDRINUSE:
        return Text("un autre programme l'occupe", "another program is using it")
    if isinstance(error, PermissionError):
        return Text("le système le réserve", "the system has reserved it")
    return Text(f"le système le refuse ({error.strerror})", f"the system refuses it ({error.strerror})")


class _Listener(socket.socket):
    def accept(self) -> tuple[socket.socket, Any]:
        """Windows has more names for a client that has hung up. asyncio prints a traceback for all but one."""
        try:
            return super().accept()
        except OSError as error:
            if error.errno in (errno.ECONNRESET, errno.ENOTCONN):
                raise ConnectionAbortedError from error
            raise


class _Connection(H11Protocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        """uvicorn's own limit waits for a request, so it never closes a connection that says nothing."""
        super().connection_made(transport)
        if len(self.connections) > MOST_CONNECTIONS:
            transport.abort()


class _Server(uvicorn.Server):
    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Ctrl-C belongs to the program, which has two servers and a game to close."""
        yield


class Port:
    """Serves from the moment it is made, on the running event loop."""

    def __init__(self, app: ASGIApp, listener: socket.socket, max_message_bytes: int) -> None:
        self.number: int = listener.getsockname()[1]
        config = uvicorn.Config(
            app,
            lifespan="off",
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,  # or a header could pass a client off as the laptop
            server_header=False,
            http=_Connection,
            timeout_graceful_shutdown=2,
            ws_max_size=max_message_bytes,
            ws_per_message_deflate=False,
            ws_ping_interval=5,
            ws_ping_timeout=10,
        )
        self._server = _Server(config)
        self._serving = asyncio.create_task(self._server.serve([listener]))

    async def close(self) -> None:
        self._server.should_exit = True
        await self._serving
