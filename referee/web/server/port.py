"""An application served on a port, which can be opened and closed while the program runs."""

import asyncio
import contextlib
import os
import socket
from collections.abc import Iterator

import uvicorn
from starlette.types import ASGIApp

from referee.core.errors import InputError


def bind(host: str, port: int, or_any: bool) -> socket.socket:
    """A listening socket. With `or_any`, a port that is taken gives way to a free one."""
    try:
        return socket.create_server((host, port))
    except (OSError, OverflowError) as error:
        if or_any and port:
            return bind(host, 0, or_any=False)
        reason = os.strerror(error.errno) if isinstance(error, OSError) and error.errno else "0–65535"
        raise InputError(
            f"Impossible d'ouvrir le port {port} ({reason}). Choisissez-en un autre avec --port.",
            f"Cannot open port {port} ({reason}). Choose another with --port.",
        ) from error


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
            limit_concurrency=200,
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
