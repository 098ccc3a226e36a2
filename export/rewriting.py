"""What the passes over an ONNX graph share."""

from collections.abc import Iterable

import onnx


def replace_nodes(graph: onnx.GraphProto, nodes: Iterable[onnx.NodeProto]) -> None:
    """Set the nodes, which must be in running order, and drop all that no output needs."""
    needed = {output.name for output in graph.output}
    kept = []
    for node in reversed(list(nodes)):
        if needed.intersection(filter(None, node.output)):
            needed.update(node.input)
            kept.append(node)
    for field, entries in (
        ("node", kept[::-1]),
        ("initializer", [tensor for tensor in graph.initializer if tensor.name in needed]),
        ("input", [value for value in graph.input if value.name in needed]),
    ):
        graph.ClearField(field)
        getattr(graph, field).extend(entries)
