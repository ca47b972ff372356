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
    """Hands each message to the handler of its type until the page leaves. A refusal goes back to that page alone.

    A message with a `request` number gets an `answer` that bears it, with any refusal and the field at fault.
    """
    with backend.watched_by(channel):
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(channel.write_forever()), group.create_task(pulse())]
            async for message in channel.messages():
                refusal = field = None
                try:
                    await handlers.get(message["type"], forbid)(message)
                except RefereeError as error:
                    refusal, field = error.text.on_page.said_in(backend.language), error.field
                if "request" in message:
                    channel.send({"type": "answer", "request": message["request"], "refusal": refusal, "field": field})
                elif refusal:
                    channel.send({"type": "error", "text": refusal})
            for task in tasks:
                task.cancel()


async def forbid(_: Json) -> None:
    raise InputError("Cette page ne peut pas faire cela.", "This page may not do that.")
