"""The connective head, which reads the states that the event model has already made."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from mdp_cli.encode_once.connectives import RESUME
from mdp_cli.network import BEGIN, INSIDE, OUTSIDE
from mdp_cli.senses import SENSES
from mdp_training.labels import IGNORED, ConnectiveLabel

# Connectives are a fifth as frequent as events, and the encoder would otherwise neglect them.
_TAG_WEIGHT = 3.0


class ConnectiveHead(nn.Module):
    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.hidden = nn.Sequential(nn.Dropout(dropout), nn.Linear(width, width // 2), nn.GELU())
        self.tags = nn.Linear(width // 2, RESUME + 1)
        self.senses = nn.Linear(width // 2, len(SENSES))
        with torch.no_grad():
            self.tags.bias[OUTSIDE] = 4.0  # A new head must not jolt a trained encoder.

    def forward(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """[U, H] to logits of the tags [U, 4] and of the senses [U, S]."""
        hidden = self.hidden(states)
        return self.tags(hidden), self.senses(hidden)

    def loss(self, states: Tensor, first: int, labels: Sequence[ConnectiveLabel]) -> Tensor:
        """Summed over the units from `first` on. Each unit of a connective learns its sense."""
        tags = np.full(len(states), OUTSIDE, np.int64)
        senses = np.full(len(states), IGNORED, np.int64)
        for label in labels:
            for index, (start, stop) in enumerate(label.parts):
                if first <= start < first + len(states):
                    tags[start - first : stop - first] = INSIDE
                    tags[start - first] = RESUME if index else BEGIN
                    senses[start - first : stop - first] = label.sense
        tag_loss, sense_loss = (
            cross_entropy(logits, torch.tensor(wanted, device=states.device), reduction="sum")
            for logits, wanted in zip(self(states), (tags, senses), strict=True)
        )
        return _TAG_WEIGHT * tag_loss + sense_loss
