"""Which phone belongs to which player. Seats go by name, so that they outlast a rematch or a new seating order."""

import secrets
from collections.abc import Callable, Collection, Mapping

from referee.core.errors import InputError
from referee.core.game import Json
from referee.games.yesno.rules.classroom import MAX_PLAYERS

MAX_PHONES = MAX_PLAYERS + 20  # a phone that wakes connects again before its old link is seen to be dead


class Seats:
    """`token` and `former_keys` are those from before a restart. `changed` is called when a key is made or voided."""

    def __init__(
        self, changed: Callable[[], None], token: str | None = None, former_keys: Mapping[str, str] | None = None
    ) -> None:
        self.token = token or secrets.token_urlsafe(16)  # in the QR code: it lets a phone take a free seat
        self.present: dict[object, str] = {}  # the key that each open connection holds
        self.reached = False  # whether any phone has got through
        self._keys: dict[str, str] = {}  # by player: a key lets its phone, and no other, come back
        self.disowned: set[str] = set()  # the players whose phone says that it is someone else's
        self._former_keys = dict(former_keys or {})  # their seats are free, since the phone may never return
        self._changed = changed

    @property
    def keys(self) -> dict[str, str]:
        """By player, with those that have not come back yet."""
        return dict([*self._former_keys.items(), *self._keys.items()][-MAX_PHONES:])

    def admits(self, token: str) -> bool:
        return _same(token, self.token)

    def is_taken(self, player: str) -> bool:
        return player in self._keys

    def welcome_back(self, key: str) -> None:
        """Gives a phone the seat that it had before a restart, unless another has taken it."""
        if (player := _holder(key, self._former_keys)) is not None:
            self._keys[player] = self._former_keys.pop(player)

    def take(self, player: str, players: Collection[str]) -> str:
        """The key to this player's seat."""
        if player not in players:
            raise InputError("Ce joueur n'est pas à la table.", "This player is not at the table.")
        if player in self._keys:
            raise InputError(
                "Cette place a déjà un téléphone. Libérez-la sur l'ordinateur.",
                "This seat already has a phone. Free it on the laptop.",
            )
        self._keys[player] = secrets.token_urlsafe(16)
        self._former_keys.pop(player, None)
        self._changed()
        return self._keys[player]

    def owner(self, key: str) -> str | None:
        return _holder(key, self._keys)

    def free(self, player: str) -> None:
        self._keys.pop(player, None)
        self.disowned.discard(player)
        self._changed()

    def as_json(self, colours: Mapping[str, str | None]) -> list[Json]:
        online = set(self.present.values())
        return [
            {
                "name": name,
                "colour": colour,
                "taken": name in self._keys,
                "online": self._keys.get(name) in online,
                "disowned": name in self.disowned,
            }
            for name, colour in colours.items()
        ]


def _holder(key: str, keys: Mapping[str, str]) -> str | None:
    return next((player for player, known in keys.items() if _same(key, known)), None)


def _same(given: str, secret: str) -> bool:
    return given.isascii() and secrets.compare_digest(given, secret)
