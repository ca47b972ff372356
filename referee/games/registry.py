"""The games that a table can run, by the name that their journals carry."""

from typing import Any

from referee.core.game import Game
from referee.games.knock.game import Knock
from referee.games.yesno.game import YesNo

_ALL: tuple[Game[Any], ...] = (YesNo(), Knock())

GAMES = {game.name: game for game in _ALL}
