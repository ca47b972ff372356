"""The synthetic players. No timbre is in two groups, so each group's voices are new to the others."""

import random
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from fixtures.audio.maker.voices import Voice, say_together

TEXTS = tomllib.loads(Path(__file__).with_name("texts.toml").read_text(encoding="utf-8"))

_TIMBRES = {
    "fit": {"woman": "af_alloy bf_alice if_sara jf_alpha", "man": "am_adam em_alex hm_omega", "child": "ef_dora"},
    "fit2": {"woman": "af_bella af_kore hf_alpha zf_xiaoni", "man": "am_eric bm_daniel im_nicola", "child": "af_heart"},
    "fit3": {
        "woman": "af_jessica bf_isabella jf_nezumi",
        "man": "am_echo am_puck jm_kumo zm_yunxi",
        "child": "af_river",
    },
    "check": {"woman": "af_nova bf_lily zf_xiaobei", "man": "bm_lewis", "child": "af_sky"},
    "unseen": {"woman": "af_aoede bf_emma hf_beta zf_xiaoxiao", "man": "am_liam bm_george hm_psi", "child": "af_sarah"},
}
GROUPS = tuple(_TIMBRES)
# Pitch and vocal tract, against the French voice's. Two voices of one kind are within two semitones.
_KINDS = {"woman": (0.96, 1.0), "man": (0.62, 0.95), "child": (1.14, 1.12)}
_PITCH_RANGE, _TRACT_RANGE = 0.03, 0.015
_HARMLESS_ANSWERS = 4
_LINES_AT_ONCE = 7


@dataclass(frozen=True, eq=False)
class Speaker:
    voice: Voice
    card: tuple[str, ...]  # the one that they read
    lines: dict[str, list[str]]


@cache
def audio_of(speaker: Speaker) -> dict[str, np.ndarray]:
    """Of each of their lines. Questions and short lines are said together, so that only their words set them apart."""
    texts = [*speaker.card, *(text for texts in speaker.lines.values() for text in texts)]
    batches = -(-len(texts) // _LINES_AT_ONCE)
    groups = [texts[first::batches] for first in range(batches)]
    return {text: audio for each in groups for text, audio in zip(each, say_together(speaker.voice, each), strict=True)}


def cast(group: str, alike: bool, chance: random.Random) -> list[Speaker]:
    """Three women or three men if `alike`, or else a woman, a man and a child."""
    speakers = speakers_of(group)
    if alike:
        return chance.sample(chance.choice([kind for kind in speakers.values() if len(kind) >= 3]), 3)
    return chance.sample([chance.choice(kind) for kind in speakers.values()], 3)


@cache
def speakers_of(group: str) -> dict[str, list[Speaker]]:
    texts = dict(TEXTS["unseen" if group == "unseen" else "seen"])
    cards, speakers = texts.pop("cards"), {kind: [] for kind in _KINDS}
    timbres = [(kind, timbre) for kind, names in _TIMBRES[group].items() for timbre in names.split()]
    for number, (kind, timbre) in enumerate(timbres):
        chance, (pitch, tract) = random.Random(timbre), _KINDS[kind]
        voice = Voice(
            timbre,
            share=round(chance.uniform(0.45, 0.7), 2),
            pitch=round(pitch * (1 + chance.uniform(-_PITCH_RANGE, _PITCH_RANGE)), 3),
            formants=round(tract * (1 + chance.uniform(-_TRACT_RANGE, _TRACT_RANGE)), 3),
            speed=round(chance.uniform(0.88, 1.05), 2),
        )
        lines = {name: [choices[number % len(choices)]] for name, choices in texts.items()}  # synthesis is slow
        lines["harmless"] = chance.sample(texts["harmless"], _HARMLESS_ANSWERS)
        speakers[kind].append(Speaker(voice, tuple(cards[number]), lines))
    return speakers
