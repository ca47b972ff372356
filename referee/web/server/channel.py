"""One browser's socket: small JSON messages in, at a bounded rate, and only the newest state out."""

import asyncio
import contextlib
import json
import math
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from typing import Any, TypeVar

from starlette.websockets import WebSocket, WebSocketDisconnect

from referee.core.errors import InputError
from referee.core.game import Json

MESSAGES_PER_S = 30
BURST = 90
TOO_BIG, TOO_FAST, MALFORMED = 1009, 1008, 1007  # WebSocket close codes

_Value = TypeVar("_Value")


class Channel:
    """`state` is asked again after each `refresh`, so that a slow phone skips states instead of queueing them."""

    def __init__(self, socket: WebSocket, max_bytes: int, state: Callable[[], Json]) -> None:
        self._socket = socket
        self._max_bytes = max_bytes
        self._state = state
        self._outbox: deque[Json] = deque(maxlen=32)
        self._stale = True
        self._wake = asyncio.Event()

    def refresh(self) -> None:
        self._stale = True
        self._wake.set()

    def send(self, message: Json) -> None:
        self._outbox.append(message)
        self._wake.set()

    async def write_forever(self) -> None:
        shown = None
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # RuntimeError: the reader has closed the socket
            while True:
                self._wake.clear()
                while self._outbox:
                    await self._socket.send_text(json.dumps(self._outbox.popleft()))
                if self._stale:
                    self._stale = False
                    if (state := json.dumps({"type": "state", **self._state()})) != shown:
                        shown = state
                        await self._socket.send_text(state)
                await self._wake.wait()

    async def messages(self) -> AsyncIterator[Json]:
        """Ends when the browser leaves, or breaks a limit and is shown out."""
        allowance, then = float(BURST), time.monotonic()
        while (received := await self._socket.receive())["type"] == "websocket.receive":
            now = time.monotonic()
            allowance, then = min(BURST, allowance + (now - then) * MESSAGES_PER_S) - 1, now
            text = received.get("text") or ""
            if allowance < 0:
                code = TOO_FAST
            elif len(text.encode()) > self._max_bytes:
                code = TOO_BIG
            elif (message := _parse(text)) is None:
                code = MALFORMED
            else:
                yield message
                continue
            with contextlib.suppress(WebSocketDisconnect, RuntimeError):
                await self._socket.close(code)
            return


def field(message: Json, name: str, kind: type[_Value]) -> _Value:
    """A message's field, which must be of this type."""
    value = message.get(name)
    if kind is float and type(value) is int and abs(value) < 2**53:
        value = float(value)
    if type(value) is not kind:
        raise InputError(
            f"Message incompris (« {name} »). Rechargez la page.",
            f'Message not understood ("{name}"). Reload the page.',
        )
    return value


def optional_field(message: Json, name: str, kind: type[_Value]) -> _Value | None:
    return None if message.get(name) is None else field(message, name, kind)


def _parse(text: str) -> Json | None:
    try:
        message: Any = json.loads(text, parse_float=_finite, parse_constant=_finite)
        json.dumps(message, ensure_ascii=False).encode()  # half a surrogate pair could never be written to disk
    except (ValueError, RecursionError):
        return None
    return message if isinstance(message, dict) and isinstance(message.get("type"), str) else None


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number
