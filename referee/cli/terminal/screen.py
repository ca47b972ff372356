"""Any game in a terminal. A `Screen` draws the game and maps its keys; the keys that all games share are here."""

import contextlib
import math
import queue
import secrets
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import reduce
from typing import Any, NamedTuple, Protocol

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.text import Text as Styled

from referee.audio.source import FileSource
from referee.cli import options, output
from referee.cli.model_choice import FetchMeanwhile
from referee.cli.terminal.keys import NO_MORE_KEYS, has_keyboard, has_piped_keys, reading_keys
from referee.cli.terminal.status import KEYS_HELP, order_lines, replay_lines, status_line, status_news
from referee.core.errors import InputError, RefereeError
from referee.core.game import Game, Json
from referee.core.text import USUAL_SPEECH, Language, Text
from referee.core.thresholds import Thresholds
from referee.games.registry import games_in
from referee.languages.packs import pack_named
from referee.review.clips import slow_down
from referee.review.resuming import resume_game
from referee.session.audio_setup import USUAL_VOLUME, AudioSetup
from referee.session.game_recorder import start_recorder
from referee.session.snapshot import Snapshot
from referee.session.table import Table
from referee.session.voice.narrator import voice_words_of
from referee.speaking.model import find_voice, voice_on_offer
from referee.tuning.choice.choose import NoModelError
from referee.tuning.choice.upgrade import spare_voice_line
from referee.tuning.profiles import load_thresholds
from referee.web.launch import Launch

_INTERRUPTIBLE_EVERY_S = 0.5  # on Windows, Ctrl-C does not end a wait
_LAST_KEY_SETTLES_S = 4.0  # long enough for a race
_WITH_KEYS = Text(
    "Aucun moteur de reconnaissance : on joue au clavier. ", "No recogniser: the game is played with keys. "
)
_UNNAMED = Text("Joueur 1,Joueur 2,Joueur 3", "Player 1,Player 2,Player 3")
_UNFINISHED = Text("La partie n'est pas finie.", "The game is not over.")
_RESUME_HINT = Text(" Ajoutez --resume pour la reprendre.", " Add --resume to carry on.")


class Command(NamedTuple):
    """An action of the game. With no name, the screen has used the key for itself."""

    name: str = ""
    seat: int | None = None
    details: Mapping[str, Any] | None = None


class Screen(Protocol):
    def render(self, view: Json, language: Language) -> RenderableType: ...

    def lines(self, before: Json | None, after: Json, language: Language) -> list[str]:
        """What has happened between two views, for output that is not a terminal."""

    def action(self, key: str, view: Json) -> Command | None:
        """None leaves the key to the shared ones."""

    def help(self, view: Json, language: Language) -> str: ...


def open_keys(keys: Mapping[str, Text], view: Json, language: Language) -> str:
    """One line of help: of `keys`, which are by action, those that do something now."""
    is_open = [*view["actions"], *(["rematch"] if view["rematch"] else [])]
    return " · ".join(text.said_in(language) for name, text in keys.items() if name in is_open)


def ask_for_players() -> str:
    if has_keyboard():
        output.note(Text("Qui joue, dans le sens de la montre ? (Ana,Luc,Zoé)", "Who plays, clockwise? (Ana,Luc,Zoé)"))
        with contextlib.suppress(EOFError):
            if names := input("> ").strip():
                return names
    output.note(Text("Sans --players, on joue à trois.", "With no --players, three play."))
    return output.said(_UNNAMED)


def play_in_terminal(launch: Launch, screen: Screen, *, real_time: bool = False) -> None:
    """Returns when the players quit or, with nobody at the keyboard, when the game or its input file ends."""
    assert launch.game is not None
    game = games_in(launch.speech or USUAL_SPEECH)[launch.game]
    seed = secrets.randbits(32) if launch.seed is None else launch.seed
    with contextlib.ExitStack() as stack:
        # Whatever can be refused is refused before a model is fetched for nothing.
        if launch.resume:
            game, events, recorder, position = resume_game(launch.game, launch.record)
            stack.callback(recorder.close)
        else:
            events, position = [game.start(launch.setup, seed)], 0
        voice, state = find_voice(launch.voice, game.speech), reduce(game.apply, events, game.initial())
        if voice_words_of(game.umpire(Thresholds()), state):
            real_time = True  # a recording must wait for the questions
            if voice is None and (entry := voice_on_offer()):
                output.note(spare_voice_line(entry))
        fetch = stack.enter_context(contextlib.closing(FetchMeanwhile(game.speech)))
        audio_setup = _audio_setup(
            launch, FileSource(launch.input, real_time) if launch.input else None, fetch, game.speech
        )
        audio_setup = replace(audio_setup, voice=voice, volume=USUAL_VOLUME if launch.volume is None else launch.volume)
        table = stack.enter_context(Table(audio_setup))
        fetch.tell = table.notify
        piped = launch.input is None and has_piped_keys()
        if (failure := table.snapshot.status.failure) and not (has_keyboard() or piped):
            raise failure

        def begin(first_event: object) -> None:
            nonlocal audio_setup
            if better := fetch.take():
                audio_setup = replace(
                    audio_setup, engine=better, thresholds=load_thresholds(launch.profile, better.engine, game.speech)
                )
                table.end().result()
                table.use_engine(better, audio_setup.thresholds).result()
            kept = start_recorder(game, first_event, audio_setup.engine, audio_setup.thresholds, launch.record)
            table.begin(game, [first_event], kept).result()

        terminal = _Terminal(table, game, screen, lambda setup: begin(game.start(setup, secrets.randbits(32))))
        if launch.resume:
            table.begin(game, events, recorder, position).result()
        else:
            begin(events[0])
        terminal.run(stays=has_keyboard() and launch.input is None, piped=piped)


def _audio_setup(launch: Launch, recording: FileSource | None, fetch: FetchMeanwhile, speech: str) -> AudioSetup:
    try:
        engine, thresholds = options.choose_hearing(launch.engine, launch.model, launch.profile, fetch, speech)
    except NoModelError as error:
        if launch.input is not None:
            raise
        output.note(_WITH_KEYS + error.text)
        return AudioSetup(None, Thresholds(), None, launch.device, launch.speaker)
    return AudioSetup(engine, thresholds, recording, launch.device, launch.speaker, launch.orders is not False)


class _Terminal:
    def __init__(self, table: Table, game: Game[Any], screen: Screen, rematch: Callable[[Json], None]) -> None:
        self._table, self._game, self._screen, self._rematch = table, game, screen, rematch
        self._language, self._order_words = output.language(), pack_named(game.speech).order_words
        self._inbox: queue.SimpleQueue[Snapshot | tuple[str, float]] = queue.SimpleQueue()
        self._snapshot = Snapshot()
        self._view: Json | None = None
        self._live: Live | None = None
        self._messages: list[str] = []
        self._moment: int | None = None  # the one last replayed, while no later one has come
        self._quit = False
        self._has_had_a_key = False
        self._keys_until_s = 0.0
        table.observe(self._inbox.put)

    def run(self, *, stays: bool, piped: bool) -> None:
        """With `piped` keys, a referee that cannot hear plays on for as long as they come."""
        self._keys_until_s = math.inf if piped else 0.0
        with contextlib.ExitStack() as stack:
            stack.enter_context(contextlib.suppress(KeyboardInterrupt))
            stack.enter_context(reading_keys(lambda key: self._inbox.put((key, time.monotonic()))))
            if sys.stdout.isatty():
                self._live = stack.enter_context(Live(console=Console(highlight=False), auto_refresh=False))
            while not self._quit:
                with contextlib.suppress(queue.Empty):
                    self._take(self._inbox.get(timeout=_INTERRUPTIBLE_EVERY_S), stays)
        if self._view is not None and not self._game.is_over(self._snapshot.state):
            output.say(_UNFINISHED + (_RESUME_HINT if self._snapshot.status.is_saving else ""))

    def _take(self, item: Snapshot | tuple[str, float], stays: bool) -> None:
        if not isinstance(item, Snapshot):
            self._take_key(*item)
        elif item.game is not None:
            stranded = None if stays or time.monotonic() < self._keys_until_s else item.status.failure
            if stranded and not (self._has_had_a_key and self._keys_until_s):
                raise stranded
            self._show(item)
            is_over = self._game.is_over(item.state) and not item.status.speaking
            self._quit = bool(stranded) or item.status.input_ended or (is_over and not stays)
        if self._live and self._view is not None and (self._quit or self._inbox.empty()):
            self._live.update(self._drawing(self._view), refresh=True)

    def _take_key(self, key: str, pressed_at: float) -> None:
        if key != NO_MORE_KEYS:
            self._messages, self._has_had_a_key = [], True
            with self._refusals_shown():
                self._press(key, pressed_at)
        elif self._keys_until_s:
            self._keys_until_s = pressed_at + _LAST_KEY_SETTLES_S * self._has_had_a_key

    def _show(self, snapshot: Snapshot) -> None:
        before, self._snapshot = self._snapshot, snapshot
        if not self._live:
            for text in status_news(before.status, snapshot.status, self._order_words):
                output.note(text)
            if (reply := snapshot.status.reply) and reply != before.status.reply:
                output.say(reply.text)
            if snapshot.status.rings > before.status.rings:
                output.say("DRING !" if self._language == "fr" else "RING!")
        if snapshot.state is before.state:
            return
        old, new = self._view, self._game.view(snapshot.state, self._language)
        self._view = new
        if before.game and len(self._game.moments(before.state)) != len(self._game.moments(snapshot.state)):
            self._moment, self._messages = None, []
        if not self._live:
            for line in self._screen.lines(old, new, self._language):
                output.say(line)
        ask = new.get("ask") or {}
        is_new = ask != (old or {}).get("ask")
        if is_new and ask.get("kind") == "fault" and ask.get("moment") is not None and snapshot.status.speaker:
            with self._refusals_shown():
                self._replay(ask["moment"], slow=False)

    def _press(self, key: str, pressed_at: float) -> None:
        table = self._table
        view = table.snapshot.view(self._language)  # keys from a pipe come faster than snapshots
        assert view is not None
        command = self._screen.action(key, view)
        if command is not None:
            name, seat, details = command
            if name:
                table.act(name, seat, details, pressed_at).result()
            return
        match key.lower():
            case "q" | "\x03":
                self._quit_when_drained()
            case "p":
                table.pause(not table.snapshot.status.paused).result()
            case "u":
                table.act("undo").result()
            case "r" | "l":
                self._replay(self._chosen_moment(), slow=key.lower() == "l")
            case "b":
                self._replay(self._chosen_moment(back=1), slow=False)
            case "m" | "x":
                name = "uphold" if key.lower() == "m" else "overturn"
                table.act(name, details={"moment": self._chosen_moment()}).result()
            case "v" if view.get("rematch"):
                self._rematch(view["rematch"])

    def _quit_when_drained(self) -> None:
        """Show what the keys before this one did."""
        while not self._inbox.empty():
            if isinstance(item := self._inbox.get(), Snapshot) and item.game is not None:
                self._show(item)
        self._quit = True

    def _chosen_moment(self, back: int = 0) -> int:
        ids = [moment.id for moment in self._game.moments(self._table.snapshot.state)]
        if not ids:
            raise InputError("Aucune faute n'a encore été relevée.", "No call has been made yet.")
        return ids[(ids.index(self._moment) if self._moment in ids else len(ids) - 1) - back]

    def _replay(self, moment_id: int, *, slow: bool) -> None:
        moment = next(each for each in self._game.moments(self._table.snapshot.state) if each.id == moment_id)
        self._moment = moment_id
        start, end = moment.replay_span
        samples = self._table.clip(start, end).result()
        self._tell(*replay_lines(moment, start, samples, self._language))
        self._table.play(slow_down(samples) if slow else samples).result()

    @contextlib.contextmanager
    def _refusals_shown(self) -> Iterator[None]:
        try:
            yield
        except RefereeError as error:
            self._tell(error.text.said_in(self._language))

    def _tell(self, *lines: str) -> None:
        self._messages += lines
        if not self._live:
            for line in lines:
                output.note(line)

    def _drawing(self, view: Json) -> RenderableType:
        status = self._snapshot.status
        warnings = [text for text in (status.trouble, *status.notices) if text]
        keys = f"{self._screen.help(view, self._language)}\n{KEYS_HELP.said_in(self._language)}"
        return Group(
            self._screen.render(view, self._language),
            *(Styled(output.said(line), "cyan") for line in self._messages),
            *(Styled(output.said(text), "bold yellow") for text in warnings),
            *order_lines(status, self._language, self._order_words, asking=bool(view.get("ask"))),
            status_line(status, self._language),
            Styled(keys, "dim"),
        )
