"""Turns the makers' checkpoint into three ONNX graphs, one tensor in memory at a time.

The encoder differs from the published one in one way: it takes a cache of the speech before, which it attends to
without computing it again. With an empty cache the two agree.
"""

import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open

from referee.hearing.engines.parakeet import files
from referee.hearing.engines.parakeet.graph import Graph

_BATCH_NORM_EPSILON = 1e-5


def convert(source: Path, target: Path, advance: Callable[[int, int], None]) -> None:
    """`advance` is told the steps done and their total, and may raise to interrupt."""
    config = json.loads((source / files.CONFIG).read_bytes())
    target.mkdir(parents=True, exist_ok=True)

    def tensor(name: str) -> np.ndarray:
        # Opened each time, or the pages read would stay mapped and add up to the whole file.
        with safe_open(source / files.CHECKPOINT, "numpy") as checkpoint:
            return np.asarray(checkpoint.get_tensor(name))

    with (target / files.WEIGHTS).open("wb") as weights:
        _Encoder(Graph(weights), tensor, config["encoder_config"]).write(target / files.ENCODER, advance)
        _write_predictor(Graph(weights), tensor, config, target / files.PREDICTOR)
        _write_joint(Graph(weights), tensor, config, target / files.JOINT)
    for name in (files.CONFIG, files.TOKENIZER):
        shutil.copyfile(source / name, target / name)


class _Encoder:
    def __init__(self, graph: Graph, tensor: Callable[[str], np.ndarray], config: dict[str, Any]) -> None:
        self._graph, self._tensor, self._op = graph, tensor, graph.op
        self._layers, self._heads = config["num_hidden_layers"], config["num_attention_heads"]
        self._width, self._bands = config["hidden_size"], config["num_mel_bins"]
        self._margin = config["conv_kernel_size"] // 2
        angles = np.outer(np.arange(1 - files.REACH, files.REACH), 1e4 ** -np.arange(0, 1, 2 / self._width))
        self._distances = np.stack([np.sin(angles), np.cos(angles)], -1).reshape(-1, self._width).astype(np.float32)

    def write(self, path: Path, advance: Callable[[int, int], None]) -> None:
        rows, caches = self._subsample(), []
        for layer in range(self._layers):
            advance(layer, self._layers)
            name = f"encoder.layers.{layer}."
            cached = self._op("Gather", "cache", np.array(layer, np.int64))
            keys, values, gated = self._graph.ops(3, "Split", cached, axis=1)
            rows = self._feed_forward(rows, name, "feed_forward1")
            rows, keys, values = self._attend(rows, name, keys, values)
            rows, gated = self._convolve(rows, name, gated)
            rows = self._norm(self._feed_forward(rows, name, "feed_forward2"), name + "norm_out")
            caches.append(self._op("Unsqueeze", self._op("Concat", keys, values, gated, axis=1), [0]))
        inputs = {
            "features": (np.float32, ["frames", self._bands]),
            "cache": (np.float32, [self._layers, "cached", 3 * self._width]),
            "nearest": (np.int64, [1]),  # with `farthest`, the slice of the table of distances that is in use
            "farthest": (np.int64, [1]),
            "distances": (np.int64, [self._heads, "rows", "keys"]),  # from each row to each key, within that slice
        }
        rows = _dense(self._graph, self._tensor, rows, "encoder_projector")
        self._graph.save(path, inputs, {"rows": rows, "new_cache": self._op("Concat", *caches, axis=0)})
        advance(self._layers, self._layers)

    def _subsample(self) -> str:
        value = self._op("Unsqueeze", "features", [0, 1])
        for index in (0, 2, 3, 5, 6):
            weight, bias = (self._tensor(f"encoder.subsampling.layers.{index}.{part}") for part in ("weight", "bias"))
            depthwise = index in (2, 5)
            halving = {"strides": [2, 2], "pads": [1] * 4} if weight.shape[-1] > 1 else {}
            value = self._op("Conv", value, weight, bias, group=len(weight) if depthwise else 1, **halving)
            value = value if depthwise else self._op("Relu", value)
        value = self._op("Reshape", self._op("Transpose", value, perm=[2, 0, 1, 3]), [0, -1])
        # Kept in floats: its input has a few huge values, beside which whole numbers would lose the rest.
        value = self._op("MatMul", value, self._tensor("encoder.subsampling.linear.weight").T)
        return self._op("Add", value, self._tensor("encoder.subsampling.linear.bias"))

    def _norm(self, rows: str, name: str) -> str:
        return self._op("LayerNormalization", rows, self._tensor(name + ".weight"), self._tensor(name + ".bias"))

    def _swish(self, value: str) -> str:
        return self._op("Mul", value, self._op("Sigmoid", value))

    def _feed_forward(self, rows: str, layer: str, name: str) -> str:
        inner = self._graph.linear(
            self._norm(rows, f"{layer}norm_{name}"), self._tensor(f"{layer}{name}.linear1.weight")
        )
        halved = self._tensor(f"{layer}{name}.linear2.weight") / 2
        return self._op("Add", rows, self._graph.linear(self._swish(inner), halved))

    def _attend(self, rows: str, layer: str, old_keys: str, old_values: str) -> tuple[str, str, str]:
        op, name, size = self._op, layer + "self_attn.", self._width // self._heads
        scale = np.float32(size**-0.5)

        def by_head(value: str, order: list[int]) -> str:
            return op("Transpose", op("Reshape", value, [0, self._heads, size]), perm=order)

        query, key, value = (self._tensor(f"{name}{part}_proj.weight") for part in "qkv")
        together = self._graph.linear(self._norm(rows, layer + "norm_self_att"), np.vstack([query * scale, key, value]))
        queries, keys, values = self._graph.ops(3, "Split", together, axis=1)
        to_content, to_position = (
            by_head(op("Add", queries, self._tensor(name + bias).ravel() * scale), [1, 0, 2])
            for bias in ("bias_u", "bias_v")
        )
        table = (self._tensor(name + "relative_k_proj.weight") @ self._distances.T).reshape(self._heads, size, -1)
        by_distance = op("MatMul", to_position, op("Slice", table, "nearest", "farthest", [2]))
        scores = op(
            "Add",
            op("MatMul", to_content, by_head(op("Concat", old_keys, keys, axis=0), [1, 2, 0])),
            op("GatherElements", by_distance, "distances", axis=2),
        )
        mixed = op("MatMul", op("Softmax", scores), by_head(op("Concat", old_values, values, axis=0), [1, 0, 2]))
        mixed = op("Reshape", op("Transpose", mixed, perm=[1, 0, 2]), [0, -1])
        return op("Add", rows, self._graph.linear(mixed, self._tensor(name + "o_proj.weight"))), keys, values

    def _convolve(self, rows: str, layer: str, old_gated: str) -> tuple[str, str]:
        op, name, margin = self._op, layer + "conv.", self._margin
        widening = self._tensor(name + "pointwise_conv1.weight")[..., 0]
        signal, gate = self._graph.ops(
            2, "Split", self._graph.linear(self._norm(rows, layer + "norm_conv"), widening), axis=1
        )
        gated = op("Mul", signal, op("Sigmoid", gate))
        zeros = np.zeros((margin, self._width), np.float32)
        before = op("Slice", op("Concat", zeros, old_gated, axis=0), [-margin], [2 * files.REACH], [0])
        padded = op("Concat", before, gated, zeros, axis=0)
        gain, bias, mean, variance = (
            self._tensor(f"{name}norm.{part}") for part in ("weight", "bias", "running_mean", "running_var")
        )
        gain = gain / np.sqrt(variance + _BATCH_NORM_EPSILON)
        # One product a tap: onnxruntime's own convolution takes the 1,024 channels one by one, and is slower.
        taps = self._tensor(name + "depthwise_conv.weight")[:, 0].T * gain
        products = [
            op("Mul", op("Slice", padded, [at], [at - 2 * margin or 2 * files.REACH], [0]), tap)
            for at, tap in enumerate(taps)
        ]
        value = self._swish(op("Sum", *products, bias - mean * gain))
        return op("Add", rows, self._graph.linear(value, self._tensor(name + "pointwise_conv2.weight")[..., 0])), gated


def _dense(graph: Graph, tensor: Callable[[str], np.ndarray], value: str, name: str) -> str:
    return graph.op("Add", graph.linear(value, tensor(name + ".weight")), tensor(name + ".bias"))


def _write_predictor(graph: Graph, tensor: Callable[[str], np.ndarray], config: dict[str, Any], path: Path) -> None:
    """One step of the LSTM that reads the pieces written so far, for a batch of readings."""
    op, layers = graph.op, config["num_decoder_layers"]
    old, new = graph.ops(2 * layers, "Split", "state", axis=1), []
    value = op("Gather", tensor("decoder.embedding.weight"), "pieces")
    for layer in range(layers):
        hidden, cell = old[2 * layer : 2 * layer + 2]
        gates = op(
            "Sum",
            graph.linear(value, tensor(f"decoder.lstm.weight_ih_l{layer}")),
            graph.linear(hidden, tensor(f"decoder.lstm.weight_hh_l{layer}")),
            tensor(f"decoder.lstm.bias_ih_l{layer}") + tensor(f"decoder.lstm.bias_hh_l{layer}"),
        )
        let_in, keep, content, let_out = graph.ops(4, "Split", gates, axis=1)
        cell = op("Add", op("Mul", op("Sigmoid", keep), cell), op("Mul", op("Sigmoid", let_in), op("Tanh", content)))
        value = op("Mul", op("Sigmoid", let_out), op("Tanh", cell))
        new += [value, cell]
    state = ["readings", 2 * layers * config["decoder_hidden_size"]]
    outputs = {
        "prediction": _dense(graph, tensor, value, "decoder.decoder_projector"),
        "new_state": op("Concat", *new, axis=1),
    }
    graph.save(path, {"pieces": (np.int64, ["readings"]), "state": (np.float32, state)}, outputs)


def _write_joint(graph: Graph, tensor: Callable[[str], np.ndarray], config: dict[str, Any], path: Path) -> None:
    """From a row added to a prediction: the chances of each piece and the blank, and of each number of rows to skip."""
    scores = _dense(graph, tensor, graph.op("Relu", "sums"), "joint.head")
    pieces, skips = graph.ops(2, "Split", scores, [config["vocab_size"], len(config["durations"])], axis=1)
    outputs = {"pieces": graph.op("Softmax", pieces), "skips": graph.op("Softmax", skips)}
    graph.save(path, {"sums": (np.float32, ["readings", config["decoder_hidden_size"]])}, outputs)
