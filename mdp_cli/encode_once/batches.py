"""Windows as the event graph's input: one alone, or many in a padded batch."""

from collections.abc import Callable, Sequence

import numpy as np

from mdp_cli.encode_once.windows import Feature, Window
from mdp_cli.network import Feed, Outputs


def window_feed(window: Window) -> Feed:
    ids = window.pieces[None]
    return {"input_ids": ids, "attention_mask": np.ones_like(ids), "features": window.features}


def run_batch(graph: Callable[[Feed], Outputs], feeds: Sequence[Feed]) -> list[Outputs]:
    """Each window's own outputs, from one call.

    Pieces are numbered through all rows of the batch. A unit on piece 0 follows each window: the
    graph blanks it, so that no unit has a neighbour from another window.
    """
    width = max(feed["input_ids"].shape[1] for feed in feeds)
    ids, mask = np.zeros((2, len(feeds), width), np.int64)
    starts = np.cumsum([0, *(len(feed["features"]) + 1 for feed in feeds)]).tolist()
    features = np.zeros((starts[-1], len(Feature)), np.int64)
    places = [slice(starts[row], starts[row + 1] - 1) for row in range(len(feeds))]
    for row, (feed, place) in enumerate(zip(feeds, places, strict=True)):
        [pieces] = feed["input_ids"]
        ids[row, : len(pieces)], mask[row, : len(pieces)] = pieces, 1
        features[place] = feed["features"]
        features[place, [Feature.FIRST_PIECE, Feature.LAST_PIECE]] += row * width
    outputs = graph({"input_ids": ids, "attention_mask": mask, "features": features})
    return [[output[place] for output in outputs] for place in places]
