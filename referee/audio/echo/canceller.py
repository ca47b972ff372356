"""WebRTC's echo canceller, as livekit packs it."""

from functools import partial

import numpy as np

from referee.core.clock import RATE, Samples, to_samples

FRAME = to_samples(0.01)


class Canceller:
    """Raises ImportError or OSError where its library does not load."""

    def __init__(self) -> None:
        from livekit.rtc import AudioFrame, AudioProcessingModule  # slow to import, and seldom needed

        self._frame = partial(AudioFrame, sample_rate=RATE, num_channels=1, samples_per_channel=FRAME)
        self._module = AudioProcessingModule(echo_cancellation=True)

    def clean(self, heard: Samples, played: Samples) -> Samples:
        """One frame of each. What is played must come a little ahead of its echo."""
        frame = self._frame(bytearray(heard.tobytes()))
        self._module.process_reverse_stream(self._frame(played.tobytes()))
        self._module.process_stream(frame)
        return np.frombuffer(frame.data, np.int16)
