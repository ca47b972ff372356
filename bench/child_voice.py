"""An adult's recording at a child's pitch, from a child's shorter throat. It has none of a child's way of speaking."""

import numpy as np
import soxr
from numpy.lib.stride_tricks import sliding_window_view

from referee.core.clock import RATE
from referee.hearing.spectrum import HOP
from referee.hearing.voices.timbre import track_voice

PITCH_HZ = 270
FORMANT_RATIO = 1.2
_UNVOICED_STEP = 80


def as_a_child(audio):
    """Resampling raises the formants; overlap-add of single periods (PSOLA) then sets the pitch and the length."""
    voice = track_voice(audio.astype(np.float32))
    if not voice.voiced.any():
        return audio
    frames = np.arange(len(voice.voiced))
    hertz = np.interp(frames, frames[voice.voiced], 100 * 2 ** (voice.semitones[voice.voiced] / 12))
    hertz = np.median(sliding_window_view(np.pad(hertz, 3, "edge"), 7), axis=1)  # mends a slip of an octave
    rise = max(PITCH_HZ / np.median(hertz[voice.voiced]), FORMANT_RATIO)

    def frame_at(position):
        return min(int(position) // HOP, len(hertz) - 1)

    def period_at(position):
        frame = frame_at(position * FORMANT_RATIO)
        return round(RATE / hertz[frame] / FORMANT_RATIO) if voice.voiced[frame] else 0

    margin = RATE // 20
    source = np.pad(soxr.resample(audio, RATE * FORMANT_RATIO, RATE), margin)
    marks = _period_marks(source[margin:-margin], period_at)
    result, position = np.zeros(len(audio) + 2 * margin), 0.0
    while position < len(audio):
        frame, origin = frame_at(position), position / FORMANT_RATIO
        if voice.voiced[frame]:
            step, centre = RATE / hertz[frame] / rise, int(marks[np.abs(marks - origin).argmin()])
            reach = round(RATE / hertz[frame] / FORMANT_RATIO)
        else:
            step, centre, reach = _UNVOICED_STEP, int(origin), _UNVOICED_STEP
        grain = source[margin + centre - reach :][: 2 * reach] * np.hanning(2 * reach)
        result[margin + round(position) - reach :][: 2 * reach] += grain * np.sqrt(step / reach)
        position += step
    result = result[margin:-margin]
    return result * np.abs(audio).max() / np.abs(result).max()


def _period_marks(audio, period_at):
    """The peak of each period."""
    marks = [0]
    while marks[-1] < len(audio):
        period = period_at(marks[-1])
        first = marks[-1] + period * 4 // 5
        ahead = audio[first : marks[-1] + period * 6 // 5]
        marks.append(first + int(ahead.argmax()) if len(ahead) else marks[-1] + _UNVOICED_STEP)
    return np.array(marks[:-1])
