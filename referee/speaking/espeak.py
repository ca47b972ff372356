"""espeak-ng, which turns text into phonemes for Kokoro, and speaks by itself where Kokoro is missing."""

import re
import subprocess
import sys
from pathlib import Path

import espeakng_loader
import numpy as np
import soxr

from referee.core.clock import RATE, Floats, to_floats
from referee.core.errors import RefereeError
from referee.languages.voice import VoiceWords

_PROGRAM = Path(__file__).with_name("espeak_process.py")
_RATE = 22_050
_PATIENCE_S = 60
_CLAUSE = re.compile(r"([^,.?!:;…]+)([,.?!:;…]?)")
_NOT_SOUNDS = re.compile(r"\([a-z-]+\)|-")  # a change of language, and the mark of a weak word


def sound(text: str, words: VoiceWords) -> Floats:
    pcm = np.frombuffer(_run("sound", words.respelt(text), words), np.int16)
    return np.asarray(soxr.resample(to_floats(pcm), _RATE, RATE))


def phonemes(text: str, words: VoiceWords) -> str:
    """In IPA. It goes clause by clause, because espeak-ng drops the punctuation that gives Kokoro its melody."""
    clauses = _CLAUSE.findall(" ".join(words.respelt(text).split()))
    spoken = _run("phonemes", "\n".join(clause for clause, _ in clauses), words).decode().split("\n")
    parts = (_NOT_SOUNDS.sub("", ipa).strip() + mark for ipa, (_, mark) in zip(spoken, clauses, strict=False))
    return " ".join(parts)


def _run(job: str, text: str, words: VoiceWords) -> bytes:
    try:
        return subprocess.run(
            [sys.executable, "-I", "-S", _PROGRAM, espeakng_loader.get_library_path(), words.espeak, job],
            input=text.replace("\0", " ").encode(errors="replace"),
            cwd=Path(espeakng_loader.get_data_path()).parent,
            capture_output=True,
            check=True,
            timeout=_PATIENCE_S,
            start_new_session=True,  # out of reach of the terminal's Ctrl-C
        ).stdout
    except (OSError, subprocess.SubprocessError) as error:
        raise RefereeError(
            "L'arbitre ne peut pas parler : espeak-ng ne démarre pas. Réinstallez referee.",
            "The referee cannot speak: espeak-ng does not start. Reinstall referee.",
        ) from error
