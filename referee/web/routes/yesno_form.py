"""What the set-up form of Ni oui ni non offers: the decks on this laptop, the usual rules and the limits."""

from dataclasses import asdict

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from referee.core.text import Text
from referee.core.values import MAX_NAME_LENGTH
from referee.games.yesno.decks.deck import decks_in
from referee.games.yesno.decks.levels import LEVELS
from referee.games.yesno.decks.library import level_in
from referee.games.yesno.rules.classroom import MAX_PLAYERS, MAX_ROUNDS
from referee.games.yesno.rules.house_rules import HouseRules
from referee.games.yesno.rules.setup import ADULT_DECK, BEGINNER_DECK, CHILD_DECK
from referee.games.yesno.rules.track import MAX_SQUARES
from referee.games.yesno.wording import DECK_LABELS


def _form(request: Request) -> Response:
    language = request.app.state.backend.language
    offered = decks_in(request.app.state.backend.speech)
    usual = [name for name in (CHILD_DECK, ADULT_DECK) if name in offered]
    decks = [
        {
            "name": name,
            "label": DECK_LABELS.get(name, Text(name, name)).said_in(language),
            "level": LEVELS[level].said_in(language) if (level := level_in(path)) else None,
        }
        for name, path in offered.items()
    ]
    return JSONResponse(
        {
            "decks": decks,
            "class_decks": [BEGINNER_DECK] if BEGINNER_DECK in offered else usual,
            "usual_decks": usual,
            "rules": asdict(HouseRules()),
            "longest_name": MAX_NAME_LENGTH,
            "most_players": MAX_PLAYERS,
            "most_rounds": MAX_ROUNDS,
            "longest_track": MAX_SQUARES,
        }
    )


ROUTES = [Route("/yesno/offer", _form)]
