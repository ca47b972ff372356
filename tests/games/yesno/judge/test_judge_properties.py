"""What the judges promise, whatever is said and however it is cut up."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.core.clock import to_samples
from referee.core.events import Call, LostAudio, Mark, Speech, Spoken, Word
from referee.games.yesno.follow.answer import single_words
from referee.games.yesno.judge.findings import Bans, CardFinished, Misreading
from referee.languages.fr import FRENCH
from tests.support.scripted.talk import answers_judge, card_judge, findings, talk

QUESTIONS = (
    "Tu pars à la montagne ?",
    "Tu ne dis pas oui ?",
    "Vraiment ?",
    "21 ?",
    "네 아니요 ?",
    "Euh ?",
    "H",
    "?!",
    "",
)
PHRASES = (*QUESTIONS[:6], "oui", "si", "non-fumeur", "nom", "pardon", "jamais", "je passe", "bravo", "1234567", "'")
TIMBRES = ((), (14, 3.0, 1.0, 2.0), (9, 13.0, 2.0, 0.0), (14, 8.0, 1.0, 2.0, 3.0))
LENGTHS = st.sampled_from([0, 0.1, 0.3, 0.6, 2, 7]).map(to_samples)
CARDS = st.none() | st.lists(st.sampled_from(QUESTIONS), min_size=1, max_size=4)


@st.composite
def streams(draw, tidy):
    """Unless `tidy`, words may overlap or have no length."""
    percepts, at = [], 0
    for phrase in draw(st.lists(st.sampled_from([*PHRASES, "", None]), max_size=12)):
        start, words, timbre = at, [], draw(st.sampled_from(TIMBRES))
        for text in (phrase or "").lower().split():
            length = 3200 if tidy else draw(st.sampled_from([0, 1, 3200]))
            words.append(Word(text, at, at + length, 0.9, timbre=timbre, ending=draw(st.sampled_from(["", "", "?"]))))
            at += length if tidy else draw(st.sampled_from([0, length // 2, length]))
        at += 0 if words else draw(LENGTHS)
        percepts.append(
            LostAudio(start, at) if phrase is None else Speech(start, at, at, tuple(words), draw(st.booleans()))
        )
        at += draw(LENGTHS)
        percepts.append(Mark(at, at))
    return [*percepts, Mark(at, at, last=True)]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(CARDS, streams(tidy=False), st.integers(0, 40), st.integers(0, 5))
def test_no_card_and_no_words_break_a_judge(card, percepts, resumed_after, question):
    judge = card_judge(card)
    found = findings(judge, percepts[:resumed_after])
    judge.follower.rewind(question, 0)
    found += findings(judge, percepts[resumed_after:]) + findings(answers_judge(), percepts)
    assert all(call.start <= call.end and 0 <= call.confidence <= 1 for call in found if isinstance(call, Call))
    assert all(slip.question < len(card) for slip in found if isinstance(slip, Misreading))


@settings(max_examples=60, deadline=None, derandomize=True)
@given(CARDS, streams(tidy=True))
def test_each_word_is_told_once_and_rung_at_most_once(card, percepts):
    heard = [
        word for each in percepts if isinstance(each, Speech) for word in single_words(each.words, FRENCH.spelling)
    ]
    for judge in (card_judge(card), answers_judge()):
        found = findings(judge, percepts)
        told = [word for each in found if isinstance(each, Spoken) for word in each.words]
        ends = [each for each in found if isinstance(each, CardFinished)]
        assert len(ends) <= 1
        assert told == (heard[: len(told)] if ends and card else heard)
        rung = [call for call in found if isinstance(call, Call) and not call.doubtful and call.fault != "timeout"]
        assert all(first.end <= second.start for first, second in pairwise(rung))
        assert judge.follower.progress.answer_under_way is None


@pytest.mark.slow
def test_talk_without_end_is_not_kept_and_is_still_judged():
    judge = card_judge(QUESTIONS[:3], Bans(faults=frozenset()))
    found = findings(judge, talk(f"R: {QUESTIONS[0]}", *["A: je mange des pommes"] * 45, "A: oui", gap=0.25))
    assert sum(len(each.words) for each in found if isinstance(each, Spoken)) == 5 + 4 * 45 + 1
    assert [call.fault for call in found if isinstance(call, Call)] == ["oui"]
    assert len(judge.follower._account) < 150
