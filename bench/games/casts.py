"""The synthetic players. No timbre is in two groups, so each group's voices are new to the others."""

import random
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from fixtures.audio.maker.voices import Voice

TEXTS = tomllib.loads(Path(__file__).with_name("texts.toml").read_text(encoding="utf-8"))

_TIMBRES = {
    "fit": {
        "woman": "af_alloy af_bella af_kore bf_alice if_sara jf_alpha zf_xiaobei hf_alpha",
        "man": "am_adam am_eric bm_daniel em_alex im_nicola zm_yunjian hm_omega",
        "child": "ef_dora af_heart jf_nezumi zf_xiaoni",
    },
    "check": {"woman": "af_nova bf_lily jf_gongitsune", "man": "am_echo bm_lewis jm_kumo", "child": "af_sky zf_xiaoyi"},
    "unseen": {
        "woman": "af_aoede af_jessica bf_emma hf_beta zf_xiaoxiao bf_isabella",
        "man": "am_fenrir am_liam bm_george hm_psi am_michael",
        "child": "af_river jf_tebukuro af_sarah",
    },
}
GROUPS = tuple(_TIMBRES)
# Pitch and vocal tract, against the French voice's. Two voices of one kind are within two semitones.
_KINDS = {"woman": (0.96, 1.0), "man": (0.62, 0.95), "child": (1.14, 1.12)}
_PITCH_RANGE, _TRACT_RANGE = 0.03, 0.015
_LINES_KNOWN = {"harmless": 6, "oui": 2, "non": 2}  # and one of each other kind: synthesis is slow


@dataclass(frozen=True, eq=False)
class Speaker:
    voice: Voice
    card: tuple[str, ...]  # the one that they read
    lines: dict[str, list[str]]


def cast(group: str, alike: bool, chance: random.Random) -> list[Speaker]:
    """Three women or three men if `alike`, or else a woman, a man and a child."""
    speakers = _speakers(group)
    while True:
        if alike:
            chosen = chance.sample(speakers[chance.choice(["woman", "woman", "man"])], 3)
        else:
            chosen = chance.sample([chance.choice(kind) for kind in speakers.values()], 3)
        if len({speaker.card for speaker in chosen}) == len(chosen):
            return chosen


@cache
def _speakers(group: str) -> dict[str, list[Speaker]]:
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
        lines = {name: chance.sample(choices, _LINES_KNOWN.get(name, 1)) for name, choices in texts.items()}
        speakers[kind].append(Speaker(voice, tuple(cards[number % len(cards)]), lines))
    return speakers
