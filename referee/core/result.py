"""Who has won a game, and with what score."""

from dataclasses import dataclass

from referee.core.text import Text

_NOBODY_YET = Text("Personne n'a encore gagné.", "Nobody has won yet.")


@dataclass(frozen=True, slots=True)
class Result:
    """By seat. There is no winner until the game is over, and a tie has several."""

    players: tuple[str, ...]
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    unit: Text  # what the scores count

    @property
    def winner_names(self) -> list[str]:
        return [self.players[seat] for seat in self.winners]

    @property
    def headline(self) -> Text:
        if len(self.players) == 1:
            return Text("Partie en solo.", "A game alone.")
        if not self.winners:
            return _NOBODY_YET
        *others, last = self.winner_names
        if not others:
            return Text(f"{last} a gagné.", f"{last} won.")
        return Text(f"{', '.join(others)} et {last} ont gagné.", f"{', '.join(others)} and {last} won.")

    @property
    def text(self) -> Text:
        scores = ", ".join(f"{name} {score}" for name, score in zip(self.players, self.scores, strict=True))
        return self.headline + " " + self.unit + Text(" : ", ": ") + scores + "."

    def change_from(self, before: "Result") -> Text:
        """What a ruling did: who moved, and who wins now."""
        moves = [
            Text(f"{name} passe de {was} à {now}. ", f"{name} goes from {was} to {now}. ")
            for name, was, now in zip(self.players, before.scores, self.scores, strict=True)
            if was != now
        ]
        text = sum(moves, Text("", "")) if moves else Text("Le score ne change pas. ", "The score does not change. ")
        return text + self.headline
