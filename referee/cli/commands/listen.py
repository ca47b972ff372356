"""`referee listen`: just the bell."""

import contextlib
import queue
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import asdict
from pathlib import Path
from typing import TypeAlias

from referee.audio.devices import portaudio
from referee.audio.devices.microphone import Microphone
from referee.audio.devices.speaker import Speaker
from referee.audio.source import Chunk, FileSource, Source, Trouble
from referee.cli import options, output
from referee.cli import play_flags as flags
from referee.cli.calls import describe_call
from referee.cli.help import purpose
from referee.cli.model_choice import FetchMeanwhile
from referee.core.clock import to_samples
from referee.core.errors import RefereeError
from referee.core.events import Call, Percept
from referee.core.game import Ring
from referee.core.text import USUAL_SPEECH, Text
from referee.games.registry import lone_card_in
from referee.games.yesno.judge.scene import Scene
from referee.hearing.listener import Listener
from referee.hearing.worker.listener import WorkerListener
from referee.review import verdict
from referee.session.pipeline import to_events, to_percepts

FORGET_REPEATS_AFTER_S = 10
_TOO_LATE = to_samples(2)  # by then, nobody would know what the bell is for
_CHECK_EVERY_S = 0.2  # for troubles and the end of a file; percepts do not wait for it

_Arrivals: TypeAlias = queue.SimpleQueue[tuple[Chunk, ...]]  # audio, or none when there are percepts to collect

app = options.new_app()


@app.command(
    help=purpose(
        "Sonner à chaque faute, de qui que ce soit, jusqu'à Ctrl-C. Il n'y a ni plateau ni préparation.",
        "Ring for each fault, whoever makes it, until Ctrl-C. There is no board and no set-up.",
    )
)
def listen(
    as_json: options.JsonOption = False,
    input_file: options.InputOption = None,
    device: options.DeviceOption = None,
    speaker: options.SpeakerOption = None,
    settings: flags.Settings = None,
    slang: flags.Slang = None,
    hums: flags.Hums = None,
    extra_words: flags.ExtraWords = None,
    faults_off: flags.FaultsOff = None,
    speech: options.SpeechOption = USUAL_SPEECH,
    engine: options.EngineOption = None,
    model: options.ModelOption = None,
    profile: options.ProfileOption = None,
) -> None:
    with contextlib.suppress(KeyboardInterrupt), contextlib.ExitStack() as stack:
        bans = flags.bans(settings, slang, hums, extra_words, faults_off)
        recording = _check_input(input_file, device)
        bell = stack.enter_context(contextlib.closing(Speaker(speaker)))
        fetch = stack.enter_context(contextlib.closing(FetchMeanwhile(speech)))
        spec, thresholds = options.choose_hearing(engine, model, profile, fetch, speech)
        game = lone_card_in(speech)
        arrivals: _Arrivals = queue.SimpleQueue()
        listener = WorkerListener(spec.load, thresholds, game.expectation, on_ready=lambda: arrivals.put(()))
        stack.callback(listener.close)
        source: Source = recording or Microphone(device)  # only now, or words would pile up while the model loads
        stack.callback(source.close)
        output.note(Text("L'arbitre écoute. Ctrl-C pour arrêter.", "The referee is listening. Ctrl-C stops it."))

        percepts = _percepts(source, arrivals, listener, bell)
        umpire = game.umpire(thresholds, FORGET_REPEATS_AFTER_S)
        for outcome in to_events(percepts, game, umpire, game.opened(Scene(bans=bans))):
            for call in outcome.events:
                if isinstance(call, Call):
                    in_time = source.position - call.end <= _TOO_LATE
                    if in_time and Ring() in game.effects(call):
                        bell.ring()
                    _announce(call, in_time, as_json)
        bell.wait()


def _check_input(file: Path | None, device: str | None) -> FileSource | None:
    """Fail before a model is fetched for nothing."""
    if file:
        return FileSource(file, real_time=True)
    portaudio.find_device("input", device)
    return None


def _percepts(source: Source, arrivals: _Arrivals, listener: Listener, speaker: Speaker) -> Iterator[Percept]:
    """All that is heard until the source ends. Each trouble is told once on the way, as it begins."""
    pumped: Future[None] = Future()
    threading.Thread(target=_pump, args=(source, arrivals, pumped), name="source", daemon=True).start()
    told: list[Trouble] = []
    while not (pumped.done() and arrivals.empty()):
        with contextlib.suppress(queue.Empty):
            yield from to_percepts(chunks := arrivals.get(timeout=_CHECK_EVERY_S), listener, more=True)
            if chunks:
                continue
        troubles = [trouble for trouble in (source.trouble, listener.trouble, speaker.trouble) if trouble]
        for trouble in troubles:
            if trouble.kind == "crashed":
                raise RefereeError(trouble.text.fr, trouble.text.en)
            if trouble not in told:
                output.note(trouble.text)
        if any(trouble.deaf for trouble in told) and not any(trouble.deaf for trouble in troubles):
            output.note(Text("Le son est revenu.", "The sound is back."))
        told = troubles
    pumped.result()
    yield from to_percepts((), listener)


def _pump(source: Source, arrivals: _Arrivals, pumped: "Future[None]") -> None:
    try:
        for chunk in source:
            arrivals.put((chunk,))
    except Exception as error:
        pumped.set_exception(error)
    else:
        pumped.set_result(None)


def _announce(call: Call, in_time: bool, as_json: bool) -> None:
    shown = verdict.Call.of(call)
    if call.doubtful:
        output.note(describe_call(shown, doubtful=True))
    elif as_json:
        output.say_json(asdict(shown) | {"late": not in_time})
    else:
        output.say(describe_call(shown) + ("" if in_time else Text(" (trop tard pour sonner)", " (too late to ring)")))
