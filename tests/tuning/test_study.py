"""The tuner's arithmetic, on hums. `test_real_engine` has what concerns accuracy."""

import shutil
import sys
from dataclasses import replace

import numpy as np
import pytest
import soundfile

from referee.core.clock import RATE
from referee.core.errors import InputError
from referee.core.events import Call, Mark, Speech, Word
from referee.core.thresholds import Thresholds
from referee.games.yesno.judge.candidates import Candidate
from referee.games.yesno.judge.findings import Bans
from referee.games.yesno.judge.scene import Scene
from referee.journal import store
from referee.journal.stored import delete_game, rule_later
from referee.languages.fr import FRENCH
from referee.models.progress import silent
from referee.tuning.labelled.sources import gather
from referee.tuning.labelled.takes import Take
from referee.tuning.profiles import load_thresholds
from referee.tuning.settings import WORDS, stricter
from referee.tuning.sweep import search, study
from referee.tuning.sweep.doubts import most_doubtful
from referee.tuning.sweep.percepts import Hearer, trim_cache
from referee.tuning.sweep.scores import Scored, Scores
from referee.tuning.sweep.spots import FAULT, Spot, candidates_of, find_spots
from referee.tuning.sweep.tally import Tally, beyond_chance
from tests.support import sounds
from tests.support.hums import HIGH, LOW, USUAL, HumSpec, judged_game, two_speakers, write_hums


def heard(*named, spec=None, grid=None):
    takes = gather([str(each) for each in named], Scene(), silent)
    return study.score_takes(takes, Hearer(spec or HumSpec()), grid or [Thresholds()], silent)


def drawn(*rows, minutes=60, heard_with=None):
    """Scores from (group, fault, score, voice, whether a ring is due)."""
    takes = []
    for group in sorted({row[0] for row in rows}):
        take, mine = Take(group, group, None), [row[1:] for row in rows if row[0] == group]
        spots = [
            Spot(
                take, FAULT, "oui" if due else None, at * RATE, at * RATE, (Candidate(name, score, 0, 0, 0, voice),), ""
            )
            for at, (name, score, voice, due) in enumerate(mine)
        ]
        takes.append(Scored(take, minutes * 60 * RATE, tuple(spots)))
    return Scores(takes, heard_with or Thresholds())


def test_the_intervals_are_those_of_the_textbooks():
    assert Tally(10, 0).missed_interval == pytest.approx((0, 0.2775), abs=1e-3)
    assert Tally(100, 50).missed_interval == pytest.approx((0.4038, 0.5962), abs=1e-3)
    assert Tally(hours=0.5).wrong_interval == pytest.approx((0, 7.378), rel=0.01)
    assert Tally(wrong=10, hours=1).wrong_interval == pytest.approx((4.795, 18.39), rel=0.01)
    assert (beyond_chance(5, 0), beyond_chance(4, 0), beyond_chance(0, 0)) == (True, False, False)


def test_the_proposal_parts_faults_from_the_rest_and_holds_on_the_other_speaker(tmp_path):
    proposal = study.make_proposal(heard(two_speakers(tmp_path)), budget=0)
    assert LOW / 2 < proposal.thresholds.oui_confidence < LOW
    check = proposal.held_out
    assert (check.before.due, check.before.missed, check.after.missed, check.after.wrong) == (24, 16, 0, 0)
    assert (check.outcome, proposal.cautions) == ("better", [])
    points = [(point.tally.missed, point.tally.wrong) for point in search.curve(proposal.scores, proposal.thresholds)]
    assert points == [(24, 0), (16, 0), (0, 0), (0, 2), (0, 4)]


def test_a_larger_budget_buys_fewer_misses_and_is_kept():
    faults = [("a", "oui", score, 1, True) for score in np.linspace(0.3, 0.99, 70)]
    traps = [("a", "oui", score, 1, False) for score in np.linspace(0.05, 0.6, 12)]
    scores = drawn(*faults, *traps)
    tallies = [scores.tally(search.propose([scores], budget)[1]) for budget in (0, 3, 20)]
    assert [tally.wrong for tally in tallies][:2] == [0, 3]
    assert tallies[0].missed > tallies[1].missed > tallies[2].missed == 0


@pytest.mark.parametrize(
    ("setting", "trap"),
    [
        ("non_confidence", ("non", 0.9, 1)),
        ("repeat_similarity", ("repeat", 0.93, 1)),
        ("voice_confidence", ("oui", 0.99, 0.9)),
    ],
)
def test_the_setting_at_fault_is_the_one_that_moves(setting, trap):
    scores = drawn(*[("a", "oui", USUAL + 0.05, 1, True)] * 30, *[("a", *trap, False)] * 3)
    _, thresholds = search.propose([scores], 0)
    assert getattr(thresholds, setting) > getattr(Thresholds(), setting)
    assert scores.tally(thresholds) == Tally(30, 0, 0, 1)


def test_a_wrong_label_does_not_silence_the_referee():
    scores = drawn(*[("a", "oui", 0.9, 1, True)] * 30, ("a", "oui", 0.99, 1, False))
    proposal = study.make_proposal([scores], 0)
    assert proposal.thresholds == Thresholds()
    assert "No threshold meets this budget" in proposal.cautions[0].en


def test_too_little_data_is_said_and_cannot_open_the_gate_wide():
    proposal = study.make_proposal([drawn(*[("a", "oui", USUAL / 20, 1, True)] * 3, minutes=1)], 2)
    assert proposal.thresholds == Thresholds()
    assert "Too little data" in proposal.cautions[0].en
    assert "Nothing was checked" in proposal.conclusion.en


def test_little_data_moves_no_word_further_than_lenient_does():
    rows = [("a", "oui", score, 1, True) for score in np.linspace(0.01, USUAL, 15)]
    _, thresholds = search.propose([drawn(*rows, minutes=1)], 2)
    assert load_thresholds("lenient", "whisper").oui_confidence <= thresholds.oui_confidence < USUAL


def test_little_data_moves_no_word_further_than_strict_does():
    scores = drawn(*[("a", "oui", 0.999, 1, True)] * 2, *[("a", "oui", 0.98, 1, False)] * 2, minutes=1)
    assert search.propose([scores], 2)[1] == Thresholds()


def soft(group, count):
    return [(group, "oui", LOW, 1, True)] * count


def plain(group, count):
    return [(group, "oui", 0.999, 1, True)] * count


def wrong(group, count, score=0.98):
    return [(group, "oui", score, 1, False)] * count


@pytest.mark.parametrize(
    ("rows", "minutes", "advice"),
    [
        (plain("a", 1) + wrong("a", 1, 0.6), 1, "takes more games"),
        (soft("a", 8), 1, "takes more games"),
        (plain("a", 30) + wrong("a", 2), 10, "no other does clearly better"),
        (plain("a", 20) + wrong("a", 9) + [("b", "oui", 0.9, 1, True)] * 15, 10, "no other does clearly better"),
        (soft("a", 30) + wrong("b", 9, LOW) + plain("b", 40), 60, "no other does clearly better"),
        (plain("a", 30), 10, "makes no mistake"),
    ],
    ids=["too little", "too little to check", "chance", "too high for the other", "too low for the other", "perfect"],
)
def test_what_is_not_shown_to_be_better_is_not_proposed(rows, minutes, advice):
    proposal = study.make_proposal([drawn(*rows, minutes=minutes)], 2)
    assert (proposal.thresholds, proposal.is_a_change) == (Thresholds(), False)
    assert advice in proposal.advice.en


@pytest.mark.parametrize(
    ("rows", "advice"),
    [
        (soft("a", 4) + soft("b", 4), "8 of 8 faults caught instead of 0."),
        (soft("a", 10) + plain("a", 20), "30 of 30 faults caught instead of 20."),
        (
            [row for group in "ab" for row in plain(group, 30) + wrong(group, 3, 0.7) + [(group, "oui", 0.6, 1, True)]],
            "60 of 62 faults caught instead of 62, and 0 in error instead of 6.",
        ),
    ],
    ids=["two games", "one long recording", "at a price"],
)
def test_what_is_shown_to_be_better_is_proposed_with_its_price(rows, advice):
    proposal = study.make_proposal([drawn(*rows, minutes=10)], 2)
    assert proposal.is_a_change and proposal.advice.en.endswith(advice)


@pytest.mark.parametrize(("count", "moved"), [(2, False), (6, True)])
def test_a_sound_too_moves_only_on_evidence(count, moved):
    take = Take("a", "a", None, scene=None, sounds=("knock",))
    spots = (Spot(take, "knock", "knock", at, at, (Candidate("knock", LOW, 0, 0, 0),), "") for at in range(count))
    proposal = study.make_proposal([Scores([Scored(take, 600 * RATE, tuple(spots))], Thresholds())], 2)
    assert (proposal.thresholds.knock_confidence < LOW, "6 of 6 knocks" in proposal.advice.en) == (moved, moved)


def test_the_held_out_check_shows_a_proposal_that_only_fits_its_own_data():
    soft = [("a", "oui", LOW, 1, True)] * 30
    treacherous = [("b", "oui", LOW, 1, False)] * 9 + [("b", "oui", HIGH, 1, True)] * 40
    assert study.make_proposal([drawn(*soft, *treacherous)], 0).held_out.outcome == "worse"


def test_another_voice_detector_is_chosen_only_for_a_real_gain():
    grid = study.detector_grid(Thresholds())
    assert len(set(grid)) == len(grid) > 3

    def hearing(lost, heard_with):
        return drawn(*(("a", "oui", HIGH * (at >= lost), 1, True) for at in range(30)), heard_with=heard_with)

    assert search.propose([hearing(5, grid[0]), hearing(4, grid[1])], 1) == (0, grid[0])
    assert search.propose([hearing(5, grid[0]), hearing(4, grid[1]), hearing(1, grid[2])], 1) == (2, grid[2])


@pytest.mark.parametrize("scene", [Scene(), Scene(("Tu aimes les bananes ?",) * 2 + ("Tu dors bien ?",))])
def test_the_sweep_counts_what_the_real_judge_would_ring(scene):
    chance, percepts, at = np.random.default_rng(1), [], RATE
    vocabulary = ["oui", "non", "si", "ben", "jamais", "jamais", "peut-être", "huit"]
    for turn in range(40):
        question = scene.questions and turn % 2 == 0 and scene.questions[min(2, turn // 2)][:-2].lower().split()
        words = []
        for text in question or chance.choice(vocabulary, chance.integers(1, 3)):
            words.append(Word(str(text), at, at + 4000, 0.95 if question else round(chance.uniform(0.21, 1), 2)))
            at += 4000
        percepts += [Speech(words[0].start, at, at + 3200, tuple(words)), Mark(at + RATE, at + RATE)]
        at += RATE
    take = Take("a", "a", None, scene=scene)
    scores, counts = (
        Scores(
            [Scored(take, at, tuple(find_spots(take, percepts, candidates_of(take, percepts, FRENCH.lexicon), at)))],
            Thresholds(),
        ),
        set(),
    )
    for amount in (-2, -1, 0, 1, 2, 4):
        thresholds = stricter(Thresholds(), (*WORDS, "repeat_similarity", "voice_confidence"), amount)
        judge = scene.judge(thresholds, FRENCH.lexicon)
        calls = [each for percept in percepts for each in judge.hear(percept) if isinstance(each, Call)]
        rung = sum(not call.doubtful and call.fault != "timeout" for call in calls)
        assert scores.tally(thresholds).wrong == rung
        counts.add(rung)
    assert len(counts) > 1


def test_audio_is_recognised_once_for_each_model_and_voice_detector(tmp_path, home):
    path, spec = write_hums(tmp_path / "oui" / "a.wav", ("oui", HIGH)), HumSpec()

    def recognised(spec=spec, **changes):
        before = len(spec.loads)
        (scores,) = heard(tmp_path, spec=spec, grid=[replace(Thresholds(), **changes)])
        assert scores.tally(Thresholds()).missed == 0
        return len(spec.loads) > before

    assert [recognised(), recognised(), recognised(oui_confidence=0.9, bell_confidence=0.9)] == [True, False, False]
    assert recognised(pause_s=0.3) and recognised(HumSpec(model="other"))
    write_hums(path, ("oui", 0.99))
    assert recognised()
    for kept in (home / "heard").iterdir():
        assert sys.platform == "win32" or kept.stat().st_mode & 0o077 == 0
        kept.write_bytes(kept.read_bytes()[:30])
    assert recognised() and not recognised()
    trim_cache(0)
    assert list((home / "heard").iterdir()) == []


def test_what_was_heard_is_judged_afresh_for_another_scene(tmp_path):
    write_hums(tmp_path / "other" / "a.wav", *[("jamais",)] * 3)
    spec, wrong = HumSpec(), []
    for scene in (Scene(), Scene(bans=Bans(frozenset())), Scene()):
        (scores,) = study.score_takes(gather([str(tmp_path)], scene, silent), Hearer(spec), [Thresholds()], silent)
        wrong.append(scores.tally(Thresholds()).wrong)
    assert (wrong, len(spec.loads)) == ([1, 0, 1], 1)


def test_labels_say_where_a_ring_is_due_and_where_nobody_knows(tmp_path):
    write_hums(tmp_path / "a.wav", ("oui", HIGH), ("non", HIGH), ("oui", HIGH), ("jamais",))
    (tmp_path / "a.txt").write_text("1.2\t1.2\toui\n3.8\t4.2\t?\n5.2\t5.6\tnon\n", encoding="utf-8")
    (scores,) = heard(tmp_path)
    errors = [study.spot_json(spot) for spot in scores.errors(Thresholds())]
    assert [(each["error"], each["kind"], each["heard"]) for each in errors] == [
        ("wrong", "non", "non"),
        ("missed", "non", "jamais"),
    ]
    (tmp_path / "a.txt").write_text("1200\t1400\toui\n", encoding="utf-8")
    with pytest.raises(InputError, match=r"lasts 6.6 s, but has a label at 1200.0 s"):
        heard(tmp_path)


def test_bells_and_knocks_are_swept_too(tmp_path):
    for kind, make in (("bell", sounds.desk_bell), ("knock", sounds.knock), ("other", sounds.clap)):
        (tmp_path / kind).mkdir()
        soundfile.write(tmp_path / kind / "a.wav", sounds.scene((1, make(np.random.default_rng(1)))), RATE)
    (scores,) = heard(tmp_path)
    counts = {kind: tally for kind, tally in study.tallies(scores, Thresholds()).items() if kind != FAULT}
    assert {kind: (each.due, each.missed, each.wrong) for kind, each in counts.items()} == {
        "bell": (1, 0, 0),
        "knock": (1, 0, 0),
    }
    shutil.copy(tmp_path / "knock" / "a.wav", tmp_path / "other" / "b.wav")
    assert [spot.family for spot in heard(tmp_path)[0].errors(Thresholds())] == ["knock"]
    assert heard(tmp_path / "other")[0].errors(Thresholds()) == []
    deaf = replace(Thresholds(), bell_confidence=1.01)
    assert (scores.tally(deaf, "bell").missed, scores.tally(deaf, "knock").missed) == (1, 0)


def test_a_game_is_tuned_from_its_rulings_and_takes_what_was_heard_with_it(tmp_path, home):
    near = [("non", USUAL + 0.03 + step / 100) for step in range(10)]
    game = judged_game(tmp_path / "a.wav", ("oui", 0.97), ("oui", 0.99), ("oui", LOW), *near)
    rule_later(game, "overturn", {"moment": 0})
    (scores,) = heard(game)
    assert scores.tally(Thresholds()) == Tally(11, 0, 1, scores.tally(Thresholds()).hours)
    chosen = [round((spot.start / RATE - 1) / 1.4) for spot in most_doubtful(scores)]
    assert chosen == [0, *range(2, 11)]
    assert list(store.find_game(game).glob("heard-*"))
    delete_game(game)
    assert list(home.rglob("heard-*")) == []
