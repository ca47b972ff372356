"""What the phones need to find the table again once the referee has been stopped."""

import time
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field

from referee.web.backend.preferences import Preferences

CODE_LASTS_S = 12 * 3600  # an evening: a guest's code must not open the next one

_NAME = "phones"
_SHORTEST_SECRET = 16


@dataclass(frozen=True, slots=True)
class LastVisit:
    game: str | None = None  # the id of the last game that had the phones on
    keys: Mapping[str, str] = field(default_factory=dict)  # by player
    token: str | None = None
    port: int | None = None


def keep_visit(preferences: Preferences, visit: LastVisit) -> None:
    preferences.keep(_NAME, asdict(visit) | {"at": int(time.time())})


def recall_visit(preferences: Preferences) -> LastVisit:
    """Without its code if that is old, and without whatever is malformed."""
    game, keys, token, port, at = map(preferences.mapping(_NAME).get, ("game", "keys", "token", "port", "at"))
    is_recent = isinstance(at, int) and at <= time.time() < at + CODE_LASTS_S
    return LastVisit(
        game if isinstance(game, str) else None,
        {name: key for name, key in keys.items() if _is_secret(key)} if isinstance(keys, dict) else {},
        token if is_recent and _is_secret(token) else None,
        port if isinstance(port, int) and 1024 <= port < 2**16 else None,
    )


def _is_secret(value: object) -> bool:
    return isinstance(value, str) and value.isascii() and len(value) >= _SHORTEST_SECRET
