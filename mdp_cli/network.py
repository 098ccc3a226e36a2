"""What a parser needs of a model. ONNX graphs and the PyTorch models both provide it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence

from mdp_cli.arrays import Array
from mdp_cli.document import AUTHOR, NULL

OUTSIDE, BEGIN, INSIDE = range(3)
ROOTS = (AUTHOR, NULL)

Feed = Mapping[str, Array]
Outputs = Sequence[Array]


class Network(ABC):
    @abstractmethod
    def run(self, graph: str, **inputs: Array) -> Outputs:
        """The outputs of one of the model's graphs, in order."""

    def run_each(self, graph: str, feeds: Iterable[Feed]) -> Iterator[Outputs]:
        """`run` for each feed, lazily and in order. A network may work a few feeds ahead."""
        return (self.run(graph, **feed) for feed in feeds)
