"""The laptop's application. To add pages or routes, write a module with a list `ROUTES` and name it below."""

from collections.abc import Callable

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp

from referee.core.errors import InputError, RefereeError
from referee.web.backend.backend import Backend
from referee.web.phones import lan
from referee.web.routes import classes, disputes, laptop, program, results, review, tuning, yesno_form
from referee.web.routes.decks import editor, heard
from referee.web.server.assets import static_files
from referee.web.server.guard import Guard

ROUTE_MODULES = (
    classes,
    disputes,
    editor,
    heard,
    lan,
    laptop,
    program,
    results,
    review,
    tuning,
    yesno_form,
)


def laptop_app(backend: Backend, phones: lan.Lan, stop: Callable[[], None]) -> ASGIApp:
    routes = [static_files(), *(route for module in ROUTE_MODULES for route in module.ROUTES)]
    app = Starlette(routes=routes, exception_handlers={RefereeError: _explain})
    app.state.backend, app.state.lan, app.state.stop = backend, phones, stop
    return Guard(app, laptop_only=True, larger_bodies=editor.LARGER_BODIES)


def _explain(request: Request, error: Exception) -> Response:
    assert isinstance(error, RefereeError)
    text = error.text.on_page.said_in(request.app.state.backend.language)
    return JSONResponse({"error": text}, 400 if isinstance(error, InputError) else 500)
