"""How much a score would move with another sample of documents."""

from collections.abc import Hashable, Mapping, Sequence
from typing import TypeVar

import numpy as np

from mdp_cli.scoring.measures import Tally

LEVEL = 95

Row = TypeVar("Row", bound=Hashable)


def f1_intervals(
    documents: Sequence[Mapping[Row, Tally]], samples: int, seed: int
) -> dict[Row, list[float]]:
    """Percentile intervals, for the rows that have one.

    Whole documents are drawn, since the errors in one are not independent: a missed source takes
    all its events with it.
    """
    if len(documents) < 2 or not samples:
        return {}
    rows = list(documents[0])
    counts = np.array([[own[row] for row in rows] for own in documents])  # (documents, rows, 3)
    rng = np.random.default_rng(seed)
    draws = (rng.integers(len(documents), size=len(documents)) for _ in range(samples))
    matched, reference, predicted = np.array([counts[drawn].sum(axis=0) for drawn in draws]).T
    tail = (100 - LEVEL) / 2
    intervals = {}
    for row, shared, total in zip(rows, matched, reference + predicted, strict=True):
        if total.any():
            scores = 200 * shared[total > 0] / total[total > 0]
            intervals[row] = np.percentile(scores, [tail, 100 - tail]).round(1).tolist()
    return intervals
