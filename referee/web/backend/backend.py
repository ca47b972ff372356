"""Everything behind the pages: the table, the set-ups and the browsers that watch. It lives on the event loop."""

import asyncio
import contextlib
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from operator import attrgetter
from typing import Any

from referee.audio.source import FileSource
from referee.core.errors import InputError
from referee.core.game import Game, Json
from referee.core.text import USUAL_SPEECH, Language
from referee.games.registry import GAMES, games_in
from referee.journal.stored import StoredGame
from referee.languages.packs import all_packs, pack_named
from referee.review.resuming import left_unfinished, resume_game
from referee.session.audio_setup import AudioSetup
from referee.session.game_recorder import GameRecorder, start_recorder
from referee.session.snapshot import Snapshot
from referee.session.table import Table
from referee.web.backend.preferences import Preferences
from referee.web.backend.preparation import Preparation
from referee.web.backend.setups import Setups
from referee.web.backend.sound import SoundChoice
from referee.web.backend.voice import VoiceChoice
from referee.web.launch import Launch
from referee.web.server.channel import Channel


class Backend:
    """Routes find it in `request.app.state.backend`."""

    def __init__(self, launch: Launch) -> None:
        self.launch = launch
        self.preferences = Preferences()
        self.language: Language = launch.language or ("en" if self.preferences.text("language") == "en" else "fr")
        last = (pack.code for pack in all_packs() if pack.code == self.preferences.text("speech"))
        self.speech = launch.speech or next(last, USUAL_SPEECH)  # the language that is played in
        self._speech_is_chosen = launch.speech is not None
        self.setups = Setups(launch, self.preferences)
        self.sound = SoundChoice(launch, self.preferences)
        self.voice = VoiceChoice(launch, self.preferences, self.changed, self.speech)
        self.preparation = Preparation(launch, self.changed, self.speech)
        self.opened = self.game_named(launch.game) if launch.game else None  # whose set-up is shown between games
        self.snapshot = Snapshot()
        self.recorder: GameRecorder | None = None  # of the game being played
        self.round = secrets.token_hex(4)  # new for each game, so that a page knows when to lay out a new one
        self.unfinished: StoredGame | None = None  # offered until a game begins
        self.when_begun: list[Callable[[bool], Awaitable[None]]] = []  # each is told whether the game is a resumed one
        self._has_played = False
        self._channels: set[Channel] = set()
        self._wanted = asyncio.Event()
        self._table: asyncio.Future[Table] = asyncio.get_running_loop().create_future()
        self._changing_game = asyncio.Lock()

    async def table(self) -> Table:
        """The first call opens the microphone and fetches the model: a page that only reviews does neither."""
        self._wanted.set()
        return await asyncio.shield(self._table)

    async def run(self) -> None:
        """Keeps the table, from when it is first wanted until this is cancelled."""
        await self._wanted.wait()
        await self.sound.recall()
        chosen, loop = self.sound.chosen, asyncio.get_running_loop()
        recording = FileSource(self.launch.input, real_time=True) if self.launch.input else None
        heard = AudioSetup(
            input=recording,
            microphone=chosen["input"],
            speaker=chosen["output"],
            orders=self.sound.orders,
            voice=self.voice.model,
            volume=self.voice.volume,
        )
        with Table(heard) as table:

            def observe(_: Snapshot) -> None:
                loop.call_soon_threadsafe(self._catch_up, table)

            table.observe(observe)
            self._table.set_result(table)
            self.changed()
            voice = asyncio.create_task(self.voice.run(table))
            try:
                await self.preparation.run(table, self._changing_game)
            finally:
                voice.cancel()

    @property
    def players(self) -> dict[str, str | None]:
        """Each name with its colour, in the order of the seats: the game's, or before it the set-up's."""
        game = self.snapshot.game or self.opened
        colours = self.setups.colours(game) if game else {}
        if self.snapshot.game is None:
            return colours
        return {name: colours.get(name) for name in self.snapshot.game.players(self.snapshot.state)}

    @property
    def game_id(self) -> str | None:
        return self.recorder.game_id if self.recorder else None

    async def look_for_unfinished(self) -> None:
        """At each visit, since the list of games may have deleted or finished it."""
        if not (self._has_played or self.launch.resume or self.launch.starts_by_itself):
            found = await asyncio.to_thread(left_unfinished, [self.launch.game] if self.launch.game else GAMES)
            self.unfinished = None if self._has_played else found

    def game_named(self, name: str) -> Game[Any]:
        if name not in GAMES:
            choices = ", ".join(GAMES)
            raise InputError(f"Ce jeu est inconnu. Jeux : {choices}.", f"This game is unknown. Games: {choices}.")
        return games_in(self.speech)[name]

    async def set_language(self, language: Language) -> None:
        """Between games it preselects the language to play in, unless the players have chosen that themselves."""
        self.language = language
        self.preferences.keep("language", language)
        if self.snapshot.game is None and not self._speech_is_chosen:
            await self._change_speech(language)

    async def choose_speech(self, speech: str) -> None:
        pack_named(speech).check()
        if self.snapshot.game is None:
            self._speech_is_chosen = True
            await self._change_speech(speech)

    async def _change_speech(self, speech: str) -> None:
        self.preferences.keep("speech", speech)
        if speech != self.speech:
            table = await self.table()
            self.speech = speech
            self.opened = self.opened and self.game_named(self.opened.name)
            self.setups.forget_decks()
            await self.preparation.change_speech(table, speech)
            await self.voice.change_speech(table, speech)

    async def start(self, game: Game[Any], setup: Json) -> None:
        seed = secrets.randbits(32) if self.launch.seed is None else self.launch.seed
        first = await asyncio.to_thread(game.start, setup, seed)
        async with self._next_game() as table:
            engine, thresholds = self.preparation.engine, self.preparation.thresholds
            self.recorder = await asyncio.to_thread(start_recorder, game, first, engine, thresholds, self.launch.record)
            await asyncio.wrap_future(table.begin(game, [first], self.recorder))
            self.opened = game
            self.setups.remember(game, setup)
        await self._begun(resumed=False)

    async def resume(self, game_id: str | None = None) -> None:
        game, events, recorder, position = await asyncio.to_thread(
            resume_game, self.launch.game, self.launch.record, game_id
        )
        await self._change_speech(game.speech)
        async with self._next_game() as table:
            await asyncio.wrap_future(table.begin(game, events, recorder, position))
            self.opened, self.recorder = game, recorder
        await self._begun(resumed=True)

    async def end(self) -> None:
        async with self._next_game():
            pass

    @contextlib.contextmanager
    def watched_by(self, channel: Channel) -> Iterator[None]:
        self._channels.add(channel)
        try:
            yield
        finally:
            self._channels.discard(channel)

    def changed(self) -> None:
        """Have every page shown the present state."""
        for channel in self._channels:
            channel.refresh()

    async def _begun(self, resumed: bool) -> None:
        self._has_played, self.unfinished = True, None
        for tell in self.when_begun:
            await tell(resumed)
        self.changed()

    @contextlib.asynccontextmanager
    async def _next_game(self) -> AsyncIterator[Table]:
        """Puts the game away. Pages see nothing of the change until it is whole."""
        table = await self.table()
        if self.launch.input:  # a recording does not wait for the recogniser, so it must not start before it
            await self.preparation.done.wait()
        try:
            async with self._changing_game:
                await asyncio.wrap_future(table.end())
                self.recorder = None
                await self.preparation.between_games(table)
                yield table
        finally:
            self.round = secrets.token_hex(4)
            self._catch_up(table)
            self.changed()

    def _catch_up(self, table: Table) -> None:
        if not self._changing_game.locked():
            before, self.snapshot = self.snapshot, table.snapshot
            shown = attrgetter("paused", "can_hear", "is_saving")
            if before.state is not self.snapshot.state or shown(before.status) != shown(self.snapshot.status):
                self.changed()
