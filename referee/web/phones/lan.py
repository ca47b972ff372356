"""The phones' own port. It is the only one open to the network, and only once someone has asked for it."""

import asyncio
import io

import segno
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from referee.core.game import Json
from referee.web.backend.backend import Backend
from referee.web.phones import phone
from referee.web.phones.addresses import local_addresses
from referee.web.phones.last_visit import LastVisit, keep_visit, recall_visit
from referee.web.phones.seats import Seats
from referee.web.server.port import Port, bind

USUAL_PORT = 8471  # the same each time, so that a rule in a firewall keeps working

_EVERYWHERE = "0.0.0.0"


class Lan:
    def __init__(self, backend: Backend) -> None:
        self._last = recall_visit(backend.preferences)
        self.seats = Seats(self._remember, self._last.token, self._last.keys)
        self._backend = backend
        self._port: Port | None = None
        self._addresses: list[str] = []
        self._expected: list[str] = []  # the players of a resumed game who play on a phone
        backend.when_begun.append(self._follow_game)

    @property
    def links(self) -> list[str]:
        """The token is in the fragment, which a browser keeps to itself when it fetches the page."""
        if self._port is None:
            return []
        return [f"http://{address}:{self._port.number}/#{self.seats.token}" for address in self._addresses]

    async def switch(self, on: bool) -> None:
        """Switching off shows every phone out, and voids the code."""
        if on and self._port is None:
            launch = self._backend.launch
            wanted = 0 if launch.port == 0 else USUAL_PORT
            if self._last.token:  # phones that were left open are still trying the same port
                wanted = self._last.port or wanted
            listener = bind(launch.lan_host, wanted, or_any=True)
            self._port = Port(phone.phone_app(self._backend, self.seats), listener, phone.MAX_MESSAGE_BYTES)
            self._remember()
            await self.find_addresses()
        elif not on and self._port is not None:
            port, self._port, self.seats = self._port, None, Seats(self._remember)
            self._last, self._expected = LastVisit(), []
            keep_visit(self._backend.preferences, self._last)
            await port.close()

    async def close(self) -> None:
        """For the end of the program: the code and the seats are kept."""
        if self._port is not None:
            self._remember()
            await self._port.close()

    async def find_addresses(self) -> None:
        host = self._backend.launch.lan_host
        if self._port is not None:
            self._addresses = await asyncio.to_thread(local_addresses) if host == _EVERYWHERE else [host]

    def as_json(self) -> Json:
        return {
            "open": self._port is not None,
            "links": self.links,
            "reached": self.seats.reached,
            "seats": self.seats.as_json(self._backend.players),
            "awaited": [name for name in self._expected if not self.seats.is_taken(name)],
        }

    async def _follow_game(self, resumed: bool) -> None:
        backend, self._expected = self._backend, []
        game, state = backend.snapshot.game, backend.snapshot.state
        if resumed and game:
            needs_phones = game.needs_phones(state)
            if needs_phones or (backend.game_id and backend.game_id == self._last.game):
                self._expected = [name for name in game.players(state) if needs_phones or name in self.seats.keys]
                await self.switch(True)
        self._remember()

    def _remember(self) -> None:
        if self._port is not None:
            game = self._backend.game_id or self._last.game
            self._last = LastVisit(game, self.seats.keys, self.seats.token, self._port.number)
            keep_visit(self._backend.preferences, self._last)


def _qr_code(request: Request) -> Response:
    link = request.query_params.get("link", "")
    if link not in request.app.state.lan.links:
        return Response(status_code=404)
    picture = io.BytesIO()
    segno.make_qr(link, error="m").save(picture, kind="svg", omitsize=True, border=3, light="#fff")
    return Response(picture.getvalue(), media_type="image/svg+xml")


ROUTES = [Route("/qr.svg", _qr_code)]
