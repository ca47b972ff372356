"""The life of one page's socket, the same for the laptop and a phone."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from typing import Any, TypeAlias

from referee.core.errors import InputError, RefereeError
from referee.core.game import Json
from referee.web.backend.backend import Backend
from referee.web.server.channel import Channel

Handlers: TypeAlias = Mapping[str, Callable[[Json], Awaitable[None]]]


async def converse(
    backend: Backend, channel: Channel, handlers: Handlers, pulse: Callable[[], Coroutine[Any, Any, None]]
) -> None:
    """Hands each message to the handler of its type until the page leaves. A refusal goes back to that page alone."""
    with backend.watched_by(channel):
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(channel.write_forever()), group.create_task(pulse())]
            async for message in channel.messages():
                try:
                    await handlers.get(message["type"], forbid)(message)
                except RefereeError as error:
                    channel.send({"type": "error", "text": error.text.said_in(backend.language)})
            for task in tasks:
                task.cancel()


async def forbid(_: Json) -> None:
    raise InputError("Cette page ne peut pas faire cela.", "This page may not do that.")
