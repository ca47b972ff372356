"""The games that a table can run, by the name that their journals carry."""

from typing import Any

from referee.core.game import Game
from referee.games.knock.game import Knock
from referee.games.yesno.game import YesNo
from referee.games.yesno.lone_card import LoneCard
from referee.languages.fr import FRENCH

LANGUAGE = FRENCH  # chosen here alone, and passed to whatever needs it

_ALL: tuple[Game[Any], ...] = (YesNo(LANGUAGE), Knock(LANGUAGE))

LONE_CARD = LoneCard(LANGUAGE)  # no table runs it: it is what a judged recording is stored as
GAMES = {game.name: game for game in _ALL}
