"""The page's files, served with types of our own: Windows may call a script text/plain, which blanks the page."""

import json
from html import escape
from pathlib import Path

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from referee.web.server.speeches import speeches_json

STATIC = Path(__file__).parents[1] / "static"

_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


class _TypedFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Content-Type"] = _TYPES.get(Path(path).suffix, "text/plain; charset=utf-8")
        response.headers["Cache-Control"] = "no-cache"  # so that an upgrade never mixes old and new scripts
        return response


def static_files() -> Mount:
    return Mount("/static", _TypedFiles(directory=STATIC))


def page(path: str, file: str) -> Route:
    """A route that answers `path` with an HTML file of the static folder, marked with the table's languages."""

    def endpoint(request: Request) -> Response:
        html = (STATIC / file).read_text(encoding="utf-8")
        backend = request.app.state.backend
        speeches = escape(json.dumps(speeches_json(backend.speech, backend.language)))
        marked = f'<html lang="{backend.language}" data-speeches="{speeches}"'
        return HTMLResponse(html.replace('<html lang="fr"', marked, 1))

    return Route(path, endpoint)
