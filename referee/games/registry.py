"""The games that a table can run, by the language that they are played in and the name that their journals carry."""

from functools import cache
from typing import Any

from referee.core.game import Game
from referee.core.text import USUAL_SPEECH
from referee.games.knock.game import Knock
from referee.games.yesno.game import YesNo
from referee.games.yesno.lone_card import LoneCard
from referee.languages.pack import LanguagePack
from referee.languages.packs import pack_named


def games_in(speech: str) -> dict[str, Game[Any]]:
    return _games_of(pack_named(speech))


def lone_card_in(speech: str) -> LoneCard:
    """No table runs it: it is what a judged recording is stored as."""
    return LoneCard(pack_named(speech))


@cache
def _games_of(pack: LanguagePack) -> dict[str, Game[Any]]:
    games: tuple[Game[Any], ...] = (YesNo(pack), Knock(pack))
    return {game.name: game for game in games}


GAMES = games_in(USUAL_SPEECH)
