"""What training, checkpoints and export need of a model of any kind."""

import random
from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Generic, Self, TypeVar

import torch
from torch import Tensor, nn

from mdp_cli.arrays import Array
from mdp_cli.kinds import Kind
from mdp_cli.network import Network
from mdp_cli.pipeline import Pipeline
from mdp_training.labels import Labelled
from mdp_training.optimizers import AdamW
from mdp_training.settings import Settings

Step = TypeVar("Step")


class Graph(nn.Module):
    """A network that is exported on its own. `forward` returns a tensor for each of `outputs`."""

    outputs: tuple[str, ...]


class Model(nn.Module, Network, Generic[Step]):
    """A trainable parser. It is also a `Network`, so it parses as its exported graphs do.

    The graph "event" is its attribute `event_model`, and so on. A graph's pretrained part, if it
    has one, is that graph's attribute `encoder`.
    """

    kind: Kind
    optimizer: ClassVar[type[AdamW]]

    def __init__(self, config: Any, tokenizer: Any, layout: Any) -> None:
        super().__init__()
        self.config = config
        """The encoder's Hugging Face configuration."""
        self.tokenizer = tokenizer
        self.layout = layout

    @property
    def discourse(self) -> bool:
        """Whether the model finds connectives."""
        return False

    @classmethod
    @abstractmethod
    def from_pretrained(cls, settings: Settings, documents: Sequence[Labelled]) -> Self:
        """A new model around the settings' encoder."""

    @classmethod
    @abstractmethod
    def from_architecture(cls, architecture: dict[str, Any], tokenizer: Any) -> Self:
        """A model with random weights. Nothing is downloaded."""

    @abstractmethod
    def plan(
        self, documents: Sequence[Labelled], settings: Settings, rng: random.Random
    ) -> list[list[Step]]:
        """Get ready to train with these settings, and return each epoch's optimizer steps."""

    @abstractmethod
    def loss(self, step: Step, rng: random.Random) -> Tensor: ...

    def architecture(self) -> dict[str, Any]:
        """What `from_architecture` needs, as JSON."""
        return {"encoder": self.config.to_diff_dict(), "layout": vars(self.layout)}

    def graph(self, name: str) -> Graph:
        graph: Graph = getattr(self, f"{name}_model")
        return graph

    def pipeline(self, network: Network | None = None) -> Pipeline[Any, Any]:
        """Switch dropout off, and return a parser over this model, or over its graphs."""
        self.eval()
        return self.kind.pipeline(network or self, self.tokenizer, self.layout, self.discourse)

    def tensor(self, array: Array) -> Tensor:
        """A copy on the model's device."""
        return torch.tensor(array, device=next(self.parameters()).device)

    def forward_graph(self, graph: str, **inputs: Array) -> tuple[Tensor, ...]:
        tensors = {name: self.tensor(array) for name, array in inputs.items()}
        return tuple(self.graph(graph)(**tensors))

    @torch.no_grad()
    def run(self, graph: str, **inputs: Array) -> list[Array]:
        return [output.cpu().numpy() for output in self.forward_graph(graph, **inputs)]
