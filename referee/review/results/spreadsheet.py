"""Results as CSV for French Excel: UTF-8 with its mark, semicolons, and a decimal comma."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import datetime

from referee.core.text import Language, Text
from referee.languages.normalise import fold
from referee.review.results.figures import FAULT_KINDS, GameResults, Totals, totals_by_name, totals_of

_NAME = Text("Nom", "Name")
_OF_A_GAME = (Text("Date", "Date"), Text("Partie", "Game"), Text("Classe", "Class"), Text("Équipe", "Team"))
_FIGURES = (
    Text("Cartes jouées", "Cards played"),
    Text("Cartes tenues", "Cards survived"),
    Text("Fautes", "Faults"),
    *(Text("Dont ", "Of which ") + kind for kind in FAULT_KINDS.values()),
    Text("Temps de réponse (s)", "Time to answer (s)"),
    Text("Plus longue série", "Longest run"),
    Text("Réponses favorites", "Favourite answers"),
)
_GAME_ID = re.compile(r"\d{4}-\d\d-\d\d-\d{6}(-\d+)?")  # Excel sees no date in it
_MONTH = r"(?:janv?|fevr?|mars?|avr|mai|juin|juil|aout?|sept?|oct|nov|dec)(?:ier|il|let|embre|obre)?"
# A formula, an error, a truth value, a number ("5e2" is a class) or a date ("Avril 2" is a pupil).
_NOT_TAKEN_AS_TEXT = re.compile(rf"[-=+@#＝＋－＠].*|vrai|faux|true|false|(?=.*\d)(?:[\W\de]|{_MONTH})+", re.DOTALL)


def by_game(games: Iterable[GameResults], language: Language) -> bytes:
    """A row for each player of each game."""
    rows = [
        [
            _text(player.name),
            f"{datetime.fromisoformat(game.started):%Y-%m-%d %H:%M}",
            game.id if _GAME_ID.fullmatch(game.id) else _text(game.id),
            *map(_text, (game.group, player.team)),
            *_figures(totals_of([player])),
        ]
        for game in games
        for player in game.players
    ]
    return _csv((_NAME, *_OF_A_GAME, *_FIGURES), rows, language)


def by_name(games: Iterable[GameResults], language: Language) -> bytes:
    """A row for each name."""
    rows = [[_text(each.name), each.games, *_figures(each)] for each in totals_by_name(games)]
    return _csv((_NAME, Text("Parties", "Games"), *_FIGURES), rows, language)


def _figures(totals: Totals) -> list[object]:
    seconds = totals.seconds_to_answer
    return [
        totals.cards,
        totals.survived,
        sum(totals.faults.values()),
        *(totals.faults.get(kind, 0) for kind in FAULT_KINDS),
        "" if seconds is None else f"{seconds:.2f}".replace(".", ","),
        totals.longest_run,
        _text(", ".join(f"{answer} (×{times})" for answer, times in totals.favourites)),
    ]


def _text(text: str) -> str:
    """Quotes do not stop Excel from working a cell out. An apostrophe does."""
    return f"'{text}" if _NOT_TAKEN_AS_TEXT.fullmatch(fold(text)) else text


def _csv(headings: Sequence[Text], rows: Iterable[Sequence[object]], language: Language) -> bytes:
    file = io.StringIO()
    csv.writer(file, delimiter=";").writerows([[heading.said_in(language) for heading in headings], *rows])
    return file.getvalue().encode("utf-8-sig", "replace")
