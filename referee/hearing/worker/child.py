"""The recogniser's own process. It talks to `worker_listener` in pickles, on its standard input and output."""

import os
import pickle
import queue
import signal
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import BinaryIO, Literal, TypeAlias

from referee.audio.source import Chunk
from referee.core.clock import to_samples
from referee.core.errors import RefereeError
from referee.core.events import Expectation, Percept
from referee.core.thresholds import Thresholds
from referee.hearing.engines.engine import Engine
from referee.hearing.listener import LocalListener
from referee.hearing.memory import give_back_freed_memory

Request: TypeAlias = Chunk | Literal["finish"]

_TIDY_EVERY = to_samples(10)


@dataclass(frozen=True, slots=True)
class Briefing:
    """The first message. The answer is an empty Report once the engine is loaded, or a RefereeError."""

    load_engine: Callable[[], Engine]
    thresholds: Thresholds
    expectation: Expectation


@dataclass(frozen=True, slots=True)
class Report:
    percepts: tuple[Percept, ...] = ()
    heard: int | None = None  # the end of the last chunk taken in
    finished: bool = False


def engine_failure(cause: str) -> RefereeError:
    return RefereeError(
        f"Le moteur de reconnaissance a échoué ({cause}). Vérifiez-le avec « referee doctor ».",
        f"The recogniser failed ({cause}). Check it with `referee doctor`.",
    )


def send(pipe: BinaryIO, message: object) -> None:
    pipe.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
    pipe.flush()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Libraries get neither pipe: what they print would land among the pickles, and on Windows loading one can hang
    # while a thread is reading standard input.
    orders, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    briefing = pickle.load(orders)
    requests: queue.SimpleQueue[Request] = queue.SimpleQueue()
    threading.Thread(target=_receive, args=(orders, requests), daemon=True).start()
    try:
        _serve(briefing, requests, answers)
    except RefereeError as error:
        send(answers, error)
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        send(answers, engine_failure(cause))
    finally:
        os._exit(1)  # an ordinary exit would wait for the thread that reads the pipe


def _serve(briefing: Briefing, requests: "queue.SimpleQueue[Request]", answers: BinaryIO) -> None:
    listener = LocalListener(briefing.load_engine(), briefing.thresholds, briefing.expectation)
    import referee.hearing.segmenter  # noqa: F401  (now, rather than while the first word waits)

    send(answers, Report())
    heard, tidied = None, 0
    while True:
        request = requests.get()
        if finished := isinstance(request, str):
            listener.finish()
        else:
            listener.feed(request)
            heard = request.end
        if (percepts := listener.poll()) or finished:
            send(answers, Report(tuple(percepts), heard, finished))
        if heard is not None and heard - tidied >= _TIDY_EVERY:
            give_back_freed_memory()
            tidied = heard


def _receive(pipe: BinaryIO, requests: "queue.SimpleQueue[Request]") -> None:
    """The pipe closes however the parent ends, and this thread sees it even in the middle of a recognition."""
    try:
        while True:
            requests.put(pickle.load(pipe))
    finally:
        os._exit(0)
