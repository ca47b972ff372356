"""The synthetic fixtures, judged from what Parakeet heard in them. The slow tests hear a sample of them afresh."""

from functools import cache

import pytest

from referee.games.yesno.judge.findings import Misreading
from referee.games.yesno.judge.scene import Scene
from tests.recorded import results
from tests.recorded.percepts import FIXTURES, digest, entry, hear, recorded
from tests.recorded.results import EXPECTED, KNOCK_ROUND, card_of, play_knock, rows_about
from tests.support.models import best_engine
from tests.support.scoring import found, labels, rings, ruled_right

# One round for each thing that a table does.
CASES = (
    "gap-200ms-oui-after-readers-oui gap-none-clean.neige cuts-in-non echo-non stumbles-oui restarts-trap-clean "
    "adds-words-clean skips-question-oui pardon-then-timeout quiet-answer-clean refusal-je-passe repeat-in-a-row "
    "si.velo onlooker-oh-non-then-oui"
)
ROUNDS = {case: next(name for name in FIXTURES if name.startswith(f"rounds/{case}")) for case in CASES.split()}
ADDS_WORDS = "adds-words-clean"
MISREADINGS = {ADDS_WORDS: ["added"], "skips-question-oui": ["skipped"]}
FULL_STOP = pytest.mark.xfail(reason="Parakeet ends the sentence before the added words, which then belong to nobody")


@pytest.fixture(scope="module", params=["recorded", pytest.param("afresh", marks=pytest.mark.slow)])
def heard(request):
    return recorded if request.param == "recorded" else cache(lambda name: hear(name, best_engine()))


def test_the_percepts_are_those_of_todays_audio():
    stale = [name for name in FIXTURES if entry(name)["digest"] != digest(name)]
    assert stale == [], "run `python -m tests.recorded`"


def test_each_fixture_has_its_expected_result():
    """If a change is meant, `python -m tests.recorded --hear` rewrites the table."""
    expected = set(EXPECTED.read_text(encoding="utf-8").splitlines()[1:])
    today = {line for name in FIXTURES for line in results.lines(name)}
    changes = [*(f"- {line}" for line in expected - today), *(f"+ {line}" for line in today - expected)]
    assert not changes, "\n".join(sorted(changes, key=lambda change: change[2:].split("\t")[:2]))


@pytest.mark.parametrize("case", ROUNDS)
def test_a_round_with_its_card(heard, case):
    name = ROUNDS[case]
    calls = rings(heard(name), card_of(name))
    assert ruled_right(calls, rows_about(name)[0]), calls


def misreadings(name, percepts):
    return [slip.kind for slip in found(percepts, card_of(name)) if isinstance(slip, Misreading)]


@pytest.mark.parametrize("case", [pytest.param(case, marks=[FULL_STOP] * (case == ADDS_WORDS)) for case in ROUNDS])
def test_the_reader_is_blamed_for_their_own_slips_alone(heard, case):
    assert misreadings(ROUNDS[case], heard(ROUNDS[case])) == MISREADINGS.get(case, [])


def test_whisper_finds_the_words_that_the_reader_adds(default_whisper):
    assert misreadings(ROUNDS[ADDS_WORDS], hear(ROUNDS[ADDS_WORDS], default_whisper.load())) == ["added"]


def test_the_same_rounds_with_no_card(heard):
    no_card = Scene(reader=True)
    missed = [name for name in ROUNDS.values() if not ruled_right(rings(heard(name), no_card), rows_about(name)[0])]
    assert len(missed) <= 3, missed


def test_single_answers(heard):
    rows = list(labels(results.AUDIO / "answers").values())[::3]
    rung = {row["file"]: [call.fault for call in rings(heard(f"answers/{row['file']}"))] for row in rows}
    missed = [row["file"] for row in rows if row["expect"] and rung[row["file"]] != [row["expect"]]]
    assert len(missed) <= 3, missed
    assert [row["file"] for row in rows if not row["expect"] and rung[row["file"]]] == []


def test_a_round_of_knock_goes_to_its_score(heard):
    """A stack of twos, table talk, a knock forgotten, a knock made, and the count."""
    name = "knock/round-two-players.opus"
    game, asked = play_knock(name, heard(name))
    assert len(asked) <= 3, asked
    assert (game.state.phase, game.state.totals, game.rings) == ("over", (0, 51), 0)
    assert game.moments == KNOCK_ROUND
