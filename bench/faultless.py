"""Wrong rings in a whole game with no fault in it, heard across a table, as fast as the engine goes.

The readers are the fixtures' synthetic voices, whose questions are full of "oui" and "non". The answerers are real
speakers and synthetic ones, saying short harmless things, near misses among them.
"""

import itertools
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np
import soundfile

from bench.conditions import at_a_table, at_unit_level
from bench.corpus import FIXTURES, read_table, write_deck
from bench.delay import loud_span
from bench.load import by_quarter, sizes_to_the_end
from referee.audio.files.reading import read_all
from referee.core.clock import RATE, to_floats, to_samples
from referee.games.yesno.decks.deck import read_card
from referee.review.review import open_review

LONGEST_MINUTES = 90  # by then somebody has won, on the longest track
_QUESTIONS = 5
_REAL_SHARE = 0.75  # of the answerers. The synthetic ones have the nearest misses
_LONGEST_ANSWER_S = 3
_AROUND_AN_ANSWER = to_samples(0.1)
_BETWEEN_TURNS_S = (0.0, 0.8)
_BETWEEN_CARDS_S = 4
_LEVELS_DB = (-3, 3)
_NO_ANSWER = ("Euh.", "?")  # after these, the answerer's time runs on or the question is read again


@dataclass(frozen=True, eq=False)
class Line:
    speaker: str
    text: str
    audio: np.ndarray
    real: bool = False


def measure(contender, corpus, scratch, asked):
    cards, path = readings(), scratch / "game.wav"
    turns = write_game(path, cards, harmless_answers(corpus), corpus, asked.minutes * 60)
    sizes = sizes_to_the_end([*contender.play_in_terminal(write_deck(scratch, cards)), "--input", str(path)], scratch)
    review, minutes = open_review(), soundfile.info(path).duration / 60
    calls, wrong = review.as_json("en")["calls"], Counter()
    for call in calls:
        middle_s = (call["start"] + call["end"]) / 2
        _, role, line = next((turn for turn in reversed(turns) if turn[0] <= middle_s), turns[0])
        wrong[f"{call['fault']}, on a {'real' if line.real else 'synthetic'} {role}"] += 1
        if asked.errors:
            print(f"{middle_s:.1f} s\t{call['fault']}\t{line.speaker}\t{line.text}\t{call['heard']}", file=sys.stderr)
    answers = [line for _, role, line in turns if role == "answerer"]
    return {
        "minutes": round(minutes, 1),
        "cards opened": (len(review.chapters), len(answers) // _QUESTIONS),
        "answers in a real voice": (sum(line.real for line in answers), len(answers)),
        "different answers": len(set(answers)),
        "wrong rings": len(calls),
        "wrong rings an hour": round(len(calls) * 60 / minutes, 1),
        **wrong,
        **by_quarter(sizes),
    }


def write_game(path, cards, answers, corpus, seconds):
    """The room and its noise change each time the deck has been read. Returns each turn's second, role and line."""
    chance, turns = np.random.default_rng(0), []
    with soundfile.SoundFile(path, "w", RATE, 1, "PCM_16") as file:
        while file.frames < seconds * RATE:
            parts = []
            for takes in cards.values():
                parts.append(np.zeros(_BETWEEN_CARDS_S * RATE))
                for role, line, gain in _one_card(takes[chance.integers(len(takes))], answers, chance):
                    turns.append(((file.frames + sum(map(len, parts))) / RATE, role, line))
                    parts += [at_unit_level(line.audio) * gain, np.zeros(to_samples(chance.uniform(*_BETWEEN_TURNS_S)))]
            file.write(at_a_table(np.concatenate(parts), corpus, int(chance.integers(2**31))).clip(-1, 1))
    return turns


def readings():
    """For each card of the fixtures, the whole of it in each voice that has read it with nobody cutting in."""
    folder, found = FIXTURES / "rounds", defaultdict(dict)
    turns = read_table(folder / "turns.tsv")
    for row in read_table(folder / "labels.tsv"):
        audio, reader = to_floats(read_all(folder / row["file"])), row["voice"].split("+")[0]
        spans = [(float(turn["start"]), float(turn["end"]), turn) for turn in turns if turn["file"] == row["file"]]
        for start, end, turn in spans:
            if turn["role"] == "reader" and sum(other[0] < end and start < other[1] for other in spans) == 1:
                line = Line(reader, turn["text"], audio[to_samples(start) : to_samples(end)])
                found[folder / row["card"], reader][line.text] = line
    cards = defaultdict(list)
    for (card, _), lines in found.items():
        if set(questions := read_card(card)) <= set(lines):
            cards[card].append([lines[question] for question in questions])
    return cards


def _one_card(questions, answers, chance):
    """Speakers answer in proportion to how much they have to say, and never say the same thing twice on a card."""
    real = chance.random() < _REAL_SHARE
    others = [lines for speaker, lines in answers.items() if speaker != questions[0].speaker and lines[0].real == real]
    weights = np.array([len(lines) for lines in others])
    own = others[chance.choice(len(others), p=weights / weights.sum())]
    gains = 10 ** (chance.uniform(*_LEVELS_DB, size=2) / 20)
    for question, index in zip(questions, chance.permutation(len(own)), strict=False):
        yield "reader", question, gains[0]
        yield "answerer", own[index], gains[1]


def harmless_answers(corpus):
    lines = [
        Line(clip.speaker, clip.text, clip.audio(), real=True)
        for clip in itertools.chain(corpus.clips("clean"), corpus.clips("crowd"))
        if not clip.faults and clip.seconds <= _LONGEST_ANSWER_S
    ]
    for row in read_table(FIXTURES / "answers" / "labels.tsv"):
        audio = to_floats(read_all(FIXTURES / "answers" / row["file"]))
        if not row["expect"] and len(audio) <= _LONGEST_ANSWER_S * RATE:
            lines.append(Line(row["voice"], row["text"], audio))
    by_speaker = defaultdict(dict)
    for line in lines:
        if line.text and not line.text.endswith(_NO_ANSWER):
            start, end = loud_span(line.audio)
            audio = line.audio[max(0, start - _AROUND_AN_ANSWER) : end + _AROUND_AN_ANSWER]
            by_speaker[line.speaker][line.text] = Line(line.speaker, line.text, audio, line.real)
    return {speaker: list(said.values()) for speaker, said in by_speaker.items() if len(said) >= _QUESTIONS}
