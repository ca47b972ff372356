"""Recorded games for tests and benchmarks: the real rules and the real recorder, on scripted words."""

from functools import reduce

import numpy as np

from referee.core.clock import RATE, to_samples
from referee.core.events import Mark, Speech, Word
from referee.core.game import Action
from referee.core.thresholds import Thresholds
from referee.games.yesno.game import YesNo
from referee.languages.fr import FRENCH
from referee.review.resuming import resume_game
from referee.session.game_recorder import start_recorder
from tests.support.scripted.knock_game import GAME, KnockGame

DOUBTFUL = (Thresholds().doubt_confidence + Thresholds().oui_confidence) / 2
NOISE = np.random.default_rng(0).normal(0, 300, 7 * RATE + 13).astype(np.int16)


def noise(start, end):
    """The audio of every scripted game, by position."""
    return NOISE[np.arange(start, end) % len(NOISE)]


class ScriptedGame:
    """Ni oui ni non with cards opened by key, and every voice taken for the answerer's."""

    def __init__(self, players=("Ana", "Luc"), keep=True, seed=1, sound=noise, **setup):
        self.game, self.position, self._sound = YesNo(FRENCH), 0, sound
        first = self.game.start({"players": list(players), "answers_only": True, **setup}, seed)
        self.state = self.game.apply(self.game.initial(), first)
        self.recorder = start_recorder(self.game, first, None, Thresholds(), keep)
        self.id = self.recorder.game_id
        self._umpire = self.game.umpire(Thresholds())

    def wait(self, seconds):
        end = self.position + to_samples(seconds)
        for start in range(self.position, end, RATE // 2):
            self.position = min(start + RATE // 2, end)
            self.recorder.audio(start, self._sound(start, self.position))
            self._record(self._umpire.hear(self.state, Mark(self.position, self.position)))

    def say(self, text, confidence=0.95, rivals=()):
        step, start = to_samples(0.3), self.position
        words = tuple(
            Word(w, start + i * step, start + (i + 1) * step, confidence, rivals) for i, w in enumerate(text.split())
        )
        self.position = words[-1].end + step
        self.recorder.audio(start, self._sound(start, self.position))
        speech = Speech(start, words[-1].end, self.position, words)
        self._record([speech, *self._umpire.hear(self.state, speech)])
        self.wait(0.5)

    def read(self, question, rivals=()):
        self.say(" ".join(FRENCH.spelling.words(question)), rivals=rivals)

    def act(self, name, seat=None, /, **details):
        action = Action(name, self.position, seat, details)
        self._record([action, *self._umpire.act(self.state, action)])

    def play_card(self, *answers):
        self.wait(5)
        self.act("open")
        self.wait(1)
        for answer in answers:
            self.say(answer)
        if self.state.phase == "reading":
            self.act("close")
        self.wait(5)

    def close(self):
        self.recorder.close()
        return self

    def _record(self, events):
        self.state = reduce(self.game.apply, events, self.state)
        self.recorder.events(events, self.game.chapters(self.state))


def two_cards(**options):
    """Luc says "oui" and Ana moves on; they chat; Ana gets through her card and moves on again."""
    game = ScriptedGame(**options)
    game.play_card("souvent", "ben oui")
    game.say("mon code secret")
    game.play_card("jamais")
    return game.close()


class RecordedKnock(KnockGame):
    """KNOCK in a silent room."""

    def __init__(self, *arguments, **options):
        self.recorder, self._recorded_until = None, 0
        super().__init__(*arguments, **options)

    def commit(self, events, cause=None):
        super().commit(events)
        if self.recorder is None:
            self.recorder = start_recorder(GAME, events[0], None, Thresholds())
            return
        self.recorder.audio(self._recorded_until, np.zeros(self.now - self._recorded_until, np.int16))
        self._recorded_until = self.now
        causes = [] if cause is None or isinstance(cause, Mark) else [cause]
        self.recorder.events([*causes, *events], GAME.chapters(self.state))

    def resume(self):
        """Stop the program, and carry on from what is on disk."""
        self.recorder.close()
        _, self.events, self.recorder, self.now = resume_game("knock", game_id=self.recorder.game_id)
        self.state, self._recorded_until = reduce(GAME.apply, self.events, GAME.initial()), self.now
        self.umpire = GAME.umpire(Thresholds())
        self.wait(0.5)


def knock_round():
    """Ana plays, Luc announces a card that he may not play, then draws."""
    game = RecordedKnock(2, top="7 de pique")
    game.say("neuf de pique")
    game.say("quatre de cœur")
    game.wait(2)
    game.act("draw")
    game.recorder.close()
    return game
