"""The usual recipe, to compare with: wait for half a second of silence, give Whisper its 30 s, read the transcript.

    python -m bench.usual FOLDER_OF_THE_BASE_MODEL [--input FILE]

Run so, it stands in for `referee listen --json`. It shares only the referee's microphone, speaker and spectrum.
"""

import argparse
import json
import os
import re
import sys
from collections import deque
from contextlib import closing, suppress
from pathlib import Path

import ctranslate2
import numpy as np
import webrtcvad
from tokenizers import Tokenizer

from referee.audio.devices.microphone import Microphone
from referee.audio.devices.speaker import Speaker
from referee.audio.source import Block, FileSource
from referee.core.clock import RATE, to_floats, to_seconds
from referee.core.events import Call
from referee.hearing.spectrum import mel_power

FRAME = RATE * 30 // 1000
PAUSE_FRAMES = 17  # 0.5 s
PRE_ROLL_FRAMES = 7
WINDOW = 30 * RATE
PADDING = RATE * 15 // 100
SPELLINGS = {"oui": "oui", "ouais": "oui", "non": "non", "nan": "non"}
AROUND_SI = {"si", "mais", "ben", "bah", "ah"}


class UsualRecipe:
    def __init__(self, folder):
        self._tokenizer = Tokenizer.from_str((folder / "tokenizer.json").read_text(encoding="utf-8"))
        self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=os.cpu_count())

    def calls(self, blocks):
        for start, decided, audio in utterances(blocks):
            text = self._transcribe(audio)
            if fault := fault_in(text):
                yield Call(fault, start, start + len(audio), decided, 1.0, text)

    def _transcribe(self, samples):
        audio = to_floats(samples)
        audio = np.pad(audio * 0.7 / max(np.abs(audio).max(), 1e-6), (PADDING, WINDOW))[:WINDOW]
        levels = np.log10(mel_power(audio, 80).clip(1e-10))
        features = np.ascontiguousarray((levels.clip(levels.max() - 8).T[None] + 4) / 4, np.float32)
        prompt = ["<|startoftranscript|>", "<|fr|>", "<|transcribe|>", "<|notimestamps|>"]
        (result,) = self._model.generate(ctranslate2.StorageView.from_array(features), [prompt], beam_size=1)
        return self._tokenizer.decode(result.sequences_ids[0]).strip()


def fault_in(text):
    """A "si" counts only as a whole answer, or every conditional would ring."""
    words = re.findall(r"\w+", text.lower())
    whole_si = "si" if "si" in words and AROUND_SI.issuperset(words) else None
    return next((SPELLINGS[word] for word in words if word in SPELLINGS), whole_si)


def utterances(blocks):
    """Where each starts, how much had been heard when it was cut, and its samples."""
    detector, before = webrtcvad.Vad(2), deque(maxlen=PRE_ROLL_FRAMES)
    waiting, frames, quiet, position = np.empty(0, np.int16), [], 0, 0

    def cut():
        return position - len(frames) * FRAME, position, np.concatenate(frames[: len(frames) - quiet])

    for block in blocks:
        waiting = np.concatenate([waiting, block])
        while len(waiting) >= FRAME:
            frame, waiting, position = waiting[:FRAME], waiting[FRAME:], position + FRAME
            quiet = 0 if detector.is_speech(frame.tobytes(), RATE) else quiet + 1
            if frames or not quiet:
                frames = frames or list(before)
                frames.append(frame)
            before.append(frame)
            if frames and (quiet >= PAUSE_FRAMES or len(frames) * FRAME >= WINDOW - 2 * PADDING):
                yield cut()
                frames = []
    if frames:
        yield cut()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--input", type=Path)
    asked = parser.parse_args()
    with suppress(KeyboardInterrupt), closing(Speaker()) as speaker:
        recipe = UsualRecipe(asked.folder)
        with closing(FileSource(asked.input, real_time=True) if asked.input else Microphone()) as source:
            print("The usual recipe is listening.", file=sys.stderr, flush=True)
            for call in recipe.calls(chunk.samples for chunk in source if isinstance(chunk, Block)):
                speaker.ring()
                print(
                    json.dumps({"fault": call.fault, "start": to_seconds(call.start), "heard": call.heard}), flush=True
                )


if __name__ == "__main__":
    main()
