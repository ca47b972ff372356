"""One life of the recogniser's process, seen from its parent."""

import contextlib
import os
import pickle
import queue
import subprocess
import sys
import threading
from typing import BinaryIO, cast

from referee.core.errors import RefereeError
from referee.hearing.memory import ONE_HEAP
from referee.hearing.threads import tame_threads
from referee.hearing.worker.child import Briefing, Report, Request, engine_failure, send

# multiprocessing is not used: its child runs the parent's main script again, and Ctrl-C reaches it while it starts.
_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from referee.hearing.worker.child import main; main()"


class WorkerProcess:
    def __init__(self, briefing: Briefing) -> None:
        tame_threads()
        self._process = subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, *sys.path],
            env=ONE_HEAP | dict(os.environ),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # with the flag below, for Windows: out of reach of the terminal's Ctrl-C
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._outbox: queue.SimpleQueue[Briefing | Request | None] = queue.SimpleQueue()
        self._outbox.put(briefing)
        threading.Thread(target=self._write, name="to the recogniser", daemon=True).start()

    @property
    def pid(self) -> int:
        return self._process.pid

    def send(self, request: Request) -> None:
        """Never waits: audio piles up here for as long as the process is busy."""
        self._outbox.put(request)

    def receive(self) -> Report:
        """Waits for the next report. Raises RefereeError once the process has failed or died."""
        answers = cast(BinaryIO, self._process.stdout)
        try:
            answer: Report | RefereeError = pickle.load(answers)
        except (EOFError, pickle.UnpicklingError, OSError):
            self.kill()
            answer = engine_failure(f"code {self._process.returncode}")
        if isinstance(answer, RefereeError):
            self.kill()
            answers.close()
            raise answer
        return answer

    def kill(self) -> None:
        self._outbox.put(None)
        self._process.kill()
        self._process.wait()

    def _write(self) -> None:
        # A broken pipe means that the process died, which `receive` reports.
        with contextlib.suppress(OSError), cast(BinaryIO, self._process.stdin) as pipe:
            while (message := self._outbox.get()) is not None:
                send(pipe, message)
