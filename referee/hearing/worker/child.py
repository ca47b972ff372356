"""The recogniser's own process. It talks to `worker_listener` in pickles, on its standard input and output."""

import os
import pickle
import queue
import signal
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, BinaryIO, Literal, TypeAlias

from referee.audio.source import Block, Chunk
from referee.core.clock import to_samples
from referee.core.errors import RefereeError
from referee.core.events import Expectation, Percept
from referee.core.text import Text
from referee.core.thresholds import Thresholds
from referee.hearing.engines.engine import Engine
from referee.hearing.listener import LocalListener
from referee.hearing.memory import give_back_freed_memory

if TYPE_CHECKING:
    from referee.hearing.worker.sounds_ahead import SoundsAhead

Request: TypeAlias = Chunk | Literal["finish"]

_TIDY_EVERY = to_samples(10)
_SENDING = threading.Lock()


@dataclass(frozen=True, slots=True)
class Briefing:
    """The first message. The answer is an empty Report once the engine is loaded, or a RefereeError."""

    load_engine: Callable[[], Engine]
    thresholds: Thresholds
    expectation: Expectation


@dataclass(frozen=True, slots=True)
class Report:
    percepts: tuple[Percept, ...] = ()
    heard: int | None = (
        None  # the end of the last chunk taken in; None with sounds, which do not come from the recogniser
    )
    finished: bool = False


def engine_failure(cause: str) -> RefereeError:
    return RefereeError(
        f"Le moteur de reconnaissance a échoué ({cause}). Vérifiez-le avec « referee doctor ».",
        f"The recogniser failed ({cause}). Check it with `referee doctor`.",
        on_page=Text(
            "La reconnaissance a échoué. « referee doctor » en dira la cause.",
            "Recognition failed. `referee doctor` will tell why.",
        ),
    )


def send(pipe: BinaryIO, message: object) -> None:
    pipe.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
    pipe.flush()


def _answer(pipe: BinaryIO, message: Report | RefereeError) -> None:
    with _SENDING:
        send(pipe, message)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Libraries get neither pipe: what they print would land among the pickles, and on Windows loading one can hang
    # while a thread is reading standard input.
    orders, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    from referee.hearing.worker.sounds_ahead import SoundsAhead  # the parent imports this module, and has no use for it

    briefing = pickle.load(orders)
    sounds = SoundsAhead(briefing.thresholds)
    requests: queue.SimpleQueue[Request] = queue.SimpleQueue()
    threading.Thread(target=_receive, args=(orders, sounds, requests, answers), daemon=True).start()
    try:
        _serve(briefing, sounds, requests, answers)
    except RefereeError as error:
        _answer(answers, error)
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        _answer(answers, engine_failure(cause))
    finally:
        os._exit(1)  # an ordinary exit would wait for the thread that reads the pipe


def _serve(
    briefing: Briefing, sounds: "SoundsAhead", requests: "queue.SimpleQueue[Request]", answers: BinaryIO
) -> None:
    listener = LocalListener(briefing.load_engine(), briefing.thresholds, briefing.expectation, sounds=sounds)
    import referee.hearing.segmenter  # noqa: F401  (now, rather than while the first word waits)

    _answer(answers, Report())
    heard, tidied = None, 0
    while True:
        request = requests.get()
        if finished := isinstance(request, str):
            listener.finish()
        else:
            listener.feed(request)
            heard = request.end
        if (percepts := listener.poll()) or finished:
            _answer(answers, Report(tuple(percepts), heard, finished))
        if heard is not None and heard - tidied >= _TIDY_EVERY:
            give_back_freed_memory()
            tidied = heard


def _receive(pipe: BinaryIO, sounds: "SoundsAhead", requests: "queue.SimpleQueue[Request]", answers: BinaryIO) -> None:
    """The pipe closes however the parent ends, and this thread sees it even in the middle of a recognition."""
    try:
        while True:
            request = pickle.load(pipe)
            if found := sounds.scan(request) if isinstance(request, Block) else sounds.end():
                _answer(answers, Report(tuple(found)))
            requests.put(request)
    finally:
        os._exit(0)
