"""The synthetic fixtures through the whole pipeline, with the default Whisper."""

import pytest

from referee.core.paths import bundled
from referee.games.yesno.decks.deck import read_card
from referee.games.yesno.judge.findings import Misreading
from referee.games.yesno.judge.scene import Scene
from tests.support.scoring import all_heard, found, labels, rings, ruled_right

ANSWERS, ROUNDS = bundled("fixtures/audio/answers"), bundled("fixtures/audio/rounds")

# One round for each thing that a table does.
CASES = (
    "gap-200ms-oui-after-readers-oui gap-none-clean.neige cuts-in-non echo-non stumbles-oui restarts-trap-clean "
    "adds-words-clean skips-question-oui pardon-then-timeout quiet-answer-clean refusal-je-passe repeat-in-a-row "
    "si.velo onlooker-oh-non-then-oui"
)
KNOWN_WRONG_RINGS = ("wifi", "une-nonne", "nonante")  # written as "oui, oui", "et non" and "non non"
NO_CARD = Scene(reader=True)
MISREADINGS = {"adds-words-clean": ["added"], "skips-question-oui": ["skipped"]}


def named(folder, start):
    return next(row for name, row in labels(folder).items() if name.startswith(start))


@pytest.fixture(scope="module")
def rounds(engine):
    paths = [ROUNDS / named(ROUNDS, case)["file"] for case in CASES.split()]
    return dict(zip(CASES.split(), all_heard(paths, engine), strict=True))


@pytest.mark.parametrize("case", CASES.split())
def test_a_round_with_its_card(rounds, case):
    row = named(ROUNDS, case)
    percepts, scene = rounds[case], Scene(read_card(ROUNDS / row["card"]))
    assert ruled_right(rings(percepts, scene), row), rings(percepts, scene)
    slips = [slip.kind for slip in found(percepts, scene) if isinstance(slip, Misreading)]
    assert slips == MISREADINGS.get(case, [])


def test_the_same_rounds_with_no_card(rounds):
    missed = [case for case, said in rounds.items() if not ruled_right(rings(said, NO_CARD), named(ROUNDS, case))]
    assert len(missed) <= 3, missed


def test_single_answers(engine):
    rows = list(labels(ANSWERS).values())[::3]
    heard = all_heard([ANSWERS / row["file"] for row in rows], engine)
    rung = {row["file"]: [call.fault for call in rings(said)] for row, said in zip(rows, heard, strict=True)}
    missed = [row["file"] for row in rows if row["expect"] and rung[row["file"]] != [row["expect"]]]
    wrong = [row["file"] for row in rows if not row["expect"] and rung[row["file"]]]
    assert len(missed) <= 3, missed
    assert [name for name in wrong if not name.startswith(KNOWN_WRONG_RINGS)] == []
