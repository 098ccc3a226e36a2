"""Dynamic int8 quantization of a fused graph."""

from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic

from mdp_export.rewriting import replace_nodes

LEVELLED = "_level"
"""Ends the name of rows that were divided by their peaks."""

# Smaller matrices save nothing as int8, and those that give the final scores are among them.
_SMALLEST_QUANTIZED = 4096
_LARGE_TABLE_ROWS = 1000


def quantized_graph(path: Path) -> onnx.ModelProto:
    fused = onnx.load(path)
    _level_feed_forward_rows(fused.graph)
    sizes = {tensor.name: np.prod(tensor.dims) for tensor in fused.graph.initializer}
    target = path.with_stem(f"{path.stem}_int8")
    # optimum's ORTQuantizer wraps the same quantizer, but can't pass it DefaultTensorType,
    # which it needs wherever a head follows a fused operator.
    quantize_dynamic(
        fused,
        target,
        op_types_to_quantize=["MatMul", "Attention", "LSTM"],
        weight_type=QuantType.QInt8,
        per_channel=True,
        reduce_range=True,  # Full 8-bit products saturate on x86 without VNNI.
        nodes_to_exclude=[
            name
            for node in fused.graph.node
            if node.op_type in ("MatMul", "Gemm")
            and sizes.get(node.input[1], 0) < _SMALLEST_QUANTIZED
            # The quantizer rewrites a Gemm as a MatMul under the second name.
            for name in (node.name, f"{node.name}_MatMul")
        ],
        extra_options={"DefaultTensorType": TensorProto.FLOAT},
    )
    model = onnx.load(target)
    _quantize_embeddings(model.graph)
    return model


def _level_feed_forward_rows(graph: onnx.GraphProto) -> None:
    """Divide each piece's row by its peak before a feed-forward product, and multiply back after.

    A dynamic int8 input has one scale. The opening and closing pieces peak some ten times higher
    than words do in these layers, and would leave the words only a few levels.
    """
    activations = [node for node in graph.node if node.op_type == "BiasGelu"]
    widened = {name for node in activations for name in node.input}
    activated = {node.output[0] for node in activations}
    nodes = []
    for node in graph.node:
        if node.op_type != "MatMul" or not (
            node.output[0] in widened or node.input[0] in activated
        ):
            nodes.append(node)
            continue
        (rows, weights), [result] = node.input, node.output
        sizes, peak, divisor, level, product = (
            result + step for step in ("_sizes", "_peak", "_divisor", LEVELLED, "_product")
        )
        nodes += [
            helper.make_node("Abs", [rows], [sizes]),
            helper.make_node("ReduceMax", [sizes, "last_axis"], [peak]),
            helper.make_node("Max", [peak, "least_peak"], [divisor]),
            helper.make_node("Div", [rows, divisor], [level]),
            helper.make_node("MatMul", [level, weights], [product], name=node.name),
            helper.make_node("Mul", [product, divisor], [result]),
        ]
    if activations:
        graph.initializer.append(numpy_helper.from_array(np.array([-1], np.int64), "last_axis"))
        graph.initializer.append(numpy_helper.from_array(np.array(1e-6, np.float32), "least_peak"))
    replace_nodes(graph, nodes)


def _quantize_embeddings(graph: onnx.GraphProto) -> None:
    """Store large lookup tables as int8 with a scale a row; onnxruntime's has one a table."""
    looked_up = {node.input[0] for node in graph.node if node.op_type == "Gather"}
    tables = {
        tensor.name: tensor
        for tensor in graph.initializer
        if tensor.name in looked_up and len(tensor.dims) == 2 and tensor.dims[0] > _LARGE_TABLE_ROWS
    }
    for name, tensor in tables.items():
        values = numpy_helper.to_array(tensor)
        scale = np.maximum(np.abs(values).max(axis=1, keepdims=True) / 127, np.float32(1e-12))
        rows = np.round(values / scale).astype(np.int8)
        tensor.CopyFrom(numpy_helper.from_array(rows, f"{name}_quantized"))
        graph.initializer.append(numpy_helper.from_array(scale, f"{name}_scale"))
    nodes = []
    for node in graph.node:
        if node.op_type != "Gather" or node.input[0] not in tables:
            nodes.append(node)
            continue
        (table, ids), [result] = node.input, node.output
        nodes += [
            helper.make_node("Gather", [f"{table}_quantized", ids], [f"{result}_int8"]),
            helper.make_node("Gather", [f"{table}_scale", ids], [f"{result}_scale"]),
            helper.make_node("Cast", [f"{result}_int8"], [f"{result}_float"], to=TensorProto.FLOAT),
            helper.make_node("Mul", [f"{result}_float", f"{result}_scale"], [result]),
        ]
    replace_nodes(graph, nodes)
