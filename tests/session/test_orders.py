"""What spoken orders do to a game. The words are scripted: `tests/recorded` has a recogniser's."""

import numpy as np
import pytest

from referee.audio.bell import reply_sound
from referee.core.clock import RATE, to_floats, to_pcm
from referee.core.errors import InputError
from referee.core.events import LostAudio, Mark
from referee.core.game import Action
from referee.core.thresholds import Thresholds
from referee.games.registry import GAMES
from referee.hearing.listener import LocalListener
from referee.journal import store
from referee.journal.stored import load_game
from referee.session.pipeline import as_chunks, to_percepts
from tests.support.hums import HumSpec
from tests.support.scripted.orders import SpokenTable, speech
from tests.support.speech import in_a_room


def reading(**setup):
    """Ana reads to Zoé, and every voice is judged."""
    table = SpokenTable(answers_only=True, **setup)
    table.say("arbitre, carte suivante")
    assert table.state.phase == "reading"
    return table


def test_a_ring_is_cancelled_and_that_can_be_undone():
    table = reading()
    table.say("oui", "arbitre, annule")
    assert (table.state.phase, table.state.board.squares, table.calls) == (
        "reading",
        (0, 0, 0),
        [("oui", "overturned")],
    )
    assert (table.reply, table.beeps) == ("Heard: undo.", [True, True])
    table.say("arbitre, annule")
    assert table.reply == "That is done already."
    table.wait(1)
    table.say("arbitre, annule")
    assert (table.state.board.squares, table.calls) == ((1, 0, 0), [("oui", "called")])
    table.wait(6)
    assert table.reply is None


def test_two_players_who_give_one_order_mean_it_once():
    table = reading()
    table.say("arbitre, pause", "on reprend", "arbitre, on réécoute", "arbitre, on réécoute", then=0.5)
    assert (len(table.clips), table.reply) == (1, "That is done already.")


@pytest.mark.parametrize(("order", "fault"), [("faute", "missed"), ("signe de tête", "nod")])
def test_a_fault_is_called_and_taken_back(order, fault):
    table = reading()
    table.say(f"arbitre, {order}")
    assert (table.calls, table.state.board.squares, len(table.rings)) == ([(fault, "added")], (1, 0, 0), 1)
    table.say(f"arbitre, {order}")
    assert table.reply == "The fault is counted already."
    table.say("arbitre, annule")
    assert (table.state.phase, table.state.board.squares) == ("reading", (0, 0, 0))


def test_the_card_on_offer_is_changed_and_brought_back():
    table = SpokenTable()
    offered = table.view["card"]
    table.say("arbitre, carte suivante")
    assert table.view["card"] != offered
    table.say("arbitre, annule")
    assert table.view["card"] == offered


@pytest.mark.parametrize(("answer", "squares"), [("oui", (0, 0, 1)), ("non", (1, 0, 0)), ("on reprend", (0, 0, 0))])
def test_the_referees_question_is_answered(answer, squares):
    table = reading()
    table.say("arbitre, carte suivante")
    assert table.view["ask"]["kind"] == "survived"
    table.say(f"arbitre, {answer}")
    assert (table.view["ask"], table.state.board.squares) == (None, squares)


def test_an_order_that_is_refused_is_no_answer_either():
    table = reading()
    table.say("arbitre, oui")
    assert (table.calls, table.reply, table.beeps[-1]) == ([], "The referee has asked nothing.", False)


def test_switched_off_an_order_is_talk_like_any_other():
    table = reading()
    table.orders.switch(False)
    table.say("arbitre, oui", "arbitre, annule")
    assert table.calls == [("oui", "called")]


def test_the_last_call_is_replayed_or_else_the_last_words():
    table = SpokenTable(answers_only=True)
    table.say("arbitre, on réécoute")
    assert (table.clips, table.beeps) == ([], [False])
    table.say("arbitre, carte suivante", "bien sûr", "jamais", "parfois", "arbitre, on réécoute", "oui")
    table.wait(20)
    table.say("arbitre, on réécoute")
    start, end = table.game.moments(table.state)[0].replay_span
    assert [len(clip) for clip in table.clips] == [7 * RATE, end - start]


def test_a_pause_hears_one_order_and_keeps_nothing(home):
    table = reading(keep=True)
    table.say("arbitre, pause", then=0)
    start = table.running.position
    table.say("oui", "mon zorglub", "arbitre, faute")
    with pytest.raises(InputError, match="paused"):
        table.act("nod")
    late = speech("non zorglub", table.running.position)
    table.say("allez, on reprend", then=0)
    end = table.running.position
    table.orders.hear(late)
    assert (table.calls, table.running.awaits_resume) == ([], False)
    table.wait(1)
    table.say("non")
    assert table.calls == [("non", "called")]
    table.running.close()
    stored = load_game(store.game_folders()[0])
    assert "zorglub" not in repr(stored.entries)
    assert not np.concatenate([samples for _, samples in stored.audio.pieces(start, end)]).any()
    assert (
        sum(entry.event.end - entry.event.start for entry in stored.entries if isinstance(entry.event, LostAudio))
        == end - start
    )
    assert [entry.event.details for entry in stored.entries if isinstance(entry.event, Action)] == [{"spoken": True}]


def test_paused_by_key_it_takes_no_order():
    table = reading()
    table.running.paused = True
    table.say("arbitre, on reprend", "arbitre, pause")
    assert (table.beeps, table.running.awaits_resume) == ([True], False)


def test_knock_takes_orders():
    table = SpokenTable("knock")
    table.say("sept de pique", "neuf de pique")
    table.say("arbitre, faute")
    assert (table.calls, table.view["top"]["rank"]) == ([("illegal", "added")], "7")
    table.say("arbitre, annule")
    assert (table.calls, table.view["top"]["rank"]) == ([], "9")
    table.say("arbitre, pause", "dix de pique", "on reprend", "valet de pique", "arbitre, trèfle")
    assert (table.view["demand"], [player["cards"] for player in table.view["players"]]) == ("clubs", [6, 6, 7])
    table.say("arbitre, signe de tête")
    assert table.reply == "That order has no use in KNOCK."


def test_in_knock_a_fault_after_the_last_card_but_one_is_a_forgotten_knock():
    table = SpokenTable("knock")
    table.say("sept de pique")
    table.act("adjust", sizes=[2, 2, 2])
    table.say("neuf de pique", "arbitre, faute")
    assert table.calls == [("no_knock", "added")]


def test_knocks_question_is_answered():
    table = SpokenTable("knock")
    table.say("sept de pique")
    table.act("adjust", sizes=[2, 2, 2])
    table.say("neuf de pique", "dix de pique")
    assert table.view["ask"]["kind"] == "knock"
    table.say("arbitre, oui")
    assert table.view["ask"] is None and table.beeps == [True]


@pytest.mark.parametrize("gain", [0.1, 5])
def test_the_referee_does_not_hear_its_own_reply(gain):
    audio = to_pcm(in_a_room([gain * to_floats(reply_sound(obeyed)) for obeyed in (True, False)]))
    listener = LocalListener(HumSpec().load(), Thresholds(), GAMES["yesno"].expectation)
    assert [each for each in to_percepts(as_chunks([audio]), listener) if not isinstance(each, Mark)] == []
