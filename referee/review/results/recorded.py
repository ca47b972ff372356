"""The results of the recorded games. Each game's are kept in its folder, until its journal changes."""

import json
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from referee.core import disk
from referee.core.errors import InputError, RefereeError
from referee.core.text import USUAL_SPEECH, Text
from referee.games.yesno.game import YesNo
from referee.journal import store
from referee.journal.reader import read_header
from referee.journal.records import JOURNAL
from referee.journal.stored import load_game
from referee.review.results.counting import heard_in, performances
from referee.review.results.figures import Fault, GameResults, Performance

FORMAT = 1  # raise it when the counting changes, and every game is counted again
FILE_NAME = "results.json"


@dataclass(frozen=True, slots=True)
class Selection:
    """Whatever is None is not narrowed down."""

    game: str | None = None
    group: str | None = None
    player: str | None = None


@dataclass(frozen=True, slots=True)
class Results:
    games: Sequence[GameResults]  # oldest first
    groups: Sequence[str]  # whether selected or not
    problems: Sequence[Text]  # of the games that do not open


def read_results(selection: Selection) -> Results:
    games, problems = [], []
    for folder in [store.find_game(selection.game)] if selection.game else store.game_folders():
        try:
            games.append(results_of(folder))
        except RefereeError as error:
            if selection.game:
                raise
            problems.append(error.text)
    groups = {game.group.casefold(): game.group for game in games if game.group and game.players}
    if selection.group is not None:
        games = [game for game in games if _is_named(game.group, selection.group)]
    if (name := selection.player) is not None:
        games = [replace(game, players=[each for each in game.players if _is_named(each.name, name)]) for game in games]
    return Results([game for game in games if game.players], sorted(groups.values()), problems)


def erase_results(selection: Selection) -> int:
    """Of the selected player, for good. Returns the number of games, which themselves stay."""
    assert selection.player is not None
    games = read_results(selection).games
    if not games:
        raise InputError(
            f"Il n'y a aucun résultat au nom de {selection.player[:40]!r}. Pour voir les noms : referee games results",
            f"There are no results under the name {selection.player[:40]!r}. To see the names: referee games results",
            on_page=Text("Il n'y a aucun résultat à ce nom.", "There are no results under this name."),
        )
    for game in games:
        folder = store.root() / game.id
        try:
            store.mark_erased(folder, game.players[0].seat)
            if kept := _read_kept(folder, stamp := _stamp(folder)):
                (folder / FILE_NAME).unlink()
                _keep(folder, stamp, _without_erased(folder, kept))
        except OSError as error:
            reason = disk.reason_for(error)
            raise RefereeError(
                f"Impossible d'effacer les résultats dans {folder} : {reason.fr}.",
                f"Cannot erase the results in {folder}: {reason.en}.",
            ) from None
    return len(games)


def count_latest_games() -> None:
    """For when a game ends or begins, so that the page of results never has many to count."""
    for folder in store.game_folders()[-2:]:
        with suppress(RefereeError):
            results_of(folder)


def results_of(folder: Path) -> GameResults:
    """A game of another kind has no players here."""
    stamp = _stamp(folder)  # taken first, since the journal may grow while it is read
    if kept := _read_kept(folder, stamp):
        return _without_erased(folder, kept)
    header = read_header(folder)
    if header.game != YesNo.name:
        return GameResults(folder.name, header.started, "", [])
    stored = load_game(folder, words=False)
    players = performances(stored.game, stored.state, heard_in(stored))
    group = classroom.name if (classroom := stored.state.setup.classroom) else ""
    results = _without_erased(folder, GameResults(folder.name, header.started, group, players, header.speech))
    _keep(folder, stamp, results)
    return results


def _without_erased(folder: Path, results: GameResults) -> GameResults:
    erased = store.erased_seats(folder)
    return replace(results, players=[each for each in results.players if each.seat not in erased])


def _is_named(name: str, typed: str) -> bool:
    return name.casefold() == " ".join(unicodedata.normalize("NFC", typed).casefold().split())


def _stamp(folder: Path) -> list[int]:
    with suppress(OSError):  # reading the journal will say what is wrong
        status = (folder / JOURNAL).stat()
        return [FORMAT, status.st_size, status.st_mtime_ns]
    return []


def _keep(folder: Path, stamp: list[int], results: GameResults) -> None:
    with suppress(OSError):  # it only saves time
        kept = {"stamp": stamp, **asdict(results)}
        disk.replace(folder / FILE_NAME, json.dumps(kept, separators=(",", ":")).encode(), 0o600)


def _read_kept(folder: Path, stamp: list[int]) -> GameResults | None:
    with suppress(OSError, ValueError, TypeError, KeyError, RecursionError):
        kept = json.loads((folder / FILE_NAME).read_bytes())
        if kept["stamp"] == stamp:
            players = [
                Performance(**each | {"faults": [Fault(*fault) for fault in each["faults"]]})
                for each in kept["players"]
            ]
            return GameResults(folder.name, kept["started"], kept["group"], players, kept.get("speech", USUAL_SPEECH))
    return None
