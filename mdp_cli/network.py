"""What a parser needs of a model. ONNX graphs and the PyTorch models both provide it."""

from collections.abc import Sequence
from typing import Protocol

from mdp_cli.arrays import Array
from mdp_cli.document import AUTHOR, NULL

OUTSIDE, BEGIN, INSIDE = range(3)
ROOTS = (AUTHOR, NULL)


class Network(Protocol):
    def run(self, graph: str, **inputs: Array) -> Sequence[Array]:
        """The outputs of one of the model's graphs, in order."""
