"""What the page remembers from one evening to the next: the last tables, the language, the devices and the phones."""

import contextlib
import json
from typing import Any

from referee.core.disk import replace_private
from referee.core.errors import RefereeError
from referee.core.paths import home
from referee.core.textfile import read_text

FORMAT = 1
FILE_NAME = "page.json"
LIMIT_BYTES = 256_000


class Preferences:
    """A convenience that never stops a game: a file that cannot be read or written is done without."""

    def __init__(self) -> None:
        self._path = home() / FILE_NAME
        self._kept: dict[str, Any] = {"format": FORMAT}
        self._ours = True  # a file from a later version is left as it is
        with contextlib.suppress(RefereeError, ValueError, RecursionError):
            stored = json.loads(read_text(self._path, LIMIT_BYTES))
            if isinstance(stored, dict) and "format" in stored:
                self._ours = stored["format"] == FORMAT
                if self._ours:
                    self._kept = stored

    def text(self, name: str) -> str | None:
        value = self._kept.get(name)
        return value if isinstance(value, str) else None

    def mapping(self, name: str) -> dict[str, Any]:
        value = self._kept.get(name)
        return value if isinstance(value, dict) else {}

    def keep(self, name: str, value: object) -> None:
        self._kept[name] = value
        if not self._ours:
            return
        with contextlib.suppress(OSError):
            replace_private(self._path, json.dumps(self._kept, indent=1).encode())
