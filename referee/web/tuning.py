"""The routes of the tuning page: the curve, the review of a game's doubts, the calibration and the profiles."""

import asyncio
from dataclasses import asdict

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from referee.journal import shelf
from referee.table.clips import wav_bytes
from referee.table.games import GAMES
from referee.tuning import profiles, prompter, study
from referee.tuning.settings import SETTINGS, SWEPT
from referee.web.assets import page
from referee.web.body import read_body
from referee.web.channel import field, optional_field
from referee.web.room import Room
from referee.web.tuning_desk import Calibrated, Desk, Studied


def _desk(request: Request) -> Desk:
    state = request.app.state
    if not hasattr(state, "desk"):
        state.desk = Desk(state.room)
    desk: Desk = state.desk
    return desk


async def _offer(request: Request) -> Response:
    room: Room = request.app.state.room
    return JSONResponse(
        {
            "settings": [
                {
                    "name": name,
                    "label": label.said_in(room.language),
                    "low": SETTINGS[name].low,
                    "high": SETTINGS[name].high,
                }
                for name, label in SWEPT.items()
            ],
            "profiles": profiles.profile_names(),
            "profile": room.preparation.profile or profiles.default_profile(),
            "players": list(room.players or room.setups.colours(GAMES["yesno"])),
            "most_players": prompter.MOST_PLAYERS,
            "named_audio": bool(room.launch.takes),
            "budget": study.USUAL_BUDGET,
        }
    )


async def _disputed(request: Request) -> Response:
    """The game at the table, if it is worth a review."""
    room: Room = request.app.state.room
    game, state = room.snapshot.game, room.snapshot.state
    overturned = game is GAMES["yesno"] and any(moment.status == "overturned" for moment in game.moments(state))
    return JSONResponse({"game": room.recorder.game_id if room.recorder and overturned else None})


async def _job(request: Request) -> Response:
    job = _desk(request).job
    return JSONResponse(job.as_json(request.app.state.room.language) if job else {"running": False})


async def _stop(request: Request) -> Response:
    if job := _desk(request).job:
        job.stop()
    return JSONResponse({})


async def _study(request: Request) -> Response:
    game = optional_field(await read_body(request), "game", str)
    _desk(request).study(None if game is None else shelf.find_game(game).name)  # a page may not name a path
    return JSONResponse({})


async def _propose(request: Request) -> Response:
    budget, scores = (
        study.checked_budget((await read_body(request)).get("budget")),
        _desk(request).result(Studied).scores,
    )
    proposal = await asyncio.to_thread(study.make_proposal, [scores], budget)
    return JSONResponse(proposal.as_json(request.app.state.room.language))


async def _try(request: Request) -> Response:
    return JSONResponse(_desk(request).try_out(field(await read_body(request), "thresholds", dict)))


async def _doubts(request: Request) -> Response:
    return JSONResponse(await asyncio.to_thread(_desk(request).doubts))


async def _review(request: Request) -> Response:
    body = await read_body(request)
    _desk(request).review(field(body, "number", int), field(body, "answer", str))
    return JSONResponse({})


async def _clip(request: Request) -> Response:
    samples = await asyncio.to_thread(_desk(request).clip, request.path_params["number"])
    return Response(wav_bytes(samples), media_type="audio/wav")


async def _calibrate(request: Request) -> Response:
    players, room = field(await read_body(request), "players", list), request.app.state.room
    if not room.launch.input:
        await room.sound.recall()
    _desk(request).calibrate(players)
    return JSONResponse({})


async def _calibration(request: Request) -> Response:
    done = _desk(request).result(Calibrated)
    return JSONResponse(done.found.as_json(request.app.state.room.language) | {"present": asdict(done.present)})


async def _save(request: Request) -> Response:
    body = await read_body(request)
    name, thresholds = field(body, "name", str), optional_field(body, "thresholds", dict)
    await asyncio.to_thread(_desk(request).save, name, thresholds)
    return await _put_to_use(request.app.state.room, name)


async def _use(request: Request) -> Response:
    return await _put_to_use(request.app.state.room, field(await read_body(request), "name", str))


async def _put_to_use(room: Room, name: str) -> Response:
    """From now on, and at every later start."""
    profiles.set_default_profile(name)
    ready = room.preparation
    ready.follow_default_profile()
    if ready.engine:
        await asyncio.wrap_future((await room.table()).use_engine(ready.engine, ready.thresholds))
    return JSONResponse({"profiles": profiles.profile_names(), "profile": profiles.default_profile()})


_READS = {
    "offer": _offer,
    "disputed": _disputed,
    "job": _job,
    "doubts": _doubts,
    "calibration": _calibration,
    "clip/{number:int}": _clip,
}
_WRITES = {
    "study": _study,
    "stop": _stop,
    "propose": _propose,
    "try": _try,
    "review": _review,
    "calibrate": _calibrate,
    "save": _save,
    "use": _use,
}

ROUTES = [
    page("/tune", "tune/index.html"),
    *(Route(f"/tune/{path}", endpoint) for path, endpoint in _READS.items()),
    *(Route(f"/tune/{path}", endpoint, methods=["POST"]) for path, endpoint in _WRITES.items()),
]
