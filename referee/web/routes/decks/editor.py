"""The routes of the decks' page. A deck is named in the query or the body, and only ever by its listed name."""

import asyncio
import json
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from referee.core import values
from referee.core.errors import InputError
from referee.core.game import Json
from referee.core.text import Language, Text
from referee.games.yesno.decks import library, parser
from referee.games.yesno.decks.deck import (
    BUNDLED,
    available_decks,
    card_of,
    decks_in,
    language_of,
    load_deck,
    own_decks_folder,
)
from referee.games.yesno.decks.formats import archive
from referee.games.yesno.decks.formats.reader import read_bytes
from referee.games.yesno.decks.levels import LEVELS, level_of
from referee.games.yesno.decks.sheets import render_sheets
from referee.games.yesno.decks.writing import DeckText
from referee.games.yesno.wording import DECK_LABELS
from referee.languages.packs import pack_named
from referee.web.routes.decks import choice
from referee.web.routes.decks.messages import cards_in, remarks_as_json
from referee.web.server.assets import page
from referee.web.server.body import read_body
from referee.web.server.channel import field, optional_field

LARGER_BODIES = dict.fromkeys(("/decks/read", "/decks/check", "/decks/save"), archive.MAX_BYTES)

_MOST_PROBLEMS = 20  # of a file as it is opened; the editor then shows its own beside each line
_SHEETS_POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; frame-ancestors 'none'"


async def _answer(make: Callable[[], object]) -> Response:
    """Made off the event loop. In ASCII, since a file's name may not be valid Unicode."""
    return Response(await asyncio.to_thread(lambda: json.dumps(make())), media_type="application/json")


def _language(request: Request) -> Language:
    language: Language = request.app.state.backend.language
    return language


def _speech(request: Request) -> str:
    speech: str = request.app.state.backend.speech
    return speech


def _label(name: str, language: Language) -> str:
    return DECK_LABELS.get(name, Text(name, name)).said_in(language)


def _summary(name: str, path: Path, language: Language) -> Json:
    try:
        titles, problem = [card.title or card.questions[0] for card in load_deck(path).cards], None
    except InputError as error:
        titles, problem = [], error.text.on_page.said_in(language).replace(str(path), path.name)
    return {
        "name": name,
        "label": _label(name, language),
        "bundled": name in BUNDLED,
        "level": LEVELS[level].said_in(language) if (level := library.level_in(path)) else None,
        "editable": library.is_editable(name, path),
        "cards": len(titles),
        "first_titles": titles[:4],
        "problem": problem,
    }


def _names(request: Request) -> Response:
    """What the editor needs, without the wait for every deck to be read."""
    names = [each for name in available_decks() for each in (name, _label(name, _language(request)))]
    limits = {"largest_file": archive.MAX_BYTES, "longest_name": library.MAX_NAME_LENGTH}
    levels = [(level, name.said_in(_language(request))) for level, name in LEVELS.items()]
    return Response(json.dumps({"taken": names, "levels": levels, **limits}), media_type="application/json")


async def _list(request: Request) -> Response:
    def listed() -> Json:
        deleted = [{"file": file, "version": next(iter(library.versions_of(file)))} for file in library.deleted_files()]
        decks = [_summary(name, path, _language(request)) for name, path in decks_in(_speech(request)).items()]
        return {"decks": decks, "deleted": deleted, "folder": str(own_decks_folder())}

    return await _answer(listed)


def _understood(data: bytes, file_name: str, language: Language) -> Json:
    """Cards past a limit are shown all the same, to be put right in the editor. Too many could not be."""
    drafts, problems = read_bytes(data, file_name)
    if not drafts or len(drafts) > parser.MAX_CARDS:
        first = next(problem for problem in problems if problem.is_error)
        raise InputError(
            f"{file_name}, ligne {first.line} : {first.text.fr}", f"{file_name}, line {first.line}: {first.text.en}"
        )
    past_limits = set(parser.within_limits(drafts, [])[1])
    said = [problem for problem in problems if problem not in past_limits]
    said.sort(key=lambda problem: not problem.is_error)
    return {
        "cards": [{"title": card.title, "questions": card.questions} for card in map(card_of, drafts)],
        "level": level_of(data),
        "notes": [
            {"line": each.line, "text": each.text.said_in(language), "is_error": each.is_error}
            for each in said[:_MOST_PROBLEMS]
        ],
        "more_notes": len(said[_MOST_PROBLEMS:]),
    }


async def _open(request: Request) -> Response:
    name, language = request.query_params.get("name", ""), _language(request)

    def opened() -> Json:
        path = library.file_of(name, _speech(request))
        data, editable = library.content_of(path), library.is_editable(name, path)
        about = {"name": name, "label": _label(name, language), "editable": editable, "stamp": library.stamp_of(data)}
        try:
            return about | _understood(data, path.name, language)
        except InputError as error:  # it opens empty, so that an earlier version can be brought back
            note = {"line": None, "text": error.text.on_page.said_in(language), "is_error": True}
            return about | {"cards": [], "notes": [note], "more_notes": 0}

    return await _answer(opened)


async def _versions(request: Request) -> Response:
    def listed() -> Json:
        file = library.file_of(request.query_params.get("name", ""), _speech(request)).name
        versions = library.versions_of(file).items()
        return {"file": file, "versions": [{"version": each, "replaced": at.isoformat()} for each, at in versions]}

    return await _answer(listed)


async def _version(request: Request) -> Response:
    file, version = (request.query_params.get(key, "") for key in ("file", "version"))
    return await _answer(
        lambda: _understood(library.content_of(library.version_file(file, version)), file, _language(request))
    )


async def _read(request: Request) -> Response:
    """The body is the file itself. Nothing is saved."""
    data, name = await request.body(), request.query_params.get("file", "")[-100:]
    return await _answer(lambda: _understood(data, name, _language(request)))


async def _check(request: Request) -> Response:
    cards = cards_in(await read_body(request))
    spelling = pack_named(_speech(request)).spelling
    return await _answer(lambda: remarks_as_json(DeckText(cards).remarks(spelling), _language(request)))


async def _save(request: Request) -> Response:
    """Answers with the errors that stop it, or else with the deck's name and its new stamp."""
    body = await read_body(request)
    name, cards, was = field(body, "name", str), cards_in(body), optional_field(body, "opened", dict)
    opened = (field(was, "name", str), field(was, "stamp", str)) if was else None
    level = None if body.get("level") is None else values.one_of("level", body["level"], LEVELS)
    before = available_decks().get(opened[0]) if opened else None
    text = await asyncio.to_thread(DeckText, cards, level, language_of(before) if before else _speech(request))
    if errors := text.errors():
        return await _answer(lambda: remarks_as_json(errors, _language(request)))
    name = await asyncio.to_thread(library.save, name, text.data, opened)
    if opened and opened[0] not in available_decks():
        choice.replace(request.app.state.backend, opened[0], name)
    return await _answer(lambda: {"name": name, "stamp": library.stamp_of(text.data)})


async def _delete(request: Request) -> Response:
    name = field(await read_body(request), "name", str)
    await asyncio.to_thread(library.delete, name)
    choice.replace(request.app.state.backend, name, None)
    return await _answer(dict)


async def _play(request: Request) -> Response:
    name = field(await read_body(request), "name", str)
    library.file_of(name)
    choice.play_only(request.app.state.backend, name)
    return await _answer(dict)


def _download(request: Request) -> Response:
    path = library.file_of(request.query_params.get("name", ""), _speech(request))
    saved_as = f"attachment; filename*=UTF-8''{quote(path.name, errors='replace')}"
    return Response(
        library.content_of(path), media_type="application/octet-stream", headers={"Content-Disposition": saved_as}
    )


def _sheets(request: Request) -> Response:
    name = request.query_params.get("name", "")
    library.file_of(name)
    sheets = render_sheets(load_deck(name, _speech(request)), _language(request), _speech(request))
    return HTMLResponse(sheets, headers={"Content-Security-Policy": _SHEETS_POLICY})


ROUTES = [
    page("/decks", "decks/index.html"),
    Route("/decks/names", _names),
    Route("/decks/list", _list),
    Route("/decks/open", _open),
    Route("/decks/versions", _versions),
    Route("/decks/version", _version),
    Route("/decks/download", _download),
    Route("/decks/sheets", _sheets),
    Route("/decks/read", _read, methods=["POST"]),
    Route("/decks/check", _check, methods=["POST"]),
    Route("/decks/save", _save, methods=["POST"]),
    Route("/decks/delete", _delete, methods=["POST"]),
    Route("/decks/play", _play, methods=["POST"]),
]
