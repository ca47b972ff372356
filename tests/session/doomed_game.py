"""A live table that records as hard as it can, until it is killed. Arguments: a recording, and a seed."""

import random
import sys
from pathlib import Path

from referee.audio.source import FileSource
from referee.core.thresholds import Thresholds
from referee.games.registry import GAMES
from referee.journal import store, writer
from referee.review.resuming import resume_game
from referee.session.audio_setup import AudioSetup
from referee.session.game_recorder import start_recorder
from referee.session.table import Table

writer.SYNC_EVERY_S = 0.001  # so that the end is likely to come in the middle of a write
chance = random.Random(sys.argv[2])
if store.game_folders():
    game, events, recorder, position = resume_game("yesno")
else:
    game, position = GAMES["yesno"], 0
    events = [game.start({"players": ["Ana", "Luc", "Zoé"]}, seed=1)]
    recorder = start_recorder(game, events[0], None, Thresholds())

with Table(AudioSetup(input=FileSource(Path(sys.argv[1])))) as table:
    table.begin(game, events, recorder, position).result()
    print(position, flush=True)
    while True:
        for seat in range(3):  # nobody ever wins
            table.act("place", details={"seat": seat, "square": chance.randrange(3)}).result()
        for name in ("open", *chance.sample(["missed", "overturn", "skip", "undo"], 2)):
            table.act(name).exception()
