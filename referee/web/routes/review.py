"""The routes of recorded games: their list, the review of one, later rulings and exports. Times are in seconds."""

import asyncio
import json
import tempfile
from collections.abc import Callable, Iterator

from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from referee.core import values
from referee.core.clock import to_samples, to_seconds
from referee.core.errors import InputError
from referee.core.game import Json
from referee.journal import store
from referee.journal.stored import LATER_RULINGS, list_games
from referee.review import clips, exports
from referee.review.dispute_page import dispute_page
from referee.review.review import Review
from referee.web.routes.review_workspace import workspace_of
from referee.web.server.assets import page
from referee.web.server.body import read_body
from referee.web.server.channel import field, optional_field

_LATEST_S = 10**7
_BARS = 600
_BLOCK_BYTES = 1 << 20
_TEXT_TYPES = {"txt": "text/plain", "vtt": "text/vtt", "html": "text/html"}


async def _answer(make: Callable[[], object]) -> Response:
    """Made off the event loop. In ASCII, since the name of a judged file may not be valid Unicode."""
    return Response(await asyncio.to_thread(lambda: json.dumps(make())), media_type="application/json")


async def _review(request: Request, afresh: bool = False) -> Review:
    return await workspace_of(request).review(request.path_params["game"], afresh)


def _position(request: Request, name: str) -> int:
    given = request.query_params.get(name, "")
    try:
        return to_samples(values.seconds(name, float(given), 0, _LATEST_S))
    except ValueError:
        values.refuse(name, given, "un nombre de secondes", "a number of seconds")


async def _games(request: Request) -> Response:
    workspace = workspace_of(request)
    shelved = {"cap": store.CAP_BYTES, "folder": str(store.root()), "playing": workspace.live_id}
    return await _answer(lambda: shelved | {"games": list_games(workspace.backend.language)})


async def _account(request: Request) -> Response:
    review = await _review(request, afresh=True)
    return await _answer(lambda: review.as_json(workspace_of(request).backend.language))


async def _view(request: Request) -> Response:
    review, position = await _review(request), _position(request, "at")
    return await _answer(lambda: review.view_at(position, workspace_of(request).backend.language))


async def _peaks(request: Request) -> Response:
    review, start, end = await _review(request), _position(request, "start"), _position(request, "end")
    return await _answer(lambda: review.peaks(start, end, _BARS))


async def _clip(request: Request) -> Response:
    review, start, end = await _review(request), _position(request, "start"), _position(request, "end")
    return Response(clips.wav_bytes(await asyncio.to_thread(review.clip, start, end)), media_type="audio/wav")


async def _rule(request: Request) -> Response:
    body, workspace = await read_body(request), workspace_of(request)
    name = values.one_of("name", body.get("name"), LATER_RULINGS)
    details: Json
    if name == "missed":
        length = to_seconds((await _review(request)).stored.length)
        position = to_samples(values.seconds("at", body.get("at"), 0, length))
        details = {"position": position, "fault": optional_field(body, "fault", str)}
    else:
        details = {"moment": field(body, "moment", int)}
    before, language = (await _review(request, afresh=True)).stored.result, workspace.backend.language
    review = await workspace.rule(request.path_params["game"], name, details)
    after = review.stored.result
    change = after.change_from(before).said_in(language) if before and after else None
    return await _answer(lambda: review.as_json(language) | {"change": change})


async def _delete(request: Request) -> Response:
    await workspace_of(request).delete(request.path_params["game"])
    return JSONResponse({})


async def _resume(request: Request) -> Response:
    workspace = workspace_of(request)
    review, snapshot = await _review(request, afresh=True), workspace.backend.snapshot
    if review.stored.id == workspace.live_id:
        return JSONResponse({})
    if review.game.is_over(review.stored.state):
        raise InputError("Cette partie est finie.", "This game is over.")
    if snapshot.game and not snapshot.game.is_over(snapshot.state):
        raise InputError(
            "Une autre partie est en cours. Quittez-la d'abord.", "Another game is being played. Leave it first."
        )
    await workspace.backend.resume(review.stored.id)
    return JSONResponse({})


async def _export(request: Request) -> Response:
    """One call's clip, or else the whole game."""
    review, language = await _review(request), workspace_of(request).backend.language
    kind = values.one_of("format", request.path_params["kind"], ("wav", *_TEXT_TYPES))
    call = request.path_params.get("moment")
    start, end = (0, review.stored.length) if call is None else review.moment(call).replay_span
    headers = {"Content-Disposition": "attachment"}
    if kind == "wav":
        if await asyncio.to_thread(next, review.stored.audio.pieces(start, end), None) is None:
            raise InputError("Il n'y a pas de son à exporter.", "There is no audio to export.")
        return StreamingResponse(_wav_blocks(review, start, end), media_type="audio/wav", headers=headers)
    writers: dict[str, Callable[[], str]] = {
        "txt": lambda: exports.audacity_labels(review, start, end),
        "vtt": lambda: exports.webvtt(review, start, end, language),
        "html": lambda: dispute_page(review, review.dispute(call), language),
    }
    text = await asyncio.to_thread(writers[kind])
    return Response(text.encode("utf-8", "replace"), media_type=_TEXT_TYPES[kind], headers=headers)


def _wav_blocks(review: Review, start: int, end: int) -> Iterator[bytes]:
    with tempfile.TemporaryFile() as file:  # a WAV's header is written last, and an hour is 115 MB
        exports.export_wav(review, file, start, end)
        file.seek(0)
        while block := file.read(_BLOCK_BYTES):
            yield block


_GAME = "/review/games/{game}"

ROUTES = [
    page("/review", "review/index.html"),
    Route("/review/games", _games),
    Route(_GAME, _account),
    Route(f"{_GAME}/view", _view),
    Route(f"{_GAME}/peaks", _peaks),
    Route(f"{_GAME}/clip", _clip),
    Route(_GAME + "/export.{kind}", _export),
    Route(_GAME + "/calls/{moment:int}/export.{kind}", _export),
    Route(f"{_GAME}/rule", _rule, methods=["POST"]),
    Route(f"{_GAME}/delete", _delete, methods=["POST"]),
    Route(f"{_GAME}/resume", _resume, methods=["POST"]),
]
