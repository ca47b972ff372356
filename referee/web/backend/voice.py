"""The referee's voice: its volume, and the offer of the natural one."""

import asyncio
import contextlib
from collections.abc import Callable

from referee.core import values
from referee.core.errors import InputError
from referee.core.game import Json
from referee.core.text import Language
from referee.session.audio_setup import USUAL_VOLUME
from referee.session.table import Table
from referee.speaking.model import find_voice, voice_on_offer
from referee.web.backend.preferences import Preferences
from referee.web.backend.upgrade import Upgrade
from referee.web.launch import Launch


class VoiceChoice:
    def __init__(self, launch: Launch, preferences: Preferences, changed: Callable[[], None], speech: str) -> None:
        kept = preferences.text("volume") or ""
        usual = int(kept) if kept in map(str, range(101)) else USUAL_VOLUME
        self.volume = usual if launch.volume is None else launch.volume
        self.model = find_voice(launch.voice, speech)
        self._named, self._speech = launch.voice, speech
        self.upgrade = Upgrade(changed)
        self._preferences, self._changed = preferences, changed

    async def run(self, table: Table) -> None:
        """Gives the table the natural voice once it is accepted and fetched, even in the middle of a game."""
        await self._offer()
        while True:
            if await self.upgrade.fetch(await self.upgrade.accepted(), self._speech):
                await self._look_again(table)

    async def change_speech(self, table: Table, speech: str) -> None:
        self._speech = speech
        await self._look_again(table)
        await self._offer()

    async def _look_again(self, table: Table) -> None:
        self.model = find_voice(None, self._speech)
        with contextlib.suppress(InputError):  # the named folder lacks this language's voice
            self.model = find_voice(self._named, self._speech)
        await asyncio.wrap_future(table.use_voice(self.model, self.volume))

    async def _offer(self) -> None:
        entry = None if self.model else await asyncio.to_thread(voice_on_offer)
        self.upgrade.offer([entry] if entry else [], None)
        self._changed()

    async def set_volume(self, table: Table, volume: int) -> None:
        self.volume = values.whole("volume", volume, 0, 100)
        self._preferences.keep("volume", str(self.volume))
        await asyncio.wrap_future(table.use_voice(self.model, self.volume))

    def as_json(self, language: Language) -> Json:
        return {"volume": self.volume, "upgrade": self.upgrade.as_json(language)}
