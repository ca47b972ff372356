"""What is measured: each can rule on samples here, and gives the commands that make it listen and play."""

import sys
from functools import cached_property

from referee.cli.progress import terminal_report
from referee.core.events import Call
from referee.games.yesno.rules.track import MAX_SQUARES
from referee.review.judging import judge_blocks
from referee.tuning.choice.choose import require
from referee.tuning.profiles import load_thresholds

_REFEREE = (sys.executable, "-m", "referee")
_ENDLESS_GAME = ("--players", "A,B,C,D,E,F", "--track", "." * (MAX_SQUARES - 1) + "*", "--seed", "1")


class Referee:
    def __init__(self, engine, model, profile, speech="fr"):
        with terminal_report() as report:
            self._spec = require(engine or (None if model else "parakeet"), model, report, speech)
        self.name = f"referee ({self._spec.model})"
        self._thresholds = load_thresholds(profile, self._spec.engine, speech)
        self._flags = ["--engine", self._spec.engine, "--model", model or self._spec.model, "--profile", profile]
        self._flags += ["--speech", speech]

    @cached_property
    def _engine(self):
        return self._spec.load()

    def calls(self, samples, scene):
        findings = judge_blocks([samples], self._engine, self._thresholds, scene, self._spec.speech)
        return [each for each in findings if isinstance(each, Call) and not each.doubtful]

    def listen(self):
        return [*_REFEREE, "listen", "--lang", "en", "--json", *self._flags]

    def play(self, deck):
        """A whole table: the server, the journal and the recogniser's worker. No browser is open."""
        page = ["--no-browser", "--port", "0"]
        return [*_REFEREE, "play", *page, *_ENDLESS_GAME, "--deck", str(deck), *self._flags]

    def play_in_terminal(self, deck):
        """The same game with nobody to press "start". It hears a recording as fast as it can."""
        return [*_REFEREE, "play", "--terminal", *_ENDLESS_GAME, "--deck", str(deck), *self._flags]


class Usual:
    name = "usual (base)"

    def __init__(self):
        with terminal_report() as report:
            self._folder = require("whisper", "base", report).folder

    @cached_property
    def _recipe(self):
        from bench.usual import UsualRecipe

        return UsualRecipe(self._folder)

    def calls(self, samples, scene):
        """It knows nothing of who is speaking."""
        return list(self._recipe.calls([samples]))

    def listen(self):
        return [sys.executable, "-m", "bench.usual", str(self._folder)]

    def play(self, deck):
        return self.listen()

    play_in_terminal = play
