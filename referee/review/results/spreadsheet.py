"""Results as CSV for French Excel: UTF-8 with its mark, semicolons, and a decimal comma."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import datetime

from referee.core.text import USUAL_SPEECH, Language, Text
from referee.languages.normalise import fold
from referee.languages.packs import all_packs
from referee.review.results.figures import FAULT_KINDS, GameResults, Totals, totals_by_name, totals_of

_NAME = Text("Nom", "Name")
_OF_A_GAME = (Text("Date", "Date"), Text("Partie", "Game"), Text("Classe", "Class"), Text("Équipe", "Team"))
_COUNTS = (Text("Cartes jouées", "Cards played"), Text("Cartes tenues", "Cards survived"), Text("Fautes", "Faults"))
_FIGURES = (
    Text("Temps de réponse (s)", "Time to answer (s)"),
    Text("Plus longue série", "Longest run"),
    Text("Réponses favorites", "Favourite answers"),
)
_GAME_ID = re.compile(r"\d{4}-\d\d-\d\d-\d{6}(-\d+)?")  # Excel sees no date in it
_MONTH = r"(?:janv?|fevr?|mars?|avr|mai|juin|juil|aout?|sept?|oct|nov|dec)(?:ier|il|let|embre|obre)?"
# A formula, an error, a truth value, a number ("5e2" is a class) or a date ("Avril 2" is a pupil).
_NOT_TAKEN_AS_TEXT = re.compile(rf"[-=+@#＝＋－＠].*|vrai|faux|true|false|(?=.*\d)(?:[\W\de]|{_MONTH})+", re.DOTALL)


def by_game(games: Sequence[GameResults], language: Language) -> bytes:
    """A row for each player of each game."""
    kinds = _kinds(games)
    rows = [
        [
            _text(player.name),
            f"{datetime.fromisoformat(game.started):%Y-%m-%d %H:%M}",
            game.id if _GAME_ID.fullmatch(game.id) else _text(game.id),
            *map(_text, (game.group, player.team)),
            *_figures(totals_of([player]), kinds),
        ]
        for game in games
        for player in game.players
    ]
    return _csv((_NAME, *_OF_A_GAME, *_headings(kinds)), rows, language)


def by_name(games: Sequence[GameResults], language: Language) -> bytes:
    """A row for each name."""
    kinds = _kinds(games)
    rows = [[_text(each.name), each.games, *_figures(each, kinds)] for each in totals_by_name(games)]
    return _csv((_NAME, Text("Parties", "Games"), *_headings(kinds)), rows, language)


def _kinds(games: Sequence[GameResults]) -> list[str]:
    """Without the banned words of a language that none of these games was played in."""
    played = {game.speech for game in games} or {USUAL_SPEECH}
    words = {fault for pack in all_packs() for fault in pack.faults}
    foreign = words - {fault for pack in all_packs() if pack.code in played for fault in pack.faults}
    return [kind for kind in FAULT_KINDS if kind not in foreign]


def _headings(kinds: Sequence[str]) -> list[Text]:
    return [*_COUNTS, *(Text("Dont ", "Of which ") + FAULT_KINDS[kind] for kind in kinds), *_FIGURES]


def _figures(totals: Totals, kinds: Sequence[str]) -> list[object]:
    seconds = totals.seconds_to_answer
    return [
        totals.cards,
        totals.survived,
        sum(totals.faults.values()),
        *(totals.faults.get(kind, 0) for kind in kinds),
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
