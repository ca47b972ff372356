"""The generated games' scripts, and the ruler that marks their cards."""

import pytest

from bench.games.casts import GROUPS
from bench.games.score import marks
from bench.games.script import Line, script_of
from bench.games.sound import Turn
from referee.core.clock import RATE
from referee.core.events import Call
from referee.games.yesno.rules.events import CardOpened, Noted, Ruled

LINES = [(None, "bell"), (0, "question"), (1, "lone"), (2, "oui"), (2, "regret")]
TURNS = [Turn(0, Line(seat, kind, "", 0), 2 * at * RATE, (2 * at + 1) * RATE) for at, (seat, kind) in enumerate(LINES)]


def test_no_voice_is_in_two_groups():
    timbres = [{p.voice.timbre for number in range(12) for p in script_of(group, number).players} for group in GROUPS]
    assert len(set().union(*timbres)) == sum(map(len, timbres))


def test_like_voices_are_within_two_semitones():
    for number in range(1, 60, 2):
        pitches = [player.voice.pitch * player.voice.formants for player in script_of("unseen", number).players]
        assert max(pitches) / min(pitches) < 2 ** (2 / 12)


@pytest.mark.parametrize(
    ("rung_on", "error", "wrong_person"),
    [([3], "", False), ([], "missed", False), ([2], "wrong", True), ([4], "wrong", False), ([3, 1], "wrong", True)],
)
def test_a_card_is_right_only_if_its_fault_alone_is_rung(rung_on, error, wrong_person):
    calls = [Call("oui", TURNS[at].start, TURNS[at].end, TURNS[at].end, 1.0, "") for at in rung_on]
    events = [CardOpened(1, 0, None, None, 0, 2, ()), Ruled("fault", "", 0, card=1)]
    (mark,) = marks(TURNS, [*events, *(Noted(0, 1, call, "called", 2, 0, "", 0, rung=True) for call in calls)])
    assert (mark.error.partition(" ")[0], mark.wrong_person) == (error, wrong_person)
