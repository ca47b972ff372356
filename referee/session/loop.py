"""The owner of a table's state. Apart from `start`, `stop` and `post`, every method runs on its one thread."""

import contextlib
import logging
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from referee.audio.bell import reply_sound
from referee.audio.devices.portaudio import restart_portaudio
from referee.audio.devices.speaker import Speaker
from referee.audio.source import Chunk, Source
from referee.core.clock import RATE, Samples, to_samples
from referee.core.errors import InputError, RefereeError
from referee.core.events import LostAudio, Playback
from referee.core.game import Action, Event, Game
from referee.core.text import Text
from referee.core.thresholds import Thresholds
from referee.hearing.engines.spec import EngineSpec
from referee.session.audio_setup import AudioSetup
from referee.session.background_listener import BackgroundListener
from referee.session.feed import Feed, PressClock
from referee.session.game_recorder import hearing_record
from referee.session.mailbox import Mailbox
from referee.session.observers import Observers
from referee.session.orders.taker import OrderTaker
from referee.session.pipeline import to_percepts
from referee.session.recorder import Recorder
from referee.session.running_game import RunningGame
from referee.session.snapshot import Snapshot, Status
from referee.session.voice.narrator import Narrator, voice_words_of

LONGEST_CLIP_S = 120
# A Bluetooth speaker sounds 0.4 s late, the buffers on the way out and back in add 0.25 s, and the room rings on.
_ECHO = to_samples(0.8)
_PAUSE = to_samples(0.2)  # all that a pause takes on the game's clock: enough to have hidden a word
_TAKEN_BACK = Text(
    "Le micro était coupé : ce silence ne compte pas, et la faute est annulée.",
    "The microphone was muted: that silence does not count, and the call is taken back.",
)
_BUG = Text("Erreur interne de l'arbitre ; la partie continue : ", "Internal error in the referee; the game goes on: ")


class Loop:
    def __init__(self, audio_setup: AudioSetup) -> None:
        self.observers = Observers()
        self._mailbox = Mailbox(self._publish, self._survive)
        self.post = self._mailbox.post
        self._audio_setup = audio_setup
        self._feed = Feed(None, self._deliver)
        self._clock = PressClock()
        self._speaker: Speaker | None = None
        self._running: RunningGame | None = None
        self._orders: OrderTaker | None = None
        self._narrator: Narrator | None = None
        self._listener: BackgroundListener | None = None
        self._input_ended = False
        self._rings = 0
        self._playing_until = 0.0

    def start(self) -> None:
        """Raises InputError for a device that is not there. Having no microphone at all is only a trouble."""
        self._mailbox.start()
        try:
            self.post(self._open).result()
        except BaseException:
            self.stop()
            raise

    def stop(self) -> None:
        self._mailbox.close(self._close)

    def begin(self, game: Game[Any], events: Sequence[Event], recorder: Recorder, position: int) -> None:
        self.end()
        thresholds = self._audio_setup.thresholds
        self._running = RunningGame(game, events, recorder, position, thresholds, self.ring, self._show)
        self._orders = OrderTaker(self._running, self.play, self._beep, live=self._audio_setup.live)
        self._orders.switch(self._audio_setup.orders)
        if words := voice_words_of(self._running.umpire, self._running.state):
            self._narrator = Narrator(self._running, words, self._audio_setup.voice, lambda: self._speaker, self._now)
        self._listen()

    def end(self) -> None:
        running, listener, self._running, self._listener = self._running, self._listener, None, None
        self.pause(False)
        narrator, self._orders, self._narrator = self._narrator, None, None
        if narrator:
            narrator.close()
        if listener:
            listener.close()
        if running:
            running.close()

    def act(self, name: str, seat: int | None, details: Mapping[str, Any], pressed_at: float) -> None:
        running = self._game_on()
        at = self._clock.position_at(pressed_at) if self._audio_setup.live else None
        running.act(Action(name, running.position if at is None else at, seat, dict(details)))
        if name not in running.game.seat_actions:
            self.stop_playing()  # the table has heard enough to decide
        self._poll()

    def pause(self, paused: bool) -> None:
        """The game's clock stops: a recording waits, and what a microphone gives is dropped."""
        running, from_a_file = self._running, self._audio_setup.input is not None
        self._clock = PressClock()
        self._feed.hold(paused and from_a_file and running is not None)
        if self._orders:
            self._orders.end_pause()  # a key takes over from the voice
        if running is None or paused == running.paused:
            return
        running.paused, running.deaf_until = paused, 0
        if paused and self._narrator:
            self._narrator.stop()
        if paused and not from_a_file:
            self._hear(LostAudio(0, _PAUSE))  # in place of all that it gives, so that no race or countdown runs on
        elif not paused and (left_s := self._playing_until - time.monotonic()) > -_ECHO / RATE:
            self.deafen(left_s)  # a replay is still sounding in the room

    @property
    def _paused(self) -> bool:
        return self._running is not None and self._running.paused

    def take_orders(self, on: bool) -> None:
        self._audio_setup = replace(self._audio_setup, orders=on)
        if self._running and self._running.awaits_resume and not on:
            self.pause(True)
        if self._orders:
            self._orders.switch(on)

    def use_engine(self, engine: EngineSpec | None, thresholds: Thresholds) -> None:
        self._audio_setup = replace(self._audio_setup, engine=engine, thresholds=thresholds)
        if self._running:
            self._running.new_umpire(thresholds)
            self._listen()

    def use_voice(self, model: Path | None, volume: int) -> None:
        if self._narrator and model != self._audio_setup.voice:
            self._narrator.use_model(model)
        self._audio_setup = replace(self._audio_setup, voice=model, volume=volume)

    def use_microphone(self, device: str | None) -> None:
        if self._audio_setup.input is not None:
            raise InputError(
                "L'arbitre écoute un fichier, pas un micro.", "The referee hears a file, not a microphone."
            )
        self._feed.close()  # first, because some devices cannot be opened twice
        if self._running:
            self._hear(LostAudio(0, _ECHO))
        try:
            self._open_microphone(device)
        except InputError:
            try:
                self._open_microphone(self._audio_setup.microphone)
            except InputError:
                self._open_microphone(None)
            raise

    def use_speaker(self, device: str | None) -> None:
        old, self._speaker = self._speaker, self._audio_setup.open_speaker(device)
        if old:
            old.close()

    def ring(self) -> bool:
        self._rings += 1
        if self._speaker:
            self._speaker.ring()
        return self._speaker is not None and self._speaker.trouble is None

    def _beep(self, obeyed: bool) -> None:
        if self._speaker:
            self._speaker.play(reply_sound(obeyed))

    def test_ring(self) -> None:
        if not self.ring():
            raise self._no_speaker()

    def clip(self, start: int, end: int) -> Samples:
        running = self._game_on()
        return running.recorder.clip(start, min(end, running.position, start + LONGEST_CLIP_S * RATE))

    def play(self, samples: Samples) -> None:
        self.stop_playing()
        if self._speaker:
            self._speaker.play(samples[: LONGEST_CLIP_S * RATE])
        if self._speaker is None or self._speaker.trouble:
            raise self._no_speaker()
        self.deafen(len(samples) / RATE)

    def deafen(self, seconds: float) -> None:
        seconds = min(seconds, LONGEST_CLIP_S) if seconds > 0 else 0
        self._playing_until = time.monotonic() + seconds
        if (running := self._running) and not running.paused:
            end = running.position + to_samples(seconds)
            running.deaf_until = end + _ECHO
            running.record(Playback("replay", running.position, end))

    def stop_playing(self) -> None:
        if time.monotonic() >= self._playing_until:
            return
        self._playing_until = time.monotonic()
        if self._speaker:
            self._speaker.stop()
        if self._running:
            self._running.deaf_until = self._running.position + _ECHO

    def _open(self) -> None:
        audio_setup = self._audio_setup
        if audio_setup.live:
            self.use_speaker(audio_setup.speaker)
        if audio_setup.input is None:
            self._open_microphone(audio_setup.microphone)
        else:
            self._feed = Feed(audio_setup.input, self._deliver, real_time=audio_setup.live)

    def _open_microphone(self, device: str | None) -> None:
        def look_again() -> Source:
            restart_portaudio()
            return self._audio_setup.open_microphone(device)

        try:
            self._feed = Feed(self._audio_setup.open_microphone(device), self._deliver)
        except InputError:
            raise
        except RefereeError as error:
            self._feed = Feed(None, self._deliver, failure=error, find=look_again)
        self._audio_setup, self._clock = replace(self._audio_setup, microphone=device), PressClock()
        self._feed.start()

    def _close(self) -> None:
        with contextlib.ExitStack() as closing:  # the game first, and each whatever becomes of the others
            if self._speaker:
                closing.callback(self._speaker.close)
            closing.callback(self._feed.close)
            closing.callback(self.end)

    def _listen(self) -> None:
        running, audio_setup = self._game_on(), self._audio_setup
        if self._listener:
            self._listener.close()
        running.record(hearing_record(audio_setup.engine, audio_setup.thresholds))
        self._listener = BackgroundListener(audio_setup, running.game.expectation, lambda: self.post(self._poll))
        self._poll()

    def _deliver(self, feed: Feed, chunk: Chunk, arrived_s: float) -> None:
        """On the feed's thread. A recording that goes as fast as it can waits here for each chunk to be judged."""
        ended = feed.ended
        done = self.post(lambda: self._take(feed, chunk, arrived_s, ended))
        if not self._audio_setup.live:
            done.exception()

    def _take(self, feed: Feed, chunk: Chunk, arrived_s: float, ended: bool) -> None:
        if feed is not self._feed:
            return
        self._input_ended = ended
        if self._running and not (self._paused and self._audio_setup.input is None):
            self._clock.reached((self._narrator or self._running).position + chunk.end - chunk.start, arrived_s)
            self._hear(chunk)
            if self._audio_setup.live:
                self._running.keep_time()
            if feed.muted and self._running.take_back_silent_timeouts():
                self.observers.notify(_TAKEN_BACK)

    def _hear(self, chunk: Chunk) -> None:
        self._poll(*map(self._game_on().take, self._narrator.clean(chunk) if self._narrator else [chunk]))

    def _now(self) -> int | None:
        return self._clock.position_at(time.monotonic())

    def _poll(self, *chunks: Chunk) -> None:
        if self._orders is None or self._listener is None:
            return
        if self._listener.ready:
            self._feed.start()
        for percept in to_percepts(chunks, self._listener, more=True):
            self._orders.hear(self._narrator.sift(percept) if self._narrator else percept)
        if self._narrator and (self._listener.ready or self._listener.failure):
            self._narrator.step(self._audio_setup.volume / 100)

    def _game_on(self) -> RunningGame:
        if self._running is None:
            raise InputError("Aucune partie n'est en cours.", "No game is being played.")
        return self._running

    def _no_speaker(self) -> RefereeError:
        trouble = self._speaker.trouble if self._speaker else None
        text = trouble.text if trouble else Text("Aucun haut-parleur n'est ouvert.", "No speaker is open.")
        return RefereeError(text.fr, text.en)

    def _survive(self, error: Exception) -> None:
        logging.getLogger(__name__).error("the table's loop failed", exc_info=error)
        self.observers.notify(_BUG + repr(error))
        if self._running:
            self._running.new_umpire(self._audio_setup.thresholds)
        self._publish()

    def _publish(self) -> None:
        self._show(self._running.state if self._running else None)

    def _show(self, state: Any) -> None:
        running, listener, feed, speaker = self._running, self._listener, self._feed, self._speaker
        engine, microphone = self._audio_setup.engine, feed.microphone
        failure = feed.failure or (listener.failure if listener else None)
        troubles = (listener.trouble if listener else None, speaker.trouble if speaker else None)
        self.observers.notify(
            feed.warning, running.recorder.trouble if running else None, *(each.text for each in troubles if each)
        )
        self.observers.notify(*(self._narrator.troubles if self._narrator else ()))
        awaits_resume = running is not None and running.awaits_resume
        paused = self._paused or awaits_resume
        status = Status(
            listening=bool(listener and listener.hearing and not (feed.trouble or paused or self._input_ended)),
            is_saving=bool(running and running.recorder.is_saving),
            paused=paused,
            awaits_resume=awaits_resume,
            orders=self._audio_setup.orders,
            reply=self._orders.reply if self._orders else None,
            playing=time.monotonic() < self._playing_until,
            speaking=bool(self._narrator and self._narrator.is_speaking(state)),
            input_ended=self._input_ended,
            level=feed.level,
            trouble=failure.text if failure else feed.trouble,
            failure=failure,
            narrowband=bool(microphone and microphone.narrowband),
            lag_s=listener.lag_s if listener else 0.0,
            position=running.position if running else 0,
            rings=self._rings,
            engine=f"{engine.engine} {engine.model}" if engine else None,
            microphone=microphone.name if microphone else None,
            speaker=speaker.name if speaker else None,
            notices=self.observers.notices,
        )
        self.observers.show(Snapshot(running.game if running else None, state, status))
