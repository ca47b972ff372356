"""The routes of the tuning page: the curve, the review of a game's doubts, the calibration and the profiles."""

import asyncio

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from referee.core.game import Json
from referee.games.registry import GAMES
from referee.journal import store
from referee.review.clips import wav_bytes
from referee.tuning import profiles
from referee.tuning.calibration import prompter
from referee.tuning.settings import SETTINGS, labels_of
from referee.tuning.sweep import study
from referee.web.backend.backend import Backend
from referee.web.routes.tuning_workspace import Calibrated, Studied, TuningWorkspace
from referee.web.server.assets import page
from referee.web.server.body import read_body
from referee.web.server.channel import field, optional_field


def _workspace(request: Request) -> TuningWorkspace:
    state = request.app.state
    if not hasattr(state, "workspace"):
        state.workspace = TuningWorkspace(state.backend)
    workspace: TuningWorkspace = state.workspace
    return workspace


async def _form(request: Request) -> Response:
    backend: Backend = request.app.state.backend
    return JSONResponse(
        {
            "settings": [
                {
                    "name": name,
                    "label": label.said_in(backend.language),
                    "low": SETTINGS[name].low,
                    "high": SETTINGS[name].high,
                }
                for name, label in labels_of(backend.speech).items()
            ],
            **_profiles(backend),
            "players": list(backend.players or backend.setups.colours(GAMES["yesno"])),
            "most_players": prompter.MOST_PLAYERS,
            "named_audio": bool(backend.launch.takes),
            "budget": study.USUAL_BUDGET,
        }
    )


async def _disputed(request: Request) -> Response:
    """The game at the table, if it is worth a review."""
    backend: Backend = request.app.state.backend
    game, state = backend.snapshot.game, backend.snapshot.state
    moments = game.moments(state) if game and game.name == "yesno" else ()
    overturned = any(moment.status == "overturned" for moment in moments)
    return JSONResponse({"game": backend.recorder.game_id if backend.recorder and overturned else None})


async def _job(request: Request) -> Response:
    job = _workspace(request).job
    return JSONResponse(job.as_json(request.app.state.backend.language) if job else {"running": False})


async def _stop(request: Request) -> Response:
    if job := _workspace(request).job:
        job.stop()
    return JSONResponse({})


async def _study(request: Request) -> Response:
    game = optional_field(await read_body(request), "game", str)
    _workspace(request).study(None if game is None else store.find_game(game).name)  # a page may not name a path
    return JSONResponse({})


async def _propose(request: Request) -> Response:
    budget, scores = (
        study.checked_budget((await read_body(request)).get("budget")),
        _workspace(request).result(Studied).scores,
    )
    proposal = await asyncio.to_thread(study.make_proposal, [scores], budget)
    return JSONResponse(proposal.as_json(request.app.state.backend.language))


async def _try(request: Request) -> Response:
    return JSONResponse(_workspace(request).try_out(field(await read_body(request), "thresholds", dict)))


async def _doubts(request: Request) -> Response:
    return JSONResponse(await asyncio.to_thread(_workspace(request).doubts))


async def _review(request: Request) -> Response:
    body = await read_body(request)
    _workspace(request).review(field(body, "number", int), field(body, "answer", str))
    return JSONResponse({})


async def _clip(request: Request) -> Response:
    samples = await asyncio.to_thread(_workspace(request).clip, request.path_params["number"])
    return Response(wav_bytes(samples), media_type="audio/wav")


async def _calibrate(request: Request) -> Response:
    players, backend = field(await read_body(request), "players", list), request.app.state.backend
    if not backend.launch.input:
        await backend.sound.recall()
    _workspace(request).calibrate(players)
    return JSONResponse({})


async def _calibration(request: Request) -> Response:
    return JSONResponse(_workspace(request).result(Calibrated).found.as_json(request.app.state.backend.language))


async def _save(request: Request) -> Response:
    body = await read_body(request)
    name, thresholds = field(body, "name", str), optional_field(body, "thresholds", dict)
    await asyncio.to_thread(_workspace(request).save, name, thresholds)
    return await _put_to_use(request.app.state.backend, name)


async def _use(request: Request) -> Response:
    return await _put_to_use(request.app.state.backend, field(await read_body(request), "name", str))


async def _delete(request: Request) -> Response:
    name, backend = field(await read_body(request), "name", str), request.app.state.backend
    was_in_use = profiles.same_name(name, _in_use(backend))
    profiles.delete_profile(name, backend.speech)
    return (
        await _put_to_use(backend, profiles.default_profile(backend.speech))
        if was_in_use
        else JSONResponse(_profiles(backend))
    )


async def _put_to_use(backend: Backend, name: str) -> Response:
    """From now on, and at every later start."""
    profiles.set_default_profile(name, backend.speech)
    ready = backend.preparation
    ready.follow_default_profile()
    if ready.engine:
        await asyncio.wrap_future((await backend.table()).use_engine(ready.engine, ready.thresholds))
    return JSONResponse(_profiles(backend))


def _profiles(backend: Backend) -> Json:
    return {"profiles": profiles.profile_names(backend.speech), "profile": _in_use(backend)}


def _in_use(backend: Backend) -> str:
    named = backend.preparation.profile or profiles.default_profile(backend.speech)
    return profiles.listed_name(named, backend.speech) or named


_READS = {
    "offer": _form,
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
    "delete": _delete,
}

ROUTES = [
    page("/tune", "tune/index.html"),
    *(Route(f"/tune/{path}", endpoint) for path, endpoint in _READS.items()),
    *(Route(f"/tune/{path}", endpoint, methods=["POST"]) for path, endpoint in _WRITES.items()),
]
