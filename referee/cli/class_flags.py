"""The flags of a class or a big party, and their part of the set-up."""

from typing import Annotated

from referee.cli.help import option
from referee.core.errors import InputError
from referee.core.game import Json
from referee.games.yesno.rules.classroom import MAX_ROUNDS
from referee.games.yesno.rules.setup import COLOURS, parse_setup

ClassName = Annotated[
    str | None,
    option(
        "--class NAME",
        "Jouer avec cette liste. Avec --players, la garder sous ce nom.",
        "Play with this list. With --players, remember it under this name.",
    ),
]
Teams = Annotated[
    int | None,
    option(
        "--teams N",
        "Répartir les joueurs en 2 à 6 équipes.",
        "Deal the players into 2 to 6 teams.",
        min=2,
        max=len(COLOURS),
    ),
]
Teacher = Annotated[
    bool,
    option(
        "--teacher",
        "Le professeur lit toutes les cartes, et ne joue pas.",
        "The teacher reads every card, and does not play.",
    ),
]
Rounds = Annotated[
    int | None,
    option(
        "--rounds N",
        "Dans une classe, combien de fois chacun répond. Par défaut 1.",
        "In a class, how many times each player answers. Default 1.",
        min=1,
        max=MAX_ROUNDS,
    ),
]
Absent = Annotated[
    list[str] | None, option("--absent NAMES", "Les absents de la classe.", "Who is away from the class.")
]


def with_class(setup: Json, name: str | None, teams: int | None, teacher: bool, rounds: int | None) -> Json:
    """Any one of these flags, or an absent player, makes the game a class's."""
    if teacher and setup.get("read_aloud"):
        raise InputError("Choisissez entre --teacher et --read-aloud.", "Choose one of --teacher and --read-aloud.")
    given = {"name": name, "teams": teams, "teacher_reads": teacher, "rounds": rounds}
    classroom = {key: value for key, value in given.items() if value}
    if not classroom and not any(player.get("absent") for player in setup.get("players", ())):
        return setup
    return setup | {"classroom": classroom} | ({"read_aloud": False} if teacher else {})


def check_keys_suffice(setup: Json) -> None:
    """For the terminal, which has no phones."""
    parsed = parse_setup(setup)
    if parsed.rules.mode == "race" and len(parsed.pawn_seats) > len(COLOURS):
        raise InputError(
            f"Le terminal n'a que {len(COLOURS)} touches pour sonner : ajoutez --teams N, ou prenez --mode auto.",
            f"The terminal has only {len(COLOURS)} keys to ring with: add --teams N, or take --mode auto.",
        )
