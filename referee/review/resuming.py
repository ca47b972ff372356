"""Opens a recorded game to play on."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from referee.core.clock import RATE
from referee.core.errors import InputError
from referee.core.events import LostAudio
from referee.core.game import Event, Game
from referee.core.text import Text
from referee.journal import store
from referee.journal.privacy import GRID
from referee.journal.reader import damaged, read_header
from referee.journal.stored import StoredGame, load_game, load_to_append
from referee.journal.writer import disk_trouble
from referee.session.game_recorder import GameRecorder, not_recorded


def resume_game(
    game_name: str | None, keep: bool = True, game_id: str | None = None
) -> tuple[Game[Any], list[Event], GameRecorder, int]:
    """The latest unfinished game, or `game_id`: its rules, its events, its recorder and the position to go on from."""
    if game_id:
        stored, notice = _whole(load_game(store.find_game(game_id), words=False)), None
    else:
        stored, notice = _latest_unfinished(game_name)
    writer = None
    if keep:
        try:
            stored, writer = load_to_append(stored.folder)
        except OSError as error:
            notice = not_recorded(disk_trouble(error))
    position = (stored.length + RATE) // GRID * GRID
    chapters = stored.game.chapters(stored.state)
    recorder = GameRecorder(writer, notice, chapters, position)
    gap = LostAudio(stored.length, position)
    recorder.events([gap], chapters)
    return stored.game, [*stored.events, gap], recorder, position


def left_unfinished(game_names: Collection[str]) -> StoredGame | None:
    """The last of these games that opens, unless it is over: a table that has played since has moved on."""
    for folder in reversed(store.game_folders()):
        with suppress(InputError):
            if read_header(folder).game in game_names:
                stored = _whole(load_game(folder, words=False))
                return None if stored.game.is_over(stored.state) else stored
    return None


def _latest_unfinished(game_name: str | None) -> tuple[StoredGame, Text | None]:
    """With a notice if a later game was passed over because it does not open."""
    problems: dict[str, InputError] = {}
    for folder in reversed(store.game_folders()):
        try:
            if game_name in (None, read_header(folder).game):
                stored = load_game(folder, words=False)
                if not stored.game.is_over(stored.state):
                    return _whole(stored), _passed_over(next(iter(problems)), stored.id) if problems else None
        except InputError as problem:
            problems[folder.name] = problem
    raise next(iter(problems.values()), None) or InputError(
        "Il n'y a aucune partie à reprendre. Commencez-en une, sans --resume.",
        "There is no unfinished game to resume. Start one, without --resume.",
    )


def _whole(stored: StoredGame) -> StoredGame:
    if stored.damaged_line:
        raise damaged(stored.folder, stored.damaged_line)
    return stored


def _passed_over(unreadable: str, resumed: str) -> Text:
    return Text(
        f"La partie {unreadable} est illisible : c'est une plus ancienne, {resumed}, qui reprend.",
        f"Game {unreadable} cannot be read, so an older one, {resumed}, is resumed.",
    )
