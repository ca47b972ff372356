"""Runs the three converted graphs."""

import json
from pathlib import Path

import numpy as np

from referee.core.clock import Floats
from referee.hearing.engines.parakeet import files
from referee.hearing.onnx_runtime import InferenceSession, SessionOptions
from referee.hearing.spectrum import HOP
from referee.hearing.threads import recogniser_threads

FRAMES_A_ROW = 8
SAMPLES_A_ROW = FRAMES_A_ROW * HOP
_VOICE_LAYERS = slice(5, 7)  # the early layers know the speaker, and the late ones only the words


class Network:
    def __init__(self, folder: Path) -> None:
        config = json.loads((folder / files.CONFIG).read_bytes())
        encoder = config["encoder_config"]
        self.blank: int = config["blank_token_id"]
        self.empty_cache: Floats = np.zeros((encoder["num_hidden_layers"], 0, 3 * encoder["hidden_size"]), np.float32)
        self.no_state: Floats = np.zeros(2 * config["num_decoder_layers"] * config["decoder_hidden_size"], np.float32)
        self._heads = encoder["num_attention_heads"]
        self._encoder = _session(folder / files.ENCODER, recogniser_threads())
        self._predictor, self._joint = _session(folder / files.PREDICTOR, 1), _session(folder / files.JOINT, 1)

    def encode(self, features: Floats, cache: Floats) -> tuple[Floats, Floats]:
        """A row for every eight frames, and a cache of these rows for what follows them."""
        rows, cached = -(-len(features) // FRAMES_A_ROW), cache.shape[1]
        distances = np.subtract.outer(np.arange(rows) + cached, np.arange(cached + rows)) + rows - 1
        inputs = {
            "features": features,
            "cache": cache,
            "nearest": np.array([files.REACH - rows], np.int64),
            "farthest": np.array([files.REACH - 1 + cached + rows], np.int64),
            "distances": np.tile(distances.astype(np.int64), (self._heads, 1, 1)),
        }
        encoded, new_cache = self._encoder.run(None, inputs)
        return encoded, new_cache

    def predict(self, pieces: list[int], states: Floats) -> tuple[Floats, Floats]:
        """For each reading, what it expects after one more piece, and its state then."""
        predictions, new_states = self._predictor.run(None, {"pieces": np.array(pieces, np.int64), "state": states})
        return predictions, new_states

    def join(self, sums: Floats) -> tuple[Floats, Floats]:
        """For each sum of a row and a prediction, the chances of each piece and of skipping 0 to 4 rows."""
        pieces, skips = self._joint.run(None, {"sums": sums})
        return pieces, skips


def voice_measures(cache: Floats) -> Floats:
    """For each row, the attention's keys in those layers. They are computed anyway, so they cost nothing."""
    return np.hstack(list(cache[_VOICE_LAYERS, :, : cache.shape[2] // 3]))


def _session(path: Path, threads: int) -> InferenceSession:
    options = SessionOptions()
    options.intra_op_num_threads = threads
    options.enable_mem_pattern = False  # it would keep a plan for every length of speech
    options.log_severity_level = 3
    options.add_session_config_entry("session.force_spinning_stop", "1")  # or a quiet room would cost a core
    return InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
