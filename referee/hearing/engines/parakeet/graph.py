"""Writes an ONNX graph whose weights go to disk as they come, so that converting never holds them all."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from onnx import helper, numpy_helper

_OPSET, _IR_VERSION = 17, 8  # what onnxruntime 1.23, the last for older Macs, runs
_PAGE = 4096
_INLINE_BYTES = 1024
# Without VNNI, a pair of 8-bit products overflows the 16 bits that x86 sums it in. With 7-bit weights it cannot.
_LARGEST_WEIGHT = 63


class Graph:
    def __init__(self, weights: BinaryIO) -> None:
        self._weights = weights
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def constant(self, array: np.ndarray) -> str:
        name = f"c{len(self._constants)}"
        if array.nbytes <= _INLINE_BYTES:
            self._constants.append(numpy_helper.from_array(array, name))
            return name
        self._weights.write(bytes(-self._weights.tell() % _PAGE))
        tensor = onnx.TensorProto(name=name, dims=array.shape, data_type=helper.np_dtype_to_tensor_dtype(array.dtype))
        tensor.data_location = onnx.TensorProto.EXTERNAL
        place = {"location": Path(self._weights.name).name, "offset": self._weights.tell(), "length": array.nbytes}
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        self._weights.write(array.tobytes())
        self._constants.append(tensor)
        return name

    def op(self, kind: str, *inputs: str | np.ndarray | list[int], **attributes: Any) -> str:
        return self.ops(1, kind, *inputs, **attributes)[0]

    def ops(self, outputs: int, kind: str, *inputs: str | np.ndarray | list[int], **attributes: Any) -> list[str]:
        """An input is a value's name, an array or a list of whole numbers."""
        names = [
            each
            if isinstance(each, str)
            else self.constant(np.array(each, np.int64) if isinstance(each, list) else each)
            for each in inputs
        ]
        results = [f"n{len(self._nodes)}_{index}" for index in range(outputs)]
        self._nodes.append(helper.make_node(kind, names, results, **attributes))
        return results

    def linear(self, value: str, weight: np.ndarray) -> str:
        """`value @ weight.T`, in whole numbers."""
        scale = np.maximum(np.abs(weight).max(axis=1), 1e-12) / _LARGEST_WEIGHT
        whole = np.rint(weight / scale[:, None]).astype(np.int8).T
        return self.op("DynamicQuantizeMatMul", value, whole, scale.astype(np.float32), domain="com.microsoft")

    def save(
        self, path: Path, inputs: Mapping[str, tuple[type, Sequence[int | str]]], outputs: Mapping[str, str]
    ) -> None:
        for name, value in outputs.items():
            self._nodes.append(helper.make_node("Identity", [value], [name]))
        graph = helper.make_graph(
            self._nodes,
            path.stem,
            [
                helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(kind)), shape)
                for name, (kind, shape) in inputs.items()
            ],
            [helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None) for name in outputs],
            self._constants,
        )
        opsets = [helper.make_opsetid("", _OPSET), helper.make_opsetid("com.microsoft", 1)]
        path.write_bytes(helper.make_model(graph, opset_imports=opsets, ir_version=_IR_VERSION).SerializeToString())
