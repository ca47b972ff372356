"""Recorded games as the rules see them: opened, listed, deleted, and ruled on afterwards."""

from bisect import bisect_right
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from referee.core.clock import to_seconds
from referee.core.errors import InputError, RefereeError
from referee.core.events import Speech, Spoken
from referee.core.game import Action, Event, Game, Json
from referee.core.lines import Recital
from referee.core.result import Result
from referee.core.text import Language, Text
from referee.core.thresholds import Thresholds
from referee.journal import store
from referee.journal.audio import DiskAudio
from referee.journal.reader import damaged, newer_version, read_header, read_journal
from referee.journal.records import Entry, Header, Hearing, Unrecorded
from referee.journal.writer import JournalWriter, disk_trouble

LATER_RULINGS = ("uphold", "overturn", "missed")

_NOT_FOR_RULES = (Action, Hearing, Recital, Speech, Spoken, Unrecorded)


@dataclass(frozen=True, slots=True)
class Step:
    """The state after the entry numbered `index`."""

    index: int
    at: int
    state: Any


@dataclass(frozen=True, slots=True)
class StoredGame:
    folder: Path
    header: Header
    game: Game[Any]
    entries: tuple[Entry, ...]
    steps: tuple[Step, ...]
    audio: DiskAudio
    sound_bytes: int
    damaged_line: int | None

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def state(self) -> Any:
        return self.steps[-1].state

    @property
    def events(self) -> list[Event]:
        """Those that `apply` folds."""
        return [entry.event for entry in self.entries if not isinstance(entry.event, _NOT_FOR_RULES)]

    @property
    def length(self) -> int:
        return max(self.audio.end, *(entry.at for entry in self.entries))

    @property
    def hearing(self) -> Hearing:
        """The last recogniser that heard the game, if any did."""
        records = [entry.event for entry in reversed(self.entries) if isinstance(entry.event, Hearing)]
        return next((record for record in records if record.engine), Hearing(None, None, {}))

    @property
    def thresholds(self) -> Thresholds:
        stored: Mapping[str, Any] = self.hearing.thresholds
        return Thresholds(**{field.name: stored[field.name] for field in fields(Thresholds) if field.name in stored})

    def state_at(self, position: int) -> Any:
        return self.steps[max(0, bisect_right(self.steps, position, key=lambda step: step.at) - 1)].state

    @property
    def result(self) -> Result | None:
        return self.game.result(self.state)

    def summary(self, language: Language) -> Json:
        result = self.result
        return {
            "id": self.id,
            "game": self.game.name,
            "title": self.game.title.said_in(language),
            "speech": self.game.speech,
            "started": self.header.started,
            "source": self.header.source,
            "players": list(self.game.players(self.state)),
            "seconds": to_seconds(self.length),
            "finished": self.game.is_over(self.state),
            "winners": result.winner_names if result else [],
            "scores": list(result.scores) if result else [],
            "result": result.text.said_in(language) if result else None,
        }


def load_game(folder: Path, words: bool = True) -> StoredGame:
    """A game that is being played can be loaded too, as far as it has been written."""
    header = read_header(folder)
    game = _rules_of(folder, header)
    journal = read_journal(folder, game.event_types, words)
    steps: list[Step] = []
    state = game.initial()
    try:
        for index, entry in enumerate(journal.entries):
            if not isinstance(entry.event, _NOT_FOR_RULES):
                before, state = state, game.apply(state, entry.event)
                if state is not before:
                    steps.append(Step(index, entry.at, state))
        game.view(steps[-1].state, "fr"), game.moments(state), game.chapters(state)
    except Exception:  # well-formed events can still be nonsense, such as a seat that nobody has
        raise damaged(folder, journal.damaged_line) from None
    audio = DiskAudio(folder)
    return StoredGame(
        folder, header, game, journal.entries, tuple(steps), audio, journal.sound_bytes, journal.damaged_line
    )


def load_to_append(folder: Path) -> tuple[StoredGame, JournalWriter]:
    """The game and its writer, which holds its lock until it is closed. Raises OSError if it cannot be written."""
    with ExitStack() as undo:
        lock = store.lock(folder)
        undo.callback(lock.release)
        stored = load_game(folder, words=False)
        if stored.damaged_line:  # appending would wipe out what follows that line
            raise damaged(folder, stored.damaged_line)
        writer = JournalWriter(folder, lock, stored.sound_bytes)
        undo.pop_all()
    return stored, writer


def list_games(language: Language) -> list[Json]:
    """Newest first. A game that does not open is listed with its `problem`, so that it can be deleted."""
    games = []
    for folder in reversed(store.game_folders()):
        try:
            summary = load_game(folder, words=False).summary(language) | {"problem": None}
        except RefereeError as error:
            summary = {"id": folder.name, "problem": error.text.said_in(language)}
        games.append(summary | {"bytes": store.size_bytes(folder)})
    return games


def delete_game(game_id: str) -> None:
    store.delete(store.find_game(game_id))


def rule_later(game_id: str, name: str, details: Mapping[str, Any]) -> None:
    """Append one of `LATER_RULINGS` to a game that is not being played. `details` are those of the `Action`."""
    if name not in LATER_RULINGS:
        choices = ", ".join(LATER_RULINGS)
        raise InputError(
            f"Une partie enregistrée n'accepte que : {choices}.", f"A recorded game only takes: {choices}."
        )
    try:
        stored, writer = load_to_append(store.find_game(game_id))
    except OSError as error:
        raise _not_saved(disk_trouble(error)) from None
    try:
        end = stored.length
        action = Action(name, end, None, {**details, "afterwards": True})
        events = stored.game.umpire(stored.thresholds).act(stored.state, action)
        writer.add_entries(Entry(end, event) for event in events)
    finally:
        writer.close()
    if writer.failure and writer.has_unsaved_entries:
        raise _not_saved(writer.failure)


def _not_saved(reason: Text) -> RefereeError:
    return RefereeError(
        f"La décision n'a pas été enregistrée : {reason.fr}.", f"The ruling was not recorded: {reason.en}."
    )


def _rules_of(folder: Path, header: Header) -> Game[Any]:
    from referee.games.registry import games_in, lone_card_in

    name, lone_card = header.game, lone_card_in(header.speech)
    games: dict[str, Game[Any]] = {lone_card.name: lone_card, **games_in(header.speech)}
    if name not in games:
        raise newer_version(folder, name)
    return games[name]
