"""The routes of results: their page, their export, the erasing of one player's, and the awards of the live game."""

import asyncio
import json
from collections.abc import Mapping
from contextlib import suppress

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from referee.core.errors import RefereeError
from referee.core.game import Json
from referee.core.text import Language
from referee.games.yesno.rules.state import State
from referee.journal import store
from referee.journal.records import AUDIO_DELETED
from referee.journal.stored import StoredGame, load_game
from referee.review.results import spreadsheet
from referee.review.results.awards import awards
from referee.review.results.best_runs import best_runs
from referee.review.results.counting import heard_in, performances
from referee.review.results.figures import FAULT_KINDS, GameResults, totals_by_name, totals_of
from referee.review.results.recorded import Selection, erase_results, read_results
from referee.web.backend.backend import Backend
from referee.web.server.assets import page
from referee.web.server.body import read_body
from referee.web.server.channel import field, optional_field

_WRITE_WAITS = 10
_WRITE_WAIT_S = 0.1


def _selection(query: Mapping[str, str]) -> Selection:
    return Selection(query.get("game"), query.get("class"), query.get("player"))


async def _live_game_on_disk(backend: Backend) -> StoredGame | None:
    """Its journal is written a little behind the table, so its last ruling is waited for."""
    stored, live, game_id = None, backend.snapshot.state, backend.game_id
    if game_id is None or not isinstance(live, State):
        return None
    for _ in range(_WRITE_WAITS):
        with suppress(RefereeError):
            stored = await asyncio.to_thread(load_game, store.root() / game_id, words=False)
        live = backend.snapshot.state
        if not (stored and isinstance(live, State) and backend.snapshot.status.is_saving):
            break
        if (stored.state.board.standing, stored.state.moments) == (live.board.standing, live.moments):
            break
        await asyncio.sleep(_WRITE_WAIT_S)
    return stored


def _figures_json(selection: Selection, language: Language) -> Json:
    """Each game's own figures and faults come only with one game or one player: they would be thousands."""
    results = read_results(selection)
    return {
        "kinds": {kind: name.said_in(language) for kind, name in FAULT_KINDS.items()},
        "classes": results.groups,
        "warnings": [problem.on_page.said_in(language) for problem in results.problems],
        "game_count": len(results.games),
        "players": [totals.as_json() for totals in totals_by_name(results.games)],
        "games": list(map(_game_json, results.games)) if selection.game or selection.player else [],
    }


def _game_json(game: GameResults) -> Json:
    return {
        "id": game.id,
        "started": game.started,
        "class": game.group,
        "audio_deleted": (store.root() / game.id / AUDIO_DELETED).exists(),
        "players": [
            totals_of([each]).as_json() | {"team": each.team, "calls": [fault._asdict() for fault in each.faults]}
            for each in game.players
        ],
    }


async def _figures(request: Request) -> Response:
    backend, selection = request.app.state.backend, _selection(request.query_params)
    await _live_game_on_disk(backend)
    text = await asyncio.to_thread(lambda: json.dumps(_figures_json(selection, backend.language)))
    return Response(text, media_type="application/json")


async def _export(request: Request) -> Response:
    backend, selection = request.app.state.backend, _selection(request.query_params)
    write = spreadsheet.by_name if "totals" in request.query_params else spreadsheet.by_game
    await _live_game_on_disk(backend)
    content = await asyncio.to_thread(lambda: write(read_results(selection).games, backend.language))
    return Response(content, media_type="text/csv", headers={"Content-Disposition": "attachment"})


async def _erase(request: Request) -> Response:
    body = await read_body(request)
    selection = Selection(group=optional_field(body, "class", str), player=field(body, "player", str))
    return JSONResponse({"games": await asyncio.to_thread(erase_results, selection)})


async def _awards(request: Request) -> Response:
    """A game that is not recorded has only those that need none of its answers."""
    backend = request.app.state.backend
    stored, snapshot = await _live_game_on_disk(backend), backend.snapshot
    if not isinstance(snapshot.state, State):
        return JSONResponse([])
    heard = await asyncio.to_thread(heard_in, stored) if stored else {}
    erased = store.erased_seats(stored.folder) if stored else set()
    players = [each for each in performances(snapshot.game, snapshot.state, heard) if each.seat not in erased]
    return JSONResponse([award.as_json(backend.language) for award in awards(players)])


async def _runs(request: Request) -> Response:
    runs = await asyncio.to_thread(best_runs, request.query_params.get("player", ""))
    return JSONResponse([run._asdict() for run in runs])


ROUTES = [
    page("/results", "results/index.html"),
    Route("/results/figures", _figures),
    Route("/results/export.csv", _export),
    Route("/results/awards", _awards),
    Route("/results/runs", _runs),
    Route("/results/erase", _erase, methods=["POST"]),
]
