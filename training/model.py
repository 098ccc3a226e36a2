"""The two networks with their tokenizer: all that training changes and export needs."""

from dataclasses import asdict, dataclass
from typing import Any

import torch
from torch import nn
from transformers import AutoConfig, AutoModel

from mdp_cli.arrays import Floats, Ints
from mdp_cli.blocks import Layout
from mdp_cli.network import EventScores, PromptScores
from mdp_cli.pieces import PieceTokenizer
from mdp_cli.pipeline import Pipeline
from mdp_training.event_model import EventModel
from mdp_training.prompt_model import PromptModel


@dataclass(frozen=True)
class Heads:
    pair_width: int = 128
    dropout: float = 0.2


class ModalModel(nn.Module):
    """A trainable parser. It is also a `Network`, so it parses as its exported graphs do."""

    def __init__(
        self, encoder: Any, tokenizer: PieceTokenizer, heads: Heads, layout: Layout
    ) -> None:
        super().__init__()
        self.tokenizer = tokenizer
        self.heads = heads
        self.layout = layout
        self.event_model = EventModel(encoder, heads.dropout)
        self.prompt_model = PromptModel(encoder.config.hidden_size, heads.pair_width, heads.dropout)
        # Pieces that training never sees must stay comparable with those that it does.
        encoder.get_input_embeddings().requires_grad_(False)

    def architecture(self) -> dict[str, Any]:
        """What `from_architecture` needs, as JSON."""
        encoder = self.event_model.encoder.config.to_diff_dict()
        return {"encoder": encoder, "heads": asdict(self.heads), "layout": asdict(self.layout)}

    @classmethod
    def from_architecture(
        cls, architecture: dict[str, Any], tokenizer: PieceTokenizer
    ) -> "ModalModel":
        """A model with random weights. Nothing is downloaded."""
        encoder = AutoModel.from_config(
            AutoConfig.for_model(**architecture["encoder"]),
            add_pooling_layer=False,
            attn_implementation="eager",  # The form of attention that onnxruntime can fuse.
        )
        heads, layout = Heads(**architecture["heads"]), Layout(**architecture["layout"])
        return cls(encoder, tokenizer, heads, layout)

    def pipeline(self) -> Pipeline:
        """Switch dropout off, and return a parser over this model."""
        self.eval()
        return Pipeline(self, self.tokenizer, self.layout)

    @torch.no_grad()
    def encode(self, pieces: Ints, features: Ints) -> EventScores:
        outputs = self.event_model.read_windows([torch.tensor(pieces)], [torch.tensor(features)])
        return EventScores(*(output.numpy() for output in outputs))

    @torch.no_grad()
    def prompt(self, states: Floats, sentence_ids: Ints, primes: Ints) -> PromptScores:
        outputs = self.prompt_model(*map(torch.tensor, (states, sentence_ids, primes)))
        return PromptScores(*(output.numpy() for output in outputs))
