"""Who plays, and how. It is read from a plain mapping, which the page, the flags and a rematch all give."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from referee.core import values
from referee.core.errors import InputError
from referee.core.settings_file import check_keys

FEWEST_PLAYERS, MOST_PLAYERS = 2, 10  # K12
MOST_ROUNDS = 50
MODES = ("cards", "sheet", "phones")  # real cards, the score sheet alone, dealt by the referee


@dataclass(frozen=True, slots=True)
class Setup:
    players: tuple[str, ...] = ()  # clockwise
    mode: str = "cards"
    rounds: int = 10
    wild_jack: bool = False

    @property
    def dealt(self) -> bool:
        return self.mode == "phones"


def parse_setup(given: Mapping[str, Any]) -> Setup:
    check_keys(given, Setup.__slots__, "setup")
    return Setup(_players(given.get("players", ())), **parse_options(given))


def parse_options(given: Mapping[str, Any]) -> dict[str, Any]:
    """All of a set-up but its players."""
    usual = Setup()
    return {
        "mode": values.one_of("mode", given.get("mode", usual.mode), MODES),
        "rounds": values.whole("rounds", given.get("rounds", usual.rounds), 1, MOST_ROUNDS),
        "wild_jack": values.switch("wild_jack", given.get("wild_jack", usual.wild_jack)),
    }


def _players(given: object) -> tuple[str, ...]:
    if not isinstance(given, list | tuple) or not FEWEST_PLAYERS <= len(given) <= MOST_PLAYERS:
        raise InputError(
            f"Il faut de {FEWEST_PLAYERS} à {MOST_PLAYERS} joueurs, par exemple Ana,Luc,Zoé.",
            f"It takes {FEWEST_PLAYERS} to {MOST_PLAYERS} players, for example Ana,Luc,Zoé.",
        )
    return values.player_names(given)
