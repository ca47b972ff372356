"""Tuning on a game counts the wrong rings of that game, whatever the table pressed. The words are scripted."""

from functools import reduce
from itertools import pairwise

import pytest

from referee.core.clock import RATE, to_samples
from referee.core.events import Mark, Speech
from referee.core.game import Action
from referee.core.thresholds import Thresholds
from referee.games.yesno.game import YesNo
from referee.games.yesno.judge.candidates import Candidate
from referee.journal import store
from referee.languages.fr import FRENCH
from referee.session.game_recorder import start_recorder
from referee.tuning.labelled.games import takes_of_game
from referee.tuning.labelled.takes import Take
from referee.tuning.sweep.percepts import Heard
from referee.tuning.sweep.scores import Scores
from referee.tuning.sweep.spots import candidates_of
from referee.tuning.sweep.study import score_take
from tests.support.scripted.stored_games import noise
from tests.support.scripted.talk import talk

CARDS = {
    "Marché": {"Tu fais tes courses au marché ?": "chaque dimanche", "Les fraises sont chères ?": "ah oui"},
    "Vélo": {"Ton vélo est rouge, oui ?": "il est bleu", "Non ? Même dans les descentes ?": "toujours"},
    "Potager": {"Oui, tu cultives des tomates ?": "quelques-unes", "Tu me donnes des radis ?": "avec plaisir"},
}
UNREAD = {"Marché": ["Ton panier est lourd ?", "Tu goûtes le fromage ?"]}


def played(tmp_path, press):
    """The three cards, four seconds apart. `press` is (the last word said before it, seconds after it, action)."""
    deck = (["# " + title, *asked, *UNREAD.get(title, ()), ""] for title, asked in CARDS.items())
    (tmp_path / "deck.txt").write_text("\n".join(line for card in deck for line in card), encoding="utf-8")
    turns = []
    for asked in CARDS.values():
        turns += [4, *(turn for question, answer in asked.items() for turn in (f"R: {question}", f"A: {answer}"))]
    percepts = talk(*turns, tail=5)
    ends = {word.text: word.end for each in reversed(percepts) for word in getattr(each, "words", ())}
    word, after, name = press
    action = Action(name, ends[word] + to_samples(after))

    game = YesNo(FRENCH)
    first = game.start({"players": ["Ana", "Luc", "Zoé"], "decks": [str(tmp_path / "deck.txt")]}, 1)
    state, umpire = game.apply(game.initial(), first), game.umpire(Thresholds())
    recorder, until = start_recorder(game, first, None, Thresholds()), 0
    for cause in sorted([*percepts, action], key=lambda each: each.at if isinstance(each, Action) else each.decided):
        if isinstance(cause, Mark) and cause.decided > until:
            recorder.audio(until, noise(until, cause.decided))
            until = cause.decided
        events = (umpire.act if isinstance(cause, Action) else umpire.hear)(state, cause)
        state = reduce(game.apply, events, state)
        recorder.events([*([] if isinstance(cause, Mark) else [cause]), *events], game.chapters(state))
    recorder.close()

    def scored(take):
        heard = tuple(each for each in percepts if (each.end if isinstance(each, Speech) else each.until) <= take.end)
        return score_take(take, Heard(heard, tuple(candidates_of(take, heard, FRENCH.lexicon)), take.end))

    return Scores([scored(take) for take in takes_of_game(store.find_game(recorder.game_id))], Thresholds())


@pytest.mark.parametrize("press", [("oui", 1.5, "overturn"), ("rouge", 0, "undo")])
def test_a_readers_word_is_no_wrong_ring_when_the_table_leaves_a_resumed_card(tmp_path, press):
    scores = played(tmp_path, press)
    assert [(spot.take.name.split()[-1], spot.heard) for spot in scores.errors(Thresholds())] == [("Marché", "ah oui")]
    spans = [each.take.judged for each in scores.takes]
    assert len(spans) > 2 and all(first[1] <= second[0] for first, second in pairwise(spans))


def test_a_word_is_one_wrong_ring_however_often_its_answer_was_revised():
    faint = Candidate("non", 0.1, 0, RATE // 4, answer_start=0)
    revised = [Candidate("oui", 0.9, RATE, 2 * RATE, answer_start=start) for start in (0, RATE)]
    take = Take("a", "a", None)
    scores = Scores([score_take(take, Heard((), (faint, *revised), 3 * RATE))], Thresholds())
    assert scores.tally(Thresholds()).wrong == 1
