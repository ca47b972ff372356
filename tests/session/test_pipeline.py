"""A live game, a file and a replay give the same rulings, though live sounds overtake the words before them."""

import numpy as np
import pytest

from referee.core.clock import RATE, to_pcm, to_samples
from referee.core.events import LostAudio, Mark, Sound, Speech
from referee.core.game import Action
from referee.core.thresholds import Thresholds
from referee.hearing.listener import LocalListener
from referee.journal import store
from referee.journal.stored import load_game
from referee.review.rejudge import rejudge
from referee.session.game_recorder import start_recorder
from referee.session.pipeline import FileOrder, as_chunks, to_percepts
from referee.session.running_game import RunningGame
from tests.support.hums import HumSpec, hum
from tests.support.scripted import knock_game, yesno_game
from tests.support.sounds import desk_bell, scene

LAGS_S = [0, 0.3, 1, 3]


def with_lag(percepts, lag_s):
    """In the order of their arrival, when the recogniser is that far behind the sound detector."""
    return sorted(percepts, key=lambda each: each.decided + (0 if isinstance(each, Sound) else to_samples(lag_s)))


def rulings(game, state):
    return [(moment.call.fault, moment.call.start, moment.who, moment.status) for moment in game.moments(state)]


def play_race(audio, lag_s=None):
    """As a file, or live with that lag. Luc answers, and Ana has the bell."""
    game = yesno_game.GAME
    first = game.start({"players": ["Ana", "Luc"], "answers_only": True, "rules": {"mode": "race"}}, 1)
    recorder = start_recorder(game, first, None, Thresholds())
    running = RunningGame(game, [first], recorder, 0, Thresholds(), lambda: False, lambda state: None)
    running.act(Action("open", 0))
    chunks = (running.take(chunk) for chunk in as_chunks([audio]))
    percepts = list(to_percepts(chunks, LocalListener(HumSpec().load(), Thresholds(), game.expectation)))
    for percept in percepts if lag_s is None else with_lag(percepts, lag_s):
        running.position = percept.decided
        running.hear(percept, live=lag_s is not None)
    running.close()
    return running


@pytest.mark.parametrize("lag_s", LAGS_S)
def test_a_bell_that_overtakes_the_fault_still_rings_it(lag_s):
    game = yesno_game.GAME
    audio = to_pcm(scene((2, hum("oui")), (2.9, desk_bell(np.random.default_rng(1))), seconds=8))
    file, live = play_race(audio), play_race(audio, lag_s)
    assert [(fault, status) for fault, _, _, status in rulings(game, file.state)] == [("oui", "called")]
    replay = load_game(store.find_game(live.recorder.game_id))
    for state in (live.state, replay.state):
        assert (rulings(game, state), state.board.squares) == (rulings(game, file.state), file.state.board.squares)
    again = rejudge(replay, HumSpec().load(), Thresholds())
    assert (again.changes, again.unchanged) == ((), 1)


@pytest.mark.parametrize("lag_s", LAGS_S)
@pytest.mark.parametrize(("knock_s", "fault"), [(2, "knock"), (5.5, "no_knock")])
def test_a_knock_that_overtakes_the_next_card_is_still_late(lag_s, knock_s, fault):
    game, begun = knock_game.GAME, knock_game.KnockGame(2, top="7♠", sizes=[2, 7])
    recorder = start_recorder(game, begun.events[0], None, Thresholds(), keep=False)
    running = RunningGame(game, begun.events, recorder, begun.now, Thresholds(), lambda: False, lambda state: None)
    knock = begun.now + to_samples(knock_s)
    percepts = [Mark(begun.now, begun.now), Sound("knock", knock, knock + RATE // 10, 0.9, knock + RATE // 4)]
    for start_s, card in ((0.5, "neuf de pique"), (4, "dix de pique")):
        words = knock_game.spoken(card, begun.now + to_samples(start_s))
        percepts.append(Speech(words[0].start, words[-1].end, words[-1].end + RATE // 5, words))
    percepts.append(Mark(begun.now + 7 * RATE, begun.now + 7 * RATE))
    for percept in with_lag(percepts, lag_s):
        running.hear(percept, live=True)
    assert [moment.call.fault for moment in game.moments(running.state)] == [fault]


def test_a_sound_does_not_wait_for_a_recogniser_that_has_died():
    order, knock = FileOrder(), Sound("knock", 100, 200, 0.9, decided=5000)
    arrivals = [knock, LostAudio(0, 1000), Mark(1000, 1000)]
    assert [order.admit(each) for each in arrivals] == [[], [LostAudio(0, 1000)], [knock, Mark(1000, 1000)]]
