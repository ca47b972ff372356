"""English through the real recognisers, on synthetic speech and on real words."""

import json
from pathlib import Path

import pytest

from bench.card_names import measure
from bench.conditions import table
from bench.corpus import Corpus
from referee import Referee
from referee.core.clock import to_pcm
from referee.core.events import Call
from referee.core.thresholds import Thresholds
from referee.games.yesno.judge.findings import Bans
from referee.games.yesno.judge.scene import Scene
from referee.languages.en import ENGLISH
from referee.review.judging import judge_blocks, judge_file
from tests.support.models import quick_whisper
from tests.support.scoring import labels

AUDIO = Path(__file__).parents[2] / "fixtures" / "audio" / "en"


def test_python_judges_in_english_with_whisper():
    quick_whisper()
    referee = Referee(model="tiny", speech="en")
    clips = ("oh-yes.en-man2.flac", "no-thank-you.en-woman2.flac", "maybe.en-child1.flac")
    verdicts = [referee.judge_file(ENGLISH.trial / clip) for clip in clips]
    assert [[call.fault for call in verdict.calls] for verdict in verdicts] == [["yes"], ["no"], []]


def test_single_answers(engine):
    rows = labels(AUDIO / "answers")
    verdicts = {name: judge_file(AUDIO / "answers" / name, engine, Thresholds(), Scene(), speech="en") for name in rows}
    rung = {name: "".join(call.fault for call in verdict.calls) for name, verdict in verdicts.items()}
    assert rung == {name: row["expect"] for name, row in rows.items()}


def test_real_words_close_to_yes_and_no_hardly_ever_ring(engine, corpus):
    """After a lead-in that calls for a yes or a no, one in six of these rings."""
    words = Corpus("en", "seen")
    clips = [clip for clip in words.clips("clean") if clip.text in ("go", "nine", "down", "zero")]

    def rings(clip):
        found = judge_blocks([to_pcm(table(clip.audio(), clip, words)[0])], engine, Thresholds(), Scene(), "en")
        return any(isinstance(each, Call) and not each.doubtful for each in found)

    assert len(clips) > 25 and sum(map(rings, clips)) <= 2


def test_a_hum_rings_under_its_house_rule(engine):
    [clip] = (AUDIO / "answers").glob("uh-huh.*")
    verdict = judge_file(clip, engine, Thresholds(), Scene(bans=Bans(hums=True)), speech="en")
    assert [call.fault for call in verdict.calls] == ["yes"]


def test_card_names(engine):
    outcomes = measure(engine, "en-heldout-man", ENGLISH)
    assert outcomes["recognised"] >= 0.9 * outcomes.total() and not outcomes["another card"]


@pytest.mark.usefixtures("engine_spec")
def test_a_game_in_the_terminal_is_steered_by_voice(run_referee):
    flags = ["--deck", AUDIO / "games/three-players-deck.txt", "--input", AUDIO / "orders/one-card.opus"]
    shown = run_referee("--speech", "en", "--terminal", "--players", "Ann,Tom", *flags).stdout
    replies = [line.removeprefix("Heard: ") for line in shown.splitlines() if line.startswith("Heard")]
    assert replies == ["undo.", "pause.", "play goes on.", "next card."], shown
    game = json.loads(run_referee("replay", "--json").stdout)
    assert [(call["fault"], call["status"]) for call in game["calls"]] == [("yes", "overturned")]
