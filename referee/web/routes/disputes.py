"""The routes of one disputed call: under /replay at the table, and under /review/games/GAME once it is recorded."""

import asyncio

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from referee.core import values
from referee.core.clock import to_seconds
from referee.core.errors import RefereeError
from referee.models.catalogue import ENGINES
from referee.review import clips
from referee.review.dispute import Dispute, moment_json
from referee.session.loop import LONGEST_CLIP_S
from referee.web.routes.review_workspace import workspace_of
from referee.web.server.body import read_body
from referee.web.server.channel import field, optional_field

_BARS = 240


async def _dispute(request: Request) -> Dispute:
    workspace, path = workspace_of(request), request.path_params
    if "game" not in path:
        return await workspace.live_dispute(path["moment"])
    return await asyncio.to_thread((await workspace.review(path["game"])).dispute, path["moment"])


async def _live_moments(request: Request) -> Response:
    workspace = workspace_of(request)
    return JSONResponse([moment_json(moment, workspace.backend.language) for moment in workspace.live_moments()])


async def _sound(request: Request) -> Response:
    dispute = await _dispute(request)
    start, end = dispute.start, dispute.end
    return JSONResponse(
        {
            "start": to_seconds(start),
            "end": to_seconds(end),
            "peaks": clips.peaks([(start, dispute.samples)], start, end, _BARS),
        }
    )


async def _clip(request: Request) -> Response:
    return Response(clips.wav_bytes((await _dispute(request)).samples), media_type="audio/wav")


async def _play(request: Request) -> Response:
    """Through the table's speaker. If it has none, the page is told to play the clip itself."""
    speed = field(await read_body(request), "speed", float)
    samples = await asyncio.to_thread(clips.slow_down, (await _dispute(request)).samples, speed)
    table = await workspace_of(request).backend.table()
    try:
        await asyncio.wrap_future(table.play(samples))
    except RefereeError:
        return JSONResponse({"played": False})
    return JSONResponse({"played": True})


async def _deafen(request: Request) -> Response:
    """The page is about to play voices in the room. With no game on there is no microphone to open for it."""
    seconds = values.seconds("seconds", (await read_body(request)).get("seconds"), 0, LONGEST_CLIP_S)
    backend = workspace_of(request).backend
    if backend.snapshot.game:
        await asyncio.wrap_future((await backend.table()).deafen(seconds))
    return JSONResponse({})


async def _stop(request: Request) -> Response:
    backend = workspace_of(request).backend
    if backend.snapshot.game:
        await asyncio.wrap_future((await backend.table()).stop_playing())
    return JSONResponse({})


async def _seek_opinion(request: Request) -> Response:
    workspace, game_id = workspace_of(request), request.path_params.get("game")
    named = optional_field(await read_body(request), "engine", str)
    engine = None if named is None else values.one_of("engine", named, ENGINES)
    if game_id:
        heard_by = (await workspace.review(game_id)).stored.hearing.engine
    else:
        heard_by = spec.engine if (spec := workspace.backend.preparation.engine) else None
    ticket = workspace.seek_opinion(await _dispute(request), game_id or workspace.live_id, heard_by, engine)
    return JSONResponse({"ticket": ticket})


async def _opinion(request: Request) -> Response:
    return JSONResponse(workspace_of(request).opinion(request.path_params["ticket"]))


_LIVE, _RECORDED = "/replay/calls/{moment:int}", "/review/games/{game}/calls/{moment:int}"

ROUTES = [
    Route("/replay/calls", _live_moments),
    Route("/replay/deafen", _deafen, methods=["POST"]),
    Route("/replay/stop", _stop, methods=["POST"]),
    Route("/replay/opinions/{ticket:int}", _opinion),
    Route(f"{_LIVE}/clip", _clip),
    Route(f"{_LIVE}/play", _play, methods=["POST"]),
    *(Route(call, _sound) for call in (_LIVE, _RECORDED)),
    *(Route(f"{call}/opinion", _seek_opinion, methods=["POST"]) for call in (_LIVE, _RECORDED)),
]
