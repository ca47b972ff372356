"""Keeps the decks that are ticked on the set-up screen in step with the decks themselves."""

from referee.core.errors import InputError
from referee.games.registry import GAMES
from referee.games.yesno.rules.setup import ADULT_DECK, CHILD_DECK, MAX_DECKS
from referee.web.backend.backend import Backend

GAME = GAMES["yesno"]


def ticked(backend: Backend) -> list[str]:
    setup = backend.setups.of(GAME)
    decks = setup.get("decks", [] if setup.get("own_cards") else [CHILD_DECK, ADULT_DECK])
    return [deck for deck in decks if isinstance(deck, str)] if isinstance(decks, list | tuple) else []


def play_only(backend: Backend, name: str) -> None:
    """Opens the set-up screen on this deck."""
    if backend.snapshot.game is not None:
        raise InputError(
            "Une partie est en cours. Quittez-la, puis revenez choisir ce paquet.",
            "A game is under way. Leave it, then come back and choose this deck.",
        )
    backend.setups.draft(GAME, backend.setups.of(GAME) | {"decks": [name], "own_cards": False})
    backend.opened = backend.game_named(GAME.name)
    backend.changed()


def add(backend: Backend, name: str) -> bool:
    """For the next games. False if there is no room for it."""
    decks = list(dict.fromkeys([*ticked(backend), name]))
    if len(decks) <= MAX_DECKS:
        _remember(backend, decks)
    return len(decks) <= MAX_DECKS


def replace(backend: Backend, old: str, new: str | None) -> None:
    if old in (decks := ticked(backend)):
        left = [each for deck in decks if (each := new if deck == old else deck)]
        _remember(backend, left or [CHILD_DECK, ADULT_DECK])


def _remember(backend: Backend, decks: list[str]) -> None:
    """The decks alone: the rest of the form may be half filled in."""
    backend.setups.draft(GAME, backend.setups.of(GAME) | {"decks": decks})
    tables = backend.preferences.mapping("tables")
    if isinstance(last := tables.get(GAME.name), dict):
        backend.preferences.keep("tables", tables | {GAME.name: last | {"decks": decks}})
    backend.changed()
