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
from referee.models.progress import Notice, Progress
from referee.session.table import Table
from referee.tuning.choice.choose import choose
from referee.tuning.profiles import load_thresholds, model_and_thresholds
from referee.web.launch import Launch

_WITH_KEYS = Text("Vous jouez au clavier, sans arbitrage à la voix. ", "You are playing with keys, and no ear. ")


class Preparation:
    def __init__(self, launch: Launch, changed: Callable[[], None]) -> None:
        self.engine: EngineSpec | None = None
        self.thresholds = Thresholds()
        self.profile = launch.profile  # until the tuning page chooses another
        self.done = asyncio.Event()
        self._launch = launch
        self._profile_replaced = False
        self._changed = changed
        self._progress: Progress | None = None
        self._trouble: Text | None = None

    async def run(self, table: Table) -> None:
        """With no model to be had, the game is played with keys. A flag that is wrong raises InputError."""
        try:
            engine, thresholds = await self._choose(table)
            if self._profile_replaced:  # during the download
                thresholds = load_thresholds(None, engine.engine)
            await asyncio.wrap_future(table.use_engine(engine, thresholds))
            self.engine, self.thresholds = engine, thresholds
        except InputError:
            raise
        except RefereeError as error:
            self._trouble = _WITH_KEYS + error.text
        self.done.set()
        self._changed()

    def follow_default_profile(self) -> None:
        """In place of --profile, once the tuning page has chosen one."""
        self.profile, self._profile_replaced = None, True
        if self.engine:
            self.thresholds = load_thresholds(None, self.engine.engine)

    def as_json(self, language: Language) -> Json:
        step = self._progress
        return {
            "loading": not self.done.is_set(),
            "ready": self.engine is not None,
            "text": step.text.said_in(language) if step else None,
            "fraction": round(step.done / step.total, 2) if step and step.total else None,
            "trouble": self._trouble.said_in(language) if self._trouble else None,
        }

    async def _choose(self, table: Table) -> tuple[EngineSpec, Thresholds]:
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

        def model() -> EngineSpec:
            return choose(self._launch.engine, self._launch.model, report)

        def work() -> None:
            try:
                chosen.set_result(model_and_thresholds(self.profile, model))
            except Exception as error:
                chosen.set_exception(error)

        # A daemon thread, where asyncio's own would make Ctrl-C wait for the end of a download.
        threading.Thread(target=work, name="model", daemon=True).start()
        return await asyncio.wrap_future(chosen)
