"""The GPU's graph, made from the int8 one so that both point into the same weights.

Dynamic int8 operators have no CUDA kernels. Each becomes its float form, over nodes that multiply
the stored integers by their scales. onnxruntime folds those nodes once, as it loads.
"""

import numpy as np
import onnx
from onnx import NodeProto, TensorProto, helper, numpy_helper

from mdp_export.quantize import LEVELLED
from mdp_export.rewriting import replace_nodes

# Room to add to it without overflow. Only an attention mask's "minus infinity" is so large.
_LARGEST_HALF = 3e4


def cuda_graph(int8: onnx.ModelProto) -> onnx.ModelProto:
    """An encoder runs in fp16. Small graphs, with their sums and logarithms, stay in fp32."""
    model = onnx.ModelProto()
    model.CopyFrom(int8)
    graph = model.graph
    graph.ClearField("value_info")
    replace_nodes(graph, _Dequantizer(graph).nodes)
    if any(value.name == "input_ids" for value in graph.input):
        _halve(graph)
    return model


class _Dequantizer:
    def __init__(self, graph: onnx.GraphProto) -> None:
        self.nodes: list[NodeProto] = []
        self._graph = graph
        self._makers = {name: node for node in graph.node for name in node.output}
        self._made: set[str] = set()
        self._divisors: set[str] = set()
        for node in graph.node:
            rewritten = self._rewritten(node)
            self.nodes.append(rewritten)

    def _rewritten(self, node: NodeProto) -> NodeProto:
        inputs = list(node.input)
        if node.op_type == "Mul" and (product := self._integer_product(inputs[0])):
            inputs = [self._unquantized(product.input[0]), self._weights(product.input[1])]
            if inputs[0].endswith(LEVELLED):
                # Floats need no levelling: skip the division, and below its undoing.
                inputs[0], divisor = self._makers[inputs[0]].input
                self._divisors.add(divisor)
            return helper.make_node("MatMul", inputs, node.output)
        if node.op_type == "Mul" and inputs[1] in self._divisors:
            return helper.make_node("Identity", inputs[:1], node.output)
        if node.op_type == "QAttention":
            rows, weights, bias, _, _, mask, *_ = inputs
            inputs = [self._unquantized(rows), self._weights(weights), bias, mask]
            attention = helper.make_node("Attention", inputs, node.output, domain=node.domain)
            attention.attribute.extend(a for a in node.attribute if a.name != "mask_filter_value")
            return attention
        if node.op_type == "DynamicQuantizeLSTM":
            inputs[1:3] = [self._weights(name, lstm=True) for name in inputs[1:3]]
            lstm = helper.make_node("LSTM", inputs[:7], node.output)
            lstm.attribute.extend(node.attribute)
            return lstm
        return node

    def _integer_product(self, name: str) -> NodeProto | None:
        cast = self._makers.get(name)
        product = self._makers.get(cast.input[0]) if cast and cast.op_type == "Cast" else None
        return product if product and product.op_type == "MatMulInteger" else None

    def _unquantized(self, name: str) -> str:
        return str(self._makers[name].input[0])

    def _weights(self, stored: str, lstm: bool = False) -> str:
        """The name of a stored tensor's float form. Its zero points are all 0."""
        name = stored.removesuffix("_quantized")
        result, scale = f"{name}_restored", f"{name}_scale"
        if result in self._made:
            return result
        self._made.add(result)
        values = f"{name}_float"
        self.nodes.append(_cast(stored, values, TensorProto.FLOAT))
        if lstm:  # Stored as [direction, input, output], with a scale a direction and output.
            axes = numpy_helper.from_array(np.array([2], np.int64), f"{name}_axes")
            self._graph.initializer.append(axes)
            self.nodes.append(
                helper.make_node("Transpose", [values], [f"{values}_t"], perm=[0, 2, 1])
            )
            self.nodes.append(helper.make_node("Unsqueeze", [scale, axes.name], [f"{scale}_t"]))
            values, scale = f"{values}_t", f"{scale}_t"
        self.nodes.append(helper.make_node("Mul", [values, scale], [result]))
        return result


def _halve(graph: onnx.GraphProto) -> None:
    """Make every float an fp16 one, from the weights to just before the outputs."""
    nodes = []
    renamed = {}
    for tensor in graph.initializer:
        if tensor.data_type == TensorProto.FLOAT:
            if not tensor.dims:
                _halve_constant(tensor)
                continue
            renamed[tensor.name] = f"{tensor.name}_half"
            nodes.append(_cast(tensor.name, renamed[tensor.name], TensorProto.FLOAT16))
    outputs = {output.name: f"{output.name}_half" for output in graph.output}
    renamed |= outputs
    for node in graph.node:
        node.input[:] = [renamed.get(name, name) for name in node.input]
        node.output[:] = [renamed.get(name, name) for name in node.output]
        for attribute in node.attribute:
            if (
                node.op_type == "Cast"
                and attribute.name == "to"
                and attribute.i == TensorProto.FLOAT
            ):
                attribute.i = TensorProto.FLOAT16
            elif attribute.t.data_type == TensorProto.FLOAT:
                _halve_constant(attribute.t)
        nodes.append(node)
    nodes += [_cast(half, name, TensorProto.FLOAT) for name, half in outputs.items()]
    replace_nodes(graph, nodes)


def _halve_constant(tensor: TensorProto) -> None:
    values = np.clip(numpy_helper.to_array(tensor), -_LARGEST_HALF, _LARGEST_HALF)
    tensor.CopyFrom(numpy_helper.from_array(np.asarray(values, np.float16), tensor.name))


def _cast(source: str, target: str, data_type: int) -> NodeProto:
    return helper.make_node("Cast", [source], [target], to=data_type)
