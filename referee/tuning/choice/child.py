"""A child process that tells how far it has got in lines of JSON: a trial, or a fetch in the background."""

import json
import queue
import signal
import subprocess
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path
from typing import Any

from referee.core.errors import InputError, RefereeError
from referee.core.text import Text

_PACKAGE_PARENT = Path(__file__).resolve().parents[3]
_TIDYING_S = 2.0


class Child:
    def __init__(self, command: list[str], **options: Any) -> None:
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=_PACKAGE_PARENT,  # -m imports from the working folder first
            **options,
        )
        self._last_words = ""
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._pass_on, name="child's output", daemon=True).start()

    def messages(self, patience_s: float | None = None) -> Iterator[dict[str, Any]]:
        """Until it ends. Raises the error that it sends, or queue.Empty if it says nothing for too long."""
        while line := self._lines.get(timeout=patience_s):
            if not line.startswith(b'{"'):
                self._last_words = line.decode(errors="replace").strip()[:200] or self._last_words
            elif "error" in (message := json.loads(line)):
                kind = InputError if message["is_input"] else RefereeError
                raise kind(*message["error"], on_page=Text(*message["on_page"]))
            else:
                yield message

    def ending(self) -> tuple[int, str]:
        """Its exit code, and the same in words with the last thing that it printed."""
        code = self._process.wait()
        name = f"code {code}"
        with suppress(ValueError):
            name = signal.Signals(-code).name
        return code, ": ".join(filter(None, (name, self._last_words)))

    def close(self) -> None:
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_TIDYING_S)
        self._process.kill()
        self._process.wait()

    def _pass_on(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as output:
            for line in output:
                self._lines.put(line)
        self._lines.put(b"")


def send(**message: object) -> None:
    """In the child. It fails once the parent is gone, which ends the child too."""
    print("\n" + json.dumps(message), flush=True)  # a native library may have left a line unfinished


def send_error(error: RefereeError) -> None:
    send(error=error.args, on_page=astuple(error.text.on_page), is_input=isinstance(error, InputError))
