"""What each game's set-up form holds: the last table, under what the command line gave, until someone edits it."""

from collections.abc import Mapping
from typing import Any

from referee.core.errors import InputError
from referee.core.game import Game, Json
from referee.games.registry import GAMES
from referee.games.yesno.rules.classroom import MAX_PLAYERS
from referee.web.backend.preferences import Preferences
from referee.web.launch import Launch

MAX_SHOWN_NAME = 40


class Setups:
    def __init__(self, launch: Launch, preferences: Preferences) -> None:
        self._preferences = preferences
        self._given = {launch.game or next(iter(GAMES)): dict(launch.setup)}
        self._drafts: dict[str, Json] = {}

    def of(self, game: Game[Any]) -> Json:
        if game.name not in self._drafts:
            remembered, given = self._remembered(game), self._given.get(game.name, {})
            if "players" in given:  # they are not the last class
                remembered = {key: value for key, value in remembered.items() if key != "classroom"}
            self._drafts[game.name] = _merged(remembered, given)
        return self._drafts[game.name]

    def draft(self, game: Game[Any], setup: Json) -> None:
        self._drafts[game.name] = setup

    def forget_decks(self) -> None:
        """They were chosen for another language."""
        for kept in (self._drafts, self._given):
            kept.update(
                {name: {key: value for key, value in setup.items() if key != "decks"} for name, setup in kept.items()}
            )

    def remember(self, game: Game[Any], setup: Json) -> None:
        self.draft(game, setup)
        self._preferences.keep("tables", self._preferences.mapping("tables") | {game.name: setup})

    def colours(self, game: Game[Any]) -> dict[str, str | None]:
        """By name, for the players entered so far."""
        players = self.of(game).get("players")
        entries = players[:MAX_PLAYERS] if isinstance(players, list | tuple) else ()
        return {
            entry["name"][:MAX_SHOWN_NAME]: entry["colour"] if isinstance(entry.get("colour"), str) else None
            for entry in (each if isinstance(each, dict) else {"name": each} for each in entries)
            if isinstance(entry.get("name"), str) and entry["name"]
        }

    def _remembered(self, game: Game[Any]) -> Json:
        setup = self._preferences.mapping("tables").get(game.name)
        if not isinstance(setup, dict):
            return {}
        if _can_start(game, setup):
            return setup
        # A deck's file may have been renamed or spoilt since, which is no reason to forget the rest.
        rest, decks = {key: value for key, value in setup.items() if key != "decks"}, setup.get("decks")
        if isinstance(decks, list) and (left := [deck for deck in decks if _can_start(game, rest | {"decks": [deck]})]):
            return rest | {"decks": left}
        return rest if _can_start(game, rest) else {}


def _can_start(game: Game[Any], setup: Json) -> bool:
    try:
        game.start(setup, 0)
    except InputError:
        return False
    return True


def _merged(under: Mapping[str, Any], over: Mapping[str, Any]) -> Json:
    sections = {
        key: _merged(under[key], value)
        for key, value in over.items()
        if isinstance(value, Mapping) and isinstance(under.get(key), Mapping)
    }
    return {**under, **over, **sections}
