"""The figures of a game that the referee reads, through real PortAudio."""

import itertools
import os
from collections import Counter
from functools import partial

import numpy as np

from bench.aloud.partner import NUDGE, playing
from bench.aloud.room import as_a_player
from bench.conditions import HOUSEHOLD_UNDER_SPEECH_DB, SPEECH_DB, household
from referee.core.clock import RATE, to_pcm, to_samples
from referee.core.events import Call
from referee.core.thresholds import Thresholds
from referee.games.yesno.decks.deck import load_deck
from referee.games.yesno.judge.scene import Scene
from referee.review.judging import judge_blocks
from referee.review.review import open_review
from tests.support.models import best_model

_REACTION, _LAST_WORD = to_samples(0.3), to_samples(0.3)
_FADING = to_samples(0.03)
_RULES = {"pace": "quick", "faults_off": ["repeat"]}
_SETTLED = to_samples(1.5)  # after an answer, by when its bell has rung


def read_decks(corpus, folder, voice, decks, cards, **room):
    """Every question gets a harmless answer. After a ring, the run is taken up again."""
    clips = itertools.cycle([clip for clip in corpus.clips("crowd") if not clip.faults])
    cards = cards or sum(len(load_deck(name).cards) for name in decks)
    asked, gaps, last, answers, rings, nudges = set(), [], None, [], Counter(), 0
    with playing(corpus, folder, folder / "home", voice, "--seed", "1", **room) as partner:
        partner.start(decks=decks, rules=_RULES)
        while (question := partner.next_question()) is None or partner.view["card"]["number"] <= cards:
            if question is None:
                rings[_cause_of_ring(partner, answers)] += 1
                _take_back(partner)
                last = None
                continue
            nudges += question.text == NUDGE
            if last and partner.view["card"]["question"] and question.text != NUDGE:
                gaps.append((question.start - last[1]) / RATE)
            asked.add(question.text)
            clip = next(clips)
            last = partner.answer(clip.audio(), question.end + _REACTION)
            answers.append((clip, *last))
        figures = {"questions and jabs": len(asked), "answers": len(answers), "nudges": nudges, "rings": dict(rings)}
        figures |= {"minutes": round(partner.room.position / RATE / 60), "answer to next question, s": _spread(gaps)}
        figures |= {"peak memory, MB": max(partner.sizes), "notices": sorted(partner.notices)}
    os.environ["REFEREE_HOME"] = str(folder / "home")
    calls = [moment.call for moment in open_review().moments]
    return figures | {"calls": [(call.fault, call.heard, round(call.start / RATE), call.doubtful) for call in calls]}


def catch_faults(corpus, folder, voice, every, **room):
    """Each real "oui" and "non" is said once after a question, and once over the last word of one."""
    clips = [clip for clip in corpus.clips("crowd") if clip.faults][::every]
    caught, delays = Counter(), {"after the question": [], "over its last word": []}
    with playing(corpus, folder, folder / "home", voice, "--seed", "2", **room) as partner:
        partner.start(decks=["child"], rules=_RULES | {"faults_off": ["repeat", "timeout"]})
        for number, (clip, place) in enumerate(itertools.product(clips, delays)):
            while (question := partner.next_question()) is None:
                caught["rings with no fault, or late"] += 1
                _take_back(partner)
            at = question.end + (_REACTION if place == "after the question" else -_LAST_WORD)
            _, end = partner.answer(clip.audio(), at)
            partner.wait(lambda until=end + _SETTLED: partner.view["phase"] == "over" or partner.room.position > until)
            if partner.view["phase"] == "over":
                if partner.view["ruling"]["word"].lower() in clip.faults:
                    caught[place] += 1
                    rang = partner.wait(partial(partner.next_sound, max(end, question.end + _FADING)))
                    delays[place].append((rang - end) / RATE)
                _take_back(partner)
            if number % 2 or partner.view["phase"] == "reading":
                partner.send("act", name="skip")
                partner.forget()
        figures = {"words": len(clips), **caught, "notices": sorted(partner.notices)}
    figures |= {f"bell {place}, s": _spread(found) for place, found in delays.items()}
    return figures | {"with no playback": _caught_in_silence(clips, corpus)}


def _caught_in_silence(clips, corpus):
    engine, noise, caught = best_model().load(), household(corpus)[0], 0
    noise = noise / noise.std() * 10 ** ((SPEECH_DB - HOUSEHOLD_UNDER_SPEECH_DB) / 20)
    for clip in clips:
        voice = np.pad(as_a_player(clip.audio(), corpus), RATE)
        heard = to_pcm(voice + np.resize(np.roll(noise, clip.seed), len(voice)))
        calls = [each for each in judge_blocks([heard], engine, Thresholds(), Scene()) if isinstance(each, Call)]
        caught += any(call.fault in clip.faults and not call.doubtful for call in calls)
    return caught


def _cause_of_ring(partner, answers):
    """A ring that does not follow an answer closely can only be for the referee's own voice, or for the room."""
    word, (clip, start, end) = partner.view["ruling"]["word"], answers[-1] if answers else (None, 0, 0)
    follows = clip is not None and start < partner.room.position < end + _SETTLED
    return f"{word} on the answer {clip.text!r}" if follows else f"{word} on no answer"


def _take_back(partner):
    partner.send("act", name="overturn", details={"moment": partner.view["ruling"]["moment"]})
    partner.wait(lambda: partner.view["phase"] != "over")


def _spread(seconds):
    return (
        dict(zip(("median", "95th"), np.percentile(seconds, (50, 95)).round(2).tolist(), strict=True))
        if seconds
        else {}
    )
