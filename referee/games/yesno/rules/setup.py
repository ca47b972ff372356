"""Who plays, and how. It is read from a plain mapping, which the page, the flags and a rematch all give."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from referee.core import values
from referee.core.errors import InputError, about
from referee.core.game import Json
from referee.core.settings_file import check_keys
from referee.games.yesno.judge.findings import Bans
from referee.games.yesno.rules.classroom import (
    FEWEST_PRESENT,
    MAX_PLAYERS,
    TOO_FEW,
    Classroom,
    deal_teams,
    parse_classroom,
)
from referee.games.yesno.rules.house_rules import HouseRules, parse_faults_off, parse_rules

COLOURS = ("red", "blue", "green", "yellow", "purple", "orange")
CHILD_DECK, ADULT_DECK, BEGINNER_DECK = "child", "adult", "beginner"
MAX_DECKS = 8
_OUT_OF_REACH = 999  # a class plays its rounds out, however far a pawn gets


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    colour: str
    child: bool = False
    head_start: int = 0
    faults_off: tuple[str, ...] = ()
    non_reader: bool = False
    team: int | None = None
    absent: bool = False  # as the game begins


@dataclass(frozen=True, slots=True)
class Setup:
    players: tuple[Player, ...] = ()  # clockwise (N8)
    first_reader: int = 0
    own_cards: bool = False
    answers_only: bool = False
    decks: tuple[str, ...] = ()
    rules: HouseRules = HouseRules()  # noqa: RUF009 (it is frozen)
    shared_screen: bool = False  # the answerer can see the laptop too
    read_aloud: bool = False  # the referee reads every card, and the first reader answers first
    classroom: Classroom | None = None  # None is the box's game

    @property
    def is_solo(self) -> bool:
        return len(self.players) == 1

    @property
    def has_a_reader(self) -> bool:
        """Whether a player's turn is a turn to read. If it is not, it is a turn to answer."""
        return not (self.read_aloud or self.is_solo or self.classroom)

    @property
    def goal(self) -> int:
        return _OUT_OF_REACH if self.classroom else self.rules.goal

    @property
    def teams(self) -> tuple[str, ...]:
        return self.classroom.teams if self.classroom else ()

    @property
    def pawns(self) -> tuple[int, ...]:
        """By seat. A team has one between its players (N40)."""
        return tuple(seat if player.team is None else player.team for seat, player in enumerate(self.players))

    @property
    def pawn_seats(self) -> tuple[int, ...]:
        """By pawn, the first of its seats, which stands for them all."""
        pawns = self.pawns
        return tuple(map(pawns.index, sorted(set(pawns))))

    def sharing_a_pawn(self, seat: int) -> list[int]:
        pawns = self.pawns
        return [other for other, pawn in enumerate(pawns) if pawn == pawns[seat]]

    def pawn_name(self, seat: int) -> str:
        player = self.players[seat]
        return player.name if player.team is None else self.teams[player.team]

    def is_child(self, seat: int | None) -> bool:
        return seat is not None and self.players[seat].child

    @property
    def has_cards_read_aloud(self) -> bool:
        return any(map(self.is_read_aloud, range(len(self.players))))

    def is_read_aloud(self, turn: int) -> bool:
        """N32 to N34: whether the referee reads on this player's turn."""
        return self.read_aloud or self.is_solo or (self.players[turn].non_reader and not self.classroom)

    def first_square(self, seat: int) -> int:
        player = self.players[seat]
        return player.head_start or (self.rules.child_head_start if player.child else 0)

    def counts(self, fault: str, seat: int) -> bool:
        """N21: a fault can be switched off for the table or for one player."""
        return fault not in self.rules.faults_off + self.players[seat].faults_off

    def bans(self, seat: int) -> Bans:
        player = self.players[seat]
        return self.rules.bans(child=player.child, also_off=player.faults_off)

    def rematch(self, absent: Collection[int] = ()) -> Json:
        """The same table, with the next player reading first."""
        players = tuple(replace(player, absent=seat in absent) for seat, player in enumerate(self.players))
        return asdict(replace(self, players=players, first_reader=(self.first_reader + 1) % len(self.players)))


def parse_setup(given: Mapping[str, Any]) -> Setup:
    check_keys(given, Setup.__slots__, "setup")
    entries, classroom = _entries(given.get("players", ())), given.get("classroom")
    if classroom is None and len(entries) <= len(COLOURS):
        players = _players(entries)
    else:
        classroom = parse_classroom({} if classroom is None else values.section("classroom", classroom))
        players = _class_players(entries, classroom)
    own_cards = values.switch("own_cards", given.get("own_cards", False))
    rules = parse_rules(values.section("rules", given.get("rules", {})))
    if len(players) == 1:  # there is no board, and nobody to ring
        players = (replace(players[0], head_start=0),)
        rules = replace(rules, mode="auto", travel=False, child_head_start=0)
    if classroom:
        rules = replace(rules, travel=False, child_head_start=0 if classroom.teams else rules.child_head_start)
    setup = Setup(
        players=players,
        first_reader=values.whole("first_reader", given.get("first_reader", 0), 0, len(players) - 1),
        own_cards=own_cards,
        answers_only=values.switch("answers_only", given.get("answers_only", False)),
        rules=rules,
        shared_screen=values.switch("shared_screen", given.get("shared_screen", False)),
        read_aloud=values.switch("read_aloud", given.get("read_aloud", False)),
        classroom=classroom,
    )
    _check_head_starts(setup)
    _check_reading_aloud(setup)
    needs_none = own_cards and not setup.has_cards_read_aloud
    return replace(setup, decks=_decks(given.get("decks", () if needs_none else (CHILD_DECK, ADULT_DECK)), needs_none))


def _check_reading_aloud(setup: Setup) -> None:
    if setup.own_cards and (setup.read_aloud or setup.is_solo):
        with about("own_cards"):
            raise InputError(
                "L'arbitre ne peut pas lire les cartes de votre boîte : prenez les siennes, ou lisez à tour de rôle.",
                "The referee cannot read the cards of your box: use its own, or take turns to read.",
            )
    if setup.answers_only and setup.has_cards_read_aloud:
        with about("answers_only"):
            raise InputError(
                "Quand l'arbitre lit, il ouvre et ferme les cartes lui-même : ôtez --answers-only.",
                "When the referee reads, it opens and closes the cards itself: drop --answers-only.",
            )


def _decks(given: object, needs_none: bool) -> tuple[str, ...]:
    fewest = 0 if needs_none else 1
    if isinstance(given, list | tuple) and not fewest <= len(given) <= MAX_DECKS:
        values.refuse("decks", given, f"de 1 à {MAX_DECKS} paquets", f"1 to {MAX_DECKS} decks")
    return tuple(dict.fromkeys(values.text("decks", deck) for deck in values.listed("decks", given, fewest, MAX_DECKS)))


def _check_head_starts(setup: Setup) -> None:
    most = setup.goal - 1
    for seat, player in enumerate(setup.players):
        if setup.first_square(seat) > most:
            with about(f"name-{seat}" if player.head_start else "child_head_start"):
                raise InputError(
                    f"{player.name} aurait gagné avant de jouer : donnez-lui une avance de {most} au plus.",
                    f"{player.name} would win before playing: give a head start of {most} at most.",
                )


def _entries(given: object) -> list[Mapping[str, Any]]:
    if not isinstance(given, list | tuple) or not 1 <= len(given) <= MAX_PLAYERS:
        with about("players"):
            raise InputError(
                f"Il faut de 1 à {MAX_PLAYERS} joueurs, par exemple Ana,Luc,Zoé.",
                f"It takes 1 to {MAX_PLAYERS} players, for example Ana,Luc,Zoé.",
            )
    return [{"name": entry} if isinstance(entry, str) else values.section("players", entry) for entry in given]


def _class_players(entries: Sequence[Mapping[str, Any]], classroom: Classroom) -> tuple[Player, ...]:
    """A team has one colour, and no head start. Players who are alone take the colours in turn."""
    names = values.player_names([entry.get("name", "") for entry in entries])
    teams = deal_teams([entry.get("team") for entry in entries], classroom)
    players = []
    for seat, (entry, team) in enumerate(zip(entries, teams, strict=True)):
        player = _player(entry, names[seat], COLOURS[seat % len(COLOURS) if team is None else team])
        absent = values.switch("absent", entry.get("absent", False))
        players.append(replace(player, team=team, absent=absent, head_start=player.head_start if team is None else 0))
    if sum(not player.absent for player in players) < FEWEST_PRESENT:
        with about("players"):
            raise InputError(*TOO_FEW)
    return tuple(players)


def _players(entries: Sequence[Mapping[str, Any]]) -> tuple[Player, ...]:
    chosen = [values.one_of("colour", entry["colour"], COLOURS) if entry.get("colour") else None for entry in entries]
    free = (colour for colour in COLOURS if colour not in chosen)
    names = values.player_names([entry.get("name", "") for entry in entries])
    players = tuple(map(_player, entries, names, [colour or next(free) for colour in chosen]))
    for seat, player in enumerate(players):
        for other in players[:seat]:
            if other.colour == player.colour:
                raise InputError(
                    f"{other.name} et {player.name} ont la même couleur : changez-en une.",
                    f"{other.name} and {player.name} have the same colour: change one.",
                )
    return players


def _player(entry: Mapping[str, Any], name: str, colour: str) -> Player:
    check_keys(entry, Player.__slots__, "players")
    return Player(
        name=name,
        colour=colour,
        child=values.switch("child", entry.get("child", False)),
        head_start=values.whole("head_start", entry.get("head_start", 0), 0, 99),
        faults_off=parse_faults_off("faults_off", entry.get("faults_off", ())),
        non_reader=values.switch("non_reader", entry.get("non_reader", False)),
    )
