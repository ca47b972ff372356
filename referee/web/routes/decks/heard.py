"""Keeping a card from the box: what was heard of it is offered, and saved only when the players ask."""

import asyncio
from dataclasses import asdict

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from referee.core.errors import InputError
from referee.games.yesno.decks import library
from referee.games.yesno.decks.deck import Card, decks_in, language_of, load_deck
from referee.games.yesno.decks.writing import DeckText, Remark
from referee.games.yesno.heard_cards import heard_cards
from referee.web.backend.backend import Backend
from referee.web.routes.decks import choice
from referee.web.routes.decks.messages import card_in, remarks_as_json
from referee.web.server.body import read_body
from referee.web.server.channel import field


def _kept(request: Request) -> dict[int, str]:
    """The deck that each card of this game has gone to."""
    state = request.app.state
    if getattr(state, "kept_round", None) != state.backend.round:
        state.kept_round, state.kept_cards = state.backend.round, {}
    kept: dict[int, str] = state.kept_cards
    return kept


async def _offer(request: Request) -> Response:
    backend: Backend = request.app.state.backend
    snapshot, kept = backend.snapshot, _kept(request)
    heard = heard_cards(snapshot.state) if snapshot.game and snapshot.game.name == choice.GAME.name else []
    own = [name for name, path in decks_in(backend.speech).items() if library.is_editable(name, path)]
    in_play = [name for name in choice.ticked(backend) if name in own]
    return JSONResponse(
        {
            "drafts": [asdict(each) for each in heard if each.id not in kept],
            "decks": own,
            "usual_deck": next(reversed([*in_play, *(name for name in kept.values() if name in own)]), None),
            "added_decks": [name for name in in_play if name in kept.values()],
        }
    )


async def _keep(request: Request) -> Response:
    backend: Backend = request.app.state.backend
    body, kept = await read_body(request), _kept(request)
    card_id, name, is_new = field(body, "id", int), field(body, "deck", str), field(body, "is_new", bool)
    card = card_in(body.get("card"))
    if errors := DeckText([card]).errors():
        return JSONResponse(remarks_as_json(errors, backend.language))
    kept[card_id] = name = await asyncio.to_thread(_add, card, name, is_new, backend.speech)
    return JSONResponse({"name": name, "ticked": choice.add(backend, name)})


def _add(card: Card, name: str, is_new: bool, speech: str) -> str:
    if is_new:
        return library.save(name, DeckText([card], None, speech).data)
    path = library.file_of(name)
    stamp = library.stamp_of(library.content_of(path))
    text = DeckText([*load_deck(path).cards, card], library.level_in(path), language_of(path))
    if errors := text.errors():
        raise _no_room(name, errors[0])
    return library.save(name, text.data, (name, stamp))


def _no_room(name: str, remark: Remark) -> InputError:
    return InputError(
        f"« {name} » ne peut pas recevoir cette carte : {remark.text.fr} Ou choisissez un autre paquet.",
        f'"{name}" cannot take this card: {remark.text.en} Or choose another deck.',
    )


ROUTES = [Route("/decks/heard", _offer), Route("/decks/heard/keep", _keep, methods=["POST"])]
