"""What would otherwise take a terminal: stopping the referee, and an icon that starts it."""

from pathlib import Path

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from referee.web.desktop.icon import make_icon


async def _stop(request: Request) -> Response:
    request.app.state.stop()
    return JSONResponse({})


async def _icon(request: Request) -> Response:
    """On the event loop, since Windows' shell can only be asked from the thread that first loaded it."""
    preferences = request.app.state.backend.preferences
    if request.method == "POST":
        preferences.keep("icon", str(make_icon()))
    made = preferences.text("icon")
    return JSONResponse({"made": made is not None and Path(made).exists()})


ROUTES = [Route("/program/stop", _stop, methods=["POST"]), Route("/program/icon", _icon, methods=["GET", "POST"])]
