"""Small layers that several recipes use."""

import torch
from torch import Tensor, nn

UNIT_BOUNDS = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 128, 256]
SENTENCE_BOUNDS = [1, 2, 3, 4, 6, 10]


def small_embedding(rows: int, width: int) -> nn.Embedding:
    """An embedding that starts too small to drown what it is added to."""
    embedding = nn.Embedding(rows, width)
    nn.init.normal_(embedding.weight, std=0.1)
    return embedding


class Distance(nn.Module):
    """An embedding of signed distances, which are grouped by the lower `bounds` of their size."""

    buckets: Tensor

    def __init__(self, bounds: list[int], width: int) -> None:
        super().__init__()
        self.limit = bounds[-1]
        distances = torch.arange(-self.limit, self.limit + 1)
        sizes = torch.bucketize(distances.abs(), torch.tensor(bounds), right=True)
        self.register_buffer("buckets", sizes * distances.sign() + len(bounds), persistent=False)
        self.embedding = small_embedding(2 * len(bounds) + 1, width)

    def forward(self, distances: Tensor) -> Tensor:
        clamped = distances.clamp(-self.limit, self.limit) + self.limit
        vectors: Tensor = self.embedding(self.buckets[clamped])
        return vectors
