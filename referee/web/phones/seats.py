"""Which phone belongs to which player. Seats go by name, so that they outlast a rematch or a new seating order."""

import secrets
from collections.abc import Collection, Mapping

from referee.core.errors import InputError
from referee.core.game import Json


class Seats:
    def __init__(self) -> None:
        self.token = secrets.token_urlsafe(16)  # in the QR code: it lets a phone take a free seat
        self.present: dict[object, str] = {}  # the key that each open connection holds
        self.reached = False  # whether any phone has got through
        self._keys: dict[str, str] = {}  # by player: a key lets its phone, and no other, come back

    def admits(self, token: str) -> bool:
        return _same(token, self.token)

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
        return self._keys[player]

    def owner(self, key: str) -> str | None:
        return next((player for player, known in self._keys.items() if _same(key, known)), None)

    def free(self, player: str) -> None:
        self._keys.pop(player, None)

    def as_json(self, colours: Mapping[str, str | None]) -> list[Json]:
        online = set(self.present.values())
        return [
            {"name": name, "colour": colour, "taken": name in self._keys, "online": self._keys.get(name) in online}
            for name, colour in colours.items()
        ]


def _same(given: str, secret: str) -> bool:
    return given.isascii() and secrets.compare_digest(given, secret)
