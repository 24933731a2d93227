"""Builds SigLIP's picture and text models as ONNX graphs from the publisher's weights."""

import json
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from bot.computer.model import ACROSS, LENGTH, PATCH, WIDTH

Floats = NDArray[np.float32]

_LAYERS = 12
_HEADS = 12
TRAINED_ACROSS = 14
_LEVELS = 63
"""Weights use seven bits. With eight, a processor without VNNI overflows when it adds two products."""
_ALIGNMENT = 65536
"""Windows can only map a file into memory from offsets that are multiples of this."""


class Weights:
    """Reads a safetensors file one tensor at a time, so that the build needs little memory."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        length = int.from_bytes(file.read(8), "little")
        self._index, self._start = json.loads(file.read(length)), 8 + length

    def __getitem__(self, name: str) -> Floats:
        start, end = self._index[name]["data_offsets"]
        self._file.seek(self._start + start)
        return np.frombuffer(self._file.read(end - start), "<f4").reshape(self._index[name]["shape"])


class Graph:
    """Collects nodes, and writes large constants straight to `data`. A value is known by its name."""

    def __init__(self, weights: Weights, data: BinaryIO) -> None:
        self.weights = weights
        self.hasty = False
        """If true, tokens get their own scale only in the `spiky` products, where it matters most."""
        self._data = data
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def op(self, kind: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"{kind}{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def _constant(self, value: NDArray[Any]) -> str:
        tensor = numpy_helper.from_array(value, f"constant{len(self._constants)}")
        if value.nbytes > _ALIGNMENT:
            self._data.write(bytes(-self._data.tell() % _ALIGNMENT))
            place = {"location": Path(self._data.name).name, "offset": self._data.tell()}
            place["length"] = self._data.write(tensor.raw_data)
            tensor = TensorProto(name=tensor.name, dims=tensor.dims, data_type=tensor.data_type)
            tensor.data_location = TensorProto.EXTERNAL
            for key, entry in place.items():
                tensor.external_data.add(key=key, value=str(entry))
        self._constants.append(tensor)
        return tensor.name

    def reshape(self, x: str, *shape: int) -> str:
        return self.op("Reshape", x, np.array(shape, np.int64))

    def exact(self, x: str, weight: Floats, bias: Floats) -> str:
        return self.op("Add", self.op("MatMul", x, weight.T), bias)

    def product(self, x: str, weight: Floats, bias: Floats, *, spiky: bool = False) -> str:
        """Multiply in integers. Each token has its own scale, or a few huge ones would swamp the rest."""
        scale = np.maximum(np.abs(weight).max(axis=1), 1e-12) / _LEVELS
        whole = np.rint(weight.T / scale).astype(np.int8)
        if self.hasty and not spiky:
            return self.op("DynamicQuantizeMatMul", x, whole, scale, "", bias, domain="com.microsoft")
        last = np.array([-1])
        size = self.op("Max", self.op("ReduceMax", self.op("Abs", x), last), np.array(1e-6, np.float32))
        x = self.op("DynamicQuantizeMatMul", self.op("Div", x, size), whole, scale, domain="com.microsoft")
        return self.op("Add", self.op("Mul", x, size), bias)

    def pair(self, name: str) -> tuple[Floats, Floats]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]

    def norm(self, x: str, name: str) -> str:
        return self.op("LayerNormalization", x, *self.pair(name), epsilon=1e-6)

    def mlp(self, x: str, name: str) -> str:
        x = self.op("FastGelu", self.product(x, *self.pair(f"{name}.fc1")), domain="com.microsoft")
        return self.product(x, *self.pair(f"{name}.fc2"), spiky=True)

    def attend(self, query: str, key: str, value: str, regions: str | None = None) -> str:
        def heads(x: str, *order: int) -> str:
            return self.op("Transpose", self.reshape(x, -1, _HEADS, WIDTH // _HEADS), perm=order)

        scores = self.op("MatMul", heads(query, 1, 0, 2), heads(key, 1, 2, 0))
        scores = self.op("Mul", scores, np.array((WIDTH // _HEADS) ** -0.5, np.float32))
        if regions:
            scores = self.op("Add", scores, regions)
        mixed = self.op("MatMul", self.op("Softmax", scores), heads(value, 1, 0, 2))
        return self.reshape(self.op("Transpose", mixed, perm=(1, 0, 2)), -1, WIDTH)

    def encoder(self, x: str, tower: str) -> str:
        for number in range(_LAYERS):
            layer = f"{tower}.encoder.layers.{number}"
            pairs = [self.pair(f"{layer}.self_attn.{part}_proj") for part in "qkv"]
            weight, bias = (np.concatenate(parts) for parts in zip(*pairs, strict=True))
            both = self.product(self.norm(x, f"{layer}.layer_norm1"), weight, bias)
            query, key, value = (self.columns(both, part * WIDTH) for part in range(3))
            mixed = self.attend(query, key, value)
            x = self.op("Add", x, self.product(mixed, *self.pair(f"{layer}.self_attn.out_proj")))
            x = self.op("Add", x, self.mlp(self.norm(x, f"{layer}.layer_norm2"), f"{layer}.mlp"))
        return x

    def columns(self, x: str, start: int) -> str:
        return self.op("Slice", x, np.array([start]), np.array([start + WIDTH]), np.array([1]))

    def save(self, path: Path, inputs: dict[str, tuple[int, Any]], outputs: list[str]) -> None:
        graph = helper.make_graph(
            self._nodes,
            path.stem,
            [helper.make_tensor_value_info(name, *form) for name, form in inputs.items()],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            self._constants,
        )
        versions = [helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)]
        path.write_bytes(helper.make_model(graph, opset_imports=versions, ir_version=8).SerializeToString())


def vision(graph: Graph, path: Path, across: int = ACROSS) -> None:
    """Write the graph that turns RGB bytes into a vector per region. A region is 0 inside, -inf outside."""
    graph.hasty = True
    weights, side = graph.weights, across * PATCH
    x = graph.op("Cast", "pixels", to=TensorProto.FLOAT)
    x = graph.op("Sub", graph.op("Div", x, np.array(127.5, np.float32)), np.array(1, np.float32))
    x = graph.op("Transpose", graph.reshape(x, across, PATCH, across, PATCH, 3), perm=(0, 2, 4, 1, 3))
    kernel, bias = graph.pair("vision_model.embeddings.patch_embedding")
    places = weights["vision_model.embeddings.position_embedding.weight"]
    nearest = np.round((np.arange(across) + 0.5) * TRAINED_ACROSS / across - 0.5).astype(int)
    bias = bias + places[(nearest[:, None] * TRAINED_ACROSS + nearest).ravel()]
    x = graph.exact(graph.reshape(x, across**2, -1), kernel.reshape(WIDTH, -1), bias)
    x = graph.norm(graph.encoder(x, "vision_model"), "vision_model.post_layernorm")

    head = "vision_model.head"
    weight, bias = weights[f"{head}.attention.in_proj_weight"], weights[f"{head}.attention.in_proj_bias"]
    query = graph.op("Identity", weights[f"{head}.probe"][0] @ weight[:WIDTH].T + bias[:WIDTH])
    both = graph.product(x, weight[WIDTH:], bias[WIDTH:])
    x = graph.attend(query, graph.columns(both, 0), graph.columns(both, WIDTH), "regions")
    x = graph.exact(x, *graph.pair(f"{head}.attention.out_proj"))
    x = graph.op("Add", x, graph.mlp(graph.norm(x, f"{head}.layernorm"), f"{head}.mlp"))
    pixels, regions = (TensorProto.UINT8, [side, side, 3]), (TensorProto.FLOAT, ["regions", across**2])
    graph.save(path, {"pixels": pixels, "regions": regions}, [x])


def text(graph: Graph, path: Path) -> None:
    """Write the graph that turns padded tokens into one vector."""
    table = graph.weights["text_model.embeddings.token_embedding.weight"].astype(np.float16)
    x = graph.op("Cast", graph.op("Gather", table, "tokens"), to=TensorProto.FLOAT)
    x = graph.op("Add", x, graph.weights["text_model.embeddings.position_embedding.weight"])
    x = graph.op("Gather", graph.encoder(x, "text_model"), np.array([-1]))
    x = graph.exact(graph.norm(x, "text_model.final_layer_norm"), *graph.pair("text_model.head"))
    graph.save(path, {"tokens": (TensorProto.INT64, [LENGTH])}, [x])
