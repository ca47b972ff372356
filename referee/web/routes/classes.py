"""The routes of a class's set-up: reading a pasted list, and the lists that are remembered."""

import asyncio
from dataclasses import asdict

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from referee.games.yesno.classes.lists import forget_list, remember_list, remembered_lists
from referee.games.yesno.classes.pasted import pasted_names
from referee.web.server.body import read_body
from referee.web.server.channel import field


async def _lists(request: Request) -> Response:
    return JSONResponse([asdict(each) for each in await asyncio.to_thread(remembered_lists)])


async def _read(request: Request) -> Response:
    return JSONResponse(pasted_names(field(await read_body(request), "text", str)))


async def _remember(request: Request) -> Response:
    body = await read_body(request)
    await asyncio.to_thread(remember_list, body.get("name"), body.get("players"))
    return await _lists(request)


async def _forget(request: Request) -> Response:
    await asyncio.to_thread(forget_list, field(await read_body(request), "name", str))
    return await _lists(request)


ROUTES = [
    Route("/classes", _lists),
    Route("/classes/read", _read, methods=["POST"]),
    Route("/classes/remember", _remember, methods=["POST"]),
    Route("/classes/forget", _forget, methods=["POST"]),
]
