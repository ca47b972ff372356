"""Getting the recogniser ready behind the page, which shows how far it has got."""

import asyncio
import contextlib
import threading
from collections.abc import Callable
from concurrent.futures import Future

from referee.core.errors import InputError, RefereeError
from referee.core.game import Json
from referee.core.text import Language, Text
from referee.core.thresholds import Thresholds
from referee.hearing.engines.spec import EngineSpec
from referee.models.catalogue import Entry, title_of
from referee.models.progress import Notice, Progress
from referee.session.table import Table
from referee.tuning.choice.choose import choose, go_ahead
from referee.tuning.choice.upgrade import on_vosk_line, upgrade_from
from referee.tuning.profiles import engine_for, load_thresholds, model_and_thresholds
from referee.web.backend.upgrade import Upgrade
from referee.web.launch import Launch

_WITH_KEYS = Text(
    "Vous jouez au clavier, sans arbitrage à la voix. ", "You are playing with keys: no voice is judged. "
)
_LISTENING_WITH = Text("L'arbitre écoute maintenant avec ", "The referee now listens with ")


class Preparation:
    def __init__(self, launch: Launch, changed: Callable[[], None], speech: str) -> None:
        self._speech = self._first_speech = speech
        self._speech_changed = asyncio.Event()
        self._preparing = asyncio.Lock()
        self.engine: EngineSpec | None = None
        self.thresholds = Thresholds()
        self.profile = launch.profile  # until the tuning page chooses another
        self.done = asyncio.Event()
        self.upgrade = Upgrade(changed)
        self._launch = launch
        self._is_outdated = False  # a better model has come during a game
        self._profile_replaced = False
        self._changed = changed
        self._progress: Progress | None = None
        self._trouble: Text | None = None

    async def run(self, table: Table, changing_game: asyncio.Lock) -> None:
        """Gives the table a model, then each one that the players accept, until cancelled.

        With no model to be had, the game is played with keys. A flag that is wrong raises InputError.
        """
        await self._prepare(table)
        follower = asyncio.create_task(self._follow_speech(table))
        try:
            await self._take_upgrades(table, changing_game)
        finally:
            follower.cancel()

    async def change_speech(self, table: Table, speech: str) -> None:
        """Each language has its own models, trials and profiles, so the choice is made afresh."""
        is_named = speech == self._first_speech and not self._profile_replaced
        self._speech, self.profile = speech, self._launch.profile if is_named else None
        self.engine, self.thresholds = None, Thresholds()
        self.done.clear()
        await asyncio.wrap_future(table.use_engine(None, self.thresholds))
        self._speech_changed.set()

    async def _follow_speech(self, table: Table) -> None:
        while True:
            await self._speech_changed.wait()
            self._speech_changed.clear()
            await self._prepare(table)

    async def _take_upgrades(self, table: Table, changing_game: asyncio.Lock) -> None:
        while True:
            entry = await self.upgrade.accepted()
            if self.engine is None:  # even a game that has begun is better with it than with none
                self.done.clear()
                if await self.upgrade.fetch(entry, self._speech):
                    await self._prepare(table)
                self.done.set()
            else:
                self._is_outdated = await self.upgrade.fetch(entry, self._speech)
                async with changing_game:
                    if table.snapshot.game is None:
                        await self.between_games(table)

    async def between_games(self, table: Table) -> None:
        if self._is_outdated:
            self._is_outdated = False
            await self._prepare(table)

    async def _prepare(self, table: Table) -> None:
        async with self._preparing:
            await self._prepare_for(table, self._speech)

    async def _prepare_for(self, table: Table, speech: str) -> None:
        self.done.clear()
        self._progress = self._trouble = None
        on_offer: list[Entry] = []
        try:
            engine, thresholds = await self._choose(table, on_offer, speech)
            if speech != self._speech:  # it has changed meanwhile
                return
            if self._profile_replaced:  # during the download
                thresholds = load_thresholds(None, engine.engine, speech)
            await asyncio.wrap_future(table.use_engine(engine, thresholds))
            if self.engine and self.engine != engine:
                table.notify(_LISTENING_WITH + f"{title_of(engine.engine, engine.model)}.")
            self.engine, self.thresholds = engine, thresholds
        except RefereeError as error:
            if speech != self._speech:
                return
            if isinstance(error, InputError) and speech == self._first_speech:
                raise
            self._trouble = None if on_offer or self.engine else _WITH_KEYS + error.text
        if self.engine:
            on_offer = [] if self._named_engine() or self._launch.model else self._better_than(self.engine, table)
        self.upgrade.offer(on_offer, self.engine)
        self.done.set()
        self._changed()

    def _better_than(self, engine: EngineSpec, table: Table) -> list[Entry]:
        best = upgrade_from(engine)
        skips_set_up = self._launch.starts_by_itself or self._launch.resume
        if engine.engine == "vosk" and (best is None or skips_set_up):
            table.notify(on_vosk_line())
        return [best] if best else []

    def follow_default_profile(self) -> None:
        """In place of --profile, once the tuning page has chosen one."""
        self.profile, self._profile_replaced = None, True
        if self.engine:
            self.thresholds = load_thresholds(None, self.engine.engine, self._speech)

    def as_json(self, language: Language) -> Json:
        step = self._progress if self.engine else self.upgrade.progress or self._progress
        return {
            "loading": not self.done.is_set(),
            "ready": self.engine is not None,
            "text": step.text.said_in(language) if step else None,
            "fraction": step.fraction if step else None,
            "trouble": self._trouble.on_page.said_in(language) if self._trouble else None,
            "upgrade": self.upgrade.as_json(language),
        }

    def _named_engine(self) -> str | None:
        return engine_for(self.profile, self._launch.engine, self._launch.model, self._speech)

    async def _choose(self, table: Table, on_offer: list[Entry], speech: str) -> tuple[EngineSpec, Thresholds]:
        loop = asyncio.get_running_loop()
        chosen: Future[tuple[EngineSpec, Thresholds]] = Future()
        chosen.set_running_or_notify_cancel()

        def report(news: Notice | Progress) -> None:
            if isinstance(news, Notice):
                table.notify(news.text)
                return
            self._progress = news
            with contextlib.suppress(RuntimeError):  # the program is closing
                loop.call_soon_threadsafe(self._changed)

        def consent(entry: Entry) -> bool:
            if self._launch.starts_by_itself:  # nobody is at the page
                return go_ahead(entry)
            on_offer.append(entry)
            return False

        def model() -> EngineSpec:
            return choose(self._named_engine(), self._launch.model, report, consent, speech)

        def work() -> None:
            try:
                chosen.set_result(model_and_thresholds(self.profile, model, speech))
            except Exception as error:
                chosen.set_exception(error)

        # A daemon thread, where asyncio's own would make Ctrl-C wait for the end of a download.
        threading.Thread(target=work, name="model", daemon=True).start()
        return await asyncio.wrap_future(chosen)
