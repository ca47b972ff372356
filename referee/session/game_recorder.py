"""The recorder of a live game: what the privacy gate lets through goes to disk, and to memory for instant replay."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from itertools import chain
from typing import Any

from referee.core.clock import Samples, to_samples
from referee.core.game import Chapter, Event, Game
from referee.core.text import Text
from referee.core.thresholds import Thresholds
from referee.hearing.engines.spec import EngineSpec
from referee.journal import store
from referee.journal.audio import DiskAudio, RecentAudio, join
from referee.journal.late_start import LateStart
from referee.journal.privacy import Gate
from referee.journal.records import Entry, Hearing
from referee.journal.writer import JournalWriter, disk_trouble, is_full

REPLAYABLE = to_samples(180)  # of the latest chapters, in memory
_NOTICE_FOR = to_samples(10)


class GameRecorder:
    """A `Recorder`. With no writer it keeps nothing on disk, until `late_start` gives it one."""

    def __init__(
        self,
        writer: JournalWriter | None,
        notice: Text | None = None,
        chapters: Sequence[Chapter] = (),
        position: int = 0,
        late_start: LateStart | None = None,
    ) -> None:
        self._late_start = late_start
        self._writer = writer
        self._notice = notice
        self._notice_until = position + _NOTICE_FOR
        self._latest = RecentAudio(REPLAYABLE)
        self._gate = Gate(self, chapters, position)

    @property
    def game_id(self) -> str | None:
        return self._writer.folder.name if self._writer else None

    @property
    def is_saving(self) -> bool:
        return self._writer is not None and self._writer.failure is None

    @property
    def trouble(self) -> Text | None:
        if self._writer and self._writer.failure:
            return not_recorded(self._writer.failure)
        return None if self._writer and self._gate.position > self._notice_until else self._notice

    def audio(self, start: int, samples: Samples) -> None:
        self._take_up_writer()
        self._gate.audio(start, samples)

    def events(self, events: Sequence[Event], chapters: Sequence[Chapter]) -> None:
        self._take_up_writer()
        kept = self._gate.events(events, chapters)
        if journal := self._writer or self._late_start:
            journal.add_entries(Entry(self._gate.position, event) for event in kept)

    def clip(self, start: int, end: int) -> Samples:
        start = max(0, start)
        in_memory = [*self._latest.pieces(start, end), *self._gate.recent.pieces(start, end)]
        on_disk = self._writer and all(at > start for at, _ in in_memory) and DiskAudio(self._writer.folder)
        return join(chain(on_disk.pieces(start, end) if on_disk else (), in_memory), start, end)

    def close(self) -> None:
        if self._late_start:
            self._late_start.try_a_last_time()
            self._take_up_writer()
        if self._writer:
            self._writer.close()

    def keep_audio(self, start: int, samples: Samples) -> None:
        self._latest.add(start, samples)
        if self._writer:
            self._writer.keep_audio(start, samples)
        elif self._late_start:
            self._late_start.lose_audio(start, start + len(samples))

    def end_audio(self, end: int) -> None:
        if self._writer:
            self._writer.end_audio(end)

    def trim_audio(self) -> None:
        if self._writer:
            self._writer.trim_audio()

    def _take_up_writer(self) -> None:
        if self._late_start and (writer := self._late_start.hand_over()):
            self._writer, self._late_start, self._notice = writer, None, None


def hearing_record(engine: EngineSpec | None, thresholds: Thresholds) -> Hearing:
    return Hearing(engine.engine if engine else None, engine.model if engine else None, asdict(thresholds))


def start_recorder(
    game: Game[Any],
    first_event: Event,
    engine: EngineSpec | None,
    thresholds: Thresholds,
    keep: bool = True,
    source: str | None = None,
) -> GameRecorder:
    """A disk that cannot be written leaves the game unrecorded, and `trouble` says why. A full one is waited for."""
    writer, notice, late_start = None, None, None
    if keep:
        opening = [Entry(0, first_event), Entry(0, hearing_record(engine, thresholds))]
        create = partial(JournalWriter.create, game.name, opening, source, game.speech)
        try:
            notice = _removal_notice(store.delete_oldest_audio_over_cap())
            writer = create()
        except OSError as error:
            notice = not_recorded(disk_trouble(error))
            late_start = LateStart(create) if is_full(error) and source is None else None
    recorder = GameRecorder(writer, notice, late_start=late_start)
    recorder.events((), game.chapters(game.apply(game.initial(), first_event)))
    return recorder


def not_recorded(reason: Text) -> Text:
    return Text(
        f"La partie continue sans être enregistrée : {reason.fr}.",
        f"The game goes on without being recorded: {reason.en}.",
    )


def _removal_notice(removed: Sequence[str]) -> Text | None:
    if not removed:
        return None
    cap, names = f"{store.CAP_BYTES / 1e9:g}", ", ".join(removed[:5]) + ("…" if len(removed) > 5 else "")
    return Text(
        f"Pour rester sous {cap} Go, le son des parties les plus anciennes a été effacé : {names}.",
        f"To stay under {cap} GB, the audio of the oldest games was deleted: {names}.",
    )
