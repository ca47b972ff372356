"""A program of its own, since espeak-ng is under the GPL: nothing else in referee loads that library.

    python espeak_process.py LIBRARY VOICE phonemes|sound

It runs in the folder that holds espeak-ng-data, because espeak-ng cannot open a long or accented path. It reads UTF-8
text, and writes a line of IPA for each line, or 16-bit samples at 22,050 Hz.
"""

import ctypes
import sys
from typing import Any

_SYNCHRONOUS, _UTF8, _IPA, _BY_CHARACTER = 2, 1, 2, 1
_RATE_PARAMETER, _WORDS_A_MINUTE = 1, 165


def _phonemes(espeak: ctypes.CDLL, line: bytes) -> bytes:
    espeak.espeak_TextToPhonemes.restype = ctypes.c_char_p
    rest, clauses = ctypes.c_char_p(line), []
    while rest.value:
        clauses.append(espeak.espeak_TextToPhonemes(ctypes.byref(rest), _UTF8, _IPA) or b"")
    return b" ".join(clauses)


def _speak(espeak: ctypes.CDLL, text: bytes) -> None:
    def write(samples: Any, count: int, _events: Any) -> int:
        sys.stdout.buffer.write(ctypes.string_at(samples, 2 * count) if samples else b"")
        return 0

    callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)(write)
    espeak.espeak_SetSynthCallback(callback)
    espeak.espeak_SetParameter(_RATE_PARAMETER, _WORDS_A_MINUTE, 0)
    espeak.espeak_Synth(text, ctypes.c_size_t(len(text) + 1), 0, _BY_CHARACTER, 0, _UTF8, None, None)


def main(library: str, voice: str, job: str) -> None:
    espeak = ctypes.CDLL(library)
    if espeak.espeak_Initialize(_SYNCHRONOUS, 0, b".", 0) < 0 or espeak.espeak_SetVoiceByName(voice.encode()):
        sys.exit(f"espeak-ng has no voice {voice}")
    text = sys.stdin.buffer.read()
    if job == "sound":
        _speak(espeak, text)
    else:
        sys.stdout.buffer.write(b"\n".join(_phonemes(espeak, line) for line in text.split(b"\n")))


if __name__ == "__main__":
    main(*sys.argv[1:])
