"""What a class, or a big party, sets up beyond the box's game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from referee.core import values
from referee.core.errors import InputError, about
from referee.core.settings_file import check_keys

MAX_PLAYERS = 40
MAX_ROUNDS = 10
FEWEST_PRESENT = 2
TOO_FEW = ("Il faut au moins deux joueurs présents.", "At least two players must be present.")
TEAM_NAMES = ("Équipe rouge", "Équipe bleue", "Équipe verte", "Équipe jaune", "Équipe violette", "Équipe orange")


@dataclass(frozen=True, slots=True)
class Classroom:
    name: str = ""  # of the list of players
    teams: tuple[str, ...] = ()  # their names, in the order of the colours; none when each plays alone
    teacher_reads: bool = False  # someone who does not play reads every card
    rounds: int = 1


def parse_classroom(given: Mapping[str, Any]) -> Classroom:
    check_keys(given, Classroom.__slots__, "classroom")
    name = given.get("name", "")
    return Classroom(
        name="" if isinstance(name, str) and not name.strip() else class_name(name),
        teams=_teams(given.get("teams", ())),
        teacher_reads=values.switch("teacher_reads", given.get("teacher_reads", False)),
        rounds=values.whole("rounds", given.get("rounds", 1), 1, MAX_ROUNDS),
    )


def class_name(given: object) -> str:
    with about("class"):
        return values.player_names([given])[0]


def _teams(given: object) -> tuple[str, ...]:
    """A number of teams, or their names."""
    count = len(given) if isinstance(given, list | tuple) else given
    if type(count) is not int or count not in (0, *range(2, len(TEAM_NAMES) + 1)):
        values.refuse("teams", given, f"de 2 à {len(TEAM_NAMES)} équipes", f"2 to {len(TEAM_NAMES)} teams")
    if not isinstance(given, list | tuple):
        return TEAM_NAMES[:count]
    with about("teams"):
        names = tuple(values.player_names([each])[0] for each in given)
        if len({name.casefold() for name in names}) < count:
            raise InputError("Deux équipes ont le même nom : changez-en un.", "Two teams have one name: change one.")
    return names


def deal_teams(chosen: Sequence[object], classroom: Classroom) -> list[int | None]:
    """Each player's team: the one chosen for them or, for None, the smallest so far."""
    count = len(classroom.teams)
    if not count:
        return [None] * len(chosen)
    teams = [None if team is None else values.whole("team", team, 0, count - 1) for team in chosen]
    for seat, team in enumerate(teams):
        if team is None:
            teams[seat] = min(range(count), key=teams.count)
    if empty := next((name for team, name in enumerate(classroom.teams) if team not in teams), None):
        with about("teams"):
            raise InputError(
                f"{empty} n'a aucun joueur : donnez-lui-en un, ou faites moins d'équipes.",
                f"{empty} has no player: give it one, or make fewer teams.",
            )
    return teams
