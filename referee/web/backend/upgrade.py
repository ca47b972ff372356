"""The page's offer of a model to download, and the fetch that one click starts."""

import asyncio
import contextlib
from collections.abc import Callable

from referee.core.errors import InputError, RefereeError
from referee.core.game import Json
from referee.core.text import Language, Text
from referee.hearing.engines.spec import EngineSpec
from referee.models.catalogue import Entry
from referee.models.needs import left_to_download
from referee.models.progress import Notice, Progress, size_text
from referee.tuning.choice.background import BackgroundFetch
from referee.tuning.choice.upgrade import cost_of, gain_of, ready_line


class Upgrade:
    def __init__(self, changed: Callable[[], None]) -> None:
        self.progress: Progress | None = None  # while a fetch is on
        self._changed = changed
        self._offers: list[Entry] = []
        self._in_use: EngineSpec | None = None
        self._texts: list[dict[str, Text]] = []  # kept, as working them out reads the disk
        self._accepted: asyncio.Queue[Entry] = asyncio.Queue()
        self._news: Text | None = None
        self._trouble: Text | None = None

    def offer(self, entries: list[Entry], in_use: EngineSpec | None) -> None:
        """Best first."""
        self._offers, self._in_use, self._news = entries, in_use, None
        self._texts = [
            {"gain": gain_of(entry, in_use), "cost": cost_of(entry), "size": size_text(left_to_download(entry))}
            | ({"credit": entry.credit} if entry.credit else {})
            for entry in entries
        ]

    def accept(self, name: str) -> None:
        if self.progress:  # a double click, or a second tab
            return
        entry = next((entry for entry in self._offers if entry.name == name), None)
        if entry is None:
            raise InputError("Ce modèle n'est pas proposé.", "This model is not on offer.")
        self.progress, self._trouble = Progress(Text("Téléchargement", "Downloading")), None
        self._accepted.put_nowait(entry)

    async def accepted(self) -> Entry:
        return await self._accepted.get()

    async def fetch(self, entry: Entry, speech: str) -> bool:
        """Whether the model is now on disk. If not, it is offered again, with the reason."""
        loop = asyncio.get_running_loop()

        def report(news: Notice | Progress) -> None:
            with contextlib.suppress(RuntimeError):  # the program is closing
                loop.call_soon_threadsafe(self._show, news)

        try:
            with contextlib.closing(BackgroundFetch(entry, report, self._in_use is not None, speech)) as fetch:
                await asyncio.wrap_future(fetch.finished)
        except RefereeError as error:
            self.offer(self._offers, self._in_use)
            self._trouble = error.text
        else:
            self.offer([], self._in_use)
            self._news = ready_line(entry)
        self.progress = None
        self._changed()
        return self._trouble is None

    def as_json(self, language: Language) -> Json:
        step = self.progress
        return {
            "offers": [
                {"name": entry.name, "title": entry.title}
                | {key: text.said_in(language) for key, text in texts.items()}
                for entry, texts in zip(self._offers, self._texts, strict=True)
            ],
            "text": step.text.said_in(language) if step else None,
            "fraction": step.fraction if step else None,
            "news": self._news.said_in(language) if self._news else None,
            "trouble": self._trouble.on_page.said_in(language) if self._trouble else None,
        }

    def _show(self, news: Notice | Progress) -> None:
        if isinstance(news, Progress):
            self.progress = news
            self._changed()
