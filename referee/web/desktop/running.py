"""One referee a home folder holds a lock and leaves its address, so that a second start can show its page."""

import hashlib
import json
import time
from contextlib import suppress
from dataclasses import replace
from typing import Self

from filelock import FileLock, Timeout

from referee.core.disk import replace_private
from referee.core.paths import home
from referee.web.launch import Launch

_STARTING_S = 20.0  # after a double click, the first has the lock and no address yet
_POLL_S = 0.1


class Running:
    """A convenience: with a home folder that cannot be written, each start is a referee of its own."""

    def __init__(self, launch: Launch) -> None:
        self._launch = launch
        self._lock = FileLock(home() / "running.lock", blocking=False, mode=0o600, thread_local=False)
        self._note = home() / "running.json"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.withdraw()
        self._lock.release()

    def other_page(self) -> str | None:
        """The address of a referee that already does what is asked. With None, it is for this one to serve."""
        if self._launch.input:  # it does not hear the room, so it neither stands in for another nor gives way
            return None
        deadline = time.monotonic() + _STARTING_S
        while not self._take_lock() and self._launch.port is None and time.monotonic() < deadline:
            with suppress(OSError, ValueError, LookupError, TypeError):
                other = json.loads(self._note.read_bytes())
                suits = _request(self._launch) in (other["request"], _request(Launch()))
                return f"http://127.0.0.1:{other['port']:d}{self._launch.path}" if suits else None
            time.sleep(_POLL_S)
        return None

    def announce(self, port: int) -> None:
        if self._lock.is_locked:
            with suppress(OSError):
                replace_private(self._note, json.dumps({"port": port, "request": _request(self._launch)}).encode())

    def withdraw(self) -> None:
        """From now on, a new start waits for this one to end."""
        if self._lock.is_locked:
            with suppress(OSError):
                self._note.unlink()

    def _take_lock(self) -> bool:
        """False if another has it."""
        try:
            home().mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock.acquire()
        except Timeout:
            return False
        except OSError:
            return True
        self.withdraw()  # what a referee that was killed has left
        return True


def _request(launch: Launch) -> str:
    """Flags such as --no-record must never be dropped in silence, so only the same ones, or none, share a page."""
    return hashlib.sha256(ascii(replace(launch, browser=True, language=None, port=None)).encode()).hexdigest()
