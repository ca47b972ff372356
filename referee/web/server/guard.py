"""Keeps other web pages and other machines away, and tells browsers to load nothing from elsewhere."""

import ipaddress
from collections.abc import Mapping
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

MAX_BODY_BYTES = 256_000

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
    "media-src 'self' blob:; connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
}


class Guard:
    """Middleware in front of every route. With `laptop_only`, both ends of a connection must be this machine."""

    def __init__(self, app: ASGIApp, laptop_only: bool, larger_bodies: Mapping[str, int] | None = None) -> None:
        self._app = app
        self._laptop_only = laptop_only
        self._larger_bodies = larger_bodies or {}  # the limit of each path that takes a file

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        if status := self._refusal(scope, headers):
            refuse = WebSocketClose(1008) if scope["type"] == "websocket" else PlainTextResponse("Refusé", status)
            await refuse(scope, receive, send)
            return

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                sent = MutableHeaders(scope=message)
                sent.update(_HEADERS)
                sent.setdefault("Content-Security-Policy", _POLICY.format(host=headers["host"]))
                sent.setdefault("Cache-Control", "no-store")
            await send(message)

        await self._app(scope, receive, send_with_policy)

    def _refusal(self, scope: Scope, headers: Headers) -> int | None:
        host = headers.get("host", "")
        if not self._is_ours(_host_name(host)):
            return 403
        if self._laptop_only and not (scope.get("client") and self._is_ours(scope["client"][0])):
            return 403
        # Browsers name the page behind every socket and every write; a program that names none is not a web page.
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return 403
        # An <audio> or <img> on another site sends no Origin. Following a link to us is harmless.
        foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        if foreign and headers.get("sec-fetch-dest") != "document":
            return 403
        if "transfer-encoding" in headers:
            return 411
        limit = self._larger_bodies.get(scope.get("path", ""), MAX_BODY_BYTES)
        return 413 if int(headers.get("content-length", 0)) > limit else None

    def _is_ours(self, name: str) -> bool:
        """Any other name could be one that a hostile site has pointed at this machine (DNS rebinding)."""
        try:
            address = ipaddress.ip_address(name)
        except ValueError:
            return name == "localhost"
        return address.is_loopback or not self._laptop_only


def _host_name(host: str) -> str:
    """The name in a Host header, or "" if the header holds anything but a name and a port."""
    try:
        parts = urlsplit(f"//{host}")
        plain = f"{parts.hostname}:{parts.port}" if parts.port else parts.hostname
    except ValueError:
        return ""
    return (parts.hostname or "") if plain == host.lower() else ""
