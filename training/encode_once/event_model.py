"""The event model: a pretrained encoder, a vector for each unit, and a BIO event tagger."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from mdp_cli.encode_once.scores import MIDDLE_STATES, ConnectiveScores, EventScores
from mdp_cli.encode_once.windows import Feature
from mdp_training.encode_once.connective_head import ConnectiveHead
from mdp_training.layers import small_embedding
from mdp_training.model import Graph


def tagger(width: int, dropout: float) -> nn.Module:
    """Logits of OUTSIDE, BEGIN and INSIDE for each state."""
    return nn.Sequential(
        nn.Dropout(dropout), nn.Linear(width, width // 2), nn.GELU(), nn.Linear(width // 2, 3)
    )


class EventModel(Graph):
    def __init__(self, encoder: Any, dropout: float) -> None:
        super().__init__()
        width = encoder.config.hidden_size
        self.encoder = encoder
        self.character = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, width))
        self.place = small_embedding(4, width)
        self.sentence_start = small_embedding(2, width)
        self.quoted = small_embedding(2, width)
        self.unit_norm = nn.LayerNorm(width)
        self.neighbours = nn.Sequential(nn.Dropout(dropout), nn.Linear(3 * width, width), nn.GELU())
        self.state_norm = nn.LayerNorm(width)
        self.tagger = tagger(width, dropout)
        self.connective_head: ConnectiveHead | None = None
        self.outputs = (*EventScores._fields, MIDDLE_STATES)

    def add_connective_head(self, dropout: float) -> None:
        self.connective_head = ConnectiveHead(self.encoder.config.hidden_size, dropout)
        self.outputs = (*EventScores._fields, *ConnectiveScores._fields, MIDDLE_STATES)

    def forward(
        self, input_ids: Tensor, attention_mask: Tensor, features: Tensor
    ) -> tuple[Tensor, ...]:
        """B windows, as `run_batch` joins them: [B, N], [B, N] and [U, 6] to `outputs`."""
        layers = self.encoder(
            input_ids=input_ids, attention_mask=attention_mask, output_hidden_states=True
        ).hidden_states
        width = self.encoder.config.hidden_size
        states = self._unit_states(layers[-1].reshape(-1, width), features)
        connectives = self.connective_head(states) if self.connective_head else ()
        middle = layers[len(layers) // 2 + 1].reshape(-1, width)
        first, last = features[:, Feature.FIRST_PIECE.value], features[:, Feature.LAST_PIECE.value]
        return states, self.tagger(states), *connectives, (middle[first] + middle[last]) / 2

    def read_windows(
        self, pieces: Sequence[Tensor], features: Sequence[Tensor]
    ) -> tuple[Tensor, Tensor]:
        """States and event tags for several windows at once, their units joined in order."""
        encoded = self._encode_packed(pieces)
        states = torch.cat(
            [self._unit_states(*window) for window in zip(encoded, features, strict=True)]
        )
        return states, self.tagger(states)

    def _encode_packed(self, windows: Sequence[Tensor]) -> Sequence[Tensor]:
        # Windows go end to end through the dense layers and apart through attention. On a CPU
        # that beats both padding them and running them one by one.
        lengths = [len(window) for window in windows]
        heads = self.encoder.config.num_attention_heads
        hidden = torch.cat([self.encoder.embeddings(input_ids=ids[None]) for ids in windows], 1)
        for layer in self.encoder.encoder.layer:
            attention = layer.attention.self
            projections = [
                linear(hidden).unflatten(2, (heads, -1)).transpose(1, 2).split(lengths, 2)
                for linear in (attention.query, attention.key, attention.value)
            ]
            attended = [
                functional.scaled_dot_product_attention(*window).transpose(1, 2).flatten(2)
                for window in zip(*projections, strict=True)
            ]
            hidden = layer.attention.output(torch.cat(attended, 1), hidden)
            hidden = layer.output(layer.intermediate(hidden), hidden)
        return tuple(hidden[0].split(lengths))

    def _unit_states(self, pieces: Tensor, features: Tensor) -> Tensor:
        first, last, character, place, sentence_start, quoted = (
            features[:, column.value] for column in Feature
        )
        # Han characters can share a piece, so each also gets its own embedding and place in it.
        units = self.unit_norm(
            pieces[first]
            + pieces[last]
            + self.character(self.encoder.get_input_embeddings()(character)) * 0.5
            + self.place(place)
            + self.sentence_start(sentence_start)
            + self.quoted(quoted)
        )
        units = units * (first > 0)[:, None]  # Blanks the units between a batch's windows.
        edge = torch.zeros_like(units[:1])
        around = [torch.cat([edge, units[:-1]]), units, torch.cat([units[1:], edge])]
        states: Tensor = self.state_norm(units + self.neighbours(torch.cat(around, 1)))
        return states
