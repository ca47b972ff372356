"""Scripted words for testing the judges' rules. They say nothing about accuracy."""

import math
import random
import re
from dataclasses import replace

from referee.core.clock import to_samples
from referee.core.events import Call, Mark, Speech, Word
from referee.core.thresholds import Thresholds
from referee.games.yesno.judge.findings import Bans
from referee.games.yesno.judge.scene import Scene
from referee.languages.fr import FRENCH

PITCHES = {"R": 3.0, "A": 13.0, "O": 22.0}  # reader, answerer, onlooker, in semitones
HOMOPHONES = {"tu": "tue", "as": "a", "est": "et", "c'est": "ses", "sais": "sait", "aimes": "aime", "ton": "thon"}
HOMOPHONES |= {"peut": "peu", "fais": "fait", "ce": "se", "ça": "sa", "vert": "verre", "mer": "mère", "passe": "passes"}
WRONG_WORDS = ("le", "des", "part", "mot", "table", "grand", "sous", "rue", "matin", "porter", "chaque", "vent")


def talk(*turns, gap=0.3, tail=2.0, pitches=PITCHES, garble=None, pack=FRENCH):
    """Percepts as Vosk gives them: no punctuation and no rivals.

    A turn is "A: text" (R, A or O speaks; a comma is a short pause), a number of seconds until the next turn (0 for
    no pause at all), or "~" for a murmur that the recogniser cannot make out.
    """
    chance, at, wait, heard = random.Random(1), to_samples(0.3), 0.0, []
    for turn in turns:
        if not isinstance(turn, str):
            wait = turn
            continue
        at, wait = at + to_samples(wait), gap
        if turn == "~":
            heard.append(Speech(at, at + to_samples(0.4), at + to_samples(0.6), ()))
            at += to_samples(0.4)
            continue
        who, text = turn.split(": ", 1) if re.match("[RAO]: ", turn) else ("A", turn)
        for index, clause in enumerate(text.split(",")):
            at += to_samples(0.16) if index else 0
            for written in pack.spelling.words(clause):
                length = to_samples(0.06 + 0.06 * len(pack.spelling.word_sounds(written)))
                colour = (chance.gauss(math.sin(band * pitches[who]), 1.5) for band in range(12))
                timbre = (14, pitches[who] + chance.gauss(0, 1), *colour)
                word = Word(written, at, at + length, 0.95, timbre=timbre)
                heard.append(garble(who, word) if garble else word)
                at += length
    return _as_percepts(heard, at + to_samples(tail))


def vosk_slips(seed, spared=None):
    """Homophones are swapped, and a quarter of the reader's words are wrong: of anyone's, if some are `spared`."""
    chance = random.Random(seed)

    def garble(who, word):
        if (who == "R" or (spared and word.text not in spared)) and chance.random() < 0.25:
            near = sorted(WRONG_WORDS, key=lambda text: abs(len(text) - len(word.text)))[:5]
            return replace(word, text=chance.choice(near), confidence=1.0)
        return replace(word, text=HOMOPHONES.get(word.text, word.text)) if chance.random() < 0.5 else word

    return garble


def _as_percepts(heard, end):
    speeches = []
    for item in heard:
        if isinstance(item, Speech):
            speeches.append(item)
        elif speeches and speeches[-1].words and item.start - speeches[-1].end < to_samples(0.2):
            last = speeches[-1]
            speeches[-1] = Speech(last.start, item.end, item.end + to_samples(0.2), (*last.words, item))
        else:
            speeches.append(Speech(item.start, item.end, item.end + to_samples(0.2), (item,)))
    marks = [
        Mark(min([now, *(speech.start for speech in speeches if speech.decided > now)]), now)
        for now in range(0, end, to_samples(0.1))
    ]
    return [*sorted([*speeches, *marks], key=lambda percept: percept.decided), Mark(end, end, last=True)]


def answers_judge(bans=None, forget_after_s=None, **thresholds):
    return Scene(bans=bans or Bans()).judge(Thresholds(**thresholds), FRENCH.lexicon, forget_after_s=forget_after_s)


def card_judge(questions, bans=None):
    """`questions` is None for a card whose text is unknown."""
    return Scene(questions, True, bans or Bans()).judge(Thresholds(), FRENCH.lexicon)


def findings(judge, percepts, kind=object):
    return [finding for percept in percepts for finding in judge.hear(percept) if isinstance(finding, kind)]


def rulings(judge, percepts):
    """Each call's fault, with "?" after a doubtful one."""
    return [call.fault + "?" * call.doubtful for call in findings(judge, percepts, Call)]
