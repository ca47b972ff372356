"""The same voice at the same pitch, slower or quicker."""

from fractions import Fraction

import numpy as np

from referee.core.clock import RATE, Samples


def at_speed(samples: Samples, speed: float) -> Samples:
    """`speed` goes from 0.5 to 2."""
    if speed == 1 or not len(samples):
        return samples
    import av
    import av.filter

    graph = av.filter.Graph()
    source = graph.add_abuffer(sample_rate=RATE, format="s16", layout="mono", time_base=Fraction(1, RATE))
    graph.link_nodes(source, graph.add("atempo", str(speed)), graph.add("abuffersink")).configure()
    padded = np.pad(samples, (0, RATE // 5))  # the filter keeps back its last window
    frame = av.AudioFrame.from_ndarray(padded[np.newaxis], format="s16", layout="mono")
    frame.sample_rate, frame.pts = RATE, 0
    graph.push(frame)
    graph.push(None)
    parts = []
    while True:
        try:
            parts.append(graph.pull().to_ndarray()[0])
        except EOFError:
            return np.concatenate(parts).astype(np.int16)[: round(len(samples) / speed)]
