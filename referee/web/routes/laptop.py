"""The laptop's page: what it is shown, and what it may ask."""

import asyncio
import itertools
import time

from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket

from referee.core.errors import InputError
from referee.core.game import Json
from referee.games.registry import games_in
from referee.review.results.recorded import count_latest_games
from referee.session.table import Table
from referee.web.backend.backend import Backend
from referee.web.backend.conversation import Handlers, converse
from referee.web.phones.lan import Lan
from referee.web.server.assets import page
from referee.web.server.channel import Channel, field, optional_field

MAX_MESSAGE_BYTES = 32_000
STATUS_PER_S = 10


class _Laptop:
    def __init__(self, socket: WebSocket, backend: Backend, lan: Lan, table: Table) -> None:
        self._backend = backend
        self._lan = lan
        self._table = table
        self._channel = Channel(socket, MAX_MESSAGE_BYTES, self._state)

    async def converse(self) -> None:
        settings: Handlers = {
            "open": self._open,
            "draft": self._draft,
            "start": self._start,
            "end": self._end,
            "language": self._language,
            "speech": lambda message: self._backend.choose_speech(field(message, "speech", str)),
            "devices": lambda _: self._backend.sound.look(afresh=self._backend.snapshot.game is None),
            "microphone": lambda message: self._backend.sound.use(self._table, "input", _device(message)),
            "speaker": lambda message: self._backend.sound.use(self._table, "output", _device(message)),
            "orders": lambda message: self._backend.sound.take_orders(self._table, field(message, "on", bool)),
            "volume": lambda message: self._backend.voice.set_volume(self._table, field(message, "volume", int)),
            "phones": lambda message: self._lan.switch(field(message, "open", bool)),
            "addresses": lambda _: self._lan.find_addresses(),
            "free_seat": self._free_seat,
            "keep_seat": self._keep_seat,
            "fetch_model": self._fetch_model,
            "fetch_voice": self._fetch_voice,
        }

        async def change_setting(message: Json) -> None:
            await settings[message["type"]](message)
            self._backend.changed()

        play: Handlers = {
            "act": self._act,
            "pause": lambda message: asyncio.wrap_future(self._table.pause(field(message, "paused", bool))),
            "listen": self._listen,
            "test_ring": lambda _: asyncio.wrap_future(self._table.test_ring()),
        }
        await converse(self._backend, self._channel, {**dict.fromkeys(settings, change_setting), **play}, self._pulse)

    def _state(self) -> Json:
        backend, language = self._backend, self._backend.language
        playing = backend.snapshot.game
        return {
            "language": language,
            "speech": backend.speech,
            "games": [
                {"name": game.name, "title": game.title.said_in(language)} for game in games_in(backend.speech).values()
            ],
            "opened": backend.opened.name if backend.opened else None,
            "setup": backend.setups.of(backend.opened) if backend.opened else None,
            "playing": playing.name if playing else None,
            "round": backend.round,
            "game_id": backend.game_id,
            "unfinished": backend.unfinished.summary(language) if backend.unfinished else None,
            "by_ear": backend.snapshot.status.can_hear,
            "view": backend.snapshot.view(language),
            "engine": backend.preparation.as_json(language),
            "devices": backend.sound.as_json(),
            "voice": backend.voice.as_json(language),
            "phones": self._lan.as_json(),
        }

    async def _pulse(self) -> None:
        """The status when it changes, and once a second as a sign of life."""
        shown = None
        for beat in itertools.count():
            status = self._table.snapshot.status.as_json(self._backend.language)
            if status != shown or beat % STATUS_PER_S == 0:
                shown = status
                self._channel.send({"type": "status", **status})
            await asyncio.sleep(1 / STATUS_PER_S)

    async def _open(self, message: Json) -> None:
        name = optional_field(message, "game", str)
        if self._backend.snapshot.game is None:
            self._backend.opened = self._backend.game_named(name) if name else None

    async def _draft(self, message: Json) -> None:
        if self._backend.snapshot.game is None:
            self._backend.setups.draft(
                self._backend.game_named(field(message, "game", str)), field(message, "setup", dict)
            )

    async def _start(self, message: Json) -> None:
        # A double click, or a second tab, must not sweep away a game that has begun.
        snapshot = self._backend.snapshot
        if snapshot.game is None or snapshot.game.is_over(snapshot.state):
            await self._backend.start(
                self._backend.game_named(field(message, "game", str)), field(message, "setup", dict)
            )
            await asyncio.to_thread(count_latest_games)

    async def _end(self, message: Json) -> None:
        await self._backend.end()
        await asyncio.to_thread(count_latest_games)

    async def _language(self, message: Json) -> None:
        await self._backend.set_language("en" if field(message, "language", str) == "en" else "fr")

    async def _free_seat(self, message: Json) -> None:
        self._lan.seats.free(field(message, "name", str))

    async def _keep_seat(self, message: Json) -> None:
        self._lan.seats.disowned.discard(field(message, "name", str))

    async def _fetch_model(self, message: Json) -> None:
        self._backend.preparation.upgrade.accept(field(message, "name", str))

    async def _fetch_voice(self, message: Json) -> None:
        self._backend.voice.upgrade.accept(field(message, "name", str))

    async def _act(self, message: Json) -> None:
        seat, details = optional_field(message, "seat", int), optional_field(message, "details", dict)
        await asyncio.wrap_future(self._table.act(field(message, "name", str), seat, details, time.monotonic()))

    async def _listen(self, message: Json) -> None:
        snapshot, wanted = self._backend.snapshot, field(message, "moment", int)
        moments = snapshot.game.moments(snapshot.state) if snapshot.game else ()
        moment = next((moment for moment in moments if moment.id == wanted), None)
        if moment is None:
            raise InputError("Il n'y a rien à réécouter.", "There is nothing to listen to.")
        clip = await asyncio.wrap_future(self._table.clip(*moment.replay_span))
        await asyncio.wrap_future(self._table.play(clip))


def _device(message: Json) -> str | None:
    return optional_field(message, "device", str)


async def _socket(socket: WebSocket) -> None:
    backend: Backend = socket.app.state.backend
    await socket.accept()
    await backend.look_for_unfinished()
    await _Laptop(socket, backend, socket.app.state.lan, await backend.table()).converse()


ROUTES = [page("/", "table.html"), WebSocketRoute("/socket", _socket)]
