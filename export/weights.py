"""One weights file for all graphs, and the map from it to the PyTorch parameters."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, numpy_helper
from safetensors.numpy import save

from mdp_cli.arrays import Array, Floats
from mdp_cli.bundle import PARAMETERS, WEIGHTS, cuda_graph_file, graph_file, write_json
from mdp_export.cuda import cuda_graph
from mdp_export.rewriting import replace_nodes
from mdp_training.bundle_weights import Location, Tensors, View
from mdp_training.model import Model

_MASK_INPUT = 5
_LSTM_GATES = 4
_MOST_PARTS = 16
_PROBES = 256
# Rounding to seven bits moves a weight by at most 1/128 of the largest.
_TOLERANCE = 0.01


def write_graphs(graphs: Mapping[str, onnx.ModelProto], model: Model[Any], folder: Path) -> None:
    """Write the graphs, with their weights moved to one safetensors file that they point into."""
    # Integer constants stay in the graph, where shape inference needs them.
    stored = {
        f"{name}:{tensor.name}": tensor
        for name, graph in graphs.items()
        for tensor in graph.graph.initializer
        if tensor.data_type in (TensorProto.FLOAT, TensorProto.INT8) and tensor.dims
    }
    tensors = {name: numpy_helper.to_array(tensor) for name, tensor in stored.items()}
    locations: dict[str, Any] = {}
    for name in graphs:
        locations |= _locate_parameters(model, name, tensors)
    data = save(tensors)
    (folder / WEIGHTS).write_bytes(data)
    ranges = _byte_ranges(data)
    for name, tensor in stored.items():
        _point_to_file(tensor, *ranges[name])
    for name, graph in graphs.items():
        write_variants(name, graph, folder)
    write_json(folder / PARAMETERS, {"architecture": model.architecture(), "parameters": locations})


def _locate_parameters(model: Model[Any], graph: str, tensors: dict[str, Array]) -> dict[str, Any]:
    """Where each of a graph's parameters lies in `tensors`, which gain any that they lack."""
    own = {name: values for name, values in tensors.items() if name.startswith(f"{graph}:")}
    views = {view: view.read(own) for view in _views(own)}
    locations = {}
    for name, parameter in model.graph(graph).state_dict(prefix=f"{graph}_model.").items():
        location = _locate(name, parameter.numpy(), views, own)
        if location is None:  # Folded into a constant, as DeBERTa's relative positions are.
            tensors[name], location = parameter.numpy(), Location(View(name), (0,))
        locations[name] = asdict(location)
    return locations


def write_variants(name: str, int8: onnx.ModelProto, folder: Path) -> None:
    (folder / cuda_graph_file(name)).write_bytes(cuda_graph(int8).SerializeToString())
    for node in int8.graph.node:
        if node.op_type == "QAttention":
            node.input[_MASK_INPUT] = ""  # The CPU never gets padding.
    replace_nodes(int8.graph, int8.graph.node)
    (folder / graph_file(name)).write_bytes(int8.SerializeToString())


def _byte_ranges(data: bytes) -> dict[str, tuple[int, int]]:
    body = 8 + int.from_bytes(data[:8], "little")
    return {
        name: (body + entry["data_offsets"][0], body + entry["data_offsets"][1])
        for name, entry in json.loads(data[8:body]).items()
    }


def _point_to_file(tensor: TensorProto, start: int, end: int) -> None:
    reference = TensorProto(
        name=tensor.name,
        data_type=tensor.data_type,
        dims=tensor.dims,
        data_location=TensorProto.EXTERNAL,
    )
    for key, value in (("location", WEIGHTS), ("offset", start), ("length", end - start)):
        reference.external_data.add(key=key, value=str(value))
    tensor.CopyFrom(reference)


def _views(tensors: Tensors) -> Iterator[View]:
    for name, values in tensors.items():
        if name.endswith(("_scale", "_zero_point")):
            continue
        view = View(name)
        if values.dtype == np.int8:
            scale = name.removesuffix("_quantized") + "_scale"
            view = View(name, scale, _scale_shape(values, tensors[scale]))
        yield view
        if values.ndim > 1:
            yield replace(view, transposed=True)


def _scale_shape(values: Array, scale: Array) -> tuple[int, ...]:
    # An LSTM's weights are [direction, input, output], with a scale a direction and output.
    return (len(values), 1, -1) if values.ndim == 3 else scale.shape


def _locate(
    name: str, parameter: Floats, views: Mapping[View, Floats], tensors: Tensors
) -> Location | None:
    """Find a parameter by its values, since tracing, fusion and quantization all rename it."""
    parts = parameter.reshape(_LSTM_GATES if "_l0" in name else 1, -1)
    length = parts.shape[1]
    probes = np.linspace(0, length - 1, min(length, _PROBES)).astype(np.int64)
    matches = []
    for view, values in views.items():
        if values.size % length == 0 and values.size <= _MOST_PARTS * length:
            slots = values.reshape(-1, length)[:, probes]
            errors = np.abs(parts[:, None, probes] - slots[None]).max(axis=2)
            starts = tuple((errors.argmin(axis=1) * length).tolist())
            matches.append((float(errors.min(axis=1).max()), Location(view, starts)))
    for _, location in sorted(matches, key=lambda match: match[0]):
        allowed = _TOLERANCE * np.abs(parameter).max() if location.view.scale else 0
        if np.abs(location.read(tensors, parameter.shape) - parameter).max() <= allowed:
            return location
    return None
