"""A phone's page: it takes a seat, sees that seat's view, and acts for that seat alone."""

import asyncio
import itertools
import time

from starlette.applications import Starlette
from starlette.routing import WebSocketRoute
from starlette.types import ASGIApp
from starlette.websockets import WebSocket

from referee.core.game import Json
from referee.core.text import Text
from referee.web.backend.backend import Backend
from referee.web.backend.conversation import Handlers, converse, forbid
from referee.web.phones.phone_clock import PhoneClock
from referee.web.phones.seats import MAX_PHONES, Seats
from referee.web.server.assets import page, static_files
from referee.web.server.channel import Channel, field, optional_field
from referee.web.server.guard import Guard

MAX_MESSAGE_BYTES = 1024

_QUICK_PINGS = 6  # a phone that has just woken must be fair at once
_PINGS_AWAITED = 10
_STALE = Text("Scannez de nouveau le code affiché sur l'ordinateur.", "Scan the code on the laptop again.")
_FULL = Text("Trop de téléphones sont connectés. Fermez-en un.", "Too many phones are connected. Close one.")


class _Phone:
    def __init__(self, socket: WebSocket, backend: Backend, seats: Seats) -> None:
        self.key = socket.query_params.get("key", "")
        self._backend = backend
        self._seats = seats
        self._channel = Channel(socket, MAX_MESSAGE_BYTES, self._state)
        self._clock = PhoneClock()
        self._pings: dict[int, float] = {}

    async def converse(self) -> None:
        handlers: Handlers = {
            "pong": self._pong,
            "sit": self._sit,
            "leave": self._leave,
            "disown": self._disown,
            "act": self._act,
        }
        self._seats.welcome_back(self.key)
        self._seats.present[self] = self.key
        self._seats.reached = True
        self._backend.changed()
        try:
            await converse(self._backend, self._channel, handlers, self._ping)
        finally:
            del self._seats.present[self]
            self._backend.changed()

    @property
    def _seat(self) -> int | None:
        name, names = self._seats.owner(self.key), list(self._backend.players)
        return names.index(name) if name is not None and name in names else None

    def _state(self) -> Json:
        backend, seat = self._backend, self._seat
        return {
            "language": backend.language,
            "speech": backend.speech,
            "seats": self._seats.as_json(backend.players),
            "name": None if seat is None else self._seats.owner(self.key),
            "playing": backend.snapshot.game.name if backend.snapshot.game else None,
            "round": backend.round,
            "paused": backend.snapshot.status.paused,
            "by_ear": backend.snapshot.status.can_hear,
            "view": None if seat is None else backend.snapshot.view(backend.language, seat),
        }

    async def _ping(self) -> None:
        for number in itertools.count():
            self._pings.pop(number - _PINGS_AWAITED, None)
            self._pings[number] = time.monotonic()
            self._channel.send({"type": "ping", "id": number})
            await asyncio.sleep(0.1 if number < _QUICK_PINGS else 1)

    async def _pong(self, message: Json) -> None:
        if (sent := self._pings.pop(field(message, "id", int), None)) is not None:
            self._clock.observe(sent, field(message, "clock", float), time.monotonic())

    async def _sit(self, message: Json) -> None:
        if self._seat is not None:
            await forbid(message)
        former = self._seats.owner(self.key)
        self.key = self._seats.present[self] = self._seats.take(field(message, "name", str), self._backend.players)
        if former is not None:
            self._seats.free(former)
        self._channel.send({"type": "seated", "key": self.key})
        self._backend.changed()

    async def _leave(self, message: Json) -> None:
        """Only before the game: afterwards a phone could go round the free seats and look at each one's view."""
        if self._backend.snapshot.game:
            await forbid(message)
        self._seats.free(self._seats.owner(self.key) or "")
        self._backend.changed()

    async def _disown(self, _: Json) -> None:
        """During a game: the laptop is asked to free the seat."""
        if (name := self._seats.owner(self.key)) is not None:
            self._seats.disowned.add(name)
            self._backend.changed()

    async def _act(self, message: Json) -> None:
        received = time.monotonic()
        game, seat, name = self._backend.snapshot.game, self._seat, field(message, "name", str)
        if game is None or seat is None or name not in game.seat_actions | game.table_actions:
            await forbid(message)
        stamp = optional_field(message, "clock", float)
        pressed_at = received if stamp is None else received - self._clock.age(stamp, received)
        table = await self._backend.table()
        await asyncio.wrap_future(table.act(name, seat, optional_field(message, "details", dict), pressed_at))


def phone_app(backend: Backend, seats: Seats) -> ASGIApp:
    """All that the network can reach. The laptop's routes are not in it."""

    async def endpoint(socket: WebSocket) -> None:
        await socket.accept()
        admitted = seats.admits(socket.query_params.get("token", ""))
        if admitted and len(seats.present) < MAX_PHONES:
            await _Phone(socket, backend, seats).converse()
            return
        reason = _FULL if admitted else _STALE
        await socket.send_json({"type": "refused", "text": reason.said_in(backend.language), "final": True})
        await socket.close(1008)

    app = Starlette(routes=[page("/", "phone.html"), WebSocketRoute("/socket", endpoint), static_files()])
    app.state.backend = backend
    return Guard(app, laptop_only=False)
